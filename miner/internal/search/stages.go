package search

import (
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/internal/problem"
)

// A stage of the root costs a scan of the database. So there are several only where they bound the
// memory, or save more than the scan.

const (
	// leastStageLines is the lines of heads below which a stage is not split. Its node, which also
	// holds what follows the heads in their rows, then stays under a gigabyte.
	leastStageLines = 12 << 20
	// mostStages keeps the time linear in the data. Where memory forces more, the data is dealt into piles.
	mostStages = 16
	// Dealing costs more than fewScans do.
	fewScans = 3

	// Up to fewTransactions, the root has no small stages. If it then has only one, it may be searched by rows.
	fewTransactions = 256

	// firstHeads is the number of heads in the first stage of dense data. Each later stage adds half.
	firstHeads = 16
	// Heads are dense if they are, on average, in one of every denseOneIn transactions.
	denseOneIn = 16
	// Small stages go on while merging leaves one row for more than wellMerged transactions.
	wellMerged = 32
)

// stageLines returns the most lines of heads in one stage. Each brings its row into the projection.
func stageLines(p *problem.Problem) int {
	lines := max(leastStageLines, p.Lines/mostStages)
	if p.SpareMemory == 0 {
		return lines
	}
	const rowBytes, cellBytes = 40, 12
	// The rest is for the nodes below, and for a projection that outgrows its guess.
	return max(1, min(lines, int(p.SpareMemory/5*2)/(rowBytes+cellBytes*p.Survey.RowLength())))
}

// A stage is the work of one node of the root.
type stage struct {
	// heads is the number of waiting items that it takes, from the strong end.
	heads int
	// dense says that its rows are expected to merge into a few.
	dense bool
	// from has at least the transactions that hold a head.
	from problem.Transactions
}

// planStage chooses the next stage.
func (r *root) planStage(ctx context.Context) stage {
	if r.piles == nil {
		if heads, dense := r.denseHeads(); dense {
			return stage{heads, true, r.problem}
		}
		if r.stageLines >= r.problem.Lines/mostStages || linesOf(r.waiting) <= fewScans*r.stageLines {
			return stage{r.headsThatFit(r.waiting), false, r.problem}
		}
		r.dealPiles(ctx)
	}
	rank := r.ranks[r.waiting[len(r.waiting)-1].item]
	first := slices.IndexFunc(r.waiting, func(c rootItem) bool { return r.ranks[c.item] == rank })
	return stage{len(r.waiting) - first, false, r.piles.Pile(rank)}
}

// denseHeads returns the size of a small stage, and whether that is worth its scan. On dense data the best
// items' rows merge into a few, whose search is quick and leaves a good border for the rest. That goes
// on for as long as the rows merge well.
func (r *root) denseHeads() (heads int, dense bool) {
	if heads = max(firstHeads, len(r.done)) / 2; len(r.done) == 0 {
		heads = firstHeads
	}
	lastRows := 0
	for i := range r.node.projections {
		lastRows += len(r.node.projections[i].rows)
	}
	return heads, heads < len(r.waiting) && lastRows*wellMerged < r.transactions &&
		areDense(heads, linesOf(r.waiting[len(r.waiting)-heads:]), r.transactions)
}

// areDense reports whether so many heads, with so many lines, make a small stage worth its scan.
func areDense(heads, lines, transactions int) bool {
	return transactions > fewTransactions && lines*denseOneIn >= heads*transactions
}

// startsDense tells from the most frequent items whether the first stage is likely to be a small one.
func startsDense(p *problem.Problem) bool {
	var supports problem.Gains
	supports.Reset(firstHeads)
	for _, facts := range p.Survey.Items {
		supports.Add(int64(facts.Support))
	}
	return areDense(firstHeads, int(supports.Sum()), int(p.Survey.Base.Support))
}

// headsThatFit returns how many of these items, from the end, fit in one stage. That is at least one.
func (r *root) headsThatFit(items []rootItem) int {
	lines := 0
	for count := range items {
		if lines += int(items[len(items)-1-count].support); lines > r.stageLines && count > 0 {
			return count
		}
	}
	return len(items)
}

// dealPiles makes a pile for each of the next stages.
func (r *root) dealPiles(ctx context.Context) {
	r.ranks = slices.Repeat([]problem.Rank{problem.InNoPile}, len(r.slots))
	for _, c := range r.done {
		r.ranks[c.item] = problem.InEveryPile
	}
	for rank, left := problem.Rank(1), r.waiting; rank <= problem.MostPiles && len(left) > 0; rank++ {
		first := len(left) - r.headsThatFit(left)
		for _, c := range left[first:] {
			r.ranks[c.item] = rank
		}
		left = left[:first]
	}
	r.piles = r.problem.Deal(ctx, r.ranks)
}

// dropSpentPiles frees the piles once no waiting item has one.
func (r *root) dropSpentPiles() {
	if r.piles != nil && (len(r.waiting) == 0 || r.ranks[r.waiting[len(r.waiting)-1].item] == problem.InNoPile) {
		r.piles.Close()
		r.piles = nil
	}
}
