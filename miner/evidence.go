package miner

import (
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/score"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// addEvidence gives r's leading itemsets the evidence that the options ask for.
func addEvidence(ctx context.Context, r *result.Result, db *database.Database, options Options) {
	if !options.Evidence && !options.Shares || len(r.Itemsets) == 0 {
		return
	}
	items, leading := db.Find(namesOf(r.Items)), leaders(r)
	itemsets := make([]score.Itemset, len(leading))
	for i, set := range leading {
		itemsets[i].Support = set.Support
		for _, item := range set.Items {
			itemsets[i].Items = append(itemsets[i].Items, items[item])
		}
	}
	scores, _ := score.Itemsets(ctx, db, itemsets, score.Options{Shares: options.Shares, Threads: options.Threads})
	for i, set := range leading {
		set.Evidence = &scores[i].Evidence
	}
}

func namesOf(items []result.Item) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.Name
	}
	return names
}

// leaders returns the itemsets that can be among the first [result.MaxEvidence] of their list in the
// whole result. Another shard may dominate any point of a shard's skyline, so there each point counts afresh.
func leaders(r *result.Result) (leading []*result.Itemset) {
	afresh := r.Part != nil && r.Query.Algorithm == query.SFU
	for list := range result.Lists(r.Itemsets) {
		first := 0
		for i := range list {
			if afresh && list[i].Utility != list[first].Utility {
				first = i
			}
			if i-first < result.MaxEvidence {
				leading = append(leading, &list[i])
			}
		}
	}
	return leading
}
