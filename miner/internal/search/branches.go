package search

import (
	"cmp"
	"slices"
)

// promising reports whether the branch can reach the need.
func (b *branch) promising(g receiver, minSupport int32) bool {
	return b.support >= minSupport && b.bound() >= g.Need(b.support)
}

// chooseBranches keeps the promising ones of these branches, which are indexed by item, and applies
// EPB: the highest bound goes first, so that the border rises early.
func (n *node) chooseBranches(all []branch, g receiver, minSupport int32) {
	n.branches, n.firstPrimary, n.ends = n.branches[:0], n.firstPrimary[:0], n.ends[:0]
	for item, b := range all {
		if b.item = int32(item); b.promising(g, minSupport) {
			n.branches = append(n.branches, b)
		}
	}
	slices.SortFunc(n.branches, byPromise)
}

func byPromise(a, b branch) int {
	return cmp.Or(cmp.Compare(b.bound(), a.bound()), int(a.item-b.item))
}

// deliver is LCM's occurrence delivery: one pass over the rows builds the utility lists of all the
// branches from one item up to another, where TKO joins two lists for each. counted has the lists'
// lengths. A list has only the rows with fewest cells from its item on.
func (p *projection) deliver(counted *subtreeBounds, branches []branch, from, to int32, fewest int) {
	first, end := to, from
	for i := range branches {
		if item := branches[i].item; from <= item && item < to {
			first, end = min(first, item), max(end, item+1)
		}
	}
	if first >= end {
		return
	}
	// Each start is written one place late, and moves to its own place as the list before it fills.
	p.starts = zeroed(p.starts, int(end)+2)
	starts := p.starts
	for item := first; item < end; item++ {
		starts[item+2] = starts[item+1] + counted.branches[item].rows
	}
	p.lists = resized(p.lists, int(starts[end+1]))
	lists, next := p.lists, starts[1:]
	for i := range p.rows {
		r := &p.rows[i]
		items := p.items[r.from:r.to]
		for j := len(items) - fewest; j >= 0 && items[j] >= first; j-- {
			if item := items[j]; item < end {
				lists[next[item]] = element{row: int32(i), cell: r.from + int32(j)}
				next[item]++
			}
		}
	}
}

// skipsAnItem reports whether the branch's item is in one row only, and not first there. Nothing in
// the branch is closed then, since it all lacks that row's first item.
func (n *node) skipsAnItem(b branch) bool {
	if p := &n.rowsOf(b.item)[0]; len(n.projections) == 1 && b.rows == 1 {
		e := p.lists[p.starts[b.item]]
		return e.cell > p.rows[e.row].from
	}
	return false
}
