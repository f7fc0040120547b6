package orders

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

const (
	// spansPerThread trades memory for time. Each thread holds one span of lines at full width, and
	// where orders are scattered each span takes a pass over all parts.
	spansPerThread = 6
	// collectFrom is the number of lines from which garbage is collected as soon as it arises. The
	// collector would otherwise let the heap grow to twice its peak.
	collectFrom = 4 << 20
)

// gatherBytes returns the memory that it takes to gather lines whose parts and index have these sizes.
// Planning needs the index and two numbers for each order. Then spans and blocks take their place.
func gatherBytes(parts, index, lines int64) int64 {
	const spanLineBytes = 12
	return parts + max(index+index/4, parts+lines*spanLineBytes/spansPerThread)
}

// gather brings each order's lines together, wherever they are, and packs them into blocks. It also
// returns each block's group.
func (b *batch) gather(ctx context.Context, options Options, groups int) ([]*database.Packed, []int32, error) {
	p, err := b.plan(ctx, options.KeepIDs, groups)
	if err != nil {
		return nil, nil, err
	}
	parts, lines, threads := b.parts, p.bounds[len(p.bounds)-1], options.Threads
	*b = batch{} // the memory of its index is needed, and soon that of its parts
	collect(lines)
	blocks := make([]*database.Packed, len(p.groups))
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
	return blocks, p.groups, err
}

func collect(lines int32) {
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
		block := database.Block{Ends: g.span.Ends, Items: g.span.Items[first:last], Utilities: g.span.Utilities[first:last]}
		if p.ids != nil {
			block.IDs = p.ids[cuts[i]:cuts[i+1]]
		}
		var err error
		blocks[i], err = g.packer.Pack(block, p.places)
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
