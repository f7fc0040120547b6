package result

import (
	"cmp"
	"slices"
	"strings"
)

// Renumber gives r.Items the form that a result promises: only the items in use, each once for its
// group, and in order. It rewrites the itemsets to match, in place, so no two may share their Items.
// Whoever builds a result may list the items in any order, and call this last.
func (r *Result) Renumber() {
	used := make([]bool, len(r.Items))
	var order []int32
	for set := range r.All() {
		for _, item := range set.Items {
			if !used[item] {
				used[item], order = true, append(order, item)
			}
		}
	}
	slices.SortFunc(order, func(a, b int32) int { return CompareItems(r.Items[a], r.Items[b]) })
	var items []Item
	numbers, changed := make([]int32, len(r.Items)), false
	for _, old := range order {
		if len(items) == 0 || CompareItems(items[len(items)-1], r.Items[old]) != 0 {
			items = append(items, r.Items[old])
		}
		numbers[old] = int32(len(items) - 1)
		changed = changed || numbers[old] != old
	}
	if r.Items = items; !changed {
		return
	}
	for set := range r.All() {
		for i, old := range set.Items {
			set.Items[i] = numbers[old]
		}
		slices.Sort(set.Items)
		if old, ok := set.ForItem(); ok {
			set.For = numbers[old] + 1
		}
	}
}

// CompareItems gives the order of [Result.Items].
func CompareItems(a, b Item) int {
	return cmp.Or(cmp.Compare(a.Group, b.Group), strings.Compare(a.Name, b.Name))
}

// add appends copies of other's items and itemsets to r's. In those itemsets, other.Items[0] has the
// number firstItem. Call [Result.Renumber] after the last.
func (r *Result) add(other *Result, firstItem int) {
	offset, size := int32(len(r.Items)-firstItem), 0
	for set := range other.All() {
		size += len(set.Items)
	}
	members := make([]int32, 0, size)
	copied := func(to, from []Itemset) []Itemset {
		to = slices.Grow(to, len(from))
		for _, set := range from {
			start := len(members)
			for _, item := range set.Items {
				members = append(members, item+offset)
			}
			set.Items = slices.Clip(members[start:])
			if set.For > 0 {
				set.For += offset
			}
			to = append(to, set)
		}
		return to
	}
	r.Items = append(r.Items, other.Items...)
	r.Itemsets, r.Tracked = copied(r.Itemsets, other.Itemsets), copied(r.Tracked, other.Tracked)
}

// Head returns a copy of r with at most so many itemsets, of at most so many groups.
func (r *Result) Head(itemsets, groups int) *Result {
	part := Result{Items: r.Items, Itemsets: r.Itemsets[:min(itemsets, len(r.Itemsets))], Tracked: r.Tracked}
	head := *r
	if groups < len(r.Groups) {
		head.Groups = r.Groups[:groups]
		part.Itemsets, part.Tracked = beforeGroup(part.Itemsets, groups), beforeGroup(part.Tracked, groups)
	}
	head.Items, head.Itemsets, head.Tracked = nil, nil, nil
	head.add(&part, 0)
	head.Renumber()
	return &head
}

// beforeGroup returns the itemsets of the groups before this one.
func beforeGroup(itemsets []Itemset, group int) []Itemset {
	end, _ := slices.BinarySearchFunc(itemsets, int32(group), func(set Itemset, group int32) int { return cmp.Compare(set.Group, group) })
	return itemsets[:end]
}
