package miner

import (
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/internal/search"
	"paydirt.dev/paydirt/miner/internal/tku"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// searchDatabase gives r the itemsets that the options ask of db, with their items, and the search's
// warnings and statistics. For a shard, r must have its Part.
func searchDatabase(ctx context.Context, r *result.Result, db *database.Database, options Options) error {
	p := problem.New(ctx, db, options.Query, options.Threads, options.Shard)
	g := p.NewGoal()
	if r.Absent = p.Absent; r.Absent == nil {
		stop := watchSearch(p, g, r.Part, options)
		algorithm := search.Search
		if options.Algorithm == query.TKU {
			algorithm = tku.Search
		}
		r.Stats = p.Solve(ctx, g, algorithm)
		stop()
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return assemble(ctx, r, p, g)
}
