package tku

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// columns holds the data by item, so that phase II reads only a candidate's own transactions and
// not the whole database.
type columns struct {
	// all is the column of the included items together, which every transaction is in.
	all    column
	byItem []*column
}

// A cover holds an itemset's transactions, in ascending order, and its utility in each.
type cover struct {
	ids       []int32
	utilities []int64
}

// A column is the cover of one item. It finds a transaction in the quickest way that takes memory
// in proportion: direct for a frequent item, words for a middling one, a search for a rare one.
type column struct {
	cover
	// direct holds the utility in every transaction, or absent.
	direct   []int64
	words    []word
	miu, mau int64
}

const absent = math.MinInt64

// A word says which of 64 neighbouring transactions a column holds, and the place of the first.
type word struct {
	held  uint64
	first int32
}

func newColumn(support, transactions int32) *column {
	c := &column{cover: cover{make([]int32, 0, support), make([]int64, 0, support)}, miu: math.MaxInt64, mau: math.MinInt64}
	if support > transactions/4 {
		c.direct = slices.Repeat([]int64{absent}, int(transactions))
	} else if words := transactions/64 + 1; support > words {
		c.words = make([]word, words)
	}
	return c
}

func (c *column) add(id int32, utility int64) {
	if c.direct != nil {
		c.direct[id] = utility
	} else if c.words != nil {
		w := &c.words[id/64]
		if w.held == 0 {
			w.first = int32(len(c.ids))
		}
		w.held |= 1 << (id % 64)
	}
	c.ids, c.utilities = append(c.ids, id), append(c.utilities, utility)
	c.miu, c.mau = min(c.miu, utility), max(c.mau, utility)
}

func newColumns(ctx context.Context, p *problem.Problem, survey problem.Survey, items []database.Item) *columns {
	transactions := survey.Base.Support
	c := &columns{all: *newColumn(transactions, transactions), byItem: make([]*column, len(survey.Items))}
	for _, item := range items {
		c.byItem[item] = newColumn(survey.Items[item].Support, transactions)
	}
	id := int32(0)
	p.ScanWith(ctx, 1, func(_, _ int, b *problem.Block) {
		for t := range b.Ends {
			items, utilities, base := b.Transaction(t)
			c.all.add(id, base)
			for i, item := range items {
				if column := c.byItem[item]; column != nil {
					column.add(id, utilities[i])
				}
			}
			id++
		}
	})
	return c
}

func (c *columns) of(item database.Item) *column { return c.byItem[item] }

// extend sets out to the cover of in's itemset with the column's item.
func (c *column) extend(in cover, out *cover) {
	size := min(len(in.ids), len(c.ids))
	room := cover{slices.Grow(out.ids[:0], size)[:size], slices.Grow(out.utilities[:0], size)[:size]}
	switch {
	case c.direct != nil:
		size = joinDirect(in, c.direct, room)
	case c.words != nil:
		size = joinWords(in, c.words, c.utilities, room)
	case len(in.ids) < len(c.ids):
		size = join(in, c.cover, room)
	default:
		size = join(c.cover, in, room)
	}
	*out = cover{room.ids[:size], room.utilities[:size]}
}

func joinDirect(in cover, direct []int64, out cover) (size int) {
	utilities, sums := in.utilities[:len(in.ids)], out.utilities[:len(out.ids)]
	for i, id := range in.ids {
		if size >= len(out.ids) {
			break
		}
		// Writing first and counting after needs no branch, which would often be mispredicted.
		utility := direct[id]
		if out.ids[size], sums[size] = id, utilities[i]+utility; utility != absent {
			size++
		}
	}
	return size
}

func joinWords(in cover, words []word, utilities []int64, out cover) (size int) {
	for i, id := range in.ids {
		if w, bit := words[uint32(id)/64], uint64(1)<<(uint32(id)%64); w.held&bit != 0 {
			at := int(w.first) + bits.OnesCount64(w.held&(bit-1))
			out.ids[size], out.utilities[size] = id, in.utilities[i]+utilities[at]
			size++
		}
	}
	return size
}

func join(short, long, out cover) (size int) {
	at := 0
	for i, id := range short.ids {
		if at = seek(long.ids, at, id); at < len(long.ids) && long.ids[at] == id {
			out.ids[size], out.utilities[size] = id, short.utilities[i]+long.utilities[at]
			size++
		}
	}
	return size
}

// seek returns the first place from at on that holds id or more. It gallops, since one list may be
// far shorter than the other.
func seek(ids []int32, at int, id int32) int {
	step := 1
	for ; at+step <= len(ids) && ids[at+step-1] < id; step *= 2 {
		at += step
	}
	for step /= 2; step > 0; step /= 2 {
		if at+step <= len(ids) && ids[at+step-1] < id {
			at += step
		}
	}
	return at
}

func (c cover) utility() (sum int64) {
	for _, utility := range c.utilities {
		sum += utility
	}
	return sum
}
