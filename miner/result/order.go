package result

import (
	"cmp"
	"slices"
)

// Compare gives the one order of every result's itemsets.
func Compare(a, b Itemset) int {
	switch {
	case a.Key != b.Key:
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.For, b.For))
	case a.Utility != b.Utility:
		return cmp.Compare(b.Utility, a.Utility)
	case a.Support != b.Support:
		return cmp.Compare(b.Support, a.Support)
	case len(a.Items) != len(b.Items):
		return len(a.Items) - len(b.Items)
	default:
		return slices.Compare(a.Items, b.Items)
	}
}
