package search

import (
	"context"

	"paydirt.dev/paydirt/miner/internal/problem"
)

// A scanner holds one thread's buffers for a scan of the database.
type scanner struct {
	block, kept occurrences
	local       localBounds
	pairs       pairs
	builder     builder
	subtree     subtreeBounds
	_           [64]byte // keeps the next scanner off this one's cache line
}

// scan calls visit for each block of the database, with the scanner that holds it as rows.
func scan(ctx context.Context, p *problem.Problem, scanners []scanner, visit func(*scanner)) {
	p.ScanWith(ctx, len(scanners), func(worker, _ int, b *problem.Block) {
		s := &scanners[worker]
		s.block.cells = cells{b.Items, b.Utilities}
		s.block.rows = resized(s.block.rows, len(b.Ends))
		for t := range b.Ends {
			from, to := b.Span(t)
			s.block.rows[t] = row{utility: b.Base(t), from: from, to: to, weight: 1}
		}
		visit(s)
	})
}
