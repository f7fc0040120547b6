package search

import (
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
)

// Where maxItems leaves room for only one or two more items, one pass over an itemset's rows gives
// the exact utility of every extension. That is several times quicker than a visit to each.

// offersPlainly reports whether an extension of the visited itemset can be offered just as it is.
// The shards' plan needs branches to split.
func (w *worker) offersPlainly(v *visit) bool {
	return w.closure == nil && len(v.child.optional) == 0 && !w.planning
}

// offerPairs offers the extensions by one or two items, of which the first is primary. It reports
// whether it did: with many items and few rows, most of its table would stay empty.
func (w *worker) offerPairs(v *visit) bool {
	names := v.parent.items
	width := len(names)
	if len(w.primary)*width > min(v.cells, mostPairs) {
		return false
	}
	for i, item := range w.primary {
		w.slots[item] = int32(1 + i)
	}
	w.exact = zeroed(w.exact, len(w.primary)*width)
	for i := range w.occurrences {
		o := &w.occurrences[i]
		for at := 0; at < len(o.rows); at += batchRows {
			addPairs(w.exact, width, w.slots, &o.cells, o.batch(at))
		}
	}
	w.clearSlots(w.primary)
	for i, first := range w.primary {
		line := w.exact[i*width:][:width]
		w.offerWith(v.child.prefix, names[first:first+1], line[first])
		for second := int(first) + 1; second < width; second++ {
			w.offerWith(v.child.prefix, []database.Item{names[first], names[second]}, line[second])
		}
	}
	return true
}

// addPairs adds to a table that has a line for each item with a slot, and a column for each item. An
// item's own column is for that item alone.
func addPairs(table []goal.Point, width int, slots []int32, c *cells, rows []row) {
	for _, r := range rows {
		items := c.items[r.from:r.to]
		utilities := c.utilities[r.from:r.to][:len(items)]
		for j, first := range items {
			if slots[first] == 0 {
				continue
			}
			line, own := table[int(slots[first]-1)*width:][:width], r.utility+utilities[j]
			line[first].Utility += own
			line[first].Support += r.weight
			for at := j + 1; at < len(items); at++ {
				entry := &line[items[at]]
				entry.Utility += own + utilities[at]
				entry.Support += r.weight
			}
		}
	}
}

// offerSingles offers the extensions of an itemset that has room for one more item, all from one pass.
func (w *worker) offerSingles(v *visit) {
	sums := w.subtree.branches
	for i := range w.occurrences {
		o := &w.occurrences[i]
		for at := 0; at < len(o.rows); at += batchRows {
			for _, r := range o.batch(at) {
				utilities := o.utilities[r.from:r.to]
				for j, item := range o.items[r.from:r.to] {
					b := &sums[item]
					b.own, b.support, b.rows = b.own+r.utility+utilities[j], b.support+r.weight, 1
				}
			}
		}
	}
	w.present = w.subtree.present(w.present, w.occurrences, v.rows+v.cells, v.branch.item+1, int32(len(v.parent.items)))
	for _, item := range w.present {
		w.offerWith(v.child.prefix, v.parent.items[item:item+1], goal.Point{Utility: sums[item].own, Support: sums[item].support})
		sums[item] = branch{}
	}
}

func (w *worker) offerWith(prefix, added []database.Item, at goal.Point) {
	if at.Support >= w.problem.MinSupport && at.Utility >= w.goal.Need(at.Support) {
		if w.itemset = append(append(w.itemset[:0], prefix...), added...); w.problem.Accepts(w.itemset) {
			w.goal.Offer(goal.Family{Items: w.itemset, Point: at})
		}
	}
}
