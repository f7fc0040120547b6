// Package search is TKO and SFU-Miner: one depth-first search over utility lists, which a goal
// turns into either. It hides the layout of the lists and how threads and shards split the work.
//
// TKO's strategies (PE, DGU, RUC, RUZ, EPB) run here on the data structures of two other miners.
// From EFIM come the projected database, transaction merging, and the subtree and local bounds.
// From LCM come occurrence delivery and perfect extensions. docs/algorithms.md has the sources, and
// walks through an example.
//
// The files, in the order to read them:
//
//   - node.go has the data: a node is a prefix with its projected transactions and its branches.
//   - visit.go is the algorithm: the four steps that turn a branch into a child node.
//   - subtree_bounds.go and local_bounds.go compute the two bounds that prune.
//   - branches.go, occurrences.go and builder.go make the utility lists and the projections.
//   - root.go builds the first nodes from the database, in the stages of stages.go and without the
//     items that dgu.go drops. shard.go deals out their branches.
//   - partners.go applies minAffinity.
//
// The other files only make the search quick:
//
//   - conflicts.go is a tighter bound, and climbing.go finds a good border early.
//   - side.go, transposed.go and row_sets.go branch on rows where that promises less work.
//   - pairs.go spares a node with many rows most of its visits, and condense.go shortens the others.
//   - last_items.go cuts the last levels short under maxItems.
//   - rounds.go spares very large data most of its scans.
//   - giant.go keeps one very large order from swelling the bounds under minSupport.
package search

import (
	"context"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/pool"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

type search struct {
	problem *problem.Problem
	pool    pool.Pool[*node]
	// workers are made when their thread first has work.
	workers []*worker
	// stageLines is the most lines of heads in one stage of the root.
	stageLines int
	// manyRows and exactPairs are the constants, which tests lower.
	manyRows, exactPairs int
	condensing           condensing
	// hardCells is the number of visited cells from which the search counts as hard.
	hardCells int64
	// sides is copied for each use.
	sides sideChooser

	climbing climbing

	allNodes, allCells atomic.Int64
}

// Search is TKO or SFU, as a [problem.Algorithm].
func Search(ctx context.Context, p *problem.Problem, g goal.Goal) result.Stats {
	return newSearch(p).run(ctx, g)
}

func newSearch(p *problem.Problem) *search {
	return &search{
		problem: p, workers: make([]*worker, p.Threads), stageLines: stageLines(p),
		manyRows: manyRows, exactPairs: exactPairs, hardCells: hardCells(p), sides: sideChooser{fewestItems: 32, rowCost: 2},
		condensing: condensing{fewestRows: 128, spareItems: 4, shrink: 4, uses: 1.5},
	}
}

// hardCells returns how many cells a search visits before it counts as hard. Only then does it turn to
// conflicts, rows and climbing, which cost an easy search more than they save.
func hardCells(p *problem.Problem) int64 {
	const cellsPerLine, leastWithShortRows = 128, 64 << 20
	if p.Survey.RowLength() < longRow {
		return max(cellsPerLine*int64(p.Lines), leastWithShortRows)
	}
	return cellsPerLine * int64(p.Lines)
}

// longRow is the mean length from which rows count as long.
const longRow = 48

// isHard is never true in the shards' plan, since what it turns on depends on the order of the rows.
func (w *worker) isHard() bool { return !w.planning && w.allCells.Load() >= w.hardCells }

func (s *search) run(ctx context.Context, g goal.Goal) (stats result.Stats) {
	p := s.problem
	defer context.AfterFunc(ctx, s.pool.Stop)()
	s.climbing.prepare(ctx, p, g, s.hardCells)
	note := func(strategy string) {
		if p.Query.Algorithm != query.SFU {
			stats.Borders = append(stats.Borders, result.StrategyBorder{Strategy: strategy, Utility: g.Need(goal.AnySupport)})
		}
	}
	prime := s.firstBorder(ctx)
	prime(g)
	note("PE")
	if p.Shard.Count > 1 {
		common := p.NewGoal()
		prime(common)
		s.runShard(ctx, g, common)
	} else {
		for root := range s.stages(ctx, g) {
			s.pool.Add(root, 0, len(root.branches))
			s.explore(g, len(root.items))
		}
	}
	note("RUC")
	stats.Nodes, stats.Cells = s.allNodes.Load(), s.allCells.Load()
	for _, w := range s.workers {
		if w != nil {
			stats.LargestTask = max(stats.LargestTask, w.largest)
		}
	}
	return stats
}

// firstBorder finds lower bounds that cost only a scan, and returns a function that gives them to a goal.
func (s *search) firstBorder(ctx context.Context) (prime func(goal.Goal)) {
	p := s.problem
	seeds, subsets := p.Singles(), query.Border(nil)
	if p.Query.Algorithm != query.SFU {
		// On dense data, the first stage gives a better border than PE does for the same scan.
		if !startsDense(p) {
			seeds = append(seeds, p.PreEvaluate(ctx)...)
		}
		subsets = p.SubsetBorder(ctx, seeds)
	}
	return func(g goal.Goal) {
		g.Learn([]query.Border{subsets})
		g.Seed(seeds)
	}
}

// explore visits the pool's branches, and all below them, on all threads. No node has more than so many items.
func (s *search) explore(g goal.Goal, items int) {
	s.pool.Run(len(s.workers), func(worker int, n *node, branch int) {
		s.worker(worker, g, items).walker.Explore(n, branch)
	})
	for _, w := range s.workers {
		if w != nil {
			w.report()
		}
	}
}
