package dataset

import (
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
)

func (w *Window) holds(t time.Time) bool {
	return (w.From.IsZero() || !t.Before(w.From)) && (w.To.IsZero() || t.Before(w.To))
}

// judge reports whether a cell's time is in the window, and gives the time unless it stays in doubt. An
// open order of day and month does no harm to a line that is on one side of the window under each.
func (w *Window) judge(dates *convention.Dates, cell *format.Cell, place *format.Place) (inside bool, at time.Time, err error) {
	if cell.Empty() {
		return false, at, convention.Errorf(place, w.Column, "the cell is empty, and the window needs a date")
	}
	readings, err := dates.Read(cell, place)
	if err != nil {
		return false, at, err
	}
	inside = w.holds(readings[0])
	if len(readings) == 1 {
		return inside, readings[0], nil
	}
	for _, other := range readings[1:] {
		if w.holds(other) != inside || inside && !dates.Ended() {
			return false, at, dates.Doubt(place)
		}
	}
	return inside, at, nil
}

// dayOf returns the days since 1970 in the time's own zone, or 0 for the zero time.
func dayOf(t time.Time) int32 {
	if t.IsZero() {
		return 0
	}
	_, offset := t.Zone()
	const day, epoch = 24 * 3600, 1 << 24 // the shift makes times before 1970 round down too
	return int32((t.Unix()+int64(offset)+epoch*day)/day - epoch)
}
