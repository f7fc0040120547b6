package search

import (
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/pool"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A worker is one thread of the search, with the buffers that it reuses from visit to visit. Item
// numbers in them are those of the parent node.
type worker struct {
	*search
	goal goal.Goal
	// closure is nil unless the query asks for closed itemsets.
	closure *problem.Closure
	walker  pool.Walker[node]

	// occurrences holds the rows of the visited itemset: one entry for each projection of the parent.
	occurrences []occurrences
	// present lists the items that those rows have left. Of these, perfect lists the perfect
	// extensions, and secondary the other items that an extension in the result can hold.
	present, perfect, secondary []int32
	subtree                     subtreeBounds
	local                       localBounds
	builder                     builder
	// slots has an entry for each item. Whoever sets some clears them again.
	slots    []int32
	shrunk   cells
	optional []goal.PerfectExtension
	partners partnerFilter

	// nodes and cells count work that is not yet reported, and largest the most cells of one visit.
	nodes, cells, largest int64
	_                     [64]byte // keeps the next worker off this one's cache line
}

// worker returns worker i, ready for nodes of so many items.
func (s *search) worker(i int, g goal.Goal, items int) *worker {
	w := s.workers[i]
	if w == nil {
		w = &worker{search: s, closure: s.problem.NewClosure()}
		w.walker = pool.Walker[node]{Pool: &s.pool, Visit: w.visit}
		s.workers[i] = w
	}
	if w.goal = g; len(w.slots) < items {
		w.local, w.subtree, w.slots = newLocalBounds(items), newSubtreeBounds(items), make([]int32, items)
	}
	return w
}

// reportEvery is the number of cells, about a millisecond's worth, between a worker's reports.
const reportEvery = 1 << 18

// count notes a visit to so many cells.
func (w *worker) count(cells int) {
	w.nodes++
	w.cells += int64(cells)
	if w.largest = max(w.largest, int64(cells)); w.cells > reportEvery {
		w.report()
	}
}

func (w *worker) report() {
	w.allNodes.Add(w.nodes)
	w.allCells.Add(w.cells)
	w.problem.Nodes.Add(w.nodes)
	w.nodes, w.cells = 0, 0
}

func (w *worker) clearSlots(items []int32) {
	for _, item := range items {
		w.slots[item] = 0
	}
}
