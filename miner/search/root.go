package search

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/parallel"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A root builds the tables of the empty prefix from the database, in stages. Each stage takes the
// best items that are still waiting as its heads, and finds the itemsets that hold a head and
// otherwise only items of earlier stages.
type root struct {
	*search
	table table
	// counts holds each item's TWU and support.
	counts []count
	// waiting and done hold the items that can still be in the result, by ascending TWU.
	waiting, done []database.Item
	slots         []int32
	scanners      []scanner
	transactions  int
	// lines is the number of lines of the items that counts was last summed over.
	lines int
	// stageLines is the most lines of heads in one stage.
	stageLines int
	// left is the fraction of the search that no stage has taken yet.
	left float64
}

const (
	// leastStageLines is the lines of heads below which a stage is not split. Its table, which also
	// holds what follows the heads in their rows, then stays under a gigabyte.
	leastStageLines = 12 << 20
	// mostStages keeps the time linear in the data, since each stage scans all of it.
	mostStages = 16
)

func newRoot(s *search, survey problem.Survey) *root {
	r := &root{
		search:       s,
		counts:       make([]count, len(survey.Items)),
		slots:        make([]int32, len(survey.Items)),
		scanners:     make([]scanner, s.problem.Scanners()),
		stageLines:   max(leastStageLines, int(s.problem.Database.Summary.Lines)/mostStages),
		left:         1,
		transactions: int(survey.Base.Support),
	}
	for item, facts := range survey.Items {
		if facts.Support > 0 {
			r.counts[item] = count{local: facts.TWU, support: facts.Support}
			r.waiting = append(r.waiting, database.Item(item))
			r.lines += int(facts.Support)
		}
	}
	r.table.prefix = s.problem.Include
	r.table.sheets = make([]sheet, len(r.scanners))
	return r
}

// next builds the table of the next stage, and reports whether there is one.
func (r *root) next(ctx context.Context, g goal.Goal) bool {
	r.discard(ctx, g)
	if len(r.waiting) == 0 || ctx.Err() != nil {
		return false
	}
	names := r.problem.Database.Names
	byTWU := func(a, b database.Item) int {
		if c := cmp.Or(cmp.Compare(r.counts[a].local, r.counts[b].local), int(r.counts[a].support-r.counts[b].support)); c != 0 {
			return c
		}
		return cmp.Compare(names[a], names[b]) // numbers may differ between shards, names do not
	}
	slices.SortFunc(r.waiting, byTWU)
	slices.SortFunc(r.done, byTWU)
	heads, dense := r.heads()
	share := r.left * float64(heads) / float64(len(r.waiting))
	r.left -= share
	r.done = slices.Concat(r.waiting[len(r.waiting)-heads:], r.done)
	r.waiting = r.waiting[:len(r.waiting)-heads]
	r.build(ctx, g, heads, dense)
	r.table.weigh(share)
	return ctx.Err() == nil
}

// heads returns how many of the waiting items the next stage takes, and whether its rows are
// expected to merge into a few. A stage costs a scan of the database, so there are several only
// where they save more than that or bound the memory.
func (r *root) heads() (heads int, dense bool) {
	const firstHeads = 16
	// On dense data the best items' rows merge into a few, whose search is quick and leaves a good
	// border for the rest. That goes on for as long as the rows merge well.
	heads = min(max(firstHeads, len(r.done))/2, len(r.waiting))
	if len(r.done) == 0 {
		heads = min(firstHeads, len(r.waiting))
	}
	rows := 0
	for i := range r.table.sheets {
		rows += len(r.table.sheets[i].rows)
	}
	dense = r.linesOf(r.waiting[len(r.waiting)-heads:])*5 >= heads*r.transactions
	if dense && rows*8 < r.transactions && heads < len(r.waiting) {
		return heads, true
	}
	budget := r.stageLines
	for heads = 0; heads < len(r.waiting) && budget > 0; heads++ {
		budget -= int(r.counts[r.waiting[len(r.waiting)-1-heads]].support)
	}
	return heads, false
}

// discard is DGU: no itemset exceeds the TWU of any of its items, so an item whose TWU is below
// the need can go. That lowers the TWU of the others, so it repeats while it pays.
func (r *root) discard(ctx context.Context, g goal.Goal) {
	hopeless := func(item database.Item) bool {
		c := &r.counts[item]
		return c.support < r.problem.MinSupport || c.local < g.Need(c.support)
	}
	for ctx.Err() == nil {
		r.waiting, r.done = slices.DeleteFunc(r.waiting, hopeless), slices.DeleteFunc(r.done, hopeless)
		lines := r.linesOf(r.waiting) + r.linesOf(r.done)
		if len(r.waiting) == 0 || lines*5 > r.lines*4 {
			return
		}
		r.lines = lines
		r.recount(ctx)
	}
}

func (r *root) linesOf(items []database.Item) int {
	lines := 0
	for _, item := range items {
		lines += int(r.counts[item].support)
	}
	return lines
}

func (r *root) recount(ctx context.Context) {
	items := slices.Concat(r.waiting, r.done)
	r.assignSlots(items)
	for i := range r.scanners {
		if r.scanners[i].tally.counts == nil {
			r.scanners[i].tally = newTally(len(r.counts))
		}
	}
	scan(ctx, r.problem, r.scanners, func(s *scanner) {
		s.block.keep(r.slots, &s.kept)
		s.tally.add(&s.kept, r.problem.Room())
	})
	for _, item := range items {
		r.counts[item].local = 0
		for i := range r.scanners {
			r.counts[item].local += r.scanners[i].tally.counts[item].local
		}
	}
	for i := range r.scanners {
		r.scanners[i].tally.reset(items)
	}
}

func (r *root) assignSlots(items []database.Item) {
	clear(r.slots)
	for i, item := range items {
		r.slots[item] = int32(1 + i)
	}
}

// build fills the table over the done items, of which the first are this stage's heads.
func (r *root) build(ctx context.Context, g goal.Goal, heads int, dense bool) {
	t := &r.table
	scanners, how := r.scanners, mergeNear
	if r.problem.Shard.Count > 1 {
		// The plan needs the same rows on every shard, however they are spread over threads.
		if how = mergeNone; dense {
			scanners, how = scanners[:1], mergeAll
		}
	}
	t.sheets = t.sheets[:len(scanners)]
	t.items = append(t.items[:0], r.done...)
	r.assignSlots(t.items)
	l := layout{slots: r.slots, items: int32(len(t.items)), heads: int32(heads), fewest: r.fewest(t)}
	// A guess at each sheet's size spares the copies of growing it.
	length := r.lines/r.transactions + 1
	lines := min(r.linesOf(t.items), r.linesOf(t.items[:heads])*length) / len(scanners) * 9 / 8
	rows := min(r.transactions/len(scanners)*9/8, lines)
	for i := range scanners {
		s := &t.sheets[i]
		scanners[i].builder.merging = how
		scanners[i].builder.start(s, l, rows)
		s.reserve(lines)
		s.rows = reserved(s.rows, rows)
	}
	scan(ctx, r.problem, scanners, func(s *scanner) { s.builder.add(&s.block) })
	if ctx.Err() != nil {
		return
	}

	sheets := make([]selection, len(scanners))
	for i := range sheets {
		sheets[i] = *t.sheets[i].whole()
	}
	room := r.problem.Room()
	if r.problem.MinSupport > 1 {
		room = min(room, max(longestShared(sheets, r.problem.MinSupport), 1))
	}
	parallel.For(len(scanners), len(scanners), func(_, i int) {
		o := &scanners[i].outlook
		o.branches = zeroed(o.branches, len(t.items))
		o.add(&sheets[i], room)
	})
	all := make([]branch, heads)
	for i := range scanners {
		for item, part := range scanners[i].outlook.branches[:heads] {
			b := &all[item]
			b.own, b.extended, b.support = b.own+part.own, b.extended+part.extended, b.support+part.support
		}
	}
	if t.pick(all, g, r.problem.MinSupport); len(t.branches) > 0 && ctx.Err() == nil {
		first, end := listed(t.branches)
		parallel.For(len(t.sheets), len(t.sheets), func(_, i int) { t.sheets[i].list(&scanners[i].outlook, first, end) })
	}
}
