package search

import (
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/pool"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A worker is one thread of the search, with the buffers that it reuses from visit to visit. Item
// numbers in them are those of the parent node.
type worker struct {
	*search
	// problem is the search's, unless the worker is transposed.
	problem *problem.Problem
	goal    receiver
	// closure is nil unless the worker is to find closed itemsets.
	closure interface{ Closed([]database.Item) bool }
	walker  pool.Walker[node]

	// occurrences holds the rows of the visited itemset: one entry for each projection of the parent.
	occurrences []occurrences
	// present lists the items that those rows have left. Of these, an extension in the result can start
	// with the primary ones. It can hold the perfect extensions and, of the others, the secondary ones.
	present, primary, perfect, secondary []int32
	subtree                              subtreeBounds
	local                                localBounds
	pairs                                pairs
	conflicts                            conflictBound
	// planning is set while the worker makes the shards' plan.
	planning bool
	builder  builder
	// condensed holds the rows of a visit that has merged them.
	condensed projection
	// slots has an entry for each item. Whoever sets some clears them again.
	slots    []int32
	exact    []goal.Point
	itemset  []database.Item
	shrunk   cells
	optional []goal.PerfectExtension
	partners partnerFilter
	sides    sideChooser

	// inner visits the nodes of a search by rows. It is transposed, and its goal is rowSets.
	inner      *worker
	transposed bool
	rowSets    rowSets

	// nodes and cells count work that is not yet reported, and largest the most cells of one visit.
	nodes, cells, largest int64
	_                     [64]byte // keeps the next worker off this one's cache line
}

// A receiver is the part of a [goal.Goal] that a visit uses.
type receiver interface {
	Need(support int32) int64
	Offer(goal.Family)
}

// worker returns thread i's worker, ready for nodes of so many items.
func (s *search) worker(i int, g goal.Goal, items int) *worker {
	if s.workers[i] == nil {
		s.workers[i] = s.newWorker(s.problem)
	}
	s.workers[i].prepare(g, items)
	return s.workers[i]
}

func (s *search) newWorker(p *problem.Problem) *worker {
	w := &worker{search: s, problem: p, sides: s.sides}
	w.walker = pool.Walker[node]{Pool: &s.pool, Visit: w.visit}
	if closure := p.NewClosure(); closure != nil {
		w.closure = closure
	}
	return w
}

func (w *worker) prepare(g receiver, items int) {
	if w.goal = g; len(w.slots) < items {
		w.local, w.subtree, w.slots = newLocalBounds(items), newSubtreeBounds(items), make([]int32, items)
		w.conflicts.gains = make([]int64, items)
	}
}

// reportEvery is the number of cells, about a millisecond's worth, between a worker's reports.
const reportEvery = 1 << 18

// count notes a visit to so many cells.
func (w *worker) count(cells int) {
	w.nodes++
	w.cells += int64(cells)
	if w.largest = max(w.largest, int64(cells)); w.cells > reportEvery {
		w.report()
		w.climb()
	}
}

func (w *worker) report() {
	w.allNodes.Add(w.nodes)
	w.allCells.Add(w.cells)
	w.problem.Nodes.Add(w.nodes)
	if w.nodes, w.cells = 0, 0; w.inner != nil {
		w.inner.report()
	}
}

func (w *worker) clearSlots(items []int32) {
	for _, item := range items {
		w.slots[item] = 0
	}
}
