package orders

import (
	"context"
	"math"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/narrow"
)

// blockLines is the size from which a block takes no more orders.
const blockLines = 16 << 10

// A plan says where each order's lines go, in one sequence of all lines. Orders stand by group, and
// then as they first appear in the files.
type plan struct {
	// bounds holds where each order starts, and then the number of lines.
	bounds []int32
	// cuts holds each block's first order, and then the number of orders.
	cuts []int
	// groups holds each block's group.
	groups []int32
	// ids holds each order's id, if those are kept.
	ids []string
	// large names the orders with more lines than a transaction may have items.
	large  map[int]string
	places int
}

// plan turns the order of each run into where its lines go.
func (b *batch) plan(ctx context.Context, keepIDs bool, groups int) (*plan, error) {
	// next holds 1 + each order's lines, and later where its next line goes.
	next, sequence := b.countLines(ctx)
	if b.groupOf != nil {
		sequence = sortByGroup(sequence, b.groupOf, groups)
	}
	// An order's start takes the place in memory of an order before it.
	p := &plan{large: make(map[int]string), places: b.places, bounds: sequence[:0]}
	var start int32
	for i, order := range sequence {
		lines, group := next[order]-1, b.group(order)
		if last := len(p.cuts) - 1; last < 0 || start-p.bounds[p.cuts[last]] >= blockLines || group != p.groups[last] {
			p.cuts, p.groups = append(p.cuts, i), append(p.groups, group)
		}
		if lines > database.MaxTransactionItems {
			p.large[i] = quoteID(b.id(order))
		}
		if keepIDs {
			p.ids = append(p.ids, strings.Join(b.id(order), ", "))
		}
		p.bounds, next[order], start = append(p.bounds, start), start, start+lines
	}
	p.bounds, p.cuts = append(p.bounds, start), append(p.cuts, len(sequence))
	b.placeRuns(ctx, next)
	return p, context.Cause(ctx)
}

// countLines returns 1 + the lines of each order, and the orders as they first appear.
func (b *batch) countLines(ctx context.Context) (counts, sequence []int32) {
	counts, sequence = make([]int32, b.limit()), make([]int32, 0, b.limit()+1)
	var lengths []int32
	for i := 0; i < len(b.parts) && ctx.Err() == nil; i++ {
		lengths = narrow.Unpack(&b.parts[i].lengths, 1, lengths)
		for run, order := range b.parts[i].runs {
			if order == dropped {
				continue
			}
			if counts[order] == 0 {
				counts[order], sequence = 1, append(sequence, order)
			}
			counts[order] += lengths[run]
		}
	}
	return counts, sequence
}

// sortByGroup is a counting sort, which keeps the order within each group.
func sortByGroup(orders, groupOf []int32, groups int) []int32 {
	next := make([]int32, groups+1)
	for _, order := range orders {
		next[groupOf[order]+1]++
	}
	for group := range groups {
		next[group+1] += next[group]
	}
	sorted := slices.Grow([]int32(nil), len(orders)+1)[:len(orders)]
	for _, order := range orders {
		sorted[next[groupOf[order]]] = order
		next[groupOf[order]]++
	}
	return sorted
}

// placeRuns gives each run the next free place of its order.
func (b *batch) placeRuns(ctx context.Context, next []int32) {
	var lengths []int32
	for i := 0; i < len(b.parts) && ctx.Err() == nil; i++ {
		p := b.parts[i]
		lengths = narrow.Unpack(&p.lengths, 1, lengths)
		p.from, p.to = math.MaxInt32, 0
		for run, order := range p.runs {
			if order != dropped {
				p.runs[run], next[order] = next[order], next[order]+lengths[run]
				p.from, p.to = min(p.from, p.runs[run]), max(p.to, next[order])
			}
		}
	}
}
