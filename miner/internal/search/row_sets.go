package search

import (
	"cmp"
	"math/bits"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
)

// rowSets is the goal of a search by rows. It is offered sets of a node's rows, numbered from 1.
// For each, it offers the outer worker's goal the extensions that are in just those rows.
type rowSets struct {
	outer *worker
	*transposition
	// support is the most that any set of rows in the visited branch has.
	support int32

	// chosen marks the rows of the current set, and shared the items that they all hold.
	chosen, shared []uint64
	// candidates lists those items, the best first, in the node's numbers.
	candidates []goal.PerfectExtension
	sums       []int64
	// Bitmap i of others has the rows outside the set that hold all the items required so far. Of
	// those, no item from candidates[i] on can rule out the ones in bitmap i of stuck.
	others, stuck bitmaps
	family        goal.Family
	optional      []goal.PerfectExtension
}

// Need is the least that any extension in the visited branch needs.
func (s *rowSets) Need(int32) int64 {
	return s.outer.goal.Need(s.support)
}

// Closed reports whether no other row holds all the items that these rows share.
func (s *rowSets) Closed(rows []database.Item) bool {
	s.chosen, s.shared = zeroed(s.chosen, s.holders.width), resized(s.shared, s.held.width)
	fill(s.shared, len(s.source.items))
	for _, r := range rows {
		set(s.chosen, r-1)
		intersect(s.shared, s.shared, s.held.at(int(r-1)))
	}
	for r := range s.source.projections[0].rows {
		if !has(s.chosen, int32(r)) && within(s.shared, s.held.at(r)) {
			return false
		}
	}
	return true
}

// Offer takes the rows that Closed has just been asked about.
func (s *rowSets) Offer(transposed goal.Family) {
	w, n, p, f := s.outer, &s.source, &s.source.projections[0], &s.family
	rows := transposed.Items[1:]
	f.Point = goal.Point{}
	for _, r := range rows {
		f.Utility, f.Support = f.Utility+p.rows[r-1].utility, f.Support+p.rows[r-1].weight
	}
	if f.Support < w.problem.MinSupport || transposed.Utility < w.goal.Need(f.Support) {
		return
	}
	f.Items, f.Optional = append(f.Items[:0], n.prefix...), f.Optional[:0]
	best := f.Utility
	for j, item := range n.optional {
		e := goal.PerfectExtension{Item: item}
		for _, r := range rows {
			e.Utility += p.optional[int(r-1)*len(n.optional)+j]
		}
		f.Optional, best = append(f.Optional, e), best+max(e.Utility, 0)
	}
	best += s.findCandidates(rows)
	if w.closure == nil {
		s.findOthers()
		s.split(0, 0, best)
		return
	}
	for _, e := range s.candidates {
		f.Items, f.Utility = append(f.Items, n.items[e.Item]), f.Utility+e.Utility
	}
	if f.Utility >= w.goal.Need(f.Support) && w.closure.Closed(f.Items[len(w.problem.Include):]) {
		w.goal.Offer(*f)
	}
}

// findCandidates sums the shared items' utilities in the rows, and returns their gains.
func (s *rowSets) findCandidates(rows []database.Item) (gains int64) {
	p := &s.source.projections[0]
	s.sums = zeroed(s.sums, len(s.source.items))
	for _, r := range rows {
		for at := p.rows[r-1].from; at < p.rows[r-1].to; at++ {
			s.sums[p.items[at]] += p.utilities[at]
		}
	}
	s.candidates = s.candidates[:0]
	for i, word := range s.shared {
		for ; word != 0; word &= word - 1 {
			item := int32(64*i + bits.TrailingZeros64(word))
			s.candidates, gains = append(s.candidates, goal.PerfectExtension{Item: item, Utility: s.sums[item]}), gains+max(s.sums[item], 0)
		}
	}
	slices.SortFunc(s.candidates, func(a, b goal.PerfectExtension) int { return cmp.Compare(b.Utility, a.Utility) })
	return gains
}

// findOthers prepares split. It counts one more row, which holds no item, so that an extension has to add one.
func (s *rowSets) findOthers() {
	rows, last := len(s.source.projections[0].rows), len(s.candidates)
	s.others.reset(last+1, rows)
	s.stuck.reset(last+1, rows)
	fill(s.stuck.at(last), rows+1)
	for i, word := range s.chosen {
		s.stuck.at(last)[i] &^= word
	}
	copy(s.others.at(0), s.stuck.at(last))
	for i, e := range slices.Backward(s.candidates) {
		intersect(s.stuck.at(i), s.stuck.at(i+1), s.holders.at(int(e.Item)))
	}
}

// split offers the extensions that decide on the candidates from next on, have so many of the
// earlier ones required, and have at most the utility best. An extension is in just the chosen rows
// if each other row lacks one of its items. So split requires candidates, or leaves them out, until
// no other row is left. The rest are then optional.
func (s *rowSets) split(next, required int, best int64) {
	f, others, left := &s.family, s.others.at(required), s.others.at(min(required+1, len(s.candidates)))
	optional := len(f.Optional)
	defer func() { f.Optional = f.Optional[:optional] }()
	if !slices.ContainsFunc(others, func(word uint64) bool { return word != 0 }) {
		s.optional = append(s.optional[:0], f.Optional...) // the goal reorders them
		for _, e := range s.candidates[next:] {
			s.optional = append(s.optional, goal.PerfectExtension{Item: s.source.items[e.Item], Utility: e.Utility})
		}
		s.outer.goal.Offer(goal.Family{Items: f.Items, Optional: s.optional, Point: f.Point})
		return
	}
	for i := next; i < len(s.candidates) && best >= s.outer.goal.Need(f.Support) && !s.outer.pool.Stopped(); i++ {
		e, holders := s.candidates[i], s.holders.at(int(s.candidates[i].Item))
		if e.Item = s.source.items[e.Item]; within(others, holders) {
			f.Optional = append(f.Optional, e)
			continue
		}
		if intersect(left, others, s.stuck.at(i)) {
			return
		}
		intersect(left, others, holders)
		f.Items, f.Utility = append(f.Items, e.Item), f.Utility+e.Utility
		s.split(i+1, required+1, best+min(e.Utility, 0))
		f.Items, f.Utility = f.Items[:len(f.Items)-1], f.Utility-e.Utility
		best -= max(e.Utility, 0)
	}
}
