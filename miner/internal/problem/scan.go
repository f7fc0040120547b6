package problem

import (
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// A Block is a run of transactions.
type Block struct {
	database.Block
	// base holds the utility of the included items in each transaction, or is empty without any.
	base []int64
}

// Transaction returns the items of transaction t, their utilities, and the utility of the included
// items in it.
func (b *Block) Transaction(t int) (items []database.Item, utilities []int64, base int64) {
	from, to := b.Span(t)
	return b.Items[from:to], b.Utilities[from:to], b.Base(t)
}

// Span returns where the lines of transaction t start and end.
func (b *Block) Span(t int) (from, to int32) {
	if t > 0 {
		from = b.Ends[t-1]
	}
	return from, b.Ends[t]
}

// Base returns the utility of the included items in transaction t.
func (b *Block) Base(t int) int64 {
	if len(b.base) == 0 {
		return 0
	}
	return b.base[t]
}

func (b *Block) reset() {
	b.Ends, b.Items, b.Utilities, b.base = b.Ends[:0], b.Items[:0], b.Utilities[:0], b.base[:0]
}

// Transactions are a problem's, or some of them.
type Transactions interface {
	ScanWith(ctx context.Context, workers int, visit func(worker, index int, b *Block))
}

// Scanners returns the number of workers that [Problem.Scan] uses. Each usually has a table over
// all items, so data with few lines for each item gets fewer than Threads.
func (p *Problem) Scanners() int {
	return max(1, min(p.Threads, p.blocks, p.Lines/(len(p.Names)+1)))
}

// Scan calls visit with each block and its index, from [Problem.Scanners] workers at once. The
// block holds only for the call. Scan ends early once ctx is done.
func (p *Problem) Scan(ctx context.Context, visit func(worker, index int, b *Block)) {
	p.ScanWith(ctx, p.Scanners(), visit)
}

// ScanWith is [Problem.Scan] with at most Threads workers. A single one sees the blocks in order.
func (p *Problem) ScanWith(ctx context.Context, workers int, visit func(worker, index int, b *Block)) {
	parallel.For(workers, p.blocks, func(worker, i int) {
		if ctx.Err() != nil {
			return
		}
		buffers := &p.buffers[worker]
		b := &buffers.whole
		if p.selected != nil {
			b = &p.selected[i]
		} else {
			p.db.Block(i, &b.Block)
		}
		if p.required != nil {
			p.required.pick(b, &buffers.picked)
			b = &buffers.picked
		}
		visit(worker, i, b)
	})
}

type scanBuffers struct {
	whole, picked Block
	bytes         []byte
}
