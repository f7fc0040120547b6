package parquet

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding"
	schema "github.com/parquet-go/parquet-go/format"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/money"
)

// A store holds the cells of one column.
type store struct {
	column *format.Column
	format.Values
	cells []format.Cell
	// suspect is set where some text is not UTF-8.
	suspect bool
}

func (s *store) reset() {
	s.Reset()
	s.cells, s.suspect = s.cells[:0], false
}

func (s *store) add(cell format.Cell) { s.cells = append(s.cells, cell) }

func (s *store) addDecimal(d money.Decimal) { s.add(s.Number(s.column, d)) }

func (s *store) addTime(t time.Time, kind format.TimeKind) {
	s.add(s.Time(s.column, format.Time{Clock: t.UTC(), Kind: kind}))
}

// A converter adds a cell to a store for each value in a range.
type converter func(s *store, values *encoding.Values, from, to int)

// converterOf returns what turns a type's values into cells.
func converterOf(t parquet.Type) converter {
	logical := logicalType(t)
	if _, null := logical.(*schema.NullType); null {
		return func(s *store, _ *encoding.Values, from, to int) {
			s.cells = append(s.cells, make([]format.Cell, to-from)...)
		}
	}
	switch t.Kind() {
	case parquet.Int32:
		return each((*encoding.Values).Int32, integers[int32](logical, math.MaxUint32))
	case parquet.Int64:
		return each((*encoding.Values).Int64, integers[int64](logical, math.MaxUint64))
	case parquet.Float:
		return each((*encoding.Values).Float, floats[float32](32, 1<<24))
	case parquet.Double:
		return each((*encoding.Values).Double, floats[float64](64, 1<<53))
	case parquet.Int96:
		return each((*encoding.Values).Int96, addInt96)
	case parquet.Boolean:
		return addBooleans
	default:
		return byteArrays(logical, t.Kind() == parquet.FixedLenByteArray)
	}
}

// each converts values one by one, but for repeats, which an order's id and time mostly are.
func each[T comparable](list func(*encoding.Values) []T, add func(*store, T)) converter {
	return func(s *store, values *encoding.Values, from, to int) {
		all := list(values)
		for i := from; i < to; i++ {
			if i > from && all[i] == all[i-1] {
				s.cells = append(s.cells, s.cells[len(s.cells)-1])
			} else {
				add(s, all[i])
			}
		}
	}
}

func integers[T int32 | int64](logical schema.LogicalTypeValue, mask uint64) func(*store, T) {
	switch t := logical.(type) {
	case *schema.DecimalType:
		return func(s *store, v T) { s.addDecimal(money.New(int64(v), -scaleOf(t))) }
	case *schema.DateType:
		return func(s *store, days T) { s.addTime(time.Unix(int64(days)*24*3600, 0), format.Day) }
	case *schema.TimestampType:
		perSecond, kind := int64(time.Second/t.Unit.Value.Duration()), format.Local
		if t.IsAdjustedToUTC {
			kind = format.Instant
		}
		return func(s *store, v T) {
			s.addTime(time.Unix(int64(v)/perSecond, int64(v)%perSecond*(1e9/perSecond)), kind)
		}
	case *schema.TimeType:
		unit := t.Unit.Value.Duration()
		return func(s *store, v T) {
			s.add(s.Text(time.Time{}.Add(time.Duration(v)*unit).AppendFormat(nil, "15:04:05.999999999")))
		}
	case *schema.IntType:
		if !t.IsSigned {
			return func(s *store, v T) { s.addUnsigned(uint64(v) & mask) }
		}
	}
	return func(s *store, v T) { s.add(s.Integer(s.column, int64(v))) }
}

func (s *store) addUnsigned(v uint64) {
	if v <= math.MaxInt64 {
		s.add(s.Integer(s.column, int64(v)))
	} else {
		s.addDecimal(money.FromBig(new(big.Int).SetUint64(v), 0))
	}
}

// scaleOf keeps a damaged scale from asking for a number of a billion digits.
func scaleOf(t *schema.DecimalType) int {
	if t.Scale < -maxScale || t.Scale > maxScale {
		panic("a decimal has the scale " + strconv.Itoa(int(t.Scale)))
	}
	return int(t.Scale)
}

const maxScale = 400

// addInt96 reads Spark's timestamp: nanoseconds into a Julian day, in UTC.
func addInt96(s *store, v deprecated.Int96) {
	const unixEpoch = 2440588
	s.addTime(time.Unix((int64(v[2])-unixEpoch)*24*3600, int64(v[1])<<32|int64(v[0])), format.Instant)
}

// floats takes NaN for null, and writes whole numbers as integers: pandas turns a column of ids
// with a gap into both. From exact up, a float has lost an id's last digits, and its exponent shows it.
func floats[T float32 | float64](bitSize int, exact float64) func(*store, T) {
	return func(s *store, v T) {
		f := float64(v)
		if math.IsNaN(f) {
			s.add(format.Cell{})
		} else if d, ok := money.FromFloat(f, bitSize); ok && (s.column.Number || math.Abs(f) < exact) {
			s.addDecimal(d)
		} else {
			s.add(format.Cell{Text: strconv.AppendFloat(nil, f, 'e', -1, bitSize)})
		}
	}
}

var booleans = [2][]byte{[]byte("false"), []byte("true")}

func addBooleans(s *store, values *encoding.Values, from, to int) {
	bits := values.Boolean()
	for i := from; i < to; i++ {
		s.add(format.Cell{Text: booleans[bits[i/8]>>(i%8)&1]})
	}
}

func byteArrays(logical schema.LogicalTypeValue, fixed bool) converter {
	add := (*store).addBinary
	switch t := logical.(type) {
	case *schema.StringType, *schema.EnumType, *schema.JsonType:
		add = (*store).addString
	case *schema.Float16Type:
		addFloat := floats[float64](64, 1<<11)
		add = func(s *store, v []byte) { addFloat(s, float16(binary.LittleEndian.Uint16(v))) }
	case *schema.DecimalType:
		add = func(s *store, v []byte) { s.addDecimal(bigEndian(v, -scaleOf(t))) }
	case *schema.UUIDType:
		add = (*store).addUUID
	}
	if fixed {
		return func(s *store, values *encoding.Values, from, to int) {
			data, size := values.FixedLenByteArray()
			for i := from; i < to; i++ {
				add(s, data[i*size:(i+1)*size])
			}
		}
	}
	return func(s *store, values *encoding.Values, from, to int) {
		data, offsets := values.ByteArray()
		for i := from; i < to; i++ {
			add(s, data[offsets[i]:offsets[i+1]])
		}
	}
}

// addString copies, because a batch can outlast a page.
func (s *store) addString(v []byte) {
	s.suspect = s.suspect || !utf8.Valid(v)
	s.add(s.Text(v))
}

// addBinary writes bytes in hexadecimal unless they are text, which old writers leave unmarked.
func (s *store) addBinary(v []byte) {
	if !utf8.Valid(v) || bytes.ContainsFunc(v, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }) {
		v = hex.AppendEncode([]byte("0x"), v)
	}
	s.add(s.Text(v))
}

// float16 widens a float with 5 bits of exponent and 10 of fraction.
func float16(bits uint16) float64 {
	sign, exponent, fraction := float64(1-2*int(bits>>15)), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	default:
		return math.NaN()
	}
}

func (s *store) addUUID(v []byte) {
	s.add(s.Text(fmt.Appendf(nil, "%x-%x-%x-%x-%x", v[:4], v[4:6], v[6:8], v[8:10], v[10:])))
}

// bigEndian reads an integer in two's complement.
func bigEndian(v []byte, exponent int) money.Decimal {
	for len(v) > 8 && int8(v[0]) == int8(v[1])>>7 {
		v = v[1:]
	}
	if len(v) <= 8 {
		var word [8]byte
		copy(word[:], v)
		return money.New(int64(binary.BigEndian.Uint64(word[:]))>>(64-8*len(v)), exponent)
	}
	digits := new(big.Int).SetBytes(v)
	if int8(v[0]) < 0 {
		digits.Sub(digits, new(big.Int).Lsh(big.NewInt(1), uint(8*len(v))))
	}
	return money.FromBig(digits, exponent)
}
