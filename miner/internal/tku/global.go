package tku

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// discardByDGU returns the promising items in descending order of TWU. It is safe to leave out the
// others, because an item's TWU bounds every itemset that holds it. Ties go by name, since shards
// number the items differently.
func (s *search) discardByDGU() []database.Item {
	facts, names, border := s.survey.Items, s.problem.Names, s.proven.Need(goal.AnySupport)
	var items []database.Item
	for item := range facts {
		if facts[item].TWU >= border && facts[item].Support >= s.problem.MinSupport {
			items = append(items, database.Item(item))
		}
	}
	slices.SortFunc(items, func(a, b database.Item) int {
		if order := cmp.Or(cmp.Compare(facts[b].TWU, facts[a].TWU), int(facts[b].Support-facts[a].Support)); order != 0 {
			return order
		}
		return strings.Compare(names[a], names[b])
	})
	return items
}

// buildTree builds the global UP-Tree, and the columns that phase II reads.
func (s *search) buildTree(ctx context.Context) *level {
	items := s.discardByDGU()
	s.columns = newColumns(ctx, s.problem, s.survey, items)
	root := &level{part: part{fraction: 1, shared: true}}
	ranks, cells := slices.Repeat([]rank{unpromising}, len(s.survey.Items)), 0
	for r, item := range items {
		root.header = append(root.header, entry{item: item})
		ranks[item], cells = rank(r), cells+int(s.survey.Items[item].Support)
	}
	// Growing a slice writes to all of it. Fresh room costs nothing where paths merge and leave it unused.
	root.nodes, root.gains, root.sameNode = make([]node, 0, cells+1), make([]int64, 0, cells+1), make([]int32, 0, cells+1)
	root.reset(int(s.survey.Base.Support), cells)
	var mutex sync.Mutex
	bases := make([]patternBase, s.problem.Scanners())
	s.problem.Scan(ctx, func(worker, _ int, block *problem.Block) {
		b := &bases[worker]
		b.reorganize(block, ranks)
		mutex.Lock()
		defer mutex.Unlock()
		b.insertInto(&root.tree, s.limitsAfter(suffix{}))
	})
	return root
}

// reorganize fills b with the block's transactions, cut down to the promising items and sorted.
func (b *patternBase) reorganize(block *problem.Block, ranks []rank) {
	b.reset()
	for t := range block.Ends {
		items, utilities, utility := block.Transaction(t)
		for i, item := range items {
			if ranks[item] != unpromising {
				b.ranks, b.gains = append(b.ranks, ranks[item]), append(b.gains, utilities[i])
				utility += max(0, utilities[i])
			}
		}
		b.end(1, utility)
	}
	b.sort()
}
