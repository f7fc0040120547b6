package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// A root builds the nodes of the empty prefix from the database, in stages. Each stage takes the
// best items that are still waiting as its heads. Its node has a branch for each head, and so finds
// the itemsets that hold a head and otherwise only items of earlier stages.
type root struct {
	*search
	node node
	// waiting and done hold the items that can still be in the result, weakest first. The done ones
	// have been heads.
	waiting, done []rootItem
	// slots is indexed by item, and slotted lists the items that have one, in its order.
	slots        []int32
	slotted      []database.Item
	scanners     []scanner
	transactions int
	// countedLines is the number of lines that the TWUs were last summed over.
	countedLines int
	// screened is set once the stages are planned in rounds.
	screened bool
	round    round
}

// A rootItem is an item with its TWU and support.
type rootItem struct {
	item database.Item
	total
	// asHead bounds the itemsets of the item's own branch.
	asHead int64
}

// newRoot starts with the items that DGU leaves. g must be the same for all shards.
func newRoot(s *search, g goal.Goal) *root {
	survey := s.problem.Survey
	r := &root{
		search:       s,
		slots:        make([]int32, len(survey.Items)),
		scanners:     make([]scanner, s.problem.Scanners()),
		transactions: int(survey.Base.Support),
	}
	for item, facts := range survey.Items {
		if c := (rootItem{database.Item(item), total{bound: facts.TWU, support: facts.Support}, facts.TWU}); r.promising(c, g) {
			r.waiting = append(r.waiting, c)
		}
		r.countedLines += int(facts.Support)
	}
	r.node.prefix = slices.Clone(s.problem.Include)
	r.node.projections = make([]projection, len(r.scanners))
	return r
}

// stages yields the node of each stage, which holds until the next.
func (s *search) stages(ctx context.Context, g goal.Goal) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		r := newRoot(s, g)
		defer func() { r.round.piles.Close() }()
		for r.nextStage(ctx, g) {
			if !yield(&r.node) {
				return
			}
		}
	}
}

// nextStage builds the node of the next stage, and reports whether there is one.
func (r *root) nextStage(ctx context.Context, g goal.Goal) bool {
	r.discardByDGU(ctx, g)
	if len(r.waiting) == 0 || ctx.Err() != nil {
		return false
	}
	names := r.problem.Names
	order := func(a, b rootItem) int {
		if c := weakestFirst(a.total, b.total); c != 0 {
			return c
		}
		return cmp.Compare(names[a.item], names[b.item]) // numbers may differ between shards, names do not
	}
	slices.SortFunc(r.waiting, order)
	slices.SortFunc(r.done, order)
	next := r.planStage(ctx, g)
	heads := next.heads
	r.done = slices.Concat(r.waiting[len(r.waiting)-heads:], r.done)
	r.waiting = r.waiting[:len(r.waiting)-heads]
	if r.project(ctx, next); ctx.Err() != nil || r.problem.Err() != nil {
		return false
	}
	if r.transactions <= fewTransactions && heads == len(r.done) && len(r.waiting) == 0 && !r.screened && r.prefersRows(g) {
		goByRows(r.problem, &r.node)
	} else {
		r.branch(g, heads)
	}
	return true
}

// prefersRows first puts the node's rows, which all differ, in an order that all shards agree on.
func (r *root) prefersRows(g goal.Goal) bool {
	p, longest, sides := &r.node.projections[0], 0, r.sides
	slices.SortFunc(p.rows, func(a, b row) int { return slices.Compare(p.items[a.from:a.to], p.items[b.from:b.to]) })
	for i := range p.rows {
		p.rows[i].origin, longest = int32(i), max(longest, int(p.rows[i].to-p.rows[i].from))
	}
	return sides.prefersRows(r.problem, &r.node, longest, g.Need(goal.AnySupport))
}

// assignSlots numbers the items from 1, and gives all others the slot 0.
func (r *root) assignSlots(items []rootItem) {
	for _, item := range r.slotted {
		r.slots[item] = 0
	}
	r.slotted = r.slotted[:0]
	for i, c := range items {
		r.slots[c.item], r.slotted = int32(1+i), append(r.slotted, c.item)
	}
}

func linesOf(items []rootItem) (lines int) {
	for _, c := range items {
		lines += int(c.support)
	}
	return lines
}

// project fills the node's projections over the done items, of which the first are this stage's heads.
func (r *root) project(ctx context.Context, next stage) {
	n, heads, dense := &r.node, next.heads, next.dense
	scanners, how := r.scanners, mergeNear
	// The plan needs the same rows on every shard, however they are spread over threads.
	switch sharded := r.problem.Shard.Count > 1; {
	case r.transactions <= fewTransactions || sharded && dense:
		scanners, how = scanners[:1], mergeAll
	case sharded:
		how = mergeNone
	}
	n.projections = n.projections[:len(scanners)]
	r.assignSlots(r.done)
	n.items = append(n.items[:0], r.slotted...)
	l := layout{slots: r.slots, items: int32(len(n.items)), heads: int32(heads), fewest: fewest(r.problem, n)}

	// A guess at each projection's size spares the copies of growing it. Threads don't get quite
	// equal parts, so each has an eighth to spare.
	perThread := func(all int) int { return all / len(scanners) * 9 / 8 }
	headLines, mostLines := linesOf(r.done[:heads]), linesOf(r.done)
	if r.problem.SpareMemory > 0 && (len(r.waiting) > 0 || r.screened) && !dense {
		headLines, mostLines = r.stageLines, r.countedLines // room for all stages at once, so that two are never live
	}
	lines, rows := perThread(min(mostLines, headLines*r.problem.Survey.RowLength())), perThread(min(r.transactions, headLines))
	for i := range scanners {
		p := &n.projections[i]
		scanners[i].builder.merging = how
		scanners[i].builder.start(p, l, rows)
		p.reserve(lines)
		p.rows = reserved(p.rows, rows)
	}
	isHead := make([]uint8, len(r.slots))
	for _, item := range n.items[:heads] {
		if !r.screened || r.round.places[item].Wanted {
			isHead[item] = 1
		}
	}
	fewHeads := r.round.piles == nil && (r.screened || linesOf(r.done[:heads]) < r.transactions)
	scan(ctx, next.from, scanners, func(s *scanner) {
		if fewHeads { // most rows then have none, and this finds that sooner than the builder does
			s.block.keepRowsWith(isHead, &s.counts)
		}
		s.builder.add(&s.block)
	})
}

// branch gives the node a branch for each promising head, with its utility lists.
func (r *root) branch(g goal.Goal, heads int) {
	n, threads := &r.node, len(r.node.projections)
	rows := make([]occurrences, threads)
	for i := range rows {
		rows[i] = *n.projections[i].all()
	}
	room := r.problem.Room()
	if r.problem.MinSupport > 1 {
		room = min(room, max(longestShared(rows, r.problem.MinSupport), 1))
	}
	parallel.For(threads, threads, func(_, i int) {
		s := &r.scanners[i].subtree
		s.branches = zeroed(s.branches, len(n.items))
		s.add(&rows[i], fewest(r.problem, n), room)
	})
	sums := r.sumBranches(heads, threads)
	for item, c := range r.done[:heads] {
		// The TWU is often the lower bound with minAffinity, since it counts only partners. A head that a
		// round does not want lacks rows here, and its bound from screening keeps it from a branch.
		b, most := &sums[item], min(c.bound, c.asHead)
		b.own, b.extended = min(b.own, most), min(b.extended, most)
	}
	n.chooseBranches(sums, g, r.problem.MinSupport)
	if tables := r.pairTables(n, threads); tables != nil {
		parallel.For(threads, threads, func(_, i int) { tables[i].addBounds(&n.projections[i], fewest(r.problem, n)) })
		n.tighten(g, r.problem.MinSupport, tables...)
	}
	// The shards' plan can't use ends, whose rows depend on how the threads shared the data.
	if len(n.projections[0].rows) >= r.manyRows && r.problem.Shard.Count == 1 {
		r.condensing.chooseEnds(n, r.scanners[0].subtree.branches)
	}
	parallel.For(threads, threads, func(_, i int) { n.makeLists(i, &r.scanners[i].builder, &r.scanners[i].subtree, fewest(r.problem, n)) })
}

// sumBranches adds up what so many scanners have counted for the first items.
func (r *root) sumBranches(items, scanners int) []branch {
	sums := make([]branch, items)
	for i := range scanners {
		for item, b := range r.scanners[i].subtree.branches[:items] {
			sum := &sums[item]
			sum.own, sum.extended, sum.support = sum.own+b.own, sum.extended+b.extended, sum.support+b.support
		}
	}
	return sums
}

// pairTables returns so many scanners' empty tables for n's branches, or nil where looking ahead does not pay.
func (r *root) pairTables(n *node, scanners int) (tables []*pairs) {
	// In very long rows a visit rarely waits for memory, and the pairs are too many.
	if r.transactions < r.manyRows || r.problem.Survey.RowLength() >= 2*longRow || r.problem.Longest > r.problem.Room() {
		return nil
	}
	for i := range scanners {
		if tables = append(tables, &r.scanners[i].pairs); !tables[i].reset(n, r.search) {
			return nil
		}
	}
	return tables
}
