package format

import (
	"strconv"

	"paydirt.dev/paydirt/miner/money"
)

// Values makes cells for a source with types, and owns what they point to. Each cell has the type
// that its column asks for, and holds until Reset. The zero value is ready to use.
type Values struct {
	text    []byte
	numbers []money.Decimal
	times   []Time
}

// Reset frees the memory of all cells for new ones.
func (v *Values) Reset() { v.text, v.numbers, v.times = v.text[:0], v.numbers[:0], v.times[:0] }

// Text returns a cell with a copy of the text.
func (v *Values) Text(text []byte) Cell { return v.appended(append(v.text, text...)) }

// Integer returns the cell of a whole number.
func (v *Values) Integer(c *Column, n int64) Cell {
	if c.Number {
		return v.Number(c, money.New(n, 0))
	}
	return v.appended(strconv.AppendInt(v.text, n, 10))
}

// Number returns the cell of a number. As text, 7.0 is 7.
func (v *Values) Number(c *Column, n money.Decimal) Cell {
	if !c.Number {
		return v.appended(append(v.text, n.String()...))
	}
	v.numbers = append(v.numbers, n)
	return Cell{Number: &v.numbers[len(v.numbers)-1]}
}

// Time returns the cell of a time.
func (v *Values) Time(c *Column, t Time) Cell {
	if !c.Time {
		return v.appended(t.Append(v.text))
	}
	v.times = append(v.times, t)
	return Cell{Time: &v.times[len(v.times)-1]}
}

// appended returns the cell whose text was just appended to v.text.
func (v *Values) appended(extended []byte) Cell {
	cell := Cell{Text: extended[len(v.text):]}
	v.text = extended
	return cell
}
