package tku

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/pool"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A worker is one thread of both phases, with the buffers that it reuses.
type worker struct {
	*search
	walker  pool.Walker[level]
	base    patternBase
	closure *problem.Closure

	// perfect and secondary split the promising items of the pattern base.
	perfect, secondary []rank

	batch    batch
	verifier verifier

	nodes, candidates, verified int64
}

// reportEvery is the number of nodes between a worker's reports of progress.
const reportEvery = 256

func (s *search) newWorker(items int) *worker {
	w := &worker{search: s, closure: s.problem.NewClosure(), verifier: verifier{columns: s.columns, include: s.problem.Include}}
	w.walker = pool.Walker[level]{Pool: &s.pool, Visit: w.visit}
	w.base.totals = make([]total, items)
	return w
}

// take explores a branch from the pool.
func (w *worker) take(l *level, i int) {
	w.walker.Explore(l, i)
	w.verifyBySE() // The worker may now wait long, and others need what its batch proves.
}

// visit returns the number of branches that the walker is to go on with.
func (w *worker) visit(l *level, i int, child *level) int {
	if w.grow(l, l.branches[i], child) {
		return len(child.branches)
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
	if w.nodes++; w.nodes%reportEvery == 0 {
		w.problem.Nodes.Add(reportEvery)
	}
	child.part = b.part
	child.items = append(append(child.items[:0], l.items...), e.item)
	child.optional = append(child.optional[:0], l.optional...)
	estimate := e.estimate
	w.base.reset()
	if w.limitsAfter(child.suffix).most > 0 {
		w.gather(&l.tree, e)
		estimate = min(estimate, w.sift(&l.tree, child, e.support, border))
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
	for at := e.link; at != 0 && !w.pool.Stopped(); at = t.nodes[at].link {
		t.trace(&t.nodes[at], &w.base)
	}
}

// sift leaves only promising items in the pattern base, and moves those that every path holds to
// the child's suffix: as optional ones, or for good where it has to be closed. It returns the estimate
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
		w.classify(t, child, support, border, longest <= limit.most)
		leaving := len(b.present) - len(w.secondary)
		if leaving == 0 {
			return estimate
		}
		again = leaving*8 > len(b.present)
		b.discardByDLU()
		if w.limitsAfter(child.suffix).most <= 0 {
			b.reset()
			return estimate
		}
	}
}

// classify marks the items that leave the pattern base, and adds the perfect extensions among them
// to the child's suffix. fit says that no path can take it past maxItems.
func (w *worker) classify(t *tree, child *level, support int32, border int64, fit bool) {
	b, p := &w.base, w.problem
	item := func(r rank) database.Item { return t.header[r].item }
	w.perfect, w.secondary = w.perfect[:0], w.secondary[:0]
	for _, r := range b.present {
		total := &b.totals[r]
		switch total.next = unpromising; {
		case total.estimate < border || total.support < p.MinSupport:
		case p.Partners != nil && !p.Partners.Has(child.items[len(child.items)-1], item(r)):
		case total.support == support:
			w.perfect = append(w.perfect, r)
		default:
			w.secondary = append(w.secondary, r)
		}
	}
	w.perfect, w.secondary = p.SettlePerfect(w.perfect, w.secondary, item, fit)
	for _, r := range w.secondary {
		b.totals[r].next = r
	}
	for _, r := range w.perfect {
		if w.closure != nil {
			b.totals[r].next, child.items = required, append(child.items, item(r))
		} else {
			b.totals[r].next, child.optional = optional, append(child.optional, item(r))
		}
	}
}

// build makes the child's tree of the pattern base, with the items in descending order of estimate.
func (w *worker) build(t *tree, child *level, limit limits) {
	b := &w.base
	slices.SortFunc(b.present, func(x, y rank) int {
		return cmp.Or(cmp.Compare(b.totals[y].estimate, b.totals[x].estimate), int(b.totals[y].support-b.totals[x].support), int(x-y))
	})
	child.header = child.header[:0]
	for next, r := range b.present {
		b.totals[r].next = rank(next)
		child.header = append(child.header, entry{item: t.header[r].item})
	}
	for i, r := range b.ranks {
		b.ranks[i] = b.totals[r].next
	}
	b.sort()
	child.reset(len(b.paths), len(b.ranks))
	b.insertInto(&child.tree, limit)
}
