package problem

import (
	"context"
	"math/bits"
	"slices"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/query"
)

// SubsetBorder returns a utility that k candidates reach within one long transaction: leaving out
// any of its m cheapest items gives 2^m of them. Without it, a search for a large k starts by
// listing the subsets of every long transaction that it meets.
func (p *Problem) SubsetBorder(ctx context.Context, seeds []goal.Point) query.Border {
	s := p.Survey
	spare := bits.Len(uint(p.Query.K - 1))
	fewest := max(1, p.MinItems-len(p.Include))
	if !p.Allows(fewest+spare, 1) || p.Longest < fewest+spare {
		return nil
	}
	// On large data, k of the other lower bounds are above what any one transaction is worth.
	above := 0
	for _, seed := range seeds {
		if seed.Utility >= s.richest {
			above++
		}
	}
	if above >= p.Query.K {
		return nil
	}
	best := make([]int64, p.Scanners())
	p.Scan(ctx, func(worker, _ int, b *Block) {
		var gains Gains
		var sure []int64
		for t := range b.Ends {
			items, utilities, base := b.Transaction(t)
			if len(items) < fewest+spare {
				continue
			}
			if reach, _ := gains.Reach(utilities, len(items)); base+reach <= best[worker] {
				continue
			}
			// The itemsets may occur elsewhere too, where their items lose.
			sure = sure[:0]
			for i, item := range items {
				if u := utilities[i] + s.Items[item].Loss; u > 0 && s.Items[item].Support > 0 {
					sure = append(sure, u)
				}
			}
			if kept := min(len(sure), p.Room()) - spare; kept >= fewest {
				sum, _ := gains.Reach(sure, kept)
				best[worker] = max(best[worker], base+s.BaseLoss+sum)
			}
		}
	})
	return query.Border{{Count: int64(p.Query.K), Utility: slices.Max(best)}}
}
