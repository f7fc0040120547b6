package miner

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/search"
)

// assemble fills r with the itemsets that a goal kept.
func assemble(ctx context.Context, r *result.Result, p *problem.Problem, outcome goal.Outcome, shares bool) error {
	db := p.Database
	r.Stats.Candidates = cmp.Or(r.Stats.Candidates, outcome.Offers)
	items, number := numberByName(db, outcome.Families)
	if err := expand(ctx, r, outcome.Families, number); err != nil {
		return err
	}
	slices.SortFunc(r.Itemsets, result.Compare)
	for _, item := range items {
		described := result.Item{Name: db.Names[item], Support: int64(p.Support(item))}
		if db.Labels != nil {
			described.Label = db.Labels[item]
		}
		r.Items = append(r.Items, described)
	}

	var floods []result.Flood
	for _, f := range outcome.Floods {
		names := make([]string, len(f.Items))
		for i, item := range f.Items {
			names[i] = db.Names[item]
		}
		slices.Sort(names)
		floods = append(floods, result.Flood{Utility: f.Utility, Support: int64(f.Support), Items: names[:min(len(names), result.MaxFloodItems)]})
	}
	if r.Part != nil {
		r.Part.Floods = floods // another shard may yet beat them
	} else if err := r.Settle(floods); err != nil {
		return err
	}
	if shares && len(r.Itemsets) > 0 {
		addShares(ctx, leaders(r), p, items)
	}
	r.Renumber() // An option that always loses too much is in no itemset.
	return nil
}

// numberByName returns the families' items in byte order of their names, and each one's place there.
func numberByName(db *database.Database, families []goal.Kept) (items []database.Item, number []int32) {
	number = make([]int32, len(db.Names))
	note := func(item database.Item) {
		if number[item] == 0 {
			number[item], items = 1, append(items, item)
		}
	}
	for i := range families {
		for _, item := range families[i].Items {
			note(item)
		}
		for _, option := range families[i].Options {
			note(option.Item)
		}
	}
	slices.SortFunc(items, func(a, b database.Item) int { return cmp.Compare(db.Names[a], db.Names[b]) })
	for i, item := range items {
		number[item] = int32(i)
	}
	return items, number
}

// expand gives r the families' members.
func expand(ctx context.Context, r *result.Result, families []goal.Kept, number []int32) error {
	minItems, members, size := r.Query.Constraints.MinItems, 0, 0
	for i := range families {
		more, moreItems := families[i].Size(minItems)
		members, size = members+more, size+moreItems
	}
	if size > query.MaxResultItems {
		return fault.ResultTooLarge.Errorf(
			"the result has %d itemsets with %d items in all, and the limit is %d: set maxItems (--max-items) or minSupport (--min-support)",
			members, size, query.MaxResultItems)
	}
	r.Itemsets = slices.Grow(r.Itemsets, members)
	all := make([]int32, 0, size)
	for i := 0; i < len(families) && ctx.Err() == nil; i++ {
		f := &families[i]
		f.Members(minItems, number, func(member []int32, utility int64) {
			all = append(all, member...)
			set := slices.Clip(all[len(all)-len(member):])
			r.Itemsets = append(r.Itemsets, result.Itemset{Items: set, Utility: utility, Support: int64(f.Support)})
		})
	}
	return ctx.Err()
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
