package miner

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/search"
)

// assemble fills r with the itemsets that a goal kept.
func assemble(ctx context.Context, r *result.Result, p *problem.Problem, g goal.Goal, shares bool) error {
	outcome, err := g.Outcome(ctx, p.Threads)
	if err != nil {
		return err
	}
	r.Stats.Candidates = cmp.Or(r.Stats.Candidates, outcome.Offers)
	if borders := r.Stats.Borders; len(borders) > 0 {
		borders[len(borders)-1].Utility = g.Need(goal.AnySupport) // until the outcome, the border trails the offers
	}
	for _, item := range outcome.Items {
		described := result.Item{Name: p.Database.Names[item], Support: int64(p.Support(item))}
		if p.Database.Labels != nil {
			described.Label = p.Database.Labels[item]
		}
		r.Items = append(r.Items, described)
	}
	r.Itemsets = slices.Grow(r.Itemsets, len(outcome.Itemsets))
	for _, set := range outcome.Itemsets {
		r.Itemsets = append(r.Itemsets, result.Itemset{Items: set.Items, Utility: set.Utility, Support: int64(set.Support)})
	}
	r.NoteCuts(outcome.Cuts)
	if shares && len(r.Itemsets) > 0 {
		addShares(ctx, leaders(r), p, outcome.Items)
	}
	r.Renumber() // An optional item that loses too much is in no itemset.
	return nil
}

// leaders returns the itemsets that can be among the first [result.MaxEvidence] of the whole result.
// Another shard may dominate any point of a shard's skyline, so there each point counts afresh.
func leaders(r *result.Result) (leading []*result.Itemset) {
	afresh, first := r.Part != nil && r.Query.Algorithm == query.SFU, 0
	for i := range r.Itemsets {
		if afresh && r.Itemsets[i].Utility != r.Itemsets[first].Utility {
			first = i
		}
		if i-first < result.MaxEvidence {
			leading = append(leading, &r.Itemsets[i])
		}
	}
	return leading
}

func addShares(ctx context.Context, itemsets []*result.Itemset, p *problem.Problem, items []database.Item) {
	lists := make([][]database.Item, len(itemsets))
	for i, set := range itemsets {
		for _, item := range set.Items {
			lists[i] = append(lists[i], items[item])
		}
	}
	for i, shares := range search.Shares(ctx, p, lists) {
		itemsets[i].Evidence = &result.Evidence{Shares: shares}
	}
}
