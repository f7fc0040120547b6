package problem

import (
	"context"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
)

// PerItem makes, for any item, the problem that adding it to the included ones would give. That
// takes time in proportion to the item's own transactions, and not to all the data.
type PerItem struct {
	// Items lists the items that can have itemsets, in byte order of their names.
	Items []database.Item

	whole *Problem
	// number has each item's own number, or NoItem for one that is in no itemset.
	number []database.Item
	// scans marks the items whose transactions are too many to copy, so that their problems scan all the data.
	scans  []bool
	passes *passPlanner
	// data holds the transactions of the items that were loaded last.
	data    *inverted
	threads []perItemBuffers
}

type perItemBuffers struct {
	block Block
	// slots holds 1 plus each item's number in the problem that is being made, or 0.
	slots []int32
}

// perItemLineBytes is what a line takes in the loaded transactions, and a share of the threads' copies.
const perItemLineBytes = 32

// PerItem prepares p for [PerItem.Load].
func (p *Problem) PerItem(ctx context.Context) *PerItem {
	x := &PerItem{whole: p, number: slices.Repeat([]database.Item{database.NoItem}, len(p.Names)), threads: make([]perItemBuffers, p.Threads)}
	if p.Survey.Base.Support >= p.MinSupport {
		x.Items = slices.Clone(p.Include)
	}
	for item, facts := range p.Survey.Items {
		if facts.Support >= p.MinSupport {
			x.Items, x.number[item] = append(x.Items, database.Item(item)), database.Item(item)
		}
	}
	slices.SortFunc(x.Items, func(a, b database.Item) int { return strings.Compare(p.Names[a], p.Names[b]) })
	x.scans, x.passes = make([]bool, len(p.Names)), p.planPasses(ctx, perItemLineBytes)
	for item, lines := range x.passes.around {
		if x.scans[item] = lines > x.passes.fit; x.scans[item] {
			x.passes.around[item] = 0
		}
	}
	for _, item := range p.Include {
		x.scans[item] = true
	}
	return x
}

// Load reads the transactions of as many of these items as fit in memory, and returns how many items
// that is. [PerItem.With] takes those until the next call.
func (x *PerItem) Load(ctx context.Context, items []database.Item) int {
	pass := x.passes.next(items)
	count := len(pass.items)
	pass.items = slices.DeleteFunc(slices.Clone(pass.items), func(item database.Item) bool { return x.scans[item] })
	if x.data = nil; len(pass.items) > 0 {
		x.data = x.whole.invert(ctx, inversion{number: x.number, utilities: true, pass: pass})
	}
	return count
}

// With returns the problem of a loaded item, to be solved whole on one thread. It may have its own item
// numbers, and holds until the next call with the same thread, which is below the problem's Threads.
func (x *PerItem) With(ctx context.Context, thread int, item database.Item) *Problem {
	p := *x.whole
	p.Threads, p.Shard, p.buffers = 1, query.Shard{Count: 1}, make([]scanBuffers, 1)
	if p.SpareMemory > 0 { // the threads share half, and the loaded transactions and the lists so far take the rest
		p.SpareMemory = max(p.SpareMemory/int64(2*len(x.threads)), 1)
	}
	switch {
	case slices.Contains(p.Include, item):
	case !x.scans[item]:
		x.narrow(&p, item, &x.threads[thread])
	case p.required != nil:
		p.Include = append(slices.Clip(p.Include), item)
		p.required = p.require(p.Include...)
	default:
		p.Include, p.required = append(slices.Clip(p.Include), item), p.require(item)
	}
	p.survey(ctx)
	return &p
}

// narrow gives p a copy of the item's transactions, and numbers only the items that those hold.
func (x *PerItem) narrow(p *Problem, item database.Item, buffers *perItemBuffers) {
	whole := x.whole
	if buffers.slots == nil {
		buffers.slots = make([]int32, len(whole.Names))
	}
	p.Include, p.original = nil, append(slices.Clone(whole.Include), item)
	for number := range p.original {
		p.Include = append(p.Include, database.Item(number))
	}
	x.project(p, item, buffers)

	p.Names = make([]string, len(p.original))
	for number, old := range p.original {
		p.Names[number] = whole.Names[old]
	}
	if whole.Partners != nil {
		p.Partners = make(Partners, len(p.original))
		for number, old := range p.original {
			for _, partner := range whole.Partners[old] {
				if slot := buffers.slots[partner]; slot > 0 {
					p.Partners[number] = append(p.Partners[number], slot-1)
				}
			}
			slices.Sort(p.Partners[number])
		}
	}
	for _, old := range p.original {
		buffers.slots[old] = 0
	}
	p.selected, p.required, p.blocks, p.Lines = []Block{buffers.block}, nil, 1, len(buffers.block.Items)
}

// project copies the item's transactions into the buffers' block, and numbers their items for p.
func (x *PerItem) project(p *Problem, item database.Item, buffers *perItemBuffers) {
	slots, b, v := buffers.slots, &buffers.block, x.data
	for number, old := range p.original {
		slots[old] = int32(number + 1)
	}
	onlyNumbered := p.Partners != nil
	if onlyNumbered {
		for _, partner := range p.Partners[item] {
			if slots[partner] == 0 {
				p.original = append(p.original, partner)
				slots[partner] = int32(len(p.original))
			}
		}
	}
	b.reset()
	items, utilities := b.Items, b.Utilities
	for at, t := range v.holders[item] {
		if at%warmEvery == 0 {
			v.warm(v.holders[item][at:])
		}
		base, from := v.bases[t], v.utilities[v.starts[t]:]
		for i, other := range v.transaction(t) {
			slot := slots[other]
			switch {
			case slot == 0 && onlyNumbered:
				continue
			case slot == 0:
				p.original = append(p.original, other)
				slot = int32(len(p.original))
				slots[other] = slot
			case other == item:
				base += from[i]
				continue
			}
			items, utilities = append(items, slot-1), append(utilities, from[i])
		}
		b.Ends, b.base = append(b.Ends, int32(len(items))), append(b.base, base)
	}
	b.Items, b.Utilities = items, utilities
}

// Original returns the number that one of p's items has in the database.
func (p *Problem) Original(item database.Item) database.Item {
	if p.original == nil {
		return item
	}
	return p.original[item]
}
