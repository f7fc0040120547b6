package miner

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// linesPerThread is the size of group from which one more thread gains more than it costs to start.
const linesPerThread = 16 << 10

// A question fills in the result for one database: all the data, or one group.
type question func(ctx context.Context, r *result.Result, db *database.Database, options Options) error

// answer asks a question of db, or of each of its groups.
func answer(ctx context.Context, db *database.Database, options Options, ask question) (*result.Result, error) {
	if options.Orders && !db.KeepsIDs() {
		return nil, fault.InvalidSpec.Errorf("the orders behind an itemset can't be listed, because the data has no order ids")
	}
	r := newResult(db, options.Query)
	if r.Warnings = slices.Clone(db.Warnings); db.Deal == nil {
		r.Warnings = append(r.Warnings, trackWarnings(db, options.Track)...)
	}
	var err error
	if db.Groups != nil {
		r, err = answerGroups(ctx, r, db, options, ask)
	} else {
		if options.Shard.Count > 1 {
			r.Part = &result.Part{Shard: options.Shard, Digest: splitVersion + db.Digest(), MaxTies: query.MaxTies}
		}
		err = ask(ctx, r, db, options)
	}
	if err := cmp.Or(context.Cause(ctx), db.Err(), err); err != nil {
		return nil, err
	}
	labelTracked(r, db)
	return r, nil
}

func newResult(db *database.Database, q query.Query) *result.Result {
	return &result.Result{Query: q, Selection: db.Selection, Dataset: db.Summary, Places: db.Places}
}

// answerGroups works on several groups at once, the largest first. A shard takes whole groups, so it
// has nothing to exchange with the others.
func answerGroups(ctx context.Context, whole *result.Result, db *database.Database, options Options, ask question) (*result.Result, error) {
	groups := slices.Clone(db.Groups)
	if db.Deal != nil {
		lacks := slices.Compact(slices.Sorted(slices.Values(slices.Concat(db.Deal.Lacks, lackedTracked(db, options.Track)))))
		whole.Part = &result.Part{Shard: options.Shard, Digest: db.Deal.Listing, OwnFiles: true, Lacks: lacks}
	} else if options.Shard.Count > 1 {
		whole.Part = &result.Part{Shard: options.Shard, Digest: db.GroupsDigest()}
		groups = slices.DeleteFunc(groups, func(g database.Group) bool {
			return database.ShardOf(g.Values, options.Shard.Count) != options.Shard.Index
		})
	}
	slices.SortStableFunc(groups, func(a, b database.Group) int { return cmp.Compare(b.Lines(), a.Lines()) })
	var done, nodes, size atomic.Int64
	if report := options.Progress; report != nil {
		defer every(func() {
			report(Progress{Stage: Searching, Fraction: float64(done.Load()) / float64(max(len(groups), 1)), Nodes: nodes.Load()})
		})()
	}

	results := make([]result.GroupResult, len(groups))
	viewers := make([]database.Viewer, options.Threads)
	err := scan.InParallel(ctx, options.Threads, len(groups), func(thread, i int) error {
		view, own := viewers[thread].View(db, &groups[i]), options
		own.Shard, own.Progress, own.Exchange = query.Shard{}, nil, nil
		own.Threads = int(min(1+view.Summary.Lines/linesPerThread, int64(options.Threads)))
		if db.SpareMemory > 0 {
			view.SpareMemory = max(db.SpareMemory/int64(min(options.Threads, len(groups))), 1)
		}
		r := newResult(view, options.Query)
		if err := ask(ctx, r, view, own); err != nil {
			return fault.KindOf(err).Errorf("in the group %.60q: %w", groups[i].Values, err)
		}
		results[i] = result.GroupResult{Values: groups[i].Values, Result: r}
		done.Add(1)
		nodes.Add(r.Stats.Nodes)
		return checkSize(size.Add(int64(len(r.Itemsets))))
	})
	if err != nil {
		return nil, err
	}
	return result.Join(*whole, results)
}

// mostItemsets bounds the itemsets of all groups together, which then take about a gigabyte.
const mostItemsets = 5 * query.MaxK

func checkSize(itemsets int64) error {
	if itemsets > mostItemsets {
		return fault.ResultTooLarge.Errorf("the groups have more itemsets together than the limit of %d: lower `k`, or make fewer groups with `groupBy`", mostItemsets)
	}
	return nil
}
