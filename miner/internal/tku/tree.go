package tku

import (
	"math/bits"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A rank is an item's place in a tree's header table. Items of low rank are near the root.
type rank = int32

// A tree is a UP-Tree. Its utilities count only the positive parts of the items on a path, since an
// itemset may leave any of them out. A loss counts once its item joins the suffix.
type tree struct {
	header []entry
	// nodes[0] is the root, so 0 also stands for no node. A parent comes before its children.
	nodes []node
	// A path has a cell for each of its nodes, with what that node's item gains (a loss is negative).
	// Equal paths share their cells. sameNode chains the cells of one node, and cell 0 ends each chain.
	gains    []int64
	sameNode []int32
	// forks is a hash table of the nodes that don't directly follow their parent in nodes. Each path
	// adds at most one.
	forks []int32
	// trail holds the nodes of the path being inserted.
	trail []int32
}

// An entry is a row of the header table.
type entry struct {
	// estimate is ESTU. It bounds the suffix plus this item, and all that adds items of lower rank.
	estimate int64
	// cells is the size of the item's pattern base.
	cells   int64
	item    database.Item
	support int32
	// link is the first node of the item.
	link int32
}

type node struct {
	// utility is the node utility: that of the suffix and the items from the root to here.
	utility int64
	rank    rank
	count   int32
	parent  int32
	// link is the next node of the same item.
	link int32
	// cell starts the chain of the node's cells, and end is that of the path which ends here, if any.
	cell, end int32
}

// limits say how many items may be added to a suffix.
type limits struct{ fewest, most int }

// reset empties the tree, but for its header, and readies it for so many paths and cells.
func (t *tree) reset(paths, cells int) {
	t.nodes = append(slices.Grow(t.nodes[:0], cells+1), node{})
	t.gains = append(slices.Grow(t.gains[:0], cells+1), 0)
	t.sameNode = append(slices.Grow(t.sameNode[:0], cells+1), 0)
	slots := 2 << bits.Len(uint(paths))
	t.forks = slices.Grow(t.forks[:0], slots)[:slots]
	clear(t.forks)
}

// insert adds a path whose ranks ascend. A node's utility leaves out the gains of the items below
// it, which is DGN in the global tree and DLN in a local one. That is safe because the itemsets
// grown from a node hold only items above it.
func (t *tree) insert(p path, ranks []rank, gains []int64, limit limits, best *problem.Gains) {
	utility := p.utility - positive(gains)
	// Where an itemset can't hold the whole path, only the best of the gains above a node count.
	capped := len(ranks) > limit.most
	if capped {
		best.Reset(limit.most - 1)
	}
	t.trail = t.trail[:0]
	at, suffix := int32(0), utility
	for depth, r := range ranks {
		gain := gains[depth]
		reach := utility + gain
		if utility += max(0, gain); capped {
			reach = suffix + best.Sum() + gain
			best.Add(gain)
		}
		at = t.child(at, r)
		t.trail = append(t.trail, at)
		n, e := &t.nodes[at], &t.header[r]
		n.utility += utility
		n.count += p.count
		e.support += p.count
		e.cells += int64(depth + 1)
		if depth+1 >= limit.fewest {
			e.estimate += max(0, reach)
		}
	}
	t.keep(gains)
}

func positive(gains []int64) (sum int64) {
	for _, gain := range gains {
		sum += max(0, gain)
	}
	return sum
}

// keep stores the gains along the trail.
func (t *tree) keep(gains []int64) {
	last := &t.nodes[t.trail[len(t.trail)-1]]
	if last.end != 0 {
		twin := t.gains[int(last.end)+1-len(gains):][:len(gains)]
		for i, gain := range gains {
			twin[i] += gain
		}
		return
	}
	t.gains = append(t.gains, gains...)
	for _, at := range t.trail {
		n := &t.nodes[at]
		t.sameNode = append(t.sameNode, n.cell)
		n.cell = int32(len(t.sameNode) - 1)
	}
	last.end = last.cell
}

// child returns the child of parent that has the rank, and adds it if there is none.
func (t *tree) child(parent int32, r rank) int32 {
	added := int32(len(t.nodes))
	if first := parent + 1; first < added {
		if n := &t.nodes[first]; n.parent == parent && n.rank == r {
			return first
		}
		mask := len(t.forks) - 1
		slot := int((uint64(parent)<<32|uint64(r))*0x9e3779b97f4a7c15>>33) & mask
		for ; t.forks[slot] != 0; slot = (slot + 1) & mask {
			if n := &t.nodes[t.forks[slot]]; n.parent == parent && n.rank == r {
				return t.forks[slot]
			}
		}
		t.forks[slot] = added
	}
	t.nodes = append(t.nodes, node{rank: r, parent: parent, link: t.header[r].link})
	t.header[r].link = added
	return added
}

// trace adds to b the path above a node, with what each item gains in the node's transactions.
func (t *tree) trace(n *node, b *patternBase) {
	from := len(b.ranks)
	for above := n.parent; above != 0; above = t.nodes[above].parent {
		b.ranks = append(b.ranks, t.nodes[above].rank)
	}
	slices.Reverse(b.ranks[from:])
	depth := int32(len(b.ranks) - from)
	b.gains = append(b.gains, t.gains[n.cell-depth:n.cell]...)
	sums, own := b.gains[from:], t.gains[n.cell]
	for cell := t.sameNode[n.cell]; cell != 0; cell = t.sameNode[cell] {
		for i, gain := range t.gains[cell-depth : cell][:len(sums)] {
			sums[i] += gain
		}
		own += t.gains[cell]
	}
	b.end(n.count, n.utility+min(0, own))
}
