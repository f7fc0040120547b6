package search

import (
	"math"
	"math/bits"
	"slices"
)

// pairs looks one level ahead of a node with many rows. A visit waits for memory at each of its rows,
// and most visits then find that nothing extends their itemset. One pass over the rows in their order
// finds that for all the branches at once, in a table of each branch's item with each later item.
type pairs struct {
	// lines has, for each item, 1 plus the index of its branch, or 0.
	lines []int32
	// sums has width entries for each branch. Item i adds to entry i modulo width, which is a power of 2.
	// Items that share an entry only make it a looser bound.
	sums  []int64
	width int
	// later describes the cells of the current row that have been passed.
	later []laterCell
}

type laterCell struct {
	column int
	// tail is the positive utility of the cell and of those after it.
	tail int64
}

const (
	// A node has many rows from manyRows on. With fewer, they stay in the cache.
	manyRows = 4096
	// A table has an entry for each item where that makes at most exactPairs in all, and so stays in the
	// cache. Otherwise each branch has sharedWidth, up to mostPairs in all.
	exactPairs  = 1 << 16
	sharedWidth = 64
	mostPairs   = 1 << 20
)

// reset empties the table for n's branches, and reports whether it can be filled.
func (p *pairs) reset(n *node, s *search) bool {
	if p.width = 1 << bits.Len(uint(max(len(n.items), 1)-1)); p.width*len(n.branches) > s.exactPairs {
		p.width = min(p.width, sharedWidth)
	}
	// An entry counts a row once for each item that shares it, which must not overflow.
	sharing := int64((len(n.items) + p.width - 1) / p.width)
	if len(n.branches) == 0 || len(n.branches)*p.width > mostPairs || s.problem.Survey.Gain > math.MaxInt64/sharing {
		return false
	}
	p.lines, p.sums = zeroed(p.lines, len(n.items)), zeroed(p.sums, len(n.branches)*p.width)
	for i := range n.branches {
		p.lines[n.branches[i].item] = int32(1 + i)
	}
	return true
}

// addBounds adds the subtree bound that each later item will have in the visit to each branch. An
// extension adds fewest items or more.
func (p *pairs) addBounds(from *projection, fewest int) {
	lines, sums, width, later := p.lines, p.sums, p.width, p.later
	for i := range from.rows {
		r := &from.rows[i]
		items := from.items[r.from:r.to]
		utilities := from.utilities[r.from:r.to][:len(items)]
		later = later[:0]
		var tail int64
		for j, item := range slices.Backward(items) {
			if line := int(lines[item]); line > 0 && len(items)-j >= fewest {
				addLine(sums[(line-1)*width:][:width], later, r.utility+r.gain+utilities[j])
			}
			if tail += max(utilities[j], 0); len(items)-j >= fewest-1 {
				later = append(later, laterCell{int(item) & (width - 1), tail})
			}
		}
	}
	p.later = later
}

// addLine is a call of its own so that its loop has registers to spare.
//
//go:noinline
func addLine(entries []int64, later []laterCell, own int64) {
	for _, c := range later {
		entries[c.column] += max(own+c.tail, 0)
	}
}

// tighten lowers each branch's bound on its extensions to the greatest of its entries, which are the
// sums over these tables, and drops the branches that are then not promising. If no items share an
// entry, it also notes each branch's first primary item.
func (n *node) tighten(g receiver, minSupport int32, tables ...*pairs) {
	if tables[0].width >= len(n.items) {
		n.firstPrimary = resized(n.firstPrimary, len(n.items))
	}
	for i := range n.branches {
		b := &n.branches[i]
		most, first := greatestEntry(tables, i, g.Need(b.support))
		if b.extended = min(b.extended, most); len(n.firstPrimary) > 0 {
			n.firstPrimary[b.item] = int32(min(first, len(n.items)))
		}
	}
	n.branches = slices.DeleteFunc(n.branches, func(b branch) bool { return !b.promising(g, minSupport) })
}

// greatestEntry sums a branch's entries over the tables. It returns the greatest, and the first column
// that reaches the need, or the width if none does.
func greatestEntry(tables []*pairs, branch int, need int64) (most int64, first int) {
	width := tables[0].width
	first = width
	for column := width - 1; column >= 0; column-- {
		var sum int64
		for _, table := range tables {
			sum += table.sums[branch*width+column]
		}
		if most = max(most, sum); sum >= need {
			first = column
		}
	}
	return most, first
}
