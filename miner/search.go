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
	if err := cmp.Or(context.Cause(ctx), db.Err()); err != nil {
		return err
	}
	if r.Absent = p.Absent; r.Absent != nil {
		return nil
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
		stats := solve(ctx, p, g)
		watch.stop() // another shard's border must not change the goal while its outcome is read
		lists[0], err = outcome(ctx, p, g, stats)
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
func find(ctx context.Context, p *problem.Problem, g goal.Goal) (list, error) {
	return outcome(ctx, p, g, solve(ctx, p, g))
}

func solve(ctx context.Context, p *problem.Problem, g goal.Goal) result.Stats {
	if p.Query.Algorithm == query.TKU {
		return p.Solve(ctx, g, tku.Search)
	}
	return p.Solve(ctx, g, search.Search)
}

// outcome lists what a goal holds after a search with these statistics.
func outcome(ctx context.Context, p *problem.Problem, g goal.Goal, stats result.Stats) (l list, err error) {
	if l.stats = stats; ctx.Err() != nil {
		return l, context.Cause(ctx)
	}
	l.Outcome, err = g.Outcome(ctx, p.Threads)
	l.stats.Candidates = cmp.Or(l.stats.Candidates, l.Offers)
	if borders := l.stats.Borders; len(borders) > 0 {
		borders[len(borders)-1].Utility = g.Need(goal.AnySupport) // until the outcome, the border trails the offers
	}
	return l, err
}
