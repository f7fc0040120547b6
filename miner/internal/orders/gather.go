package orders

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

const (
	// blockLines is the size from which a block takes no more orders.
	blockLines = 16 << 10
	// spansPerThread trades memory for time. Each thread holds one span of lines at full width, and
	// where orders are scattered each span takes a pass over all parts.
	spansPerThread = 6
	// collectFrom is the number of lines from which garbage is collected as soon as it arises. The
	// collector would otherwise let the heap grow to twice its peak.
	collectFrom = 4 << 20
)

// A plan says where each order's lines go, in one sequence of all lines. Orders stand as they first
// appear in the files.
type plan struct {
	// bounds holds where each order starts, and then the number of lines.
	bounds []int32
	// cuts holds each block's first order, and then the number of orders.
	cuts []int
	// large names the orders with more lines than a transaction may have items.
	large  map[int]string
	places int
}

// gather brings each order's lines together, wherever they are, and packs them into blocks.
func (b *batch) gather(ctx context.Context, threads int) ([]*database.Packed, error) {
	p, err := b.plan(ctx)
	if err != nil {
		return nil, err
	}
	parts, lines := b.parts, b.lines
	*b = batch{} // the memory of its index is needed, and soon that of its parts
	collect(lines)
	blocks := make([]*database.Packed, len(p.cuts)-1)
	spans := min(len(blocks), spansPerThread*threads)
	if adjacent(parts) {
		spans = min((len(blocks)+1)/2, 128*threads)
	}
	gatherers := make([]gatherer, threads)
	err = scan.InParallel(ctx, threads, spans, func(thread, span int) error {
		from, to := span*len(blocks)/spans, (span+1)*len(blocks)/spans
		return gatherers[thread].gatherSpan(ctx, p, parts, p.cuts[from:to+1], blocks[from:to])
	})
	collect(lines)
	return blocks, err
}

func collect(lines int64) {
	if lines >= collectFrom {
		runtime.GC()
	}
}

// adjacent reports whether parts mostly go to one place each. Spans can then be small.
func adjacent(parts []*part) bool {
	var reach, lines int64
	for _, p := range parts {
		reach, lines = reach+int64(max(p.to-p.from, 0)), lines+int64(p.items.Len())
	}
	return reach <= 8*lines
}

// plan turns the order of each run into where its lines go.
func (b *batch) plan(ctx context.Context) (*plan, error) {
	p := &plan{cuts: []int{0}, large: make(map[int]string), places: b.places}
	// next holds minus an order's lines until it is met, and then 1 + where its next line goes.
	next := make([]int32, b.limit())
	var lengths []int32
	for _, part := range b.parts {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		lengths = narrow.Unpack(&part.lengths, 1, lengths)
		for run, order := range part.runs {
			if order != dropped {
				next[order] -= lengths[run]
			}
		}
	}
	p.bounds = make([]int32, 1, len(next)+1)
	for _, part := range b.parts {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		lengths = narrow.Unpack(&part.lengths, 1, lengths)
		from, to := int32(math.MaxInt32), int32(0)
		for run, order := range part.runs {
			if order == dropped {
				continue
			}
			if next[order] <= 0 {
				if -next[order] > database.MaxTransactionItems {
					p.large[len(p.bounds)-1] = quoteID(b.id(order, part))
				}
				next[order] = 1 + p.addOrder(-next[order])
			}
			start := next[order] - 1
			part.runs[run], next[order] = start, next[order]+lengths[run]
			from, to = min(from, start), max(to, start+lengths[run])
		}
		part.from, part.to = from, to
	}
	p.cuts = append(p.cuts, len(p.bounds)-1)
	return p, nil
}

// addOrder returns where the order starts.
func (p *plan) addOrder(lines int32) int32 {
	order := len(p.bounds) - 1
	start := p.bounds[order]
	if start-p.bounds[p.cuts[len(p.cuts)-1]] >= blockLines {
		p.cuts = append(p.cuts, order)
	}
	p.bounds = append(p.bounds, start+lines)
	return start
}

// A gatherer holds one thread's buffers.
type gatherer struct {
	span, part database.Block
	packer     database.Packer
}

// gatherSpan fills a run of blocks, which these cuts bound.
func (g *gatherer) gatherSpan(ctx context.Context, p *plan, parts []*part, cuts []int, blocks []*database.Packed) error {
	from, to := p.bounds[cuts[0]], p.bounds[cuts[len(blocks)]]
	size := int(to - from)
	if size > cap(g.span.Items) {
		room := size + size/8 // so that the next span fits too
		g.span.Items, g.span.Utilities = make([]database.Item, room), make([]int64, room)
	}
	g.span.Items, g.span.Utilities = g.span.Items[:size], g.span.Utilities[:size]
	for _, part := range parts {
		if part.from >= to || part.to <= from {
			continue
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		g.copyRuns(part, from, money.Scale(p.places-part.places))
	}
	for i := range blocks {
		bounds := p.bounds[cuts[i] : cuts[i+1]+1]
		g.span.Ends = slices.Grow(g.span.Ends[:0], len(bounds))
		for _, end := range bounds[1:] {
			g.span.Ends = append(g.span.Ends, end-bounds[0])
		}
		first, last := bounds[0]-from, bounds[len(bounds)-1]-from
		var err error
		blocks[i], err = g.packer.Pack(database.Block{
			Ends: g.span.Ends, Items: g.span.Items[first:last], Utilities: g.span.Utilities[first:last],
		}, p.places)
		if oversize, ok := errors.AsType[*database.OversizeError](err); ok {
			return fault.InvalidData.Errorf("order %s: %w; check that `dataset.columns.transaction` tells orders apart",
				p.large[cuts[i]+oversize.Transaction], err)
		}
	}
	return nil
}

// copyRuns copies those of a part's runs that go to the span, which starts at from.
func (g *gatherer) copyRuns(p *part, from int32, scale int64) {
	p.unpack(scale, &g.part)
	lengths, items, utilities := g.part.Ends[:len(p.runs)], g.part.Items, g.part.Utilities
	spanItems, spanUtilities := g.span.Items, g.span.Utilities
	line := 0
	for run, start := range p.runs {
		length := int(lengths[run])
		if at := int(start - from); uint(at) < uint(len(spanItems)) {
			for i := range length {
				spanItems[at+i], spanUtilities[at+i] = items[line+i], utilities[line+i]
			}
		}
		line += length
	}
}
