package search

import (
	"slices"

	"paydirt.dev/paydirt/miner/internal/problem"
)

// subtreeBounds sums up a branch for each item of some rows: its bounds cover the extensions whose
// first added item, in the order of the rows, is that one.
type subtreeBounds struct {
	branches []branch
	gains    problem.Gains
}

func newSubtreeBounds(items int) subtreeBounds {
	return subtreeBounds{branches: make([]branch, items)}
}

// add counts more rows, of whose cells an extension has to take fewest, and can take at most room.
func (s *subtreeBounds) add(o *occurrences, fewest, room int) {
	for i := 0; i < len(o.rows); i += batchRows {
		rows := o.batch(i)
		for j := range rows {
			r := &rows[j]
			if items := o.items[r.from:r.to]; len(items) > room {
				s.addCapped(r, items, o.utilities[r.from:r.to], fewest, room)
			} else {
				s.addRow(r, items, o.utilities[r.from:r.to], fewest)
			}
		}
	}
}

// addRoughly is a quicker add, for rows that no constraint on size cuts short. It sums one bound for an
// item alone and extended, and notes only whether the item has rows.
func (s *subtreeBounds) addRoughly(o *occurrences) {
	for i := 0; i < len(o.rows); i += batchRows {
		rows := o.batch(i)
		for j := range rows {
			r := &rows[j]
			addRowRoughly(s.branches, o.items[r.from:r.to], o.utilities[r.from:r.to], r.utility+r.gain, r.weight)
		}
	}
}

// addRowRoughly is a call of its own so that its loop has registers to spare.
//
//go:noinline
func addRowRoughly(branches []branch, items []int32, utilities []int64, sum int64, weight int32) {
	utilities = utilities[:len(items)]
	for j, item := range slices.Backward(items) {
		b, utility := &branches[item], utilities[j]
		b.extended, b.support, b.rows = b.extended+max(0, sum+utility), b.support+weight, 1
		sum += max(utility, 0)
	}
}

func (s *subtreeBounds) addRow(r *row, items []int32, utilities []int64, fewest int) {
	branches, base, weight := s.branches, r.utility+r.gain, r.weight
	utilities = utilities[:len(items)]
	// RUZ: the last cell is a Z-element. No extension occurs in its row, so it adds nothing to the
	// bound on them. A remaining utility of 0 would not do, since it can hide a gift.
	var remaining, extensible int64 // extensible is a mask: 0 for the last cell, and then all ones
	j := len(items) - 1
	for ; j >= 0 && len(items)-j < fewest; j-- {
		branches[items[j]].late = 1
		remaining, extensible = remaining+max(utilities[j], 0), -1
	}
	for ; j >= 0; j-- {
		b, own := &branches[items[j]], base+utilities[j]
		b.own += max(0, own)
		// An extension need not occur in this row, so a loss here counts as 0.
		b.extended += max(0, own+remaining) & extensible
		b.support += weight
		b.rows++
		remaining, extensible = remaining+max(utilities[j], 0), -1
	}
}

// addCapped is addRow where maxItems lets an extension take only the best few remaining cells.
func (s *subtreeBounds) addCapped(r *row, items []int32, utilities []int64, fewest, room int) {
	if room > 2 {
		s.gains.Reset(room - 1)
	}
	branches, base, weight := s.branches, r.utility+r.gain, r.weight
	utilities = utilities[:len(items)]
	var remaining, extensible int64
	for j, item := range slices.Backward(items) {
		if b, own := &branches[item], base+utilities[j]; len(items)-j < fewest {
			b.late = 1
		} else {
			b.own += max(0, own)
			b.extended += max(0, own+remaining) & extensible
			b.support += weight
			b.rows++
		}
		switch {
		case room == 2: // the commonest case needs no heap
			remaining, extensible = max(remaining, utilities[j]), -1
		case room > 2:
			s.gains.Add(utilities[j])
			remaining, extensible = s.gains.Sum(), -1
		}
	}
}

// present lists the items that add has met in these rows, and sets their rows and late back to 0. The
// items lie from first up to end, and cells is the size of the rows. It looks through the
// items or through the cells, whichever are fewer.
func (s *subtreeBounds) present(list []int32, all []occurrences, cells int, first, end int32) []int32 {
	list = resized(list, int(end-first)+1)
	n, branches := 0, s.branches
	note := func(item int32) {
		b := &branches[item]
		list[n] = item
		n += int(uint32(-(b.rows | b.late)) >> 31) // 1 the first time, without a branch to mispredict
		b.rows, b.late = 0, 0
	}
	if int(end-first) <= 2*cells {
		for item := first; item < end; item++ {
			note(item)
		}
		return list[:n]
	}
	for i := range all {
		for _, r := range all[i].rows {
			for _, item := range all[i].items[r.from:r.to] {
				note(item)
			}
		}
	}
	return list[:n]
}
