// Package search is TKO and SFU-Miner: one depth-first search over utility lists, which a goal
// turns into either. It hides the layout of the lists and how threads and shards split the work.
//
// The papers build each list by joining two others. Here one pass over a prefix's rows builds the
// lists of all its extensions, equal rows are merged, and items are ordered afresh at each depth.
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
	// index is nil unless the query asks for closed itemsets.
	index *problem.Index
	pool  pool.Pool[*table]
	// workers are made when their thread first has work.
	workers []*worker

	allNodes, allCells atomic.Int64
}

// reportEvery is the number of cells, about a millisecond's worth, between a worker's reports.
const reportEvery = 1 << 18

// Search offers g every itemset of p's shard that can be in the result. It returns early once ctx is done.
func Search(ctx context.Context, p *problem.Problem, g goal.Goal) result.Stats {
	s := &search{problem: p, workers: make([]*worker, p.Threads)}
	defer context.AfterFunc(ctx, s.pool.Stop)()
	survey, index, more := p.Begin(ctx, g)
	if s.index = index; !more {
		return result.Stats{}
	}

	var stats result.Stats
	note := func(strategy string) {
		if p.Query.Algorithm != query.SFU {
			stats.Borders = append(stats.Borders, result.StrategyBorder{Strategy: strategy, Utility: g.Need(goal.AnySupport)})
		}
	}
	seeds, first := p.Singles(survey), query.Border(nil)
	if p.Query.Algorithm != query.SFU {
		seeds, first = append(seeds, p.PreEvaluate(ctx, survey)...), p.SubsetBorder(ctx, survey)
	}
	prime := func(g goal.Goal) goal.Goal {
		g.Learn([]query.Border{first})
		g.Seed(seeds)
		return g
	}
	prime(g)
	note("PE")
	if p.Shard.Count > 1 {
		s.runShard(ctx, g, prime(p.NewGoal()), survey)
	} else {
		for r := newRoot(s, survey); r.next(ctx, g); {
			s.pool.Add(&r.table, 0, len(r.table.branches))
			s.run(g, len(r.table.items))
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

// run explores the pool's branches on all threads. No table has more than so many items.
func (s *search) run(g goal.Goal, items int) {
	s.pool.Run(len(s.workers), func(worker int, t *table, branch int) {
		s.worker(worker, g, items).walker.Explore(t, branch)
	})
	for _, w := range s.workers {
		if w != nil {
			s.report(&w.effort)
		}
	}
}

// worker returns worker i, ready for tables of so many items.
func (s *search) worker(i int, g goal.Goal, items int) *worker {
	w := s.workers[i]
	if w == nil {
		w = &worker{search: s}
		w.walker = pool.Walker[table]{Pool: &s.pool, Visit: w.step}
		if s.index != nil {
			w.closure = s.index.Closure()
		}
		s.workers[i] = w
	}
	if w.goal = g; len(w.slots) < items {
		w.tally, w.slots = newTally(items), make([]int32, items)
		w.outlook.fit(items)
	}
	return w
}

func (s *search) report(e *effort) {
	s.allNodes.Add(e.nodes)
	s.allCells.Add(e.cells)
	s.problem.Meter.Add(e.nodes, e.done)
	*e = effort{largest: e.largest}
}
