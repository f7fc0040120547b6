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

	whole   *Problem
	data    *inverted
	threads []perItemBuffers
}

type perItemBuffers struct {
	block Block
	// slots holds 1 plus each item's number in the problem that is being made, or 0.
	slots []int32
}

// PerItem prepares p for [PerItem.With].
func (p *Problem) PerItem(ctx context.Context) *PerItem {
	x := &PerItem{whole: p, threads: make([]perItemBuffers, p.Threads)}
	if p.Survey.Base.Support >= p.MinSupport {
		x.Items = slices.Clone(p.Include)
	}
	number := slices.Repeat([]database.Item{-1}, len(p.Names))
	for item, facts := range p.Survey.Items {
		if facts.Support >= p.MinSupport {
			x.Items, number[item] = append(x.Items, database.Item(item)), database.Item(item)
		}
	}
	slices.SortFunc(x.Items, func(a, b database.Item) int { return strings.Compare(p.Names[a], p.Names[b]) })
	x.data = p.invert(ctx, inversion{number: number, utilities: true})
	return x
}

// With returns the problem of one of Items, to be solved whole on one thread. It has its own item
// numbers, and holds until the next call with the same thread, which is below the problem's Threads.
func (x *PerItem) With(ctx context.Context, thread int, item database.Item) *Problem {
	buffers, whole := &x.threads[thread], x.whole
	if buffers.slots == nil {
		buffers.slots = make([]int32, len(whole.Names))
	}
	p := *whole
	p.Threads, p.Shard, p.Include, p.original = 1, query.Shard{Count: 1}, nil, slices.Clone(whole.Include)
	if !slices.Contains(p.original, item) {
		p.original = append(p.original, item)
	}
	for number := range p.original {
		p.Include = append(p.Include, database.Item(number))
	}
	x.project(&p, item, buffers)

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
	p.selected, p.blocks, p.Lines = []Block{buffers.block}, 1, len(buffers.block.Items)
	p.survey(ctx)
	return &p
}

// project copies the item's transactions into the buffers' block, and numbers their items for p.
func (x *PerItem) project(p *Problem, item database.Item, buffers *perItemBuffers) {
	slots, b, v := buffers.slots, &buffers.block, x.data
	holders := v.holders[item]
	if slices.Contains(x.whole.Include, item) {
		for t := range int32(v.transactions()) {
			holders = append(holders, t)
		}
	}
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
	items, utilities := b.Items[:0], b.Utilities[:0]
	b.Ends, b.base = b.Ends[:0], b.base[:0]
	for _, t := range holders {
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
