package search

import (
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/internal/problem"
)

// A scanner holds one thread's buffers for a scan of the database.
type scanner struct {
	block, kept occurrences
	sorted      projection
	local       localBounds
	pairs       pairs
	counts      []int32
	builder     builder
	subtree     subtreeBounds
	_           [64]byte // keeps the next scanner off this one's cache line
}

// scan calls visit for each block of transactions, with the scanner that holds it as rows.
func scan(ctx context.Context, p problem.Transactions, scanners []scanner, visit func(*scanner)) {
	p.ScanWith(ctx, len(scanners), func(worker, _ int, b *problem.Block) {
		s := &scanners[worker]
		s.block.cells = cells{b.Items, b.Utilities}
		s.block.rows = zeroed(s.block.rows, len(b.Ends))
		for t := range b.Ends {
			r := &s.block.rows[t]
			r.from, r.to = b.Span(t)
			r.utility, r.weight = b.Base(t), 1
		}
		visit(s)
	})
}

// keepRowsWith drops the rows that hold no marked item. counts is a buffer.
func (o *occurrences) keepRowsWith(marked []uint8, counts *[]int32) {
	// Counting through all cells in one loop spares a mispredicted branch at the end of each row.
	*counts = resized(*counts, len(o.items)+1)
	before, count := *counts, int32(0)
	for i, item := range o.items {
		before[i] = count
		count += int32(marked[item])
	}
	before[len(o.items)] = count
	o.rows = slices.DeleteFunc(o.rows, func(r row) bool { return before[r.from] == before[r.to] })
}
