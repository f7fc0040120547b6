package goal

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// An Outcome is what a goal holds in the end.
type Outcome struct {
	// Items holds the items that the itemsets use, in byte order of their names. With Cuts it may hold more.
	Items []database.Item
	// Itemsets are in the order of [Compare].
	Itemsets []Itemset
	// Cuts lists the points at which ties were cut. For the top k, their support is 0.
	Cuts []Point
	// Offers counts the itemsets that met the need when they were offered.
	Offers int64
}

// An Itemset is one member of a family.
type Itemset struct {
	// Items holds ascending indexes into [Outcome.Items].
	Items   []int32
	Utility int64
	Support int32
	Tag     int32
}

func (k *keeper) Outcome(ctx context.Context, threads int) (Outcome, error) {
	cuts := k.rule.cuts()
	k.dropUnneeded()
	batches := k.batches(cuts)
	var itemsets, items int
	for _, b := range batches {
		itemsets, items = itemsets+b.itemsets, items+b.items
	}
	if err := k.limits.Check(int64(items)); err != nil {
		return Outcome{}, err
	}
	n := k.numberByName()
	o := Outcome{Items: n.items, Itemsets: make([]Itemset, itemsets), Offers: k.offers}
	parallel.For(threads, len(batches), func(_, i int) {
		if b := batches[i]; ctx.Err() == nil {
			k.list(b, cuts, n, o.Itemsets[b.first:b.first])
		}
	})
	for _, c := range cuts {
		ties, tiedItems := k.firstTies(c, n)
		items += tiedItems
		if err := k.limits.Check(int64(items)); err != nil {
			return Outcome{}, err
		}
		for _, t := range ties {
			o.Itemsets = append(o.Itemsets, t.Itemset)
		}
		o.Cuts = append(o.Cuts, c.Point)
	}
	if ctx.Err() != nil {
		return Outcome{}, context.Cause(ctx)
	}
	o.Itemsets = sorted(o.Itemsets, threads)
	return o, nil
}

// A batch is a run of families whose members one thread lists.
type batch struct {
	families []stored
	// first is the number of itemsets in earlier batches.
	first           int
	itemsets, items int
}

// batchItems is about the number of items in all itemsets of a batch.
const batchItems = 1 << 16

// batches counts the members that are kept, but for the ties at the cuts. Without cuts, it also
// drops the optional items that no such member holds.
func (k *keeper) batches(cuts []cut) (batches []batch) {
	var b batch
	var w walk
	var least int64
	w.visit = func(utility int64) bool {
		if utility >= least {
			b.itemsets, b.items = b.itemsets+1, b.items+w.size
		}
		return utility >= least
	}
	from := 0
	for i := range k.families {
		least = k.leastUncut(k.families[i].support, cuts)
		if w.run(new(k.family(&k.families[i])), k.sizes); len(cuts) == 0 {
			k.families[i].optional = int32(w.used)
		}
		if b.items > batchItems || i == len(k.families)-1 {
			b.families, from = k.families[from:i+1], i+1
			batches, b = append(batches, b), batch{first: b.first + b.itemsets}
		}
	}
	return batches
}

// leastUncut returns the least utility at which every itemset of this support is kept.
func (k *keeper) leastUncut(support int32, cuts []cut) int64 {
	need := k.rule.Need(support)
	if slices.ContainsFunc(cuts, func(c cut) bool { return c.holds(Point{need, support}) }) {
		return need + 1
	}
	return need
}

// list appends a batch's itemsets to out, which has room for them.
func (k *keeper) list(b batch, cuts []cut, n *numbering, out []Itemset) {
	items, w := make([]int32, 0, b.items), walk{listing: true}
	var f Family
	var least int64
	w.visit = func(utility int64) bool {
		if utility >= least {
			items = append(items, w.member...)
			out = append(out, Itemset{slices.Clip(items[len(items)-w.size:]), utility, f.Support, f.Tag})
		}
		return utility >= least
	}
	for i := range b.families {
		n.renumber(k.family(&b.families[i]), &f)
		least = k.leastUncut(f.Support, cuts)
		w.run(&f, k.sizes)
	}
}

// A numbering numbers the stored families' items in byte order of their names, so that comparing
// numbers is comparing names.
type numbering struct {
	items  []database.Item
	number []int32
}

func (k *keeper) numberByName() *numbering {
	n := &numbering{number: make([]int32, len(k.names))}
	note := func(item database.Item) {
		if n.number[item] == 0 {
			n.number[item], n.items = 1, append(n.items, item)
		}
	}
	for _, item := range k.items {
		note(item)
	}
	for i := range k.families {
		for _, e := range k.family(&k.families[i]).Optional {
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
