package result_test

import (
	"testing"

	"paydirt.dev/paydirt/miner/result"
)

func TestBundlesDigestSeesOnlyWhichItemsetsAListHas(t *testing.T) {
	digest := func(names string, sets ...result.Itemset) string {
		r := result.Result{Itemsets: sets, Groups: []result.Group{{Values: []string{"north"}}, {Values: []string{"south"}}}}
		for _, name := range names {
			r.Items = append(r.Items, result.Item{Name: string(name)})
		}
		return r.BundlesDigest()
	}
	set := func(utility int64, items ...int32) result.Itemset {
		return result.Itemset{Items: items, Utility: utility}
	}
	const pinned = "dac32253045559ad"
	if got := digest("BC", set(9, 0, 1), set(5, 1)); got != pinned {
		t.Errorf("got %s: an upgrade would tell every schedule that its bundles have changed", got)
	}
	if digest("ABC", set(8, 2), set(7, 1, 2)) != pinned {
		t.Error("ranks, utilities or the numbering of items count")
	}
	moved := set(5, 1)
	moved.Group = 1
	for _, other := range []string{digest("BC", set(9, 0, 1)), digest("BC", set(9, 0), set(5, 1)), digest("BC", set(9, 0, 1), moved)} {
		if other == pinned {
			t.Error("a change is missed")
		}
	}
}
