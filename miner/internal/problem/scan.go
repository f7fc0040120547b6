package problem

import (
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// A Block is a run of transactions.
type Block struct {
	database.Block
	// base holds the utility of the included items in each transaction, or is nil without any.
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
	if b.base == nil {
		return 0
	}
	return b.base[t]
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
		switch {
		case ctx.Err() != nil:
		case p.selected != nil:
			visit(worker, i, &p.selected[i])
		default:
			visit(worker, i, &Block{Block: p.db.Block(i, &p.buffers[worker])})
		}
	})
}

// selectIncluding keeps the transactions that hold the included items, without those items.
func (p *Problem) selectIncluding(ctx context.Context) {
	included := make([]bool, len(p.Names))
	for _, item := range p.Include {
		included[item] = true
	}
	selected := make([]Block, p.blocks)
	supports := make([][]int32, p.Scanners())
	for i := range supports {
		supports[i] = make([]int32, len(included))
	}
	p.Scan(ctx, func(worker, index int, b *Block) {
		for _, item := range b.Items {
			supports[worker][item]++
		}
		out := &selected[index]
		for t := range b.Ends {
			items, utilities, base := b.Transaction(t)
			held := 0
			for i, item := range items {
				if included[item] {
					held++
					base += utilities[i]
				}
			}
			if held < len(p.Include) {
				continue
			}
			for i, item := range items {
				if !included[item] {
					out.Items, out.Utilities = append(out.Items, item), append(out.Utilities, utilities[i])
				}
			}
			out.Ends, out.base = append(out.Ends, int32(len(out.Items))), append(out.base, base)
		}
	})
	p.selected, p.supports = selected, supports[0]
	for _, part := range supports[1:] {
		for item, support := range part {
			p.supports[item] += support
		}
	}
}
