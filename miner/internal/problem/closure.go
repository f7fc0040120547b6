package problem

import (
	"context"
	"math/bits"
	"slices"

	"paydirt.dev/paydirt/miner/database"
)

// An index says which transactions hold each item. It judges closedness on the data as it was
// read, since a search drops the very items that can make an itemset not closed.
type index struct {
	*inverted
	columns []column
	// included is the number of items that all its transactions hold, and that it leaves out.
	included int
}

// A column is the set of transactions that hold an item: a bitmap where that is no larger than
// twice the list or than its part of the spare words, and otherwise the ascending list.
type column struct {
	bitmap []uint64
	list   []int32
}

// A word is 64 neighbouring transactions of a sparse bitmap.
type word struct {
	bits uint64
	at   int32
}

// spareWords is the memory, 32 MiB, that may go to bitmaps which are quicker than a list but larger.
const spareWords = 4 << 20

// newIndex builds the index of the transactions that hold the included items.
func (p *Problem) newIndex(ctx context.Context, spare int) *index {
	x := &index{inverted: p.invert(ctx, inversion{}), columns: make([]column, len(p.Names)), included: len(p.Include)}
	words := x.transactions()/64 + 1
	for item, holders := range x.holders {
		c := &x.columns[item]
		if words > max(len(holders), spare/len(p.Names)) {
			c.list = holders
			continue
		}
		c.bitmap = make([]uint64, words)
		for _, t := range holders {
			c.bitmap[t/64] |= 1 << (t % 64)
		}
	}
	return x
}

// listed returns those of w's transactions that are in the list. Calls must come in ascending order
// of w, since they use it up.
func (c *column) listed(w word) uint64 {
	skip, _ := slices.BinarySearch(c.list, w.at*64)
	var held uint64
	for c.list = c.list[skip:]; len(c.list) > 0 && c.list[0]/64 == w.at; c.list = c.list[1:] {
		held |= 1 << (c.list[0] % 64)
	}
	return held & w.bits
}

// covers reports whether all the transactions of set are in the column.
func (c column) covers(set []word) bool {
	if c.bitmap != nil {
		return !slices.ContainsFunc(set, func(w word) bool { return w.bits&^c.bitmap[w.at] != 0 })
	}
	return !slices.ContainsFunc(set, func(w word) bool { return c.listed(w) != w.bits })
}

// intersect appends to out the transactions of set that are in the column.
func (c column) intersect(set, out []word) []word {
	if c.bitmap != nil {
		for _, w := range set {
			if w.bits &= c.bitmap[w.at]; w.bits != 0 {
				out = append(out, w)
			}
		}
		return out
	}
	for len(set) > 0 && len(c.list) > 0 {
		if next := c.list[0] / 64; set[0].at < next { // a rare item skips most of a large set
			skip, _ := slices.BinarySearchFunc(set, next, func(w word, at int32) int { return int(w.at - at) })
			set = set[skip:]
			continue
		}
		if held := c.listed(set[0]); held != 0 {
			out = append(out, word{bits: held, at: set[0].at})
		}
		set = set[1:]
	}
	return out
}

// A Closure answers one thread's questions. It keeps the transactions of each prefix of the last
// itemset, so that a depth-first search pays only for the items that changed.
type Closure struct {
	problem *Problem
	index   *index
	// path and asked hold items as the index numbers them.
	path, asked []database.Item
	// sets[n] holds the transactions of path[:n].
	sets [][]word
	held []bool
}

// NewClosure returns nil unless the query asks for closed itemsets.
func (p *Problem) NewClosure() *Closure {
	if p.index == nil {
		return nil
	}
	var all []word
	for left := p.index.transactions(); left > 0; left -= 64 {
		all = append(all, word{bits: 1<<min(left, 64) - 1, at: int32(len(all))})
	}
	return &Closure{problem: p, index: p.index, sets: [][]word{all}, held: make([]bool, len(p.index.columns))}
}

// Closed reports whether no further item is in every transaction that holds these items and the
// included ones, which are not to be listed. There must be such a transaction.
func (c *Closure) Closed(items []database.Item) bool {
	items = c.translate(items)
	c.follow(items)
	set := c.sets[len(items)]
	for _, item := range c.index.shortTransaction(set) {
		if !c.held[item] && c.index.columns[item].covers(set) {
			return false
		}
	}
	return true
}

// alone reports whether only one transaction holds these items, which are best given rarest first.
func (c *Closure) alone(items []database.Item) bool {
	items = c.translate(items)
	for n := range len(items) + 1 {
		if c.follow(items[:n]); len(c.sets[n]) == 1 && bits.OnesCount64(c.sets[n][0].bits) == 1 {
			return true
		}
	}
	return false
}

// translate lets one item's problem use the index of the whole.
func (c *Closure) translate(items []database.Item) []database.Item {
	p := c.problem
	if p.original == nil {
		return items
	}
	c.asked = append(c.asked[:0], p.original[c.index.included:len(p.Include)]...)
	for _, item := range items {
		c.asked = append(c.asked, p.original[item])
	}
	return c.asked
}

func (c *Closure) follow(items []database.Item) {
	same := 0
	for same < min(len(items), len(c.path)) && items[same] == c.path[same] {
		same++
	}
	for _, item := range c.path[same:] {
		c.held[item] = false
	}
	c.path = append(c.path[:same], items[same:]...)
	for n := same; n < len(items); n++ {
		if n+1 == len(c.sets) {
			c.sets = append(c.sets, nil)
		}
		c.held[items[n]] = true
		c.sets[n+1] = c.index.columns[items[n]].intersect(c.sets[n], c.sets[n+1][:0])
	}
}

// shortTransaction returns the items of the shortest among a few transactions of the set. An item
// that all of the set holds is among them.
func (x *index) shortTransaction(set []word) []database.Item {
	var shortest []database.Item
	for i, w := range set[:min(len(set), 4)] {
		t := w.at*64 + int32(bits.TrailingZeros64(w.bits))
		if items := x.transaction(t); i == 0 || len(items) < len(shortest) {
			shortest = items
		}
	}
	return shortest
}
