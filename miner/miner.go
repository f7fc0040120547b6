// Package miner finds the most valuable itemsets in transaction data, exactly: the top k by
// utility (TKO, TKU) or the skyline of utility and support (SFU). It hides the stages between a
// data set's spec and its result, each of which is a package below this one.
package miner

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// Options say what to find, and how.
type Options struct {
	query.Query
	// Threads is the number of threads to use. Zero means [runtime.GOMAXPROCS].
	Threads int
	// Evidence asks for [result.Itemset.Evidence], which costs two more scans of the database.
	Evidence bool
	// Shares asks for the evidence with [result.Evidence.Shares], which takes longer on dense data.
	Shares bool
	// Orders asks for [result.Evidence.Orders] of the tracked itemsets.
	Orders bool
	// Shard picks one part of the search, or of the groups. [result.Merge] joins the parts' results.
	Shard query.Shard
	// Progress, if set, is called about ten times a second from one goroutine. It must not block.
	Progress func(Progress)
	// Exchange, if set, is called like Progress while a shard searches. It is given the digest of
	// the data and this shard's border, and returns the latest border of each other shard that has
	// the same digest. It only saves time: the merged result is the same without it.
	Exchange func(digest string, own query.Border) (others []query.Border)
}

// splitVersion names the way in which the algorithms split a search among shards. It is part of a
// shard's digest, so that parts from before and after an upgrade that changes it are never merged.
const splitVersion = "3-"

// maxThreads is far above any machine's cores. It keeps a typing error from exhausting memory.
const maxThreads = 1024

// settled checks the options and fills in their defaults.
func (o Options) settled() (Options, error) {
	switch {
	case o.Threads < 0 || o.Threads > maxThreads:
		return o, fault.InvalidSpec.Errorf("threads must be from 1 to %d", maxThreads)
	case o.Shard.Count < 0 || o.Shard.Count > query.MaxShards:
		return o, fault.InvalidSpec.Errorf("shards must be from 1 to %d", query.MaxShards)
	case o.Shard.Index < 0 || o.Shard.Index >= max(o.Shard.Count, 1):
		return o, fault.InvalidSpec.Errorf("there is no shard %d among %d", o.Shard.Index, o.Shard.Count)
	}
	if o.Threads == 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	if o.Algorithm == "" {
		o.Algorithm = query.TKO
	}
	return o, o.Validate()
}

// Run reads a data set and mines it. An error has a [fault.Kind], or is the cause of ctx's end.
func Run(ctx context.Context, spec dataset.Spec, options Options) (*result.Result, error) {
	options, err := options.settled()
	if err != nil {
		return nil, err
	}
	if err := checkInclude(options.Constraints.Include, spec.Exclude); err != nil {
		return nil, err
	}
	db, err := load(ctx, spec, options)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return Mine(ctx, db, options)
}

// load reads what the options need of a data set.
func load(ctx context.Context, spec dataset.Spec, options Options) (*database.Database, error) {
	if spec.Threads == 0 {
		spec.Threads = options.Threads
	}
	spec.Shard, spec.KeepOrderIDs = options.Shard, spec.KeepOrderIDs || options.Orders
	// TKU's tree is larger than the lines that it is built from. That of one group may still fit.
	needsTree := options.Algorithm == query.TKU && len(spec.GroupBy) == 0
	spec.InMemory = spec.InMemory || needsTree
	defer watchReading(&spec, options.Progress)()
	db, err := dataset.Load(ctx, spec)
	if needsTree && errors.Is(err, database.ErrDoesNotFit) {
		return nil, fmt.Errorf("%w, and TKU can't work from disk: set `algorithm` to TKO, which finds the same itemsets", err)
	}
	return db, err
}

func checkInclude(include, exclude []string) error {
	for _, item := range include {
		if slices.Contains(exclude, item) {
			return fault.InvalidSpec.Errorf("item %q is in both `constraints.include` and `constraints.exclude`", item)
		}
	}
	return nil
}

// Mine searches a database that is already in memory, or each of its groups.
// It stops within a second of ctx's end, and then returns the cause: a partial search is never a result.
func Mine(ctx context.Context, db *database.Database, options Options) (*result.Result, error) {
	options, err := options.settled()
	if err != nil {
		return nil, err
	}
	options.Progress = withAdvice(options.Progress, db.Summary, options.Query)
	return answer(ctx, db, options, func(ctx context.Context, r *result.Result, db *database.Database, options Options) error {
		if err := searchDatabase(ctx, r, db, options); err != nil {
			return err
		}
		addEvidence(ctx, r, db, options)
		return addTracked(ctx, r, db, options)
	})
}
