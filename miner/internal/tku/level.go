package tku

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/database"
)

// A suffix is the itemset that a tree is conditional on, beside the included items. Its optional items are
// in all its transactions, so it stands for every itemset that adds some of them.
type suffix struct{ items, optional []database.Item }

func (s *search) limitsAfter(x suffix) limits {
	size := len(s.problem.Include) + len(x.items) + len(x.optional)
	return limits{fewest: s.problem.MinItems - size, most: s.problem.MaxItems - size}
}

// A level is a tree in the course of phase I.
type level struct {
	tree
	suffix
	part
	// branches holds the items to grow the suffix by.
	branches []branch
}

type branch struct {
	rank rank
	part
}

// A part says how much of the search lies below a node, and which shard does it.
type part struct {
	fraction float64
	owner    int32
	// shared marks a node too large for one shard. All shards build its tree, and only its owner
	// takes it as a candidate. They prune it by the common border, and so get the same branches.
	shared bool
}

// partsPerShard is the least number of parts that make up a shard's work. With more the shards
// come out more even, and build more trees twice.
const partsPerShard = 16

// order lists the branches that can reach the border, the most promising first, and deals them out
// to the shards. Nothing here depends on item numbers or on the order of transactions.
func (l *level) order(s *search, border int64) {
	l.branches = l.branches[:0]
	for r := range l.header {
		if l.header[r].estimate >= border {
			l.branches = append(l.branches, branch{rank: rank(r)})
		}
	}
	slices.SortFunc(l.branches, func(a, b branch) int {
		return cmp.Or(cmp.Compare(l.header[b.rank].estimate, l.header[a.rank].estimate), int(a.rank-b.rank))
	})
	var total float64
	for _, b := range l.branches {
		total += l.header[b.rank].work(border)
	}
	shards := s.problem.Shard.Count
	for i := range l.branches {
		b := &l.branches[i]
		b.part = part{fraction: l.fraction * l.header[b.rank].work(border) / total, owner: l.owner}
		if l.shared && shards > 1 {
			b.owner = int32((int(l.owner) + 1 + i) % shards)
			b.shared = b.fraction*float64(partsPerShard*shards) > 1
		}
	}
}

// work guesses at the cost of the item's branch: the size of its pattern base, times how far its
// estimate has to fall. The conversion forbids a fused multiply-add, which some shards might lack.
func (e *entry) work(border int64) float64 {
	return float64(float64(e.cells) * float64(e.estimate-border+1))
}
