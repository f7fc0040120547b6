package search

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/pool"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A worker is one thread of the search, with the buffers that it reuses from node to node.
type worker struct {
	*search
	goal    goal.Goal
	closure *problem.Closure
	walker  pool.Walker[table]

	// chosen holds the rows of the current node, in a selection for each sheet of its parent.
	chosen  []selection
	shrunk  cells
	outlook outlook
	tally   tally
	builder builder
	// present lists the items in the current node's rows.
	present []int32
	// kept and common split the items that can extend the current node: common ones are in all its rows.
	kept, common []int32
	// slots is zero except while a table is built.
	slots   []int32
	options []goal.PerfectExtension

	effort
	_ [64]byte // keeps the next worker off this one's cache line
}

// effort counts work that is not yet reported.
type effort struct {
	nodes int64
	done  float64
	// cells counts the cells visited, and largest the most at one node.
	cells, largest int64
}

// step visits one of t's branches, and returns the number of the child's.
func (w *worker) step(t *table, branch int, child *table) int {
	b := t.branches[branch]
	share := t.share * float64(b.bound())
	if !w.visit(t, b, child) {
		w.done += share
		return 0
	}
	child.weigh(share)
	return len(child.branches)
}

// visit offers a branch's itemsets and fills child with their table. It reports whether the child
// has branches. Each itemset costs one visit, which yields its exact utility: there is one phase.
func (w *worker) visit(t *table, b branch, child *table) bool {
	need := w.goal.Need(b.support)
	if b.bound() < need || w.closure != nil && t.trails(b) {
		return false
	}
	w.chosen = resized(w.chosen, len(t.sheets))
	at, size, longest, rows := goal.Point{Support: b.support}, 0, 0, 0
	for i := range t.sheets {
		utility, cells, most := t.sheets[i].choose(b.item, &w.chosen[i])
		at.Utility, size, longest = at.Utility+utility, size+cells, max(longest, most)
		rows += len(w.chosen[i].views)
	}
	shared := longest
	if w.problem.MinSupport > 1 {
		shared = longestShared(w.chosen, w.problem.MinSupport)
	}
	if others := size - longest; shared < longest && longest > giantRatio*max(others, 1) {
		w.shrinkGiant(longest)
		size = 2 * others
	}
	w.count(int64(rows + size))

	child.prefix = append(append(child.prefix[:0], t.prefix...), t.items[b.item])
	child.options = append(child.options[:0], t.options...)
	allowed := w.problem.MaxItems - len(child.prefix) - len(child.options)
	room := min(allowed, shared)
	w.kept, w.common = w.kept[:0], w.common[:0]
	if b.extended >= need && room > 0 && w.narrow(t, b, need, room, rows+size) {
		defer w.tally.reset(w.present)
		for i := range w.chosen {
			w.tally.add(&w.chosen[i], room)
		}
		// Options would let an itemset outgrow maxItems, unless every row fits as it is.
		w.split(b.support, need, w.closure != nil || longest <= allowed)
	}
	own := b.own
	for _, item := range w.common {
		own += max(w.tally.counts[item].utility, 0)
		child.options = append(child.options, t.items[item])
	}
	if own < need && len(w.kept) == 0 {
		return false
	}
	if w.closure != nil && !w.close(child, &at) {
		return false
	}
	if own >= need {
		w.offer(t, child, at)
	}
	room -= len(w.common)
	return len(w.kept) > 0 && room > 0 && w.project(t, child, room)
}

// narrow reports whether any extension of the node can reach the need. Each such extension starts
// with a promising item, so a row matters only from its first one on. That undercounts some other
// itemsets, but only ones whose bound, which holds for any part of their rows, is below the need.
func (w *worker) narrow(t *table, at branch, need int64, room, size int) bool {
	for i := range w.chosen {
		s := &w.chosen[i]
		w.outlook.add(s, room)
		s.scattered = s.scattered && size > cachedCells
	}
	marked := w.kept[:0]
	w.present = w.outlook.present(w.present, w.chosen, size, at.item+1, int32(len(t.items)))
	for _, item := range w.present {
		b := &w.outlook.branches[item]
		if b.bound() >= need && b.promising(w.goal, w.problem.MinSupport) {
			marked, w.slots[item] = append(marked, item), 1
		}
		*b = branch{}
	}
	// Closedness needs to see which items are in every row, so it keeps the rows whole.
	if w.closure == nil && len(marked) > 0 && len(marked) < len(w.present) {
		for i := range w.chosen {
			w.chosen[i].trim(w.slots)
		}
	}
	for _, item := range marked {
		w.slots[item] = 0
	}
	w.kept = marked[:0]
	return len(marked) > 0
}

// count notes a node of so many cells, and reports now and then.
func (w *worker) count(cells int64) {
	w.nodes++
	w.cells += cells
	if w.largest = max(w.largest, cells); w.cells > reportEvery {
		w.report(&w.effort)
	}
}

// split sorts the tallied items into common, kept and dropped ones. Dropping is DGU at every
// depth: no extension that holds the item can reach the need.
func (w *worker) split(support int32, need int64, options bool) {
	for _, item := range w.present {
		c := &w.tally.counts[item]
		switch {
		case c.local < need:
		case c.support == support && options:
			w.common = append(w.common, item)
		case c.support >= w.problem.MinSupport && c.local >= w.goal.Need(c.support):
			w.kept = append(w.kept, item)
		}
	}
	// With nothing else to branch on, the node is one family, which the goal holds to maxItems.
	if !slices.ContainsFunc(w.kept, func(item int32) bool { return w.tally.counts[item].support < support }) {
		w.common, w.kept = append(w.common, w.kept...), w.kept[:0]
	}
}

// close moves the common items into the prefix, since a closed itemset leaves none out. It reports
// whether that is closed. If not, the item that it lacks is out of reach for all extensions too.
func (w *worker) close(child *table, at *goal.Point) bool {
	child.prefix, child.options = append(child.prefix, child.options...), child.options[:0]
	for _, item := range w.common {
		at.Utility += w.tally.counts[item].utility
	}
	return len(child.prefix) <= w.problem.MaxItems && w.closure.Closed(child.prefix[len(w.problem.Include):])
}

func (w *worker) offer(t, child *table, at goal.Point) {
	w.options = zeroed(w.options, len(child.options))
	options, width := w.options, len(t.options)
	for i := 0; i < len(w.chosen) && width > 0; i++ {
		w.chosen[i].addOptions(options[:width])
	}
	for j, item := range child.options {
		if options[j].Item = item; j >= width {
			options[j].Utility = w.tally.counts[w.common[j-width]].utility
		}
	}
	w.goal.Offer(goal.Family{Items: child.prefix, Optional: options, Point: at})
}

// project builds the child's rows from the chosen ones, with the kept items in a fresh order.
func (w *worker) project(t, child *table, room int) bool {
	counts := w.tally.counts
	slices.SortFunc(w.kept, func(a, b int32) int {
		return cmp.Or(cmp.Compare(counts[a].local, counts[b].local), int(counts[a].support-counts[b].support), int(a-b))
	})
	child.items = resized(child.items, len(w.kept))
	for i, item := range w.kept {
		child.items[i], w.slots[item] = t.items[item], int32(1+i)
	}
	for i, item := range w.common {
		w.slots[item] = int32(1 + len(w.kept) + i)
	}
	child.sheets = resized(child.sheets, 1)
	s := &child.sheets[0]
	rows := 0
	for i := range w.chosen {
		rows += len(w.chosen[i].views)
	}
	w.builder.start(s, layout{
		slots: w.slots, items: int32(len(w.kept)), heads: int32(len(w.kept)),
		oldOptions: int32(len(t.options)), newOptions: int32(len(w.common)),
		fewest: w.fewest(child),
	}, rows)
	for i := range w.chosen {
		w.builder.add(&w.chosen[i])
	}
	for _, item := range w.kept {
		w.slots[item] = 0
	}
	for _, item := range w.common {
		w.slots[item] = 0
	}
	if w.closure != nil {
		s.absorbOptions(len(w.common))
	}

	defer clear(w.outlook.branches[:len(w.kept)])
	w.outlook.add(s.whole(), room)
	if child.pick(w.outlook.branches[:len(w.kept)], w.goal, w.problem.MinSupport); len(child.branches) > 0 {
		first, end := listed(child.branches)
		s.list(&w.outlook, first, end)
	}
	return len(child.branches) > 0
}

// fewest returns how many items a row of t needs to hold a candidate. A shorter row counts only
// towards itemsets below minItems, so it can go.
func (s *search) fewest(t *table) int {
	return max(1, s.problem.MinItems-len(t.prefix)-len(t.options))
}

// absorbOptions makes the sheet's options part of the prefix.
func (s *sheet) absorbOptions(width int) {
	for i := range s.rows {
		r := &s.rows[i]
		for _, utility := range s.options[i*width:][:width] {
			r.utility += utility
		}
		r.gain = 0
	}
}

// weigh spreads a fraction of the whole search over the branches, by their bounds.
func (t *table) weigh(fraction float64) {
	var total float64
	for i := range t.branches {
		total += float64(t.branches[i].bound())
	}
	t.share = fraction / total
}
