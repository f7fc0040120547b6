// Package score works out the figures of given itemsets, whatever their rank. It hides how two scans
// of the database serve any number of them.
//
// The first scan takes a census: each item's support by size of order, and a sample of transactions.
// The second joins the items' columns, a chunk of transactions at a time, and tallies each itemset's
// total in each transaction that holds it.
package score

import (
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/parallel"
	"paydirt.dev/paydirt/miner/result"
)

// An Itemset is one to score.
type Itemset struct {
	// Items are distinct, and there is at least one.
	Items []database.Item
	// Support is the itemset's support where that is known, or else 0. It only saves work.
	Support int64
}

// Options say which evidence is wanted beside the measures.
type Options struct {
	Shares bool
	// Orders needs a database that keeps ids.
	Orders bool
	// Items lists distinct items whose support is wanted, whether or not an itemset has them.
	Items   []database.Item
	Threads int
}

// A Score holds the figures of one itemset.
type Score struct {
	Utility, Support int64
	Evidence         result.Evidence
}

// Itemsets returns the score of each itemset in db, and the support of each item that they use. Its
// results mean nothing once ctx is done.
func Itemsets(ctx context.Context, db *database.Database, itemsets []Itemset, options Options) ([]Score, map[database.Item]int64) {
	options.Threads = max(1, min(options.Threads, db.Blocks()))
	used, lists := numberItems(itemsets, options.Items)
	census := takeCensus(ctx, db, used, options.Threads)
	pairs := listPairs(ctx, itemsets, lists, len(used))
	view := db.Only(used)

	whole := pass{Options: options, census: census, blocks: view.Blocks(), block: view.Block}
	tallies := whole.run(ctx, lists, guessMedians(ctx, census, lists, options.Threads), pairs)
	settleMedians(ctx, whole, lists, tallies)
	affinities := pairs.leastAffinities(ctx, census.model)

	scores := make([]Score, len(itemsets))
	for i := range tallies {
		scores[i] = tallies[i].score(affinities[i])
	}
	supports := make(map[database.Item]int64, len(used))
	for number, item := range used {
		supports[item] = census.supports[number]
	}
	return scores, supports
}

// numberItems returns the items in use, and the itemsets as lists of indexes into those.
func numberItems(itemsets []Itemset, more []database.Item) (used []database.Item, lists [][]int32) {
	numbers := map[database.Item]int32{}
	for _, item := range more {
		numbers[item], used = int32(len(used)), append(used, item)
	}
	lists = make([][]int32, len(itemsets))
	for i, set := range itemsets {
		lists[i] = make([]int32, len(set.Items))
		for j, item := range set.Items {
			number, ok := numbers[item]
			if !ok {
				number = int32(len(used))
				numbers[item], used = number, append(used, item)
			}
			lists[i][j] = number
		}
	}
	return used, lists
}

// A pass reads blocks whose items are numbered as those of the lists are.
type pass struct {
	Options
	census *census
	blocks int
	block  func(i int, buffer *database.Block) database.Block
}

// run tallies each list, keeping the totals within its bracket, and counts the pairs.
func (p pass) run(ctx context.Context, lists [][]int32, brackets []bracket, pairs *pairs) []tally {
	paths := newPaths(lists, p.census)
	workers := make([]*worker, p.Threads)
	for i := range workers {
		workers[i] = newWorker(p, paths, brackets, pairs)
	}
	parallel.For(len(workers), p.blocks, func(worker, block int) {
		if w := workers[worker]; ctx.Err() == nil {
			w.add(ctx, p.block(block, &w.buffer))
		}
	})
	parallel.For(len(workers), len(workers), func(_, i int) { workers[i].flush(ctx) })
	for _, w := range workers {
		pairs.add(w.pairSupports)
	}
	tallies := workers[0].tallies
	parallel.For(len(workers), len(tallies), func(_, i int) {
		for _, w := range workers[1:] {
			tallies[i].merge(&w.tallies[i])
		}
	})
	return tallies
}
