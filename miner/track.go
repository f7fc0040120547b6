package miner

import (
	"context"
	"fmt"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/score"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// Score reads a data set, and gives the figures of the itemsets in options.Track, with no search. They
// are the result's Tracked, losses and zeros included. The rest of the options' query is not used.
func Score(ctx context.Context, spec dataset.Spec, options Options) (*result.Result, error) {
	track := options.Track
	if len(track) == 0 {
		return nil, fault.InvalidSpec.Errorf("there is no itemset to score")
	}
	options.Query = query.Query{K: 1, Track: track} // a query is only valid with a k
	options, err := options.settled()
	if err != nil {
		return nil, err
	}
	db, err := load(ctx, spec, options)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	options.Query = query.Query{Track: track}
	return answer(ctx, db, options, addTracked)
}

// addTracked gives r the figures of the query's tracked itemsets in db.
func addTracked(ctx context.Context, r *result.Result, db *database.Database, options Options) error {
	if len(options.Track) == 0 {
		return nil
	}
	names := trackedNames(options.Track)
	items, first := db.Find(names), len(r.Items)
	var itemsets []score.Itemset
	var scored []*result.Itemset
	r.Tracked = make([]result.Itemset, len(options.Track))
	for i, wanted := range options.Track {
		set := &r.Tracked[i]
		var held []database.Item
		for _, name := range slices.Compact(slices.Sorted(slices.Values(wanted))) {
			at, _ := slices.BinarySearch(names, name)
			set.Items, held = append(set.Items, int32(first+at)), append(held, items[at])
		}
		if !slices.Contains(held, database.NoItem) {
			itemsets, scored = append(itemsets, score.Itemset{Items: held}), append(scored, set)
		}
	}
	present := slices.DeleteFunc(slices.Clone(items), func(item database.Item) bool { return item == database.NoItem })
	scores, supports := score.Itemsets(ctx, db, itemsets, score.Options{Shares: true, Orders: options.Orders, Items: present, Threads: options.Threads})
	for i, set := range scored {
		set.Utility, set.Support, set.Evidence = scores[i].Utility, scores[i].Support, &scores[i].Evidence
	}
	for i, name := range names {
		r.Items = append(r.Items, result.Item{Name: name, Support: supports[items[i]]})
	}
	r.Renumber()
	return nil
}

// trackedNames returns the distinct items of the itemsets, in byte order.
func trackedNames(track [][]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(track...))))
}

// labelTracked takes labels from all the data, since a group may lack an item that is tracked.
func labelTracked(r *result.Result, db *database.Database) {
	if len(r.Tracked) == 0 || db.Labels == nil {
		return
	}
	for i, item := range db.Find(namesOf(r.Items)) {
		if item != database.NoItem {
			r.Items[i].Label = db.Labels[item]
		}
	}
}

// lackedTracked returns the tracked items that the data does not have.
func lackedTracked(db *database.Database, track [][]string) (lacking []string) {
	if names := trackedNames(track); len(names) > 0 {
		for i, item := range db.Find(names) {
			if item == database.NoItem {
				lacking = append(lacking, names[i])
			}
		}
	}
	return lacking
}

// trackWarnings names a tracked item that the data lacks, which may be a typing error.
func trackWarnings(db *database.Database, track [][]string) []string {
	const meaning = "so itemsets with %s score 0: ids are as the data spells them, and are not labels"
	switch lacking := lackedTracked(db, track); len(lacking) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("the data has no item %.60q, "+meaning, lacking[0], "it")}
	default:
		return []string{fmt.Sprintf("the data lacks %d of the items to score, such as %.60q, "+meaning, len(lacking), lacking[0], "them")}
	}
}
