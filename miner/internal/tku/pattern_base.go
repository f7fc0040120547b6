package tku

import (
	"slices"

	"paydirt.dev/paydirt/miner/internal/problem"
)

// A patternBase holds paths on their way into a tree: reorganized transactions for the global one,
// and the conditional pattern base of a suffix for a local one.
type patternBase struct {
	paths []path
	// ranks and gains hold the paths' items, end to end. A gain is at most what the item adds to
	// the path's utility.
	ranks []rank
	gains []int64

	// totals is indexed by rank, and is zero but for the ranks in present.
	totals  []total
	present []rank
	best    problem.Gains
	keys    []uint64
	moved   []int64
}

// A path stands for count transactions.
type path struct {
	// utility bounds that of the suffix with any of the path's items.
	utility int64
	count   int32
	// end is where the path's items end, and the next one's start.
	end int32
}

// A total sums over the paths that hold an item.
type total struct {
	estimate int64
	support  int32
	// next is the item's rank in the tree to come, or below zero if it leaves the paths.
	next rank
}

const (
	// unpromising marks an item that no result of this suffix holds.
	unpromising rank = -1
	// optional marks an item that becomes optional, so that the paths' utilities keep its gains.
	optional rank = -2
	// required marks an item that joins the suffix, so that its losses count too.
	required rank = -3
)

func (b *patternBase) reset() {
	for _, r := range b.present {
		b.totals[r] = total{}
	}
	b.paths, b.ranks, b.gains, b.present = b.paths[:0], b.ranks[:0], b.gains[:0], b.present[:0]
}

// end makes a path of the items added since the last one.
func (b *patternBase) end(count int32, utility int64) {
	b.paths = append(b.paths, path{utility, count, int32(len(b.ranks))})
}

// measure totals the items. It returns a bound on the suffix and all that grows from it, and the
// length of the longest path.
func (b *patternBase) measure(limit limits) (estimate int64, longest int) {
	totals, from := b.totals, int32(0)
	for _, p := range b.paths {
		ranks, gains := b.ranks[from:p.end], b.gains[from:p.end]
		from, longest = p.end, max(longest, len(ranks))
		reach, cut := p.utility, int64(0)
		switch {
		case len(ranks) < limit.fewest:
			reach = 0
		case len(ranks) > limit.most:
			var best int64
			best, cut = b.best.Reach(gains, limit.most)
			reach += best - positive(gains)
		}
		estimate += max(0, reach)
		for i, r := range ranks {
			t := &totals[r]
			if t.support == 0 {
				b.present = append(b.present, r)
			}
			t.support += p.count
			t.estimate += max(0, reach+min(0, gains[i]-cut))
		}
	}
	return estimate, longest
}

// discardByDLU takes the unpromising items off the paths and their gains off the paths' utilities,
// which is safe because no result of this suffix holds them. Optional and required items leave
// too. The totals have to be measured anew.
func (b *patternBase) discardByDLU() {
	totals, ranks, gains := b.totals, b.ranks, b.gains
	from, to := int32(0), int32(0)
	for i := range b.paths {
		p := &b.paths[i]
		for ; from < p.end; from++ {
			switch next := totals[ranks[from]].next; {
			case next >= 0:
				ranks[to], gains[to] = ranks[from], gains[from]
				to++
			case next == unpromising:
				p.utility -= max(0, gains[from])
			case next == required:
				p.utility += min(0, gains[from])
			}
		}
		p.end = to
	}
	b.ranks, b.gains = ranks[:to], gains[:to]
	for _, r := range b.present {
		totals[r] = total{}
	}
	b.present = b.present[:0]
}

// sort puts each path's items in ascending order of rank.
func (b *patternBase) sort() {
	from := int32(0)
	for _, p := range b.paths {
		b.sortPath(b.ranks[from:p.end], b.gains[from:p.end])
		from = p.end
	}
}

func (b *patternBase) sortPath(ranks []rank, gains []int64) {
	// Most paths are short and nearly in order already.
	const short = 48
	if len(ranks) <= short {
		for i := 1; i < len(ranks); i++ {
			r, gain, at := ranks[i], gains[i], i
			for ; at > 0 && ranks[at-1] > r; at-- {
				ranks[at], gains[at] = ranks[at-1], gains[at-1]
			}
			ranks[at], gains[at] = r, gain
		}
		return
	}
	b.keys, b.moved = b.keys[:0], append(b.moved[:0], gains...)
	for i, r := range ranks {
		b.keys = append(b.keys, uint64(r)<<32|uint64(i))
	}
	slices.Sort(b.keys)
	for i, key := range b.keys {
		ranks[i], gains[i] = rank(key>>32), b.moved[uint32(key)]
	}
}

// insertInto adds the sorted paths to t.
func (b *patternBase) insertInto(t *tree, limit limits) {
	from := int32(0)
	for _, p := range b.paths {
		if p.end > from {
			t.insert(p, b.ranks[from:p.end], b.gains[from:p.end], limit, &b.best)
		}
		from = p.end
	}
}
