package postgres

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/money"
)

const (
	moneyOID = 790
	// epoch is 2000-01-01, from which the server counts time, in Unix seconds.
	epoch = 946_684_800

	severalValues = "holds several values in a row: give each a row of its own in the query, as unnest and jsonb_array_elements_text do"
)

// A decoder makes a cell of a value that is neither null nor empty.
type decoder func(store *format.Values, value []byte) (format.Cell, error)

// decoderOf returns how to read a column of a type, and the form in which the server is to send it.
// The binary form depends on no locale or setting.
func (t *table) decoderOf(c *format.Column, oid uint32) (_ decoder, form int16, _ error) {
	if cell := t.binaryCell(c, oid); cell != nil {
		return func(v *format.Values, value []byte) (format.Cell, error) { return cell(v, signed(value)), nil }, pgtype.BinaryFormatCode, nil
	}
	category, err := t.ask("select max(typcategory::text) from pg_type where oid = $1", strconv.FormatUint(uint64(oid), 10))
	if (category == "A" || category == "C" || category == "P") && !c.Sample { // An array, a composite or a record.
		err = fault.InvalidSpec.Errorf("column %s of %s %s", format.Quote(c.Name), fileName, severalValues)
	}
	return func(v *format.Values, value []byte) (format.Cell, error) {
		if oid == pgtype.NumericOID {
			if n, ok := money.Parse(value); ok {
				return v.Number(c, n), nil
			}
		} else if (oid == pgtype.JSONOID || oid == pgtype.JSONBOID) && (value[0] == '[' || value[0] == '{') && !c.Sample {
			return format.Cell{}, fmt.Errorf("column %s %s", format.Quote(c.Name), severalValues)
		}
		return format.Cell{Text: value}, nil
	}, pgtype.TextFormatCode, err
}

// binaryCell returns how to read a type whose binary form is one integer, or else nil.
func (t *table) binaryCell(c *format.Column, oid uint32) func(*format.Values, int64) format.Cell {
	switch oid {
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID:
		return func(v *format.Values, n int64) format.Cell { return v.Integer(c, n) }
	case moneyOID:
		return func(v *format.Values, n int64) format.Cell { return v.Number(c, money.New(n, -t.moneyPlaces)) }
	case pgtype.Float4OID:
		return func(v *format.Values, n int64) format.Cell {
			return float(v, c, float64(math.Float32frombits(uint32(n))), 32)
		}
	case pgtype.Float8OID:
		return func(v *format.Values, n int64) format.Cell { return float(v, c, math.Float64frombits(uint64(n)), 64) }
	case pgtype.BoolOID:
		return func(v *format.Values, n int64) format.Cell { return v.Text([]byte(strconv.FormatBool(n != 0))) }
	case pgtype.DateOID:
		return func(v *format.Values, days int64) format.Cell { return v.Time(c, moment(days*86400, 0, format.Day)) }
	case pgtype.TimestampOID:
		return func(v *format.Values, micros int64) format.Cell {
			return v.Time(c, moment(micros/1e6, micros%1e6, format.Local))
		}
	case pgtype.TimestamptzOID:
		return func(v *format.Values, micros int64) format.Cell {
			return v.Time(c, moment(micros/1e6, micros%1e6, format.Instant))
		}
	}
	return nil
}

// signed reads a big-endian integer of up to eight bytes.
func signed(value []byte) int64 {
	var wide [8]byte
	unused := 8 * (len(wide) - copy(wide[:], value))
	return int64(binary.BigEndian.Uint64(wide[:])) >> unused
}

func float(v *format.Values, c *format.Column, f float64, bits int) format.Cell {
	if n, ok := money.FromFloat(f, bits); ok {
		return v.Number(c, n)
	}
	return v.Text(strconv.AppendFloat(nil, f, 'g', -1, bits))
}

// moment takes infinity, which the server sends as the largest value, for the last day of the year
// 9999, and -infinity for the start of the year 1.
func moment(seconds, microseconds int64, kind format.TimeKind) format.Time {
	const first, last = -62_135_510_400, 253_402_214_400
	if seconds += epoch; seconds < first || seconds > last {
		seconds, microseconds = min(max(seconds, first), last), 0
	}
	return format.Time{Clock: time.Unix(seconds, 1000*microseconds).UTC(), Kind: kind}
}
