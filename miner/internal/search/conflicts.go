package search

import "slices"

// The subtree and local bounds let an extension have every item and keep every row. But an item
// conflicts with each row that lacks it: no extension has both. Where rows are long and overlap,
// counting those conflicts about halves the bound, which spares whole levels of the search.
//
// Split each cell's utility between its row and its item, and give the row the prefix's utility too.
// An extension then has at most the shares of its rows and items. Now let a row and an item that
// conflict cancel equal parts of their shares. An extension has at most one of the two, so it lacks
// one of those parts: the bound falls by all that is cancelled. This is a flow in the bipartite graph
// of conflicts. Any flow gives a bound, and a greedy one comes close to the greatest.
type conflictBound struct {
	// gains holds each item's positive utility in all rows, and is otherwise zero.
	gains []int64
	// rowGains holds each row's positive utility in its cells.
	rowGains []int64
	// open lists the items that have some of their share left, the strongest last.
	open []share

	heads []int32
	rows  []row
}

type share struct {
	item int32
	left float64
}

// conflictsRuleOut tries the conflict bound on a visit's itemset and all its extensions.
func (w *worker) conflictsRuleOut(v *visit) bool {
	first, end := v.branch.item+1, int32(len(v.parent.items))
	hasChance := v.branch.own < v.need && v.branch.extended/2 < v.need && v.room >= v.longest // at best it halves a bound
	isCheap := v.rows < w.manyRows && v.cells >= int(end-first)
	return hasChance && isCheap && w.isHard() && w.conflicts.below(v.need, w.occurrences, first, end)
}

// below reports whether the rows' prefix and all its extensions are proven to be below the need. The
// rows' items lie from first up to end.
func (c *conflictBound) below(need int64, all []occurrences, first, end int32) bool {
	prefix, cells := c.sum(all)
	gains := c.gains[first:end]
	defer clear(gains)
	// The margin is far above any rounding error.
	excess := float64(prefix+cells)*(1+1e-9) - float64(need)
	if excess >= min(float64(cells), float64(prefix+cells)/2) {
		return false
	}
	c.open = c.open[:0]
	for i, gain := range gains {
		if gain > 0 {
			c.open = append(c.open, share{first + int32(i), float64(gain)})
		}
	}
	// A row as long as the list of items probably holds them all, and so has nothing to cancel with. Its
	// items keep all of its cells. Any split is safe, so a wrong guess only loosens the bound.
	var kept int64
	for i, rowGains := 0, c.rowGains; i < len(all); i++ {
		o := &all[i]
		for j := range o.rows {
			if r := &o.rows[j]; int(r.to-r.from) >= len(c.open) {
				prefix, kept = prefix-max(0, r.utility+r.gain), kept+rowGains[j]
				for at := r.from; at < r.to; at++ {
					c.gains[o.items[at]] -= max(o.utilities[at], 0)
				}
				rowGains[j] = 0
			}
		}
		rowGains = rowGains[len(o.rows):]
	}
	// The most can cancel where the rows' and the items' shares add up to the same.
	rowPart := min(max(0, float64(cells-prefix)/float64(2*(cells-kept)+1)), 1)
	for i := range c.open {
		c.open[i].left -= rowPart * float64(c.gains[c.open[i].item])
	}
	for i, rowGains := 0, c.rowGains; i < len(all); i++ {
		o := &all[i]
		for j := range o.rows {
			r := &o.rows[j]
			if excess -= c.cancel(float64(max(0, r.utility+r.gain))+rowPart*float64(rowGains[j]), o.items[r.from:r.to]); excess < 0 {
				return true
			}
		}
		rowGains = rowGains[len(o.rows):]
	}
	return false
}

// dropBranches drops the branches of n, which has one projection, from some item on. Together they
// have only the items from there on, so one bound can rule them all out. It bisects for that item.
func (c *conflictBound) dropBranches(n *node, need int64) {
	p := &n.projections[0]
	c.heads = c.heads[:0]
	for i := range n.branches {
		c.heads = append(c.heads, n.branches[i].item)
	}
	slices.Sort(c.heads)
	end := int32(len(n.items))
	const visitsPerBound = 4 // what one bound costs, in visits to such branches
	for heads := c.heads; len(heads) >= visitsPerBound; {
		middle := len(heads) / 2
		c.rows = append(c.rows[:0], p.rows...)
		for i := range c.rows {
			r := &c.rows[i]
			skipped, _ := slices.BinarySearch(p.items[r.from:r.to], heads[middle])
			r.from += int32(skipped)
		}
		c.rows = slices.DeleteFunc(c.rows, func(r row) bool { return r.from == r.to })
		if c.below(need, []occurrences{{cells: p.cells, rows: c.rows}}, heads[middle], int32(len(n.items))) {
			end, heads = heads[middle], heads[:middle]
		} else {
			heads = heads[middle+1:]
		}
	}
	n.branches = slices.DeleteFunc(n.branches, func(b branch) bool { return b.item >= end })
}

// sum fills gains and rowGains, and returns the positive utility of the prefix and of the cells.
func (c *conflictBound) sum(all []occurrences) (prefix, cells int64) {
	gains := c.gains
	c.rowGains = c.rowGains[:0]
	for i := range all {
		o := &all[i]
		for at := 0; at < len(o.rows); at += batchRows {
			for _, r := range o.batch(at) {
				items := o.items[r.from:r.to]
				utilities := o.utilities[r.from:r.to][:len(items)]
				var sum int64
				for j, item := range items {
					gain := max(utilities[j], 0)
					gains[item] += gain
					sum += gain
				}
				c.rowGains = append(c.rowGains, sum)
				prefix, cells = prefix+max(0, r.utility+r.gain), cells+sum
			}
		}
	}
	return prefix, cells
}

// cancel spends a row's share on the open items that it lacks, and returns how much it spent. The
// strongest items go first, since few rows lack them.
func (c *conflictBound) cancel(rowShare float64, held []int32) (spent float64) {
	open, left := c.open, rowShare
	at, kept, j := len(open), len(open), len(held)-1
	for at > 0 && left > 0 {
		at--
		s := open[at]
		for j >= 0 && held[j] > s.item {
			j--
		}
		if j < 0 || held[j] != s.item {
			if s.left <= left {
				left -= s.left
				continue
			}
			s.left, left = s.left-left, 0
		}
		kept--
		open[kept] = s
	}
	c.open = slices.Delete(open, at, kept)
	return rowShare - left
}
