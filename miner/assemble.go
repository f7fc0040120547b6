package miner

import (
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/huge"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/result"
)

// assemble fills r with the lists' itemsets.
func assemble(r *result.Result, db *database.Database, p *problem.Problem, lists []list) {
	var cuts []goal.Point
	itemsets := 0
	for _, l := range lists {
		itemsets += len(l.Itemsets)
	}
	if itemsets > 0 {
		r.Itemsets = huge.Make[result.Itemset](0, itemsets)
	}
	for _, l := range lists {
		first := int32(len(r.Items))
		for _, item := range l.Items {
			described := result.Item{Name: db.Names[item], Support: int64(p.Support(item))}
			if db.Labels != nil {
				described.Label = db.Labels[item]
			}
			r.Items = append(r.Items, described)
		}
		for _, set := range l.Itemsets {
			var key result.Key
			for i := 0; i < len(set.Items) && p.Query.PerItem; i++ {
				if l.Items[set.Items[i]] == l.owner {
					key.For = 1 + first + set.Items[i]
				}
				set.Items[i] += first
			}
			r.Itemsets = append(r.Itemsets, result.Itemset{Key: key, Items: set.Items, Utility: set.Utility, Support: int64(set.Support)})
		}
		cuts = append(cuts, l.Cuts...)
		r.Stats.Add(l.stats)
	}
	if !p.Query.PerItem {
		r.Stats.Borders = lists[0].stats.Borders
	}
	r.NoteCuts(cuts)
	if p.Query.PerItem || p.Query.Constraints.Disjoint { // one whole outcome is numbered already
		r.Renumber()
	}
}
