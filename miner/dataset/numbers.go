package dataset

import (
	"errors"
	"fmt"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// errUndecided says that a value can be read only once more of its column is known.
var errUndecided = errors.New("the column's spelling is not settled yet")

const eitherMark = money.Point | money.Comma

// A numberColumn settles the decimal mark of one column, over all files.
type numberColumn struct {
	name string
	convention[money.Marks]
	// hinted holds the marks that skipped rows rule out. They count if the rows in use tell nothing.
	hinted  atomic.Uint32
	setting money.Marks
	// complete is set once every row was seen.
	complete bool
}

func newNumberColumn(name, decimalMark string, failure *scan.FirstError) *numberColumn {
	c := &numberColumn{name: name}
	c.all, c.failure = eitherMark, failure
	c.conflict = "have different decimal marks; one column has to keep to one"
	switch decimalMark {
	case ".":
		c.setting = money.Point
	case ",":
		c.setting = money.Comma
	}
	return c
}

// A numberReader reads a column's values for one goroutine.
type numberReader struct {
	*numberColumn
	// fits holds the marks that the piece so far allows, which spares most values the shared state.
	fits money.Marks
}

func (r *numberReader) startPiece() { r.fits = eitherMark }

// read returns the cell's number. Its error may be errUndecided.
func (r *numberReader) read(cell *format.Cell, place *format.Place, piece *scan.Position) (money.Decimal, error) {
	if cell.Number != nil {
		return *cell.Number, nil
	}
	written := money.ParseWritten(cell.Text)
	if written.Marks&r.fits == r.fits && written.Marks != 0 && !written.Ambiguous() {
		return written.Value, nil
	}
	switch {
	case len(cell.Text) == 0:
		return money.Decimal{}, cellError(*place, r.name, errors.New("the cell is empty, and a number is needed"))
	case written.Marks == 0:
		return money.Decimal{}, cellError(*place, r.name, fmt.Errorf("%s is not a number", format.Quote(cell.Text)))
	case !written.Ambiguous():
		r.fits &= written.Marks
		r.narrow(written.Marks, r.name, witness{piece.At(place), *place, string(cell.Text)})
		return written.Value, nil
	case r.settled():
		return written.With(r.left()), nil
	case !r.complete:
		return money.Decimal{}, errUndecided
	}
	if hinted := money.Marks(r.hinted.Load()); hinted == money.Point || hinted == money.Comma {
		return written.With(eitherMark &^ hinted), nil
	}
	if r.setting != 0 {
		return written.With(r.setting), nil
	}
	return money.Decimal{}, cellError(*place, r.name, fmt.Errorf(
		`%s is %s with a decimal point and %s with a decimal comma, and no value in the column tells which; `+
			`set decimalMark (--decimal-mark) to "." or ","`,
		format.Quote(cell.Text), written.With(money.Point), written.With(money.Comma)))
}

// glance learns from the cell of a skipped row, which need not be a number.
func (c *numberColumn) glance(cell *format.Cell) {
	if cell.Number != nil || c.settled() {
		return
	}
	if marks := money.ParseWritten(cell.Text).Marks; marks != 0 && uint32(eitherMark&^marks)&^c.hinted.Load() != 0 {
		c.hinted.Or(uint32(eitherMark &^ marks))
	}
}
