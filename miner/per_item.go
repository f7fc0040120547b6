package miner

import (
	"context"
	"sync/atomic"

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
	var lists []list
	for i := whole.Shard.Index; i < len(perItem.Items); i += whole.Shard.Count {
		lists = append(lists, list{owner: perItem.Items[i]})
	}
	var itemsets, items atomic.Int64
	parallel.For(whole.Threads, len(lists), func(thread, i int) {
		if ctx.Err() != nil {
			return
		}
		l, err := findOwn(ctx, perItem.With(ctx, thread, lists[i].owner))
		size := 0
		for _, set := range l.Itemsets {
			size += len(set.Items)
		}
		switch l.owner = lists[i].owner; {
		case err != nil:
			fail(err)
		case itemsets.Add(int64(len(l.Itemsets))) > query.MaxItemsets:
			fail(errTooManyItemsets)
		case items.Add(int64(size)) > query.MaxResultItems:
			fail(goal.ErrTooLarge)
		}
		lists[i] = l
	})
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
