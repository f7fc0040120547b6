package result

import (
	"cmp"

	"paydirt.dev/paydirt/miner/internal/goal"
)

// Compare gives the one order of every result's itemsets.
func Compare(a, b Itemset) int {
	if a.Key != b.Key {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.For, b.For))
	}
	return goal.Compare(
		goal.Itemset{Items: a.Items, Utility: a.Utility, Support: int32(a.Support)},
		goal.Itemset{Items: b.Items, Utility: b.Utility, Support: int32(b.Support)})
}
