package goal

import (
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/huge"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// An Outcome is what a goal holds in the end.
type Outcome struct {
	// Items holds the items that the itemsets use, in byte order of their names.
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
	k.countDeferred()
	cuts := k.rule.cuts()
	k.dropUnneeded()
	ties, err := k.keptTies(cuts)
	if err != nil {
		return Outcome{}, err
	}
	batches := k.batches(cuts)
	var itemsets, items int
	for _, b := range batches {
		itemsets, items = itemsets+b.itemsets, items+b.items
	}
	tiedItems := 0
	for _, set := range ties {
		tiedItems += len(set.Items)
	}
	if err := k.limits.Check(itemsets+len(ties), items+tiedItems); err != nil {
		return Outcome{}, err
	}

	n := k.numberByName(ties)
	all, members := huge.Make[Itemset](itemsets, itemsets+len(ties)), touched(items, threads)
	parallel.For(threads, len(batches), func(_, i int) {
		if b := batches[i]; ctx.Err() == nil {
			k.list(b, cuts, n, all[b.first:b.first], members[b.firstItem:b.firstItem])
		}
	})
	if ctx.Err() != nil {
		return Outcome{}, context.Cause(ctx)
	}
	for _, set := range ties {
		for i, item := range set.Items {
			set.Items[i] = n.number[item]
		}
	}
	o := Outcome{Items: n.items, Itemsets: sorted(append(all, ties...), threads), Offers: k.offers}
	for _, c := range cuts {
		o.Cuts = append(o.Cuts, c.Point)
	}
	return o, nil
}

// touched returns n numbers whose memory all threads have asked the system for. That takes longer than
// listing a family, which only one thread can do.
func touched(n, threads int) []int32 {
	const chunk, page = 4 << 20, 1 << 10
	numbers := huge.Make[int32](n, n)
	parallel.For(threads, n/chunk, func(_, i int) {
		for at := i * chunk; at < (i+1)*chunk; at += page {
			numbers[at] = 0
		}
	})
	return numbers
}

// A batch is a run of families whose members one thread lists.
type batch struct {
	families []stored
	// first and firstItem count the itemsets and their items in earlier batches.
	first, firstItem int
	itemsets, items  int
}

// batchItems is about the number of items in all itemsets of a batch.
const batchItems = 1 << 16

// batches counts the members that are kept, but for the ties at the cuts. It drops the items that
// no such member holds.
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
		s, before := &k.families[i], b.itemsets
		least = k.leastUncut(s.support, cuts)
		w.run(new(k.family(s)), k.sizes)
		if s.optional = int32(w.used); b.itemsets == before {
			s.items = 0
		}
		if b.items > batchItems || i == len(k.families)-1 {
			b.families, from = k.families[from:i+1], i+1
			batches, b = append(batches, b), batch{first: b.first + b.itemsets, firstItem: b.firstItem + b.items}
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

// list appends a batch's itemsets to out, and their items to items. Both have room for them.
func (k *keeper) list(b batch, cuts []cut, n *numbering, out []Itemset, items []int32) {
	w := walk{listing: true}
	var f Family
	var least int64
	w.visit = func(utility int64) bool {
		if utility >= least {
			items = w.appendMember(items)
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
