package search

import (
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/internal/goal"
)

// The TWUs are summed again once DGU has dropped one line in recountOneIn.
const recountOneIn = 2

// promising is DGU's test. No itemset exceeds the TWU of any of its items.
func (r *root) promising(c rootItem, g goal.Goal) bool {
	return c.support >= r.problem.MinSupport && c.bound >= g.Need(c.support)
}

func (c rootItem) promisingAsHead(g goal.Goal) bool { return c.asHead >= g.Need(c.support) }

// discardByDGU drops each item whose TWU is below the need. That lowers the TWU of the others, so it
// repeats while it pays.
func (r *root) discardByDGU(ctx context.Context, g goal.Goal) {
	unpromising := func(c rootItem) bool { return !r.promising(c, g) }
	for ctx.Err() == nil {
		r.waiting, r.done = slices.DeleteFunc(r.waiting, unpromising), slices.DeleteFunc(r.done, unpromising)
		// An item that is no use as a head is needed only for the weaker heads.
		for len(r.waiting) > 0 && !r.waiting[0].promisingAsHead(g) {
			r.waiting = r.waiting[1:]
		}
		if r.endSpentRound(); r.screened { // new TWUs would change the order that the screening holds for
			return
		}
		lines := linesOf(r.waiting) + linesOf(r.done)
		if dropped := r.countedLines - lines; len(r.waiting) == 0 || dropped*recountOneIn < r.countedLines {
			return
		}
		r.countedLines = lines
		r.recount(ctx)
	}
}

// recount sums the TWUs over the items that are left.
func (r *root) recount(ctx context.Context) {
	items := slices.Concat(r.waiting, r.done)
	r.assignSlots(items)
	for i := range r.scanners {
		r.scanners[i].local.totals = zeroed(r.scanners[i].local.totals, len(items))
	}
	scan(ctx, r.problem, r.scanners, func(s *scanner) {
		s.block.keep(r.slots, &s.kept)
		s.local.add(&s.kept, r.problem.Room())
	})
	for at := range items {
		var bound int64
		for i := range r.scanners {
			bound += r.scanners[i].local.totals[at].bound
		}
		items[at].bound = min(items[at].bound, bound)
	}
	r.waiting, r.done = slices.Clip(items[:len(r.waiting)]), items[len(r.waiting):]
}
