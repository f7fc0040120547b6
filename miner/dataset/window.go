package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/date"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// A dateColumn judges lines by a window, and settles the order of day and month over all files.
type dateColumn struct {
	Window
	convention[date.Orders]
	setting DateOrder
	// complete is set once every row was seen.
	complete bool
}

func newDateColumn(w Window, setting DateOrder, failure *scan.FirstError) *dateColumn {
	c := &dateColumn{Window: w, setting: setting}
	c.all, c.failure = date.AnyOrder, failure
	c.conflict = "have day, month and year in different orders; one column has to keep to one"
	return c
}

func (o DateOrder) orders() date.Orders {
	switch o {
	case DMY:
		return date.DMY
	case MDY:
		return date.MDY
	case YMD:
		return date.YMD
	default:
		return date.AnyOrder
	}
}

func (w *Window) holds(t time.Time) bool {
	return (w.From.IsZero() || !t.Before(w.From)) && (w.To.IsZero() || t.Before(w.To))
}

// A dateReader reads a column's values for one goroutine.
type dateReader struct {
	*dateColumn
	// fits holds the orders that the piece so far allows.
	fits date.Orders
	// The lines of an order mostly share their time.
	latest    []byte
	inside    bool
	undecided bool
}

func (r *dateReader) startPiece() { r.fits, r.latest = date.AnyOrder, r.latest[:0] }

// inWindow reports whether the cell's time is in the window. Its error may be errUndecided.
func (r *dateReader) inWindow(text []byte, place *format.Place, piece *scan.Position) (bool, error) {
	if len(text) == 0 {
		return false, cellError(*place, r.Column, errors.New("the cell is empty, and the window needs a date"))
	}
	if !bytes.Equal(text, r.latest) {
		if err := r.judge(text, place, piece); err != nil {
			return false, cellError(*place, r.Column, err)
		}
		r.latest = append(r.latest[:0], text...)
	}
	if r.undecided {
		return false, errUndecided
	}
	return r.inside, nil
}

func (r *dateReader) judge(text []byte, place *format.Place, piece *scan.Position) error {
	d := date.Parse(text)
	switch {
	case d.Orders == 0 && len(bytes.Trim(text, "0123456789.,")) == 0 && bytes.Count(text, []byte(".")) < 2:
		return fmt.Errorf("%s is a number, not a date; if it is a spreadsheet's count of days, "+
			"format the column as a date and save it again", format.Quote(text))
	case d.Orders == 0:
		return fmt.Errorf("%s is not a date such as 2026-01-31, 31/01/2026 08:00 or Jan 31, 2026", format.Quote(text))
	case d.Fixed():
		r.inside, r.undecided = r.holds(d.Time(date.YMD, r.Location)), false
		return nil
	case d.Orders&r.setting.orders() == 0:
		return fmt.Errorf("%s is not a date in the order %s, which dateOrder (--date-order) sets", format.Quote(text), r.setting)
	case d.Orders&r.fits != r.fits:
		r.fits &= d.Orders
		r.narrow(d.Orders, r.Column, witness{piece.At(place), *place, string(text)})
	}
	// An open order does no harm to a line that is on the same side of the window under each.
	var inside, outside time.Time
	for order, left := date.DMY, r.left()&r.setting.orders()&d.Orders; order <= date.YMD; order <<= 1 {
		if left&order == 0 {
			continue
		}
		if t := d.Time(order, r.Location); r.holds(t) {
			inside = t
		} else {
			outside = t
		}
	}
	r.inside, r.undecided = !inside.IsZero(), !inside.IsZero() && !outside.IsZero()
	if r.undecided && r.complete {
		return fmt.Errorf("%s may be %s or %s, and no value in the column tells which; set dateOrder (--date-order) to DMY, MDY or YMD",
			format.Quote(text), inside.Format("2 January 2006"), outside.Format("2 January 2006"))
	}
	return nil
}
