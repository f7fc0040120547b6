package goal

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/database"
)

// A numbering numbers the stored families' items in byte order of their names, so that comparing
// numbers is comparing names.
type numbering struct {
	items  []database.Item
	number []int32
}

// numberByName numbers the items of some more itemsets too, which have the database's numbers.
func (k *keeper) numberByName(more []Itemset) *numbering {
	n := &numbering{number: make([]int32, len(k.names))}
	note := func(item database.Item) {
		if n.number[item] == 0 {
			n.number[item], n.items = 1, append(n.items, item)
		}
	}
	for _, set := range more {
		for _, item := range set.Items {
			note(item)
		}
	}
	for i := range k.families {
		f := k.family(&k.families[i])
		for _, item := range f.Items {
			note(item)
		}
		for _, e := range f.Optional {
			note(e.Item)
		}
	}
	slices.SortFunc(n.items, func(a, b database.Item) int { return cmp.Compare(k.names[a], k.names[b]) })
	for i, item := range n.items {
		n.number[item] = int32(i)
	}
	return n
}

// renumber copies f into out, ready for a walk in the order of a result.
func (n *numbering) renumber(f Family, out *Family) {
	*out = Family{append(out.Items[:0], f.Items...), append(out.Optional[:0], f.Optional...), f.Point, f.Tag}
	for i, item := range out.Items {
		out.Items[i] = n.number[item]
	}
	for i, e := range out.Optional {
		out.Optional[i].Item = n.number[e.Item]
	}
	slices.SortFunc(out.Optional, bestFirst)
}
