package miner

import (
	"cmp"
	"context"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/parallel"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
)

var errTooManyItemsets = fault.ResultTooLarge.Errorf("the items' lists have more than %d itemsets in all: lower `k`", query.MaxItemsets)

// findPerItem searches each item's own transactions for its list. Threads and shards take whole items.
func findPerItem(ctx context.Context, whole *problem.Problem) ([]list, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	perItem := whole.PerItem(ctx)
	var owners []database.Item
	for i := whole.Shard.Index; i < len(perItem.Items); i += whole.Shard.Count {
		owners = append(owners, perItem.Items[i])
	}
	lists := make([]list, len(owners))
	var itemsets, items atomic.Int64
	findList := func(thread, i int) {
		l, err := findOwn(ctx, perItem.With(ctx, thread, owners[i]))
		size := 0
		for _, set := range l.Itemsets {
			size += len(set.Items)
		}
		allItemsets, allItems := int(itemsets.Add(int64(len(l.Itemsets)))), int(items.Add(int64(size)))
		if allItemsets > query.MaxItemsets {
			err = cmp.Or(err, errTooManyItemsets)
		}
		if err = cmp.Or(err, goal.Limits{Memory: whole.SpareMemory}.Check(allItemsets, allItems)); err != nil {
			fail(err)
		}
		l.owner = owners[i]
		lists[i] = l
	}
	for done := 0; done < len(owners) && ctx.Err() == nil; {
		loaded := perItem.Load(ctx, owners[done:])
		parallel.For(whole.Threads, loaded, func(thread, i int) {
			if ctx.Err() == nil {
				findList(thread, done+i)
			}
		})
		done += loaded
	}
	return lists, context.Cause(ctx)
}

// findOwn solves one item's problem, and returns the list in the database's item numbers.
func findOwn(ctx context.Context, p *problem.Problem) (l list, err error) {
	if p.Query.Constraints.Disjoint {
		l, err = findDisjoint(ctx, p)
	} else {
		l, err = find(ctx, p, p.NewGoal())
	}
	for i, item := range l.Items {
		l.Items[i] = p.Original(item)
	}
	return l, err
}
