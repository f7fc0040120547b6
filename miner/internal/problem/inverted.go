package problem

import (
	"context"
	"runtime"
	"slices"
	"sync"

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

// warmEvery is the number of transactions whose reads [inverted.warm] overlaps.
const warmEvery = 64

// warm brings the next few of these transactions into the cache. Its reads overlap, while a loop over
// each transaction in turn would wait for memory every time.
func (v *inverted) warm(transactions []int32) {
	transactions = transactions[:min(len(transactions), warmEvery)]
	var sum int64
	for _, t := range transactions {
		sum += int64(v.starts[t])
	}
	// A transaction that an item's list has is not empty.
	for _, t := range transactions {
		sum += int64(v.items[v.starts[t]] + v.items[v.starts[t+1]-1])
	}
	for i := 0; i < len(transactions) && v.utilities != nil; i++ {
		t := transactions[i]
		sum += v.bases[t] + v.utilities[v.starts[t]] + v.utilities[v.starts[t+1]-1]
	}
	runtime.KeepAlive(sum) // or the compiler would drop the reads
}

// An inversion says what [Problem.invert] copies.
type inversion struct {
	// Item i becomes number[i], or is left out where that is negative.
	number    []database.Item
	utilities bool
	// With a pass, only the transactions that hold one of its items are copied.
	pass *pass
}

// A pass is a run of items whose transactions fit in memory together.
type pass struct {
	items []database.Item
	// lines bounds the lines of those transactions.
	lines int
}

// A passPlanner divides items into passes.
type passPlanner struct {
	// fit is the most lines of a pass, and all those of the problem.
	fit, all int
	// around holds the lines of the transactions that hold each item. It is nil where all lines fit.
	around []int
}

// planPasses prepares for passes in which a line takes so many bytes. That takes a scan unless all fit.
func (p *Problem) planPasses(ctx context.Context, lineBytes int) *passPlanner {
	planner := &passPlanner{fit: p.linesThatFit(lineBytes), all: p.Lines}
	if planner.all > planner.fit {
		planner.around = make([]int, len(p.Names))
		p.ScanWith(ctx, 1, func(_, _ int, b *Block) {
			for t := range b.Ends {
				items, _, _ := b.Transaction(t)
				for _, item := range items {
					planner.around[item] += len(items)
				}
			}
		})
	}
	return planner
}

// next returns the pass that these items start with. It has at least one item.
func (p *passPlanner) next(items []database.Item) *pass {
	if p.around == nil {
		return &pass{items, p.all}
	}
	count, lines := 0, 0
	for ; count < len(items) && (count == 0 || lines+p.around[items[count]] <= p.fit); count++ {
		lines += p.around[items[count]]
	}
	return &pass{items[:count], min(lines, p.all)}
}

// invert copies transactions in any order.
func (p *Problem) invert(ctx context.Context, what inversion) *inverted {
	lines, wanted := p.Lines, []uint8(nil)
	if what.pass != nil && what.pass.lines < p.Lines {
		lines, wanted = what.pass.lines, p.require(what.pass.items...).marks
	}
	v := &inverted{starts: []int{0}, items: make([]database.Item, 0, lines), holders: make([][]int32, len(p.Names))}
	if what.utilities {
		v.utilities = make([]int64, 0, lines)
	}
	var appending sync.Mutex
	kept := make([]Block, p.Scanners())
	p.Scan(ctx, func(worker, _ int, b *Block) {
		out := &kept[worker]
		renumber(b, out, what.number, wanted)
		appending.Lock()
		defer appending.Unlock()
		for _, end := range out.Ends {
			v.starts = append(v.starts, len(v.items)+int(end))
		}
		if v.items = append(v.items, out.Items...); what.utilities {
			v.utilities, v.bases = append(v.utilities, out.Utilities...), append(v.bases, out.base...)
		}
	})
	v.listHolders()
	return v
}

// renumber fills out with the lines that have a number, of the transactions that hold a wanted item.
// Nil wants all transactions.
func renumber(b, out *Block, number []database.Item, wanted []uint8) {
	out.reset()
	for t := range b.Ends {
		items, utilities, base := b.Transaction(t)
		if wanted != nil && !slices.ContainsFunc(items, func(item database.Item) bool { return wanted[item] == 1 }) {
			continue
		}
		for i, item := range items {
			if number[item] >= 0 {
				out.Items, out.Utilities = append(out.Items, number[item]), append(out.Utilities, utilities[i])
			}
		}
		out.Ends, out.base = append(out.Ends, int32(len(out.Items))), append(out.base, base)
	}
}

func (v *inverted) listHolders() {
	supports, room := make([]int32, len(v.holders)), make([]int32, len(v.items))
	for _, item := range v.items {
		supports[item]++
	}
	for item, support := range supports {
		v.holders[item], room = room[:0:support], room[support:]
	}
	for t := range int32(v.transactions()) {
		for _, item := range v.transaction(t) {
			v.holders[item] = append(v.holders[item], t)
		}
	}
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
