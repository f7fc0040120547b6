package search

import (
	"context"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// A stage of the root costs a scan of the database. So there are several only where they bound the
// memory, or save more than the scan.

const (
	// mostStageLines is the most lines of heads in one stage. Its node, which also holds what follows the
	// heads in their rows, then stays under a gigabyte.
	mostStageLines = 12 << 20

	// Up to fewTransactions, the root has no small stages. If it then has only one, it may be searched by rows.
	fewTransactions = 256

	// firstHeads is the number of heads in the first stage of dense data. Each later stage adds half.
	firstHeads = 16
	// Heads are dense if they are, on average, in one of every denseOneIn transactions.
	denseOneIn = 16
	// Small stages go on while merging leaves one row for more than wellMerged transactions.
	wellMerged = 32
)

// stageLines returns the lines of heads that fit in one stage. Each brings its row into the projection.
func stageLines(p *problem.Problem) int {
	if p.SpareMemory == 0 {
		return mostStageLines
	}
	const rowBytes, cellBytes = 40, 12
	// The rest is for the nodes below, and for a projection that outgrows its guess.
	return max(1, min(mostStageLines, int(p.SpareMemory/5*2)/(rowBytes+cellBytes*p.Survey.RowLength())))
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
func (r *root) planStage(ctx context.Context, g goal.Goal) stage {
	if heads, dense := r.denseHeads(); dense && !r.screened {
		return stage{heads: heads, dense: true, from: r.problem}
	}
	if r.needsRounds() {
		return r.stageOfRound(ctx, g)
	}
	return stage{heads: r.headsThatFit(), from: r.problem}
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

// headsThatFit returns how many of the waiting items fit in one stage. That is at least one.
func (r *root) headsThatFit() int {
	lines := 0
	for count := range r.waiting {
		if lines += int(r.waiting[len(r.waiting)-1-count].support); lines > r.stageLines && count > 0 {
			return count
		}
	}
	return len(r.waiting)
}
