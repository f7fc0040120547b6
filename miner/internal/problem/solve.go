package problem

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/result"
)

// An Algorithm offers a goal every itemset of the problem's shard that adds to the included items and
// can be in the result. It returns early once ctx is done.
type Algorithm func(context.Context, *Problem, goal.Goal) result.Stats

// Solve offers g every itemset of the problem's shard that can be in the result. It leaves to the
// algorithm only those that take a search.
func (p *Problem) Solve(ctx context.Context, g goal.Goal, algorithm Algorithm) (stats result.Stats) {
	if ctx.Err() != nil || p.Survey.Base.Support < p.MinSupport {
		return stats
	}
	first, closure := p.Shard.Index == 0, p.NewClosure()
	searched := *p
	// A closed itemset that occurs once is a whole transaction. Offering those spares the algorithm
	// the subsets of every large order.
	if closure != nil && p.MinSupport == 1 {
		if searched.MinSupport = 2; first {
			p.offerWholeTransactions(ctx, g)
		}
	}
	offer := func(added []database.Item, at goal.Point) {
		if first && at.Support >= searched.MinSupport && at.Utility >= g.Need(at.Support) && (closure == nil || closure.Closed(added)) {
			if items := slices.Concat(p.Include, added); p.Accepts(items) {
				g.Offer(goal.Family{Items: items, Point: at})
			}
		}
	}
	if len(p.Include) > 0 {
		offer(nil, p.Survey.Base)
	}
	if p.Room() == 1 {
		g.Seed(p.Singles())
		for item, facts := range p.Survey.Items {
			offer([]database.Item{database.Item(item)}, goal.Point{Utility: facts.Utility, Support: facts.Support})
		}
	} else if p.Room() > 1 && ctx.Err() == nil {
		stats = algorithm(ctx, &searched, g)
	}
	return stats
}

// offerWholeTransactions offers each transaction that no other contains.
func (p *Problem) offerWholeTransactions(ctx context.Context, g goal.Goal) {
	closures := make([]*Closure, p.Scanners())
	for i := range closures {
		closures[i] = p.NewClosure()
	}
	support := func(item database.Item) int32 { return p.Survey.Items[item].Support }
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
			slices.SortFunc(items, func(a, b database.Item) int { return cmp.Compare(support(a), support(b)) })
			if banned := len(items) > 0 && support(items[0]) == 0; !banned && p.Accepts(whole) && closures[worker].alone(items) {
				g.Offer(goal.Family{Items: whole, Point: goal.Point{Utility: utility, Support: 1}})
			}
		}
	})
}
