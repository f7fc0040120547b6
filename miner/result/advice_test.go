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
	single, rare, good := result.Itemset{Items: []int32{0}, Support: 9}, result.Itemset{Items: []int32{0, 1}, Support: 2}, result.Itemset{Items: []int32{0, 1}, Support: 3}
	found := func(limits query.Constraints, sets ...result.Itemset) result.Result {
		return result.Result{Dataset: shop, Query: query.Query{Constraints: limits}, Itemsets: sets}
	}
	none := query.Constraints{}
	for name, c := range map[string]struct {
		result result.Result
		want   string
	}{
		"good bundles":      {found(none, good, good, single), ""},
		"half single":       {found(none, good, single), ""},
		"mostly single":     {found(none, good, single, single), "2 of 3 itemsets are single items: set `constraints.minItems`"},
		"singles asked for": {found(query.Constraints{MaxItems: 1}, single), ""},
		"singles allowed":   {found(query.Constraints{MinItems: 1}, single), ""},
		"mostly rare":       {found(none, rare), "the only itemset rests on one or two transactions: set `constraints.minSupport`"},
		"mostly giant":      {found(none, result.Itemset{Items: make([]int32, 80), Support: 5}), "set `constraints.maxItems`"},
		"long but frequent": {found(none, result.Itemset{Items: make([]int32, 12), Support: 90}), ""},
		"rare allowed":      {found(query.Constraints{MinSupport: 2}, rare), ""},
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
		"too tight":        {found(query.Constraints{MinItems: 3, MinSupport: 50}), "loosen `constraints.minSupport` or `constraints.minItems`"},
		"only returns":     {result.Result{Dataset: database.Summary{Transactions: 1, Lines: 2, NegativeLines: 2}}, "negative"},
		"only gifts":       {found(none), "none has a utility above 0"},
	} {
		if got := c.result.Advice(); !strings.Contains(got, c.want) || (got == "") != (c.want == "") || strings.Contains(got, "\n") {
			t.Errorf("%s: advice is %q, want one line with %q", name, got, c.want)
		}
	}
}
