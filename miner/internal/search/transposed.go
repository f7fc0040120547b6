package search

import (
	"math"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// Where a few long rows hold most of a node's utility, there are far fewer ways to choose rows than
// items. Such a node is searched by rows, as CARPENTER does: a set of rows stands for the items that
// they all hold.
//
// That is the same search, for closed itemsets, on the transposed projection: its rows are the
// node's items, and its items the node's rows. Each thread has a second worker for such nodes, whose
// goal is a [rowSets]. A transposition holds what all the nodes below one transposed node share.
type transposition struct {
	// source is the node as it was.
	source node
	// held has each of its rows' items, and holders each item's rows.
	held, holders bitmaps
	// minItems and minSupport change places too.
	fewestRows, fewestItems int
	weights                 []int32
}

// goByRows turns n, which has one projection and no branches yet, into the start of a search by rows.
func goByRows(p *problem.Problem, n *node) {
	t := n.spare
	if t == nil {
		t = &transposition{}
	}
	t.source, *n = *n, t.source
	n.spare, n.byRows = t, t
	transpose(&t.source, n)

	from := &t.source.projections[0]
	t.held.reset(len(from.rows), len(t.source.items))
	t.holders.reset(len(t.source.items), len(from.rows))
	t.weights = t.weights[:0]
	for i, r := range from.rows {
		t.weights = append(t.weights, r.weight)
		held := t.held.at(i)
		for _, item := range from.items[r.from:r.to] {
			set(held, item)
			set(t.holders.at(int(item)), int32(i))
		}
	}
	t.fewestItems, t.fewestRows = fewest(p, &t.source), 0
	slices.Sort(t.weights)
	for lacking := p.MinSupport; lacking > 0 && t.fewestRows < len(t.weights); t.fewestRows++ {
		lacking -= t.weights[len(t.weights)-1-t.fewestRows]
	}
}

// supportOf returns the number of transactions in some of the source's rows, numbered from 1.
func (t *transposition) supportOf(rows []database.Item) (support int32) {
	for _, r := range rows {
		if r > 0 {
			support += t.source.projections[0].rows[r-1].weight
		}
	}
	return support
}

// visitByRows is [worker.visit] for a node of a search by rows.
func (w *worker) visitByRows(parent *node, branch int, child *node) int {
	if w.inner == nil {
		w.inner = w.newWorker(&problem.Problem{Include: []database.Item{0}, MaxItems: math.MaxInt32, Nodes: w.problem.Nodes})
		w.inner.transposed, w.inner.closure, w.rowSets.outer = true, &w.rowSets, w
	}
	inner, t := w.inner, parent.byRows
	inner.problem.MinSupport, inner.problem.MinItems = int32(t.fewestItems), 1+t.fewestRows
	inner.planning, w.rowSets.transposition = w.planning, t
	w.rowSets.support = t.supportOf(parent.prefix) + t.supportOf(parent.items[parent.branches[branch].item:])
	inner.prepare(&w.rowSets, len(parent.items))
	return inner.visit(parent, branch, child)
}

// transpose makes start a node with one branch, for a made-up item 0 that is in every row. Its item
// 1+r is the source's row r.
//
// It keeps only gains, so the utility of a set of rows there bounds every itemset that has just
// those rows. The prefix becomes one more row, which adds no support.
func transpose(source, start *node) {
	from, items := &source.projections[0], len(source.items)
	start.projections = resized(start.projections, 1)
	to := &start.projections[0]
	to.rows, to.lists = zeroed(to.rows, items+1), resized(to.lists, items+1)
	for _, item := range from.items {
		to.rows[item].to++
	}
	to.rows[items].to = int32(len(from.rows))
	size := len(from.items) + len(from.rows) + items + 1
	to.items, to.utilities = resized(to.items, size), resized(to.utilities, size)
	var cell int32
	for i := range to.rows {
		length := to.rows[i].to
		to.rows[i] = row{from: cell, to: cell + 1, weight: 1, origin: int32(i)}
		to.lists[i], to.items[cell], to.utilities[cell] = element{int32(i), cell}, 0, 0
		cell += 1 + length
	}
	to.rows[items].weight = 0
	to.starts = append(to.starts[:0], 0, int32(items+1))

	start.items = append(start.items[:0], 0)
	for i, r := range from.rows {
		number := int32(1 + i)
		add := func(item int32, utility int64) {
			at := to.rows[item].to
			to.items[at], to.utilities[at], to.rows[item].to = number, max(utility, 0), at+1
		}
		for at := r.from; at < r.to; at++ {
			add(from.items[at], from.utilities[at])
		}
		add(int32(items), r.utility+r.gain)
		start.items = append(start.items, number)
	}
	start.prefix, start.optional, start.firstPrimary, start.ends = start.prefix[:0], start.optional[:0], nil, nil
	const unbounded = 1 << 62
	start.branches = append(start.branches[:0], branch{own: unbounded, extended: unbounded, support: int32(items), rows: int32(items + 1)})
}
