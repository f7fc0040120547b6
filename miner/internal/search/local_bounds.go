package search

import (
	"cmp"

	"paydirt.dev/paydirt/miner/internal/problem"
)

// localBounds sums, for each item, over the rows of a prefix that hold it.
type localBounds struct {
	totals []total
	gains  problem.Gains
}

// A total describes one item.
type total struct {
	// bound is EFIM's local utility. No extension that holds the item, in any place, has more. At the
	// root it is the TWU.
	bound int64
	// utility is the item's own.
	utility int64
	support int32
}

// weakestFirst is the order of a node's items. A branch adds only later items, so the strong ones,
// whose rows are many, have little left in them.
func weakestFirst(a, b total) int {
	return cmp.Or(cmp.Compare(a.bound, b.bound), int(a.support-b.support))
}

func newLocalBounds(items int) localBounds {
	return localBounds{totals: make([]total, items)}
}

// add counts more rows, of whose cells an extension can take at most room.
func (l *localBounds) add(o *occurrences, room int) {
	for i := 0; i < len(o.rows); i += batchRows {
		l.addRows(&o.cells, o.batch(i), room)
	}
}

func (l *localBounds) addRows(c *cells, rows []row, room int) {
	totals := l.totals
	for i := range rows {
		r := &rows[i]
		items := c.items[r.from:r.to]
		utilities := c.utilities[r.from:r.to][:len(items)]
		reach, cut := l.gains.Reach(utilities, room)
		reach += r.utility + r.gain
		weight := r.weight
		for j, item := range items {
			t, u := &totals[item], utilities[j]
			// An extension need not occur in this row, so a loss here counts as 0.
			t.bound += max(0, reach+min(0, u-cut))
			t.utility += u
			t.support += weight
		}
	}
}

// reset clears the totals of these items.
func (l *localBounds) reset(items []int32) {
	for _, item := range items {
		l.totals[item] = total{}
	}
}
