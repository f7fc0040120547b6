package dataset

import (
	"fmt"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// A tally counts rows of some kind, and keeps the one that is first in the files.
type tally struct {
	count int64
	at    scan.Position
	place format.Place
	// detail says more of that row.
	detail string
}

// add counts a row, and reports whether it is the first so far. The caller then sets the detail.
func (t *tally) add(piece scan.Position, place *format.Place) bool {
	at := piece.At(place)
	if t.count++; t.count > 1 && t.at.Before(at) {
		return false
	}
	t.at, t.place = at, *place
	return true
}

func (t *tally) merge(other tally) {
	count := t.count + other.count
	if t.count == 0 || other.count > 0 && other.at.Before(t.at) {
		*t = other
	}
	t.count = count
}

// checkGaps judges the rows that have an amount but no order or item, beside so many that are whole. A
// few are totals or fees, but most means that the wrong column is named.
func checkGaps(gaps tally, whole int64) (warnings []string, err error) {
	rows := gaps.count + whole
	if gaps.count == 0 || 100*gaps.count < rows {
		return nil, nil
	}
	message := fmt.Sprintf("an amount with no order or no item stands in %d of %d rows; the first (%s) has nothing in %s",
		gaps.count, rows, gaps.place, gaps.detail)
	if 2*gaps.count > rows {
		return nil, fault.InvalidData.Errorf("%s; name a column that is always filled, or leave such rows out with `dataset.where`", message)
	}
	return []string{message + ", and all are left out"}, nil
}
