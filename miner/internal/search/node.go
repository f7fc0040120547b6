package search

import "paydirt.dev/paydirt/miner/database"

// A node is a prefix with its transactions, cut down to the items that can still extend it. It
// does not change once it has branches, so any thread can take over any of them.
type node struct {
	// prefix holds the items that every itemset below the node has.
	prefix []database.Item
	// optional holds perfect extensions met on the way here: items that are in every transaction of the
	// prefix. The goal combines them with each itemset found, so they need no branches. Those that
	// maxItems or minAffinity may keep out of some extension stay among the items instead.
	optional []database.Item
	// items gives the database's number for each of the node's own item numbers.
	items []database.Item
	// projections holds the transactions. The root has one for each thread that built it, and any
	// other node has one.
	projections []projection
	// branches lists the items that are worth a visit, the most promising first.
	branches []branch
	// firstPrimary is empty unless the node has looked ahead. It then has, for each branch's item, the first
	// item that an extension in the result can add next.
	firstPrimary []int32
	// ends is empty, or holds the projections again with only the items from firstEnd on, and so with far
	// fewer rows. Those items' utility lists are then in there.
	ends     []projection
	firstEnd int32
	// byRows is set on the nodes of a search by rows. spare keeps a transposition's buffers for reuse.
	byRows, spare *transposition
}

// rowsOf returns the projections that have the item's utility lists.
func (n *node) rowsOf(item int32) []projection {
	if len(n.ends) > 0 && item >= n.firstEnd {
		return n.ends
	}
	return n.projections
}

// A branch stands for the itemsets that add an item to the prefix, and any of the items after it.
type branch struct {
	// own bounds the utility with that item alone, and extended with later items too. Both count the
	// optional items. The greater is EFIM's subtree utility.
	own, extended int64
	support       int32
	item          int32
	// rows is the length of the item's utility list.
	rows int32
	// late is 1 if some row holds the item too near its end to reach minItems from there. That row is
	// not in the item's list, but the item is still present, and other branches may add it.
	late int32
}

func (b *branch) bound() int64 { return max(b.own, b.extended) }

// A projection is EFIM's projected database: rows, each in ascending order of item, and the utility
// lists over them.
type projection struct {
	cells
	rows []row
	// optional holds each row's utility for each of the node's optional items, row after row.
	optional []int64
	// The utility list of item i is lists[starts[i]:starts[i+1]].
	lists  []element
	starts []int32
}

// A row stands for transactions that have the same items left. Every extension occurs in
// all of them or in none, so their utilities can be added up even where the signs differ.
type row struct {
	// utility is that of the prefix. gain is the most that the optional items can add to it.
	utility, gain int64
	// The row has the cells [from, to).
	from, to int32
	// weight is the number of its transactions.
	weight int32
	// origin is the row's index in its projection. A copy keeps it, to find the optional utilities.
	origin int32
}

// An element of a utility list points at a cell. The paper's iutil is the row's utility plus the
// cell's, and its rutil is the sum of the cells after it.
type element struct{ row, cell int32 }

// cells holds many rows end to end. A cell is an item and its utility in one row.
type cells struct {
	items     []int32
	utilities []int64
}

// reserve makes room for n more cells.
func (c *cells) reserve(n int) {
	c.items, c.utilities = reserved(c.items, n), reserved(c.utilities, n)
}

func (c *cells) truncate(n int) {
	c.items, c.utilities = c.items[:n], c.utilities[:n]
}

// absorbOptional makes the projection's optional items, of which it has so many, part of the prefix.
func (p *projection) absorbOptional(count int) {
	for i := range p.rows {
		r := &p.rows[i]
		for _, utility := range p.optional[i*count:][:count] {
			r.utility += utility
		}
		r.gain = 0
	}
}
