// Package problem holds what every algorithm starts from: the transactions that can matter, the
// constraints in terms of item numbers, and the first scans over them.
package problem

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/parallel"
	"paydirt.dev/paydirt/miner/query"
)

// A Problem is a query on a database. Every itemset holds Include, so the algorithms see only the
// transactions that hold it too, without those items, and search for what to add.
type Problem struct {
	Database *database.Database
	Query    query.Query
	Threads  int
	// Shard has a Count of at least 1.
	Shard query.Shard

	Include []database.Item
	// Absent lists the included items that the data does not have. With any, there is no candidate.
	Absent []string
	// MinItems and MaxItems count the included items too. MinItems is at least 1.
	MinItems, MaxItems int
	// MinSupport is at least 1.
	MinSupport int32
	// Nodes counts the prefixes that were extended. Threads add to it in batches, since each call
	// contends with the others.
	Nodes atomic.Int64

	// selected replaces the database's blocks where items are included.
	selected []Block
	// supports holds each item's support in the whole database, once a scan has counted it.
	supports []int32
	// index is set by Begin where the query asks for closed itemsets.
	index   *Index
	buffers []database.Block
}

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

// New prepares a valid query.
func New(ctx context.Context, db *database.Database, q query.Query, threads int, shard query.Shard) *Problem {
	c := q.Constraints
	p := &Problem{
		Database: db, Query: q, Threads: threads,
		Shard:      query.Shard{Index: shard.Index, Count: max(shard.Count, 1)},
		MinItems:   min(max(c.MinItems, 1), math.MaxInt32),
		MaxItems:   math.MaxInt32,
		MinSupport: int32(min(max(c.MinSupport, 1), math.MaxInt32)),
		buffers:    make([]database.Block, threads),
	}
	if c.MaxItems > 0 {
		p.MaxItems = min(c.MaxItems, math.MaxInt32)
	}
	for _, name := range c.Included() {
		if item := slices.Index(db.Names, name); item >= 0 {
			p.Include = append(p.Include, database.Item(item))
		} else {
			p.Absent = append(p.Absent, name)
		}
	}
	if len(p.Include) > 0 {
		p.selectIncluding(ctx)
	}
	return p
}

// NewGoal returns an empty goal for the problem's query.
func (p *Problem) NewGoal() goal.Goal { return goal.New(p.Query, p.Database.Names, query.MaxTies) }

// Room returns how many items an itemset may hold beside the included ones.
func (p *Problem) Room() int { return p.MaxItems - len(p.Include) }

// Support returns the number of all transactions that hold the item. It needs a [Problem.Survey] first.
func (p *Problem) Support(item database.Item) int32 { return p.supports[item] }

// Scanners returns the number of workers that [Problem.Scan] uses. Each usually has a table over
// all items, so data with few lines for each item gets fewer than Threads.
func (p *Problem) Scanners() int {
	perItem := int(p.Database.Summary.Lines) / (len(p.Database.Names) + 1)
	return max(1, min(p.Threads, p.Database.Blocks(), perItem))
}

// Scan calls visit with each block and its index, from [Problem.Scanners] workers at once. The
// block holds only for the call. Scan ends early once ctx is done.
func (p *Problem) Scan(ctx context.Context, visit func(worker, index int, b *Block)) {
	p.ScanWith(ctx, p.Scanners(), visit)
}

// ScanWith is [Problem.Scan] with at most Threads workers. A single one sees the blocks in order.
func (p *Problem) ScanWith(ctx context.Context, workers int, visit func(worker, index int, b *Block)) {
	parallel.For(workers, p.Database.Blocks(), func(worker, i int) {
		switch {
		case ctx.Err() != nil:
		case p.selected != nil:
			visit(worker, i, &p.selected[i])
		default:
			visit(worker, i, &Block{Block: p.Database.Block(i, &p.buffers[worker])})
		}
	})
}

func (p *Problem) selectIncluding(ctx context.Context) {
	included := make([]bool, len(p.Database.Names))
	for _, item := range p.Include {
		included[item] = true
	}
	selected := make([]Block, p.Database.Blocks())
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
