package search

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/internal/problem"
)

// A sideChooser decides whether a node is searched by items or by rows. Either finds the same
// itemsets, but the wrong one can take a thousand times as long.
type sideChooser struct {
	// A node with fewer than fewestItems is quickly searched either way.
	fewestItems int
	// rowCost is how many times less work a search by rows must promise, to pay for transposing.
	rowCost float64

	items, rows []choice
}

// mostBitsByRows bounds rows times items, for the bitmaps of a transposition.
const mostBitsByRows = 1 << 26

// A choice is an item or a row to branch on: its local bound, and the utility that it brings itself.
type choice struct{ bound, gain int64 }

// prefersRows decides for a visit's child.
func (w *worker) prefersRows(v *visit) bool {
	return !w.transposed && w.isHard() && v.rows < w.manyRows && w.sides.prefersRows(w.problem, v.child, v.longest, v.need)
}

// prefersRows takes a node with one projection, whose longest row has at most so many cells. A search
// by rows knows nothing of affinity or maxItems.
func (s *sideChooser) prefersRows(p *problem.Problem, n *node, longest int, need int64) bool {
	from := &n.projections[0]
	if longest = min(longest, len(n.items)); longest < s.fewestItems || len(n.items)*len(from.rows) > mostBitsByRows ||
		!p.AcceptsAll() || len(n.prefix)+len(n.optional)+longest > p.MaxItems {
		return false
	}
	s.items, s.rows = zeroed(s.items, len(n.items)), zeroed(s.rows, len(from.rows))
	var prefix int64
	for i, r := range from.rows {
		gain := max(r.utility+r.gain, 0)
		prefix += gain
		for at := r.from; at < r.to; at++ {
			gain += max(from.utilities[at], 0)
			s.items[from.items[at]].gain += max(from.utilities[at], 0)
		}
		s.rows[i].gain = gain
	}
	for i, r := range from.rows {
		bound, gain := prefix, s.rows[i].gain
		for _, item := range from.items[r.from:r.to] {
			c := &s.items[item]
			bound, c.bound = bound+c.gain, c.bound+gain
		}
		s.rows[i].bound = bound
	}
	slices.SortFunc(s.rows, func(a, b choice) int { return cmp.Compare(a.bound, b.bound) })
	return s.rowCost*effort(s.rows, 0, need) <= effort(s.items, prefix, need)
}

// effort guesses at the work of branching on these choices, which are weakest first. A branch has
// only the later ones, and its work grows steeply with how far its bound is above the need.
func effort(choices []choice, prefix, need int64) (work float64) {
	all := prefix
	for _, c := range choices {
		all += c.gain
	}
	later := all
	for _, c := range choices {
		if ratio := float64(c.bound) / float64(need) * float64(later) / float64(all); ratio >= 1 {
			// The conversion forbids a fused multiply-add, so that all shards decide alike.
			work += float64(ratio * ratio * ratio * ratio)
		}
		later -= c.gain
	}
	return work
}
