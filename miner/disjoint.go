package miner

import (
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
)

const (
	// lookAhead is how many itemsets a round searches for, for each that it hopes to take.
	lookAhead = 16
	// firstHope is how many the first round hopes to take. Later ones hope for twice the last one's.
	firstHope = 8
)

// findDisjoint takes the first candidate, bans its items, and repeats up to k times. One search
// serves for as many steps as its ranking has itemsets without a banned item.
func findDisjoint(ctx context.Context, p *problem.Problem) (taken list, err error) {
	k, banned := p.Query.K, make([]bool, len(p.Names))
	tookIncluded := false // the included items alone share nothing, and so come back in every round
	for hope := firstHope; ; {
		p.Query.K = min(lookAhead*min(hope, k-len(taken.Itemsets)), query.MaxK)
		ranking, err := find(ctx, p, goal.New(p.Query, p.Names, goal.Limits{Memory: p.SpareMemory}))
		if err != nil {
			return taken, err
		}
		taken.stats.Add(ranking.stats)
		before := len(taken.Itemsets)
		for _, set := range ranking.Itemsets {
			onlyIncluded := len(set.Items) == len(p.Include)
			if onlyIncluded && tookIncluded || slices.ContainsFunc(set.Items, func(i int32) bool { return banned[ranking.Items[i]] }) {
				continue
			}
			tookIncluded = tookIncluded || onlyIncluded
			numbers := make([]int32, len(set.Items))
			for j, i := range set.Items {
				item := ranking.Items[i]
				if numbers[j], taken.Items = int32(len(taken.Items)), append(taken.Items, item); !slices.Contains(p.Include, item) {
					banned[item] = true
					p.Ban(item)
				}
			}
			set.Items = numbers
			if taken.Itemsets = append(taken.Itemsets, set); len(taken.Itemsets) == k {
				return taken, nil
			}
		}
		if len(ranking.Itemsets) < p.Query.K { // those were all the candidates
			return taken, nil
		}
		hope = 2 * (len(taken.Itemsets) - before)
	}
}
