package problem

import (
	"context"
	"math/bits"
	"slices"

	"paydirt.dev/paydirt/miner/database"
)

// An index says which transactions hold each item, and which items each transaction holds. It judges
// closedness on the data as it was read, since a search drops the very items that can make an itemset
// not closed. It goes to scratch disk where it would crowd out the search.
type index struct {
	// firsts holds the number of each block's first transaction.
	firsts []int32
	// blocks holds one list for each block. It starts with the bounds of the transactions, as indexes
	// into that same list, and goes on with their items.
	blocks  []database.List[database.Item]
	columns []storedColumn
	// all is the set of all transactions.
	all []word
	// included is the number of items that all its transactions hold, and that it leaves out.
	included int
}

// A column is the set of transactions that hold an item: a bitmap where that is no larger than
// twice the list or than its part of the spare words, and otherwise the ascending list.
type column struct {
	bitmap []uint64
	list   []int32
}

type storedColumn struct {
	bitmap database.List[uint64]
	list   database.List[int32]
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
	const lineBytes = 10
	onDisk := p.Lines > p.linesThatFit(lineBytes)
	if onDisk {
		spare = 0
	}
	x, store := &index{included: len(p.Include)}, p.db.Store()
	supports, transactions := make([]int, len(p.Names)), 0
	p.ScanWith(ctx, 1, func(_, _ int, b *Block) {
		list := slices.Concat([]int32{0}, b.Ends, b.Items)
		for t := range len(b.Ends) + 1 {
			list[t] += int32(len(b.Ends) + 1)
		}
		for _, item := range b.Items {
			supports[item]++
		}
		if len(b.Ends) > 0 {
			x.firsts, x.blocks = append(x.firsts, int32(transactions)), append(x.blocks, database.NewList(store, list, onDisk))
			transactions += len(b.Ends)
		}
	})
	for left := transactions; left > 0; left -= 64 {
		x.all = append(x.all, word{bits: 1<<min(left, 64) - 1, at: int32(len(x.all))})
	}

	// Each pass fills as many columns as fit in memory.
	for len(x.columns) < len(supports) {
		var columns []column
		for bytes, left := 0, supports[len(x.columns):]; len(columns) < len(left) && (!onDisk || bytes <= p.linesThatFit(1)); {
			if support := left[len(columns)]; len(x.all) > max(support, spare/len(supports)) {
				columns, bytes = append(columns, column{list: make([]int32, 0, support)}), bytes+4*support
			} else {
				columns, bytes = append(columns, column{bitmap: make([]uint64, len(x.all))}), bytes+8*len(x.all)
			}
		}
		p.fillColumns(ctx, columns, database.Item(len(x.columns)))
		for _, c := range columns {
			x.columns = append(x.columns, storedColumn{database.NewList(store, c.bitmap, onDisk), database.NewList(store, c.list, onDisk)})
		}
	}
	return x
}

// fillColumns fills the columns of the items from first on.
func (p *Problem) fillColumns(ctx context.Context, columns []column, first database.Item) {
	var number int32
	p.ScanWith(ctx, 1, func(_, _ int, b *Block) {
		for t := range b.Ends {
			items, _, _ := b.Transaction(t)
			for _, item := range items {
				if i := int(item - first); uint(i) < uint(len(columns)) {
					columns[i].add(number)
				}
			}
			number++
		}
	})
}

// add takes a transaction that is after all others in the column.
func (c *column) add(t int32) {
	if c.bitmap != nil {
		c.bitmap[t/64] |= 1 << (t % 64)
	} else {
		c.list = append(c.list, t)
	}
}

// column returns an item's column, which holds until buffer's next use.
func (x *index) column(item database.Item, buffer *column) column {
	stored := &x.columns[item]
	return column{stored.bitmap.Values(&buffer.bitmap), stored.list.Values(&buffer.list)}
}

// shortTransaction returns the items of the shortest among a few transactions of the set. An item
// that all of the set holds is among them.
func (x *index) shortTransaction(set []word, buffer *[]database.Item) []database.Item {
	var shortest database.List[database.Item]
	var least int32
	for i, w := range set[:min(len(set), 4)] {
		t := w.at*64 + int32(bits.TrailingZeros64(w.bits))
		b, first := slices.BinarySearch(x.firsts, t)
		if !first {
			b--
		}
		place := x.blocks[b].Part(int(t-x.firsts[b]), int(t-x.firsts[b])+2)
		if span := place.Values(buffer); i == 0 || span[1]-span[0] < least {
			shortest, least = x.blocks[b].Part(int(span[0]), int(span[1])), span[1]-span[0]
		}
	}
	return shortest.Values(buffer)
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
	if len(c.bitmap) > 0 {
		return !slices.ContainsFunc(set, func(w word) bool { return w.bits&^c.bitmap[w.at] != 0 })
	}
	return !slices.ContainsFunc(set, func(w word) bool { return c.listed(w) != w.bits })
}

// intersect appends to out the transactions of set that are in the column.
func (c column) intersect(set, out []word) []word {
	if len(c.bitmap) > 0 {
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
