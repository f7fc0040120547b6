package miner

import (
	"cmp"
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/internal/search"
	"paydirt.dev/paydirt/miner/internal/tku"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// searchDatabase gives r the itemsets that the options ask of db, with their items, and the search's
// warnings and statistics. For a shard, r must have its Part.
func searchDatabase(ctx context.Context, r *result.Result, db *database.Database, options Options) error {
	watch := watchSearch(db, r.Part, options)
	defer watch.stop()
	p := problem.New(ctx, db, options.Query, options.Threads, options.Shard)
	if r.Absent = p.Absent; r.Absent != nil || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if r.Part != nil {
		r.Part.Digest += search.PlanKey(p)
	}
	lists := make([]list, 1)
	var err error
	switch {
	case options.PerItem:
		watch.follow(p, nil)
		lists, err = findPerItem(ctx, p)
	case options.Constraints.Disjoint:
		// Each itemset depends on all before it, so shards can't split the work.
		if watch.follow(p, nil); p.Shard.Index == 0 {
			p.Shard.Count = 1
			lists[0], err = findDisjoint(ctx, p)
		}
	default:
		g := p.NewGoal()
		watch.follow(p, g)
		lists[0], err = find(ctx, p, g)
	}
	if err == nil {
		assemble(r, db, p, lists)
	}
	return err
}

// A list is a ranking, or a skyline.
type list struct {
	goal.Outcome
	// owner is the item whose list this is, where the query asks for one for each item.
	owner database.Item
	stats result.Stats
}

// find runs one search.
func find(ctx context.Context, p *problem.Problem, g goal.Goal) (l list, err error) {
	algorithm := search.Search
	if p.Query.Algorithm == query.TKU {
		algorithm = tku.Search
	}
	if l.stats = p.Solve(ctx, g, algorithm); ctx.Err() != nil {
		return l, context.Cause(ctx)
	}
	l.Outcome, err = g.Outcome(ctx, p.Threads)
	l.stats.Candidates = cmp.Or(l.stats.Candidates, l.Offers)
	if borders := l.stats.Borders; len(borders) > 0 {
		borders[len(borders)-1].Utility = g.Need(goal.AnySupport) // until the outcome, the border trails the offers
	}
	return l, err
}
