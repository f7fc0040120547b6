// Package record packs a row's cells into bytes, so that millions of rows can be kept with no pointer
// for each.
package record

import (
	"encoding/binary"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/money"
)

// Each cell starts with a header, which has its kind in the low bits and then its length.
const (
	text = iota
	number
	instant // and the other kinds of time after it

	kindBits = 3
)

// Append appends the record of these cells.
func Append(record []byte, cells ...format.Cell) []byte {
	for i := range cells {
		cell := &cells[i]
		kind, value := text, cell.Text
		switch {
		case cell.Number != nil:
			kind, value = number, []byte(cell.Number.String())
		case cell.Time != nil:
			kind, value = instant+int(cell.Time.Kind), binary.AppendVarint(make([]byte, 0, 2*binary.MaxVarintLen64), cell.Time.Clock.Unix())
			value = binary.AppendUvarint(value, uint64(cell.Time.Clock.Nanosecond()))
		}
		record = append(binary.AppendUvarint(record, uint64(len(value)<<kindBits|kind)), value...)
	}
	return record
}

// A Decoder unpacks records of one width.
type Decoder struct {
	// Cells holds the latest record, and points into it.
	Cells   []format.Cell
	numbers []money.Decimal
	times   []format.Time
}

// NewDecoder returns a decoder for records of so many cells.
func NewDecoder(width int) *Decoder {
	return &Decoder{make([]format.Cell, width), make([]money.Decimal, width), make([]format.Time, width)}
}

// Decode unpacks the record at the start of data, and returns what follows it.
func (d *Decoder) Decode(data []byte) []byte {
	for i := range d.Cells {
		data = d.DecodeCell(i, data)
	}
	return data
}

// DecodeCell unpacks the cell at the start of data into cell i, and returns what follows it.
func (d *Decoder) DecodeCell(i int, data []byte) []byte {
	header, size := binary.Uvarint(data)
	end := size + int(header>>kindBits)
	value := data[size:end]
	d.Cells[i] = format.Cell{Text: value}
	switch kind := header % (1 << kindBits); kind {
	case text:
	case number:
		if n, ok := money.Parse(value); ok {
			d.SetNumber(i, n)
		}
	default:
		seconds, size := binary.Varint(value)
		nanoseconds, _ := binary.Uvarint(value[size:])
		d.times[i] = format.Time{Clock: time.Unix(seconds, int64(nanoseconds)).UTC(), Kind: format.TimeKind(kind - instant)}
		d.Cells[i] = format.Cell{Time: &d.times[i]}
	}
	return data[end:]
}

// SetNumber puts a number into cell i.
func (d *Decoder) SetNumber(i int, n money.Decimal) {
	d.numbers[i], d.Cells[i] = n, format.Cell{Number: &d.numbers[i]}
}
