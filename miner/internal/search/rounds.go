package search

import (
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// Very large data needs hundreds of stages, and a scan for each would take time in
// the square of its size. So one scan first finds the items that are no use as heads. The others' stages
// are then planned in rounds, and one scan for each round deals their transactions into piles.

const (
	// Data that makes up to mostStages is not planned in rounds.
	mostStages = 16
	// fewScans cost less than dealing does.
	fewScans = 3
)

// A round is the plan of the next stages.
type round struct {
	// places gives each waiting item's stage. It is nil between rounds.
	places []problem.Place
	// piles is nil where each stage scans all the data.
	piles *problem.Piles
}

// needsRounds reports whether there are so many stages that they are planned in rounds.
func (r *root) needsRounds() bool {
	return r.screened || r.stageLines < r.problem.Lines/mostStages && linesOf(r.waiting) > fewScans*r.stageLines
}

// stageOfRound returns the next stage, and starts a round if none is under way.
func (r *root) stageOfRound(ctx context.Context, g goal.Goal) stage {
	if !r.screened {
		r.screen(ctx)
	}
	if r.round.places == nil {
		r.startRound(ctx, g)
	}
	pile := r.round.places[r.waiting[len(r.waiting)-1].item].Pile
	first := slices.IndexFunc(r.waiting, func(c rootItem) bool { return r.round.places[c.item].Pile == pile })
	if r.round.piles == nil {
		return stage{heads: len(r.waiting) - first, from: r.problem}
	}
	return stage{heads: len(r.waiting) - first, from: r.round.piles.Pile(pile)}
}

// screen bounds each waiting item as a head. It sums what a single stage would, a block at a time, and
// keeps no rows. The bounds hold for the present order of the items, which so stays as it is.
func (r *root) screen(ctx context.Context) {
	r.screened = true
	r.assignSlots(slices.Concat(r.waiting, r.done))
	n, needed := &node{items: r.slotted}, fewest(r.problem, &r.node)
	for item := max(len(r.waiting)-mostPairs/sharedWidth, 0); item < len(r.waiting); item++ {
		n.branches = append(n.branches, branch{item: int32(item)})
	}
	for i := range r.scanners {
		r.scanners[i].subtree.branches = zeroed(r.scanners[i].subtree.branches, len(n.items))
	}
	tables := r.pairTables(n, len(r.scanners))
	l := layout{slots: r.slots, items: int32(len(n.items)), heads: int32(len(r.waiting)), fewest: needed}
	scan(ctx, r.problem, r.scanners, func(s *scanner) {
		s.builder.merging = mergeNone
		s.builder.start(&s.sorted, l, 0)
		s.builder.add(&s.block)
		if s.subtree.add(s.sorted.all(), needed, r.problem.Room()); tables != nil {
			s.pairs.addBounds(&s.sorted, needed)
		}
	})
	sums := r.sumBranches(len(r.waiting), len(r.scanners))
	for i := 0; i < len(n.branches) && tables != nil; i++ {
		sum := &sums[n.branches[i].item]
		most, _ := greatestEntry(tables, i, 0)
		sum.extended = min(sum.extended, most)
	}
	for i := range sums {
		r.waiting[i].asHead = min(r.waiting[i].asHead, sums[i].bound())
	}
}

// startRound plans as many stages as there can be piles. Only the promising heads bring rows into them.
func (r *root) startRound(ctx context.Context, g goal.Goal) {
	places := slices.Repeat([]problem.Place{{Pile: problem.InNoPile}}, len(r.slots))
	for _, c := range r.done {
		places[c.item].Pile = problem.InEveryPile
	}
	pile, lines := uint8(1), 0
	for _, c := range slices.Backward(r.waiting) {
		wanted := c.promisingAsHead(g)
		if wanted && lines > 0 && lines+int(c.support) > r.stageLines {
			if pile, lines = pile+1, 0; pile > problem.MostPiles {
				break
			}
		}
		if places[c.item] = (problem.Place{Pile: pile, Wanted: wanted}); wanted {
			lines += int(c.support)
		}
	}
	if r.round.places = places; pile > fewScans {
		r.round.piles = r.problem.Deal(ctx, places)
	}
}

// endSpentRound ends the round once it has no waiting item.
func (r *root) endSpentRound() {
	if r.round.places != nil && (len(r.waiting) == 0 || r.round.places[r.waiting[len(r.waiting)-1].item].Pile == problem.InNoPile) {
		r.round.piles.Close()
		r.round = round{}
	}
}
