package tku

import (
	"context"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sync"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
)

// bounds gathers lower bounds on distinct candidates, and raises the border to the k-th largest.
// Each strategy has its own, since two of them may meet the same itemset.
type bounds struct {
	search *search
	points []goal.Point
	// eager is set where phase I is already pruning by the border, and so gains from an early rise.
	eager bool
}

func (b *bounds) add(utility int64) {
	if utility <= b.search.proven.Need(goal.AnySupport) {
		return
	}
	// Waiting for more than k spreads the cost of finding the k-th.
	k := b.search.problem.Query.K
	enough := 3 * k
	if b.eager {
		enough = k + k/8
	}
	if b.points = append(b.points, goal.Point{Utility: utility}); len(b.points) >= enough {
		b.raise()
	}
}

func (b *bounds) raise() {
	b.search.proven.Seed(b.points)
	b.search.goal.Seed(b.points)
	border := b.search.proven.Need(goal.AnySupport)
	b.points = slices.DeleteFunc(b.points, func(p goal.Point) bool { return p.Utility <= border })
}

// sharedBounds are bounds that all threads add to.
type sharedBounds struct {
	sync.Mutex
	bounds
}

// raiseByPE uses the pre-evaluation matrix, whose entries sum a pair's utility over some of its
// transactions, and the single items, whose utilities are exact.
func (s *search) raiseByPE(ctx context.Context) {
	b := bounds{search: s, points: append(s.problem.Singles(), s.problem.PreEvaluate(ctx)...)}
	b.raise()
	s.note("PE", s.proven)
}

// raiseByNU uses the node utilities. Each node's path is a distinct itemset, which gains at least
// the node's utility, and loses at most all that its items lose anywhere.
func (s *search) raiseByNU(t *tree) {
	type above struct {
		loss  int64
		depth int
	}
	b, paths := bounds{search: s}, make([]above, len(t.nodes))
	paths[0].loss = s.survey.BaseLoss
	for at := 1; at < len(t.nodes) && !s.pool.Stopped(); at++ {
		n := &t.nodes[at]
		paths[at] = above{paths[n.parent].loss + s.survey.Items[t.header[n.rank].item].Loss, paths[n.parent].depth + 1}
		if s.problem.Allows(paths[at].depth, n.count) {
			b.add(n.utility + paths[at].loss)
		}
	}
	b.raise()
	s.note("NU", s.proven)
}

// raiseByMD uses the MIU of each child of the root with each of its descendants. The subtree holds
// only some of the pair's transactions, but the others each add a positive amount too.
func (s *search) raiseByMD(t *tree) {
	b := bounds{search: s}
	for pair, support := range t.descendants(s.pool.Stopped) {
		if s.problem.Allows(len(pair), support) {
			b.add(s.columns.minimum(suffix{items: pair[:]}, support))
		}
	}
	b.raise()
	s.note("MD", s.proven)
}

// descendants yields each child of the root with each item below it, and the support there.
func (t *tree) descendants(stopped func() bool) iter.Seq2[[2]database.Item, int32] {
	return func(yield func([2]database.Item, int32) bool) {
		supports := make([]int32, len(t.header))
		for r, nodes := range t.descendantsByRank(stopped) {
			if stopped() {
				return
			}
			for _, n := range nodes {
				supports[n.top] += n.count
			}
			for _, n := range nodes {
				if support := supports[n.top]; support > 0 && !yield([2]database.Item{t.header[n.top].item, t.header[r].item}, support) {
					return
				}
				supports[n.top] = 0
			}
		}
	}
}

// A descendant is a node below the root's child of rank top.
type descendant struct {
	top   rank
	count int32
}

// descendantsByRank reads the nodes in order. Following each item's links would wait for memory
// at every node of a large tree.
func (t *tree) descendantsByRank(stopped func() bool) [][]descendant {
	byRank := make([][]descendant, len(t.header))
	sizes := make([]int32, len(t.header))
	for at := 1; at < len(t.nodes); at++ {
		sizes[t.nodes[at].rank]++
	}
	all := make([]descendant, len(t.nodes))
	for r, size := range sizes {
		byRank[r], all = all[:0:size], all[size:]
	}
	tops := make([]rank, len(t.nodes))
	for at := 1; at < len(t.nodes) && !stopped(); at++ {
		if n := &t.nodes[at]; n.parent == 0 {
			tops[at] = n.rank
		} else {
			tops[at] = tops[n.parent]
			byRank[n.rank] = append(byRank[n.rank], descendant{tops[at], n.count})
		}
	}
	return byRank
}

// raiseByMC uses the MIU of a candidate with all its optional items. Phase I meets no itemset twice.
func (s *search) raiseByMC(x suffix, support int32) {
	if miu := s.columns.minimum(x, support); miu > s.goal.Need(goal.AnySupport) && s.limitsAfter(x).most >= 0 {
		s.mc.Lock()
		defer s.mc.Unlock()
		s.mc.add(miu)
	}
}

// minimum returns the MIU of the suffix with all its optional items, or 0 where that is not positive.
func (c *columns) minimum(x suffix, support int32) int64 {
	miu := c.all.miu
	for _, item := range x.items {
		miu += c.of(item).miu
	}
	for _, item := range x.optional {
		miu += c.of(item).miu
	}
	return max(0, miu) * int64(support)
}

// maximum returns the highest MAU of the suffix with any of its optional items.
func (c *columns) maximum(x suffix, support int32) int64 {
	mau := c.all.mau
	for _, item := range x.items {
		mau += c.of(item).mau
	}
	for _, item := range x.optional {
		mau += max(0, c.of(item).mau)
	}
	if over, product := bits.Mul64(uint64(max(0, mau)), uint64(support)); over == 0 {
		return int64(min(product, math.MaxInt64))
	}
	return math.MaxInt64
}
