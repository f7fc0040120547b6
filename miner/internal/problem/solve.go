package problem

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/result"
)

// Begin does what every algorithm does first: it surveys the data, indexes it if the query asks
// for closed itemsets, and offers the included items alone. It reports whether more can be found.
func (p *Problem) Begin(ctx context.Context, g goal.Goal) (s Survey, index *Index, more bool) {
	s = p.Survey(ctx)
	if p.Query.Constraints.Closed {
		p.index = p.newIndex(ctx, s, spareWords)
	}
	if ctx.Err() != nil || s.Base.Support < p.MinSupport {
		return s, p.index, false
	}
	if len(p.Include) > 0 && p.Shard.Index == 0 && (p.index == nil || p.index.Closure().Closed(nil)) {
		g.Offer(goal.Family{Items: p.Include, Point: s.Base})
	}
	return s, p.index, p.Room() > 0
}

// Solve runs an algorithm. A closed itemset that occurs once is a whole transaction, so the
// algorithm is spared those, and with them a search through the subsets of every large order.
func (p *Problem) Solve(ctx context.Context, g goal.Goal, algorithm func(context.Context, *Problem, goal.Goal) result.Stats) result.Stats {
	if !p.Query.Constraints.Closed || p.MinSupport > 1 {
		return algorithm(ctx, p, g)
	}
	p.MinSupport = 2
	stats := algorithm(ctx, p, g)
	if p.Shard.Index == 0 && ctx.Err() == nil {
		p.offerWholeTransactions(ctx, g) // last, when the need rules out the most
	}
	return stats
}

// offerWholeTransactions offers each transaction that no other contains.
func (p *Problem) offerWholeTransactions(ctx context.Context, g goal.Goal) {
	closures := make([]*Closure, p.Scanners())
	for i := range closures {
		closures[i] = p.index.Closure()
	}
	p.Scan(ctx, func(worker, _ int, b *Block) {
		for t := range b.Ends {
			items, utilities, utility := b.Transaction(t)
			for _, u := range utilities {
				utility += u
			}
			if utility < g.Need(1) || len(items) > p.Room() || ctx.Err() != nil {
				continue
			}
			whole := slices.Concat(items, p.Include)
			items = whole[:len(items)]
			slices.SortFunc(items, func(a, b database.Item) int { return cmp.Compare(p.Support(a), p.Support(b)) })
			if closures[worker].alone(items) {
				g.Offer(goal.Family{Items: whole, Point: goal.Point{Utility: utility, Support: 1}})
			}
		}
	})
}
