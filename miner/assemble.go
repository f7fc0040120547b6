package miner

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/result"
)

// assemble fills r with the itemsets that a goal kept.
func assemble(ctx context.Context, r *result.Result, p *problem.Problem, g goal.Goal) error {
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
	r.Renumber() // An optional item that loses too much is in no itemset.
	return nil
}
