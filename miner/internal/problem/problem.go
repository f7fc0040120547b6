// Package problem holds what every algorithm starts from: the transactions that can matter, the
// constraints in terms of item numbers, and the first scans over them.
package problem

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/affinity"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/query"
)

// A Problem is a query on a database. Every itemset holds Include, so the algorithms see only the
// transactions that hold it too, without those items, and search for what to add.
type Problem struct {
	// Names holds each item's name.
	Names []string
	// Lines is at least the number of lines that a scan meets, and Longest the most in a transaction.
	Lines, Longest int
	// SpareMemory is the bytes that a search may take, or 0 for no limit.
	SpareMemory int64
	Query       query.Query
	Threads     int
	// Shard has a Count of at least 1.
	Shard query.Shard

	Include []database.Item
	// Absent lists the included items that the data does not have. With any, there is no candidate.
	Absent []string
	// MinItems and MaxItems count the included items too. MinItems is at least 1.
	MinItems, MaxItems int
	// MinSupport is at least 1.
	MinSupport int32
	// Partners is nil unless the query has a minAffinity.
	Partners Partners
	Survey   Survey
	// Nodes counts the prefixes that were extended. Threads add to it in batches, since each call
	// contends with the others.
	Nodes *atomic.Int64

	db     *database.Database
	blocks int
	// selected replaces the database's blocks where items are included, if their transactions fit in memory.
	selected []Block
	// required is nil unless scans have to pick the transactions with included items out of the blocks.
	required *requirement
	buffers  []scanBuffers
	// supports holds each item's support in the whole database.
	supports []int32
	// index is nil unless the query asks for closed itemsets.
	index *index
	// original is set on a problem that [PerItem.With] made. It has each item's number in the first.
	original []database.Item
}

// New prepares a valid query, and surveys the data.
func New(ctx context.Context, db *database.Database, q query.Query, threads int, shard query.Shard) *Problem {
	c := &q.Constraints
	if c.MinAffinity != "" {
		c.MinItems, c.MinSupport = max(c.MinItems, 2), max(c.MinSupport, affinity.MinSupport)
	}
	p := &Problem{
		Names: db.Names, Lines: int(db.Summary.Lines), Query: q, Threads: threads,
		Shard:      query.Shard{Index: shard.Index, Count: max(shard.Count, 1)},
		MinItems:   min(max(c.MinItems, 1), math.MaxInt32),
		MaxItems:   math.MaxInt32,
		MinSupport: int32(min(max(c.MinSupport, 1), math.MaxInt32)),
		Nodes:      new(atomic.Int64),
		db:         db, blocks: db.Blocks(), Longest: int(db.Summary.LargestTransaction), SpareMemory: db.SpareMemory,
		buffers: make([]scanBuffers, threads),
	}
	if c.MaxItems > 0 {
		p.MaxItems = min(c.MaxItems, math.MaxInt32)
	}
	included := c.Included()
	for i, item := range db.Find(included) {
		if item == database.NoItem {
			p.Absent = append(p.Absent, included[i])
		} else {
			p.Include = append(p.Include, item)
		}
	}
	if p.Absent != nil {
		return p
	}
	if c.MinAffinity != "" {
		p.Partners = p.findPartners(ctx, c.LeastAffinity()) // on all the data, whatever is included
	}
	if len(p.Include) > 0 {
		p.selectIncluding(ctx)
	}
	if c.Closed {
		p.index = p.newIndex(ctx, spareWords)
	}
	p.survey(ctx)
	return p
}

// Err returns an error once scratch disk has failed. Scans then miss transactions.
func (p *Problem) Err() error { return p.db.Err() }

// NewGoal returns an empty goal for the problem's query.
func (p *Problem) NewGoal() goal.Goal {
	return goal.New(p.Query, p.Names, goal.Limits{Ties: query.MaxTies, Memory: p.SpareMemory})
}

// linesThatFit returns how many lines a copy of the data may have, at so many bytes each. It takes a
// third of the spare memory, since the search needs some, and an earlier copy may not be collected yet.
func (p *Problem) linesThatFit(lineBytes int) int {
	if p.SpareMemory == 0 {
		return math.MaxInt
	}
	return int(p.SpareMemory/3) / lineBytes
}

// Room returns how many items an itemset may hold beside the included ones.
func (p *Problem) Room() int { return p.MaxItems - len(p.Include) }

// Support returns the number of all transactions that hold the item.
func (p *Problem) Support(item database.Item) int32 { return p.supports[item] }

// Accepts reports whether an itemset meets the constraints on which items go together. It does not
// ask about sizes, support or closedness.
func (p *Problem) Accepts(items []database.Item) bool {
	return p.Partners == nil || !slices.ContainsFunc(items, func(item database.Item) bool { return !p.Partners.ofAll(item, items) })
}

// AcceptsAll reports whether [Problem.Accepts] is always true, which some shortcuts depend on.
func (p *Problem) AcceptsAll() bool { return p.Partners == nil }

// Allows reports whether every itemset with this many items beside the included ones, and at least
// this support, meets the constraints. Only such itemsets may raise a border unseen.
func (p *Problem) Allows(added int, support int32) bool {
	size := len(p.Include) + added
	return p.index == nil && (p.AcceptsAll() || added < 2) &&
		p.MinItems <= size && size <= p.MaxItems && support >= p.MinSupport
}

// SettlePerfect decides which of an itemset's perfect extensions an algorithm need not branch on.
// Secondary holds the other items that can extend it, item gives the problem's number for one of
// the algorithm's, and fit says that no extension can pass maxItems.
//
// For closed itemsets, the perfect extensions that it returns join the itemset. Otherwise they are
// optional: the itemset and each extension may hold any of them.
func (p *Problem) SettlePerfect(perfect, secondary []int32, item func(int32) database.Item, fit bool) (_, _ []int32) {
	clashes := func(a int32, others []int32) bool {
		return slices.ContainsFunc(others, func(b int32) bool { return a != b && !p.Partners.Has(item(a), item(b)) })
	}
	if p.Partners != nil && len(perfect) > 0 {
		all := slices.Clone(perfect)
		if p.index != nil {
			// Without a perfect extension that clashes, the itemset turns out not to be closed.
			perfect = slices.DeleteFunc(perfect, func(a int32) bool { return clashes(a, all) })
			return perfect, slices.DeleteFunc(secondary, func(a int32) bool { return clashes(a, all) })
		}
		candidates := all
		all, perfect = append(all, secondary...), perfect[:0]
		for _, a := range candidates {
			if clashes(a, all) {
				secondary = append(secondary, a)
			} else {
				perfect = append(perfect, a)
			}
		}
	}
	// Bounds assume that an extension takes every optional item. Where maxItems may not let it,
	// branching keeps them tight. With nothing else to branch on, the goal applies maxItems.
	if p.index == nil && !fit && len(secondary) > 0 {
		return perfect[:0], append(secondary, perfect...)
	}
	return perfect, secondary
}
