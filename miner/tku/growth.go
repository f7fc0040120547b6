package tku

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/internal/pool"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A worker is one thread of both phases, with the buffers that it reuses.
type worker struct {
	*search
	walker  pool.Walker[level]
	base    patternBase
	closure *problem.Closure

	batch    batch
	verifier verifier

	candidates, verified int64
	// nodes and done are progress that is not yet reported.
	nodes int64
	done  float64
}

func (s *search) newWorker(items int) *worker {
	w := &worker{search: s, verifier: verifier{columns: s.columns, include: s.problem.Include}}
	w.walker = pool.Walker[level]{Pool: &s.pool, Visit: w.visit}
	w.base.tallies = make([]tally, items)
	if s.index != nil {
		w.closure = s.index.Closure()
	}
	return w
}

func (w *worker) report() {
	w.problem.Meter.Add(w.nodes, w.done)
	w.nodes, w.done = 0, 0
}

// take explores a branch from the pool.
func (w *worker) take(l *level, i int) {
	w.walker.Explore(l, i)
	if !w.loose {
		w.verifyBySE() // The worker may now wait long, and others need what its batch proves.
	}
}

// visit returns the number of branches that the walker is to go on with.
func (w *worker) visit(l *level, i int, child *level) int {
	if w.grow(l, l.branches[i], child) {
		return len(child.branches)
	}
	if w.done += l.branches[i].fraction; w.nodes >= 256 || w.done >= 0.001 {
		w.report()
	}
	return 0
}

// grow is a step of UP-Growth: it proposes a branch's itemset and builds its local tree in child.
// It reports whether that has branches.
func (w *worker) grow(l *level, b branch, child *level) bool {
	e := &l.header[b.rank]
	border := w.goal.Need(e.support)
	owned := int(b.owner) == w.problem.Shard.Index
	if e.estimate < border || !owned && !b.shared {
		return false
	}
	if b.shared {
		border = w.common
	}
	w.nodes++
	child.part = b.part
	child.items = append(append(child.items[:0], l.items...), e.item)
	child.options = append(child.options[:0], l.options...)
	estimate := e.estimate
	w.base.reset()
	if w.limitsAfter(child.suffix).most > 0 {
		w.gather(&l.tree, e)
		if tighter := w.sift(&l.tree, child, e.support, border); !w.loose {
			estimate = min(estimate, tighter)
		}
	}
	limit := w.limitsAfter(child.suffix)
	// The item that keeps a suffix from being closed is out of reach for all that grows from it too.
	if estimate < border || w.closure != nil && (limit.most < 0 || !w.closure.Closed(child.items)) {
		return false
	}
	if owned && limit.fewest <= 0 {
		w.propose(child.suffix, e.support, estimate)
	}
	if len(w.base.present) == 0 || limit.most <= 0 {
		return false
	}
	w.build(&l.tree, child, limit)
	child.order(w.search, border)
	return len(child.branches) > 0
}

// gather fills the worker's pattern base by following an item's node links.
func (w *worker) gather(t *tree, e *entry) {
	b := &w.base
	for at := e.link; at != 0 && !w.pool.Stopped(); at = t.nodes[at].link {
		n, from := &t.nodes[at], len(b.ranks)
		t.trace(n, b)
		for i := from; w.loose && i < len(b.ranks); i++ {
			b.gains[i] = max(0, w.columns.of(t.header[b.ranks[i]].item).miu) * int64(n.count)
		}
	}
}

// sift leaves only promising items in the pattern base, and moves those that every path holds to
// the child's suffix: as options, or for good where it has to be closed. It returns the estimate
// of that suffix.
func (w *worker) sift(t *tree, child *level, support int32, border int64) int64 {
	b := &w.base
	// Each round of DLU lowers the estimates, and so may make more items unpromising.
	for again := true; ; {
		limit := w.limitsAfter(child.suffix)
		estimate, longest := b.measure(limit)
		if !again || estimate < border {
			return estimate
		}
		unwanted := func(t *tally) bool { return t.estimate < border || t.support < w.problem.MinSupport }
		// Options must fit in maxItems whatever else is added, unless there is nothing else to add.
		optionsFit := longest <= limit.most || !slices.ContainsFunc(b.present, func(r rank) bool {
			return b.tallies[r].support < support && !unwanted(&b.tallies[r])
		})
		leaving := 0
		for _, r := range b.present {
			switch tally := &b.tallies[r]; {
			case unwanted(tally):
				tally.next = unpromising
			case tally.support == support && w.closure != nil:
				tally.next, child.items = required, append(child.items, t.header[r].item)
			case tally.support == support && optionsFit && !w.loose:
				tally.next, child.options = optional, append(child.options, t.header[r].item)
			default:
				continue
			}
			leaving++
		}
		if leaving == 0 {
			return estimate
		}
		again = !w.loose && leaving*8 > len(b.present)
		b.discardByDLU()
		if w.limitsAfter(child.suffix).most <= 0 {
			b.reset()
			return estimate
		}
	}
}

// build makes the child's tree of the pattern base, with the items in descending order of estimate.
func (w *worker) build(t *tree, child *level, limit limits) {
	b := &w.base
	slices.SortFunc(b.present, func(x, y rank) int {
		return cmp.Or(cmp.Compare(b.tallies[y].estimate, b.tallies[x].estimate), int(b.tallies[y].support-b.tallies[x].support), int(x-y))
	})
	child.header = child.header[:0]
	for next, r := range b.present {
		b.tallies[r].next = rank(next)
		child.header = append(child.header, entry{item: t.header[r].item})
	}
	for i, r := range b.ranks {
		b.ranks[i] = b.tallies[r].next
	}
	b.sort()
	child.reset(len(b.paths), len(b.ranks))
	b.insertInto(&child.tree, limit)
}
