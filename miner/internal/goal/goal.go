// Package goal decides what a search keeps: the top k, or the skyline. It hides the border, the
// rule for ties, the order of a result, and the locking that lets all threads share a goal.
package goal

import (
	"context"
	"math"

	"paydirt.dev/paydirt/miner/query"
)

// A Goal collects the itemsets that a search offers. Its methods are safe for concurrent use.
type Goal interface {
	// Need returns the least utility with which an itemset of this support can still be in the
	// result. It is at least 1, never falls with time, and never rises with support, so a search
	// may prune whatever is bounded below it.
	Need(support int32) int64
	// Offer considers a family, and copies what it keeps. It may reorder the family's optional
	// items. No itemset may be offered twice.
	Offer(family Family)
	// Seed raises the need from lower bounds on distinct candidates, which are not kept and may be
	// offered later.
	Seed(bounds []Point)
	// Bounds returns lower bounds on distinct candidates that prove what the offers so far do, for
	// another goal's Seed.
	Bounds() []Point
	// Border returns what the offers so far prove, for other shards to learn from.
	Border() query.Border
	// Learn raises the need from the borders of distinct shards, which may include this one.
	Learn(borders []query.Border)
	// Cut takes one of the [Outcome.Cuts] of a goal whose itemsets are offered to this one.
	Cut(at Point)
	// Outcome returns what is kept. No call may overlap it, and only Need may follow it.
	Outcome(ctx context.Context, threads int) (Outcome, error)
}

// AnySupport asks [Goal.Need] for the least that it needs of any itemset. For the top k, that is
// the papers' border.
const AnySupport = math.MaxInt32

// New returns the goal of a valid query, on items with these names.
func New(q query.Query, names []string, limits Limits) Goal {
	var k *keeper
	var g rule
	if q.Algorithm == query.SFU {
		s := &skyline{}
		k, g = &s.keeper, s
	} else {
		t := &topK{k: int64(q.K)}
		t.border.Store(&Point{Utility: 1})
		k, g = &t.keeper, t
	}
	k.rule, k.names, k.limits = g, names, limits
	k.sizes = sizes{fewest: q.Constraints.MinItems, most: math.MaxInt32}
	if q.Constraints.MaxItems > 0 {
		k.sizes.most = q.Constraints.MaxItems
	}
	return g
}

// A Point is a utility and a support.
type Point struct {
	Utility int64
	Support int32
}
