package score

import (
	"cmp"
	"slices"
)

// A path is the order in which an itemset's items are joined.
type path struct {
	itemset int
	items   []int32
	// shared counts the leading items that the path before has too. Their join is done already.
	shared int
}

// paths holds the paths that start with each item, in sorted order: a prefix tree, written flat.
type paths struct {
	lists  [][]int32
	byRoot [][]path
}

// newPaths starts each path with its rare items, which makes every later join short. Common items
// follow with the commonest first, because most itemsets of dense data then share all but their last.
func newPaths(lists [][]int32, c *census) *paths {
	ranks := make([]int64, len(c.supports))
	for item, support := range c.supports {
		if ranks[item] = support; 4*support > c.transactions {
			ranks[item] = 2*c.transactions - support
		}
	}
	p := &paths{lists: lists, byRoot: make([][]path, len(ranks))}
	for i, list := range lists {
		items := slices.Clone(list)
		slices.SortFunc(items, func(a, b int32) int { return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(a, b)) })
		p.byRoot[items[0]] = append(p.byRoot[items[0]], path{itemset: i, items: items, shared: 1})
	}
	for _, tree := range p.byRoot {
		slices.SortFunc(tree, func(a, b path) int { return slices.Compare(a.items, b.items) })
		for i := 1; i < len(tree); i++ {
			before, p := tree[i-1].items, &tree[i]
			for p.shared < min(len(before), len(p.items)) && before[p.shared] == p.items[p.shared] {
				p.shared++
			}
		}
	}
	return p
}
