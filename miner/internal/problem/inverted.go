package problem

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
)

// inverted holds a problem's transactions in memory, with the list of those that hold each item.
type inverted struct {
	// Transaction t has the lines from starts[t] up to starts[t+1].
	starts []int
	items  []database.Item
	// utilities and bases are nil unless they were asked for.
	utilities, bases []int64
	// holders lists each item's transactions in ascending order.
	holders [][]int32
}

func (v *inverted) transactions() int { return len(v.starts) - 1 }

func (v *inverted) transaction(t int32) []database.Item { return v.items[v.starts[t]:v.starts[t+1]] }

// An inversion says what [Problem.invert] copies.
type inversion struct {
	// Item i becomes number[i], or is left out where that is negative. Nil keeps every item as it is.
	number    []database.Item
	utilities bool
	// With lines set, only the transactions with an item numbered from or higher are copied. They are
	// expected to have so many lines.
	from  database.Item
	lines int
}

func (p *Problem) invert(ctx context.Context, what inversion) *inverted {
	number, withUtilities := what.number, what.utilities
	v := &inverted{starts: []int{0}, items: make([]database.Item, 0, cmp.Or(what.lines, p.Lines)), holders: make([][]int32, len(p.Names))}
	if withUtilities {
		v.utilities = make([]int64, 0, cap(v.items))
	}
	wanted := func(item database.Item) bool { return number[item] >= what.from }
	supports := make([]int32, len(p.Names))
	p.ScanWith(ctx, 1, func(_, _ int, b *Block) {
		for t := range b.Ends {
			items, utilities, base := b.Transaction(t)
			if what.lines > 0 && !slices.ContainsFunc(items, wanted) {
				continue
			}
			for i, item := range items {
				if number != nil {
					if item = number[item]; item < 0 {
						continue
					}
				}
				supports[item]++
				if v.items = append(v.items, item); withUtilities {
					v.utilities = append(v.utilities, utilities[i])
				}
			}
			if v.starts = append(v.starts, len(v.items)); withUtilities {
				v.bases = append(v.bases, base)
			}
		}
	})
	room := make([]int32, len(v.items))
	for item, support := range supports {
		v.holders[item], room = room[:0:support], room[support:]
	}
	for t := range int32(v.transactions()) {
		for _, item := range v.transaction(t) {
			v.holders[item] = append(v.holders[item], t)
		}
	}
	return v
}

// sortTransactions puts each transaction's items in ascending order. It must have no utilities.
func (v *inverted) sortTransactions() {
	filled := make([]int32, v.transactions())
	for item, holders := range v.holders {
		for _, t := range holders {
			v.items[v.starts[t]+int(filled[t])] = database.Item(item)
			filled[t]++
		}
	}
}
