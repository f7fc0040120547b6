package search

import (
	"math"
	"math/bits"
)

// Many rows that have only a few items left are mostly equal. Merging them first takes one pass, and
// spares all later ones. A visit does that with its own rows, and a node for its last branches together.

// condensing says when that pays. Tests make it more eager.
type condensing struct {
	// A visit needs fewestRows, and at most spareItems more items than its number of rows has bits.
	fewestRows, spareItems int
	// shrink is how many times fewer rows a node's ends are meant to have than the node.
	shrink float64
	// uses is how many branches have to take an average row from the ends.
	uses float64
}

// condense merges a visit's rows before their bounds are summed, if they have few items left.
func (w *worker) condense(v *visit) {
	first, needed := v.branch.item+1, 0
	if w.closure == nil { // a closed itemset needs every perfect extension, which only whole rows show
		if len(v.parent.firstPrimary) > 0 {
			first = v.parent.firstPrimary[v.branch.item]
		}
		if short := fewest(w.problem, v.child); short > 1 { // or else all rows count, for the itemset itself
			needed = short
		}
	}
	items := len(v.parent.items) - int(first)
	if w.planning || v.rows < w.condensing.fewestRows || items > bits.Len(uint(v.rows))+w.condensing.spareItems {
		return
	}
	p := &w.condensed
	w.builder.mergeEnds(p, w.occurrences, first, layout{fewest: needed, oldOptional: int32(len(v.parent.optional))}, min(v.rows, 1<<items))
	w.occurrences = w.occurrences[:1]
	w.occurrences[0] = occurrences{cells: p.cells, rows: append(w.occurrences[0].rows[:0], p.rows...), optional: p.optional}
	v.rows, v.cells = len(p.rows), len(p.items)
}

// chooseEnds decides which of n's branches take their rows from n.ends. counted has each item's rows in
// n's first projection.
func (c condensing) chooseEnds(n *node, counted []branch) {
	rows := float64(len(n.projections[0].rows))
	// The ends have about 2^h different rows, where h sums their items' Rényi entropy of order 1/2.
	first, room := len(n.items), math.Log2(rows/c.shrink)
	for ; first > max(len(n.items)-maskItems, 0); first-- {
		share := float64(counted[first-1].rows) / rows
		if room -= 2 * math.Log2(math.Sqrt(share)+math.Sqrt(1-share)); room < 0 {
			break
		}
	}
	var served float64
	for _, b := range n.branches {
		if int(b.item) >= first {
			served += float64(counted[b.item].rows)
		}
	}
	if served > c.uses*rows {
		n.firstEnd, n.ends = int32(first), resized(n.ends, len(n.projections))
	}
}

// makeLists makes the utility lists of projection i, and its ends if the node has them. counted has the
// lists' lengths, and is overwritten.
func (n *node) makeLists(i int, b *builder, counted *subtreeBounds, fewest int) {
	p := &n.projections[i]
	if len(n.ends) == 0 {
		p.deliver(counted, n.branches, 0, int32(len(n.items)), fewest)
		return
	}
	p.deliver(counted, n.branches, 0, n.firstEnd, fewest)
	ends := &n.ends[i]
	b.mergeEnds(ends, []occurrences{*p.all()}, n.firstEnd, layout{fewest: fewest, oldOptional: int32(len(n.optional))}, len(p.rows))
	clear(counted.branches[n.firstEnd:len(n.items)])
	counted.add(ends.all(), fewest, maskItems)
	ends.deliver(counted, n.branches, n.firstEnd, int32(len(n.items)), fewest)
}

// mergeEnds fills p with the rows from the item first on, and expects about so many.
func (b *builder) mergeEnds(p *projection, from []occurrences, first int32, l layout, rows int) {
	b.merging = mergeNear
	b.start(p, l, rows)
	for i := range from {
		for at := 0; at < len(from[i].rows); at += batchRows {
			b.addEnds(&from[i], from[i].batch(at), first)
		}
	}
}

// addEnds adds the rows from the item first on. Their items keep their numbers, and must fit in a mask.
func (b *builder) addEnds(o *occurrences, rows []row, first int32) {
	p := b.projection
	for i := range rows {
		r := &rows[i]
		items, mask := o.items[r.from:r.to], uint64(0)
		skipped := len(items)
		for ; skipped > 0 && items[skipped-1] >= first; skipped-- {
			mask |= 1 << ((items[skipped-1] - first) & 63)
		}
		if len(items)-skipped < b.fewest {
			continue
		}
		utilities := o.utilities[int(r.from)+skipped : r.to]
		var to *row
		if at := b.find(mask); b.buckets[at].row != 0 {
			to = &p.rows[b.buckets[at].row-1]
			sums := p.utilities[to.from:][:len(utilities)]
			for j, utility := range utilities {
				sums[j] += utility
			}
		} else {
			b.file(at, mask)
			to = b.newRow(len(utilities))
			copy(p.items[to.from:], items[skipped:])
			copy(p.utilities[to.from:], utilities)
		}
		b.addPrefix(to, r, o)
	}
}
