package search

import "slices"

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
	// columns and tails describe the cells of the current row.
	columns []int32
	tails   []int64
}

const (
	// A node has many rows from manyRows on. With fewer, they stay in the cache.
	manyRows = 4096
	// boundWidth is the most entries for each branch.
	boundWidth = 64
	// mostPairs is the most entries in all.
	mostPairs = 1 << 20
	// saturated is above every utility. A shared entry counts a row several times, and could overflow.
	saturated = 1<<62 - 1
)

// reset empties the table for n's branches, and reports whether it is small enough.
func (p *pairs) reset(n *node) bool {
	for p.width = 1; p.width < min(len(n.items), boundWidth); {
		p.width *= 2
	}
	if len(n.branches)*p.width > mostPairs {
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
	lines, sums, width, mask := p.lines, p.sums, p.width, int32(p.width-1)
	columns, tails := p.columns, p.tails
	for i := range from.rows {
		r := &from.rows[i]
		items := from.items[r.from:r.to]
		utilities := from.utilities[r.from:r.to][:len(items)]
		columns, tails = columns[:0], tails[:0]
		var tail int64
		for j, item := range slices.Backward(items) {
			if line := int(lines[item]); line > 0 && len(items)-j >= fewest {
				own, entries := max(r.utility+r.gain+utilities[j], 0), sums[(line-1)*width:][:width]
				for at, column := range columns {
					entries[column] = min(entries[column]+own+tails[at], saturated)
				}
			}
			if tail += max(utilities[j], 0); len(items)-j >= fewest-1 {
				columns, tails = append(columns, item&mask), append(tails, tail)
			}
		}
	}
	p.columns, p.tails = columns, tails
}

// tighten lowers each branch's bound on its extensions to the greatest of its entries, which are the
// sums over these tables, and drops the branches that are then not promising.
func (n *node) tighten(g receiver, minSupport int32, tables ...*pairs) {
	for i := range n.branches {
		var most int64
		for at, end := i*tables[0].width, (i+1)*tables[0].width; at < end; at++ {
			var sum int64
			for _, table := range tables {
				sum = min(sum+table.sums[at], saturated)
			}
			most = max(most, sum)
		}
		n.branches[i].extended = min(n.branches[i].extended, most)
	}
	n.branches = slices.DeleteFunc(n.branches, func(b branch) bool { return !b.promising(g, minSupport) })
}
