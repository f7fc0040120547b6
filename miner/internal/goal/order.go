package goal

import (
	"cmp"
	"math"
	"slices"

	"paydirt.dev/paydirt/miner/internal/huge"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// Compare gives the order of every result: utility descending, support descending, fewer items
// first, and then items by name.
func Compare(a, b Itemset) int {
	switch {
	case a.Utility != b.Utility:
		return cmp.Compare(b.Utility, a.Utility)
	case a.Support != b.Support:
		return cmp.Compare(b.Support, a.Support)
	case len(a.Items) != len(b.Items):
		return len(a.Items) - len(b.Items)
	}
	// Ties can share long starts, on which slices.Compare takes several times as long.
	others := b.Items[:len(a.Items)]
	for i, item := range a.Items {
		if item != others[i] {
			return int(item - others[i])
		}
	}
	return 0
}

// sorted returns the itemsets in the order of [Compare]. Many of them are first dealt into buckets by
// utility, which fit in the cache and which the threads sort apart.
func sorted(itemsets []Itemset, threads int) []Itemset {
	const buckets = 1 << 16
	if len(itemsets) < buckets/4 {
		slices.SortFunc(itemsets, Compare)
		return itemsets
	}
	least := slices.MinFunc(itemsets, func(a, b Itemset) int { return cmp.Compare(a.Utility, b.Utility) }).Utility
	// Utilities crowd just above the least, so the buckets are as fine as a float is: 1024 to a power of 2.
	bucket := func(set *Itemset) int {
		return buckets - 1 - int((math.Float64bits(float64(set.Utility-least+1))-math.Float64bits(1))>>(52-10))
	}
	// Each start is written one place late, and moves to its own place as the bucket before it fills.
	starts := make([]int, buckets+2)
	for i := range itemsets {
		starts[bucket(&itemsets[i])+2]++
	}
	for b := range buckets {
		starts[b+2] += starts[b+1]
	}
	out := huge.Make[Itemset](len(itemsets), len(itemsets))
	for i := range itemsets {
		next := &starts[bucket(&itemsets[i])+1]
		out[*next] = itemsets[i]
		*next++
	}
	parallel.For(threads, buckets, func(_, b int) { slices.SortFunc(out[starts[b]:starts[b+1]], Compare) })
	return out
}
