package dataset

import (
	"fmt"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// counts says what became of the rows.
type counts struct {
	skipped database.Skipped
	// whole counts the rows that have an order and an item, and that the filter and the window let pass.
	whole int64
	// gaps counts those that would be whole, and have an amount, but lack an order or an item.
	gaps tally
	// unmatched counts the rows that each lookup has no match for, and anyUnmatched those that one lacks.
	unmatched    []tally
	anyUnmatched int64
	period       period
}

func (c *counts) merge(other *counts) {
	c.skipped.Filtered += other.skipped.Filtered
	c.skipped.NoItem += other.skipped.NoItem
	c.skipped.NoTransaction += other.skipped.NoTransaction
	c.skipped.OutsideWindow += other.skipped.OutsideWindow
	c.skipped.Excluded += other.skipped.Excluded
	c.whole += other.whole
	c.anyUnmatched += other.anyUnmatched
	c.gaps.merge(other.gaps)
	c.period.merge(other.period)
	for i := range c.unmatched {
		c.unmatched[i].merge(other.unmatched[i])
	}
}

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

// skipGap leaves out a row that has no order or no item.
func (w *lineWorker) skipGap(row *format.Row, noItem bool) error {
	lacking, count := &w.order, &w.counts.skipped.NoTransaction
	if noItem {
		lacking, count = &w.item, &w.counts.skipped.NoItem
	}
	if w.shared.terms.time != nil {
		if inside, err := w.readTime(); undecided(err) {
			return err
		} else if err == nil && !inside {
			return w.skip(row, count)
		}
	}
	if w.hasAmount() && w.counts.gaps.add(w.at, &row.Place) {
		part := lacking.parts[slices.IndexFunc(lacking.cells, func(c format.Cell) bool { return c.Empty() })]
		w.counts.gaps.detail = fmt.Sprintf("%s, which %s names", format.Quote(part.text), part.setting)
	}
	w.noteUnmatched(false)
	return w.skip(row, count)
}

// hasAmount reports whether a number that the row's amount is made of is not 0. It reads none by the
// column's conventions, which a row that is left out need not keep to.
func (w *lineWorker) hasAmount() bool {
	numbers := 0
	for _, u := range w.amount.uses {
		if u.Row != &w.line || !w.columns[u.Index].Number {
			continue
		}
		numbers++
		if cell := u.Get(); cell.Number != nil && cell.Number.Sign() != 0 || money.ParseWritten(cell.Text).Value.Sign() != 0 {
			return true
		}
	}
	return numbers == 0
}

// noteUnmatched counts a row that was looked up in vain. One that is left out counts only if it has a key.
func (w *lineWorker) noteUnmatched(kept bool) {
	missed := false
	for i, j := range w.joins {
		if j.row.Stale || j.found >= 0 {
			continue
		}
		if key := j.key.id(); w.takeErr() == nil && (kept || len(key) > 0) {
			if missed = true; w.counts.unmatched[i].add(w.at, w.line.Place) {
				w.counts.unmatched[i].detail = orders.QuoteID(key)
			}
		}
	}
	if missed {
		w.counts.anyUnmatched++
	}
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
