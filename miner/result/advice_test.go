package result_test

import (
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

func TestAdvice(t *testing.T) {
	shop := database.Summary{Transactions: 100, Lines: 300, LargestTransaction: 6}
	items := make([]result.Item, 80)
	first := func(count int32) (members []int32) {
		for i := range count {
			members = append(members, i)
		}
		return members
	}
	items[0] = result.Item{Name: "B1", Label: "Baguette"}
	single, rare, good := result.Itemset{Items: []int32{0}, Support: 9}, result.Itemset{Items: []int32{0, 1}, Support: 2}, result.Itemset{Items: []int32{0, 1}, Support: 3}
	found := func(limits query.Constraints, sets ...result.Itemset) result.Result {
		return result.Result{Dataset: shop, Query: query.Query{K: 5, Constraints: limits}, Items: items, Itemsets: sets}
	}
	// A chain has enough orders to tell chance from habit.
	inChain := func(limits query.Constraints, sets ...result.Itemset) result.Result {
		r := found(limits, sets...)
		r.Dataset.Transactions = 5000
		return r
	}
	pair := func(a, b int32, affinity, largest int64) result.Itemset {
		measures := []int64{result.AffinityMillionths: affinity * 1e6, result.TwiceMedian: 20, result.LargestOrder: largest}
		return result.Itemset{Items: []int32{a, b}, Utility: 1000, Support: 40, Evidence: &result.Evidence{Measures: measures}}
	}
	baguettes, affine := []result.Itemset{pair(0, 1, 3, 30), pair(0, 2, 3, 30), pair(0, 3, 3, 30), pair(4, 5, 3, 30)}, query.Constraints{MinAffinity: "2"}
	none := query.Constraints{}
	for name, c := range map[string]struct {
		result result.Result
		want   string
	}{
		"good bundles":           {found(none, good, pair(2, 3, 3, 30), single), ""},
		"half single":            {found(none, good, single), ""},
		"mostly single":          {found(none, pair(2, 3, 3, 30), single, single), "2 of 3 itemsets are single items: set `constraints.minItems`"},
		"singles asked for":      {found(query.Constraints{MaxItems: 1}, single), ""},
		"singles allowed":        {found(query.Constraints{MinItems: 1}, single), ""},
		"mostly rare":            {found(none, rare), "the only itemset rests on one or two transactions: set `constraints.minSupport`"},
		"mostly giant":           {found(none, result.Itemset{Items: first(80), Support: 5}), "set `constraints.maxItems`"},
		"long but frequent":      {found(none, result.Itemset{Items: first(12), Support: 90}), ""},
		"rare allowed":           {found(query.Constraints{MinSupport: 2}, rare), ""},
		"singles in a chain":     {inChain(none, single), "is a single item: set `constraints.minAffinity` to 2 for bundles that really sell together, and `constraints.disjoint`"},
		"one best-seller":        {inChain(none, baguettes...), `"Baguette" is in 3 of the best 4 itemsets: set ` + "`constraints.minAffinity`"},
		"one affine best-seller": {inChain(affine, baguettes...), "best 4 itemsets: set `constraints.disjoint`"},
		"an included one":        {inChain(query.Constraints{Include: []string{"B1"}}, baguettes...), ""},
		"by chance":              {inChain(none, pair(0, 1, 1, 30), pair(2, 3, 0, 30), pair(4, 5, 3, 30)), "2 of 3 itemsets of several items may sell together only by chance: set"},
		"one order's money":      {inChain(affine, pair(0, 1, 3, 30), pair(2, 3, 3, 620)), "itemset 2 owes 62% of its utility to one of its 40 transactions"},
		"two orders' money":      {inChain(affine, pair(0, 1, 3, 340)), "owes 34%"},
		"too few for affinity":   {result.Result{Query: query.Query{Constraints: affine}, Dataset: database.Summary{Transactions: 9, Lines: 20}}, "at least 10"},
		"nothing beyond chance":  {found(query.Constraints{MinAffinity: "2", Disjoint: true}), "sell together 2 times as often as by chance, in 10 or more"},
		"all filtered":           {result.Result{Dataset: database.Summary{Skipped: database.Skipped{Filtered: 3}}}, "`dataset.where` leaves no line"},
		"line ids for orders": {
			result.Result{Dataset: database.Summary{Transactions: 9, Lines: 9, LargestTransaction: 1}, Itemsets: []result.Itemset{single}},
			"`dataset.columns.transaction`",
		},
		"no data":          {result.Result{}, "no itemsets: the data has no transactions"},
		"empty window":     {result.Result{Dataset: database.Summary{Skipped: database.Skipped{OutsideWindow: 3}}}, "no line falls in `dataset.window`"},
		"all excluded":     {result.Result{Dataset: database.Summary{Skipped: database.Skipped{OutsideWindow: 3, Excluded: 1}}}, "`constraints.exclude` leaves no line"},
		"blank items":      {result.Result{Dataset: database.Summary{Skipped: database.Skipped{NoItem: 3}}}, "`dataset.columns.item`"},
		"absent item":      {result.Result{Dataset: shop, Absent: []string{"Tea\n"}}, `the data has no item "Tea\n"`},
		"support too high": {found(query.Constraints{MinSupport: 101}), "`constraints.minSupport` is 101"},
		"too many items":   {found(query.Constraints{MinItems: 7}), "is 7, and no transaction has so many"},
		"too tight":        {found(query.Constraints{MinItems: 3, MinSupport: 50}), "loosen `constraints.minItems` or `constraints.minSupport`"},
		"only returns":     {result.Result{Dataset: database.Summary{Transactions: 1, Lines: 2, NegativeLines: 2}}, "negative"},
		"only gifts":       {found(none), "none has a utility above 0"},
	} {
		if got := c.result.Advice(); !strings.Contains(got, c.want) || (got == "") != (c.want == "") || strings.Contains(got, "\n") {
			t.Errorf("%s: advice is %q, want one line with %q", name, got, c.want)
		}
	}
}
