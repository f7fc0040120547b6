// Package tku is the two-phase miner of Tseng, Wu, Fournier-Viger and Yu. Phase I grows candidates
// from a UP-Tree, knowing only estimates of their utility. Phase II verifies them on the data. The
// package hides the trees, the estimates, and how threads and shards split the work.
//
// Four things are tighter than in the paper. DLU and DLN take off what an item gains on the very
// path, not its miu. A candidate's estimate is taken after DLU. Items that are in all of a pattern
// base make one candidate, a family, and not 2^n. And phase II runs on batches while phase I goes
// on, which bounds the memory and lets exact utilities prune.
package tku

import (
	"context"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/parallel"
	"paydirt.dev/paydirt/miner/internal/pool"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/result"
)

type search struct {
	problem *problem.Problem
	goal    goal.Goal
	survey  problem.Survey
	// proven holds the border that lower bounds alone give. Unlike the goal's, it is the same on
	// every shard until phase I starts.
	proven goal.Goal
	// common is the border that all shards start phase I with.
	common  int64
	mc      sharedBounds
	columns *columns
	pool    pool.Pool[*level]
	stats   result.Stats
}

// Search is TKU, as a [problem.Algorithm].
func Search(ctx context.Context, p *problem.Problem, g goal.Goal) result.Stats {
	s := newSearch(p, g)
	defer context.AfterFunc(ctx, s.pool.Stop)()
	s.raiseByPE(ctx)
	root := s.buildTree(ctx)
	s.raiseByNU(&root.tree)
	s.raiseByMD(&root.tree)
	if ctx.Err() == nil {
		s.mine(root)
	}
	return s.stats
}

func newSearch(p *problem.Problem, g goal.Goal) *search {
	s := &search{problem: p, goal: g, survey: p.Survey, proven: p.NewGoal()}
	s.mc.bounds = bounds{search: s, eager: true}
	return s
}

// mine runs both phases on all threads.
func (s *search) mine(root *level) {
	s.common = s.proven.Need(goal.AnySupport)
	root.order(s, s.common)
	workers := make([]*worker, s.problem.Threads)
	s.pool.Add(root, 0, len(root.branches))
	s.pool.Run(len(workers), func(i int, l *level, branch int) {
		if workers[i] == nil {
			workers[i] = s.newWorker(len(root.header))
		}
		workers[i].take(l, branch)
	})
	s.mc.raise()
	s.note("MC", s.proven)
	parallel.For(len(workers), len(workers), func(_, i int) {
		if w := workers[i]; w != nil {
			w.verifyBySE()
		}
	})
	s.note("SE", s.goal)
	for _, w := range workers {
		if w != nil {
			s.problem.Nodes.Add(w.nodes % reportEvery)
			s.stats.Nodes += w.nodes
			s.stats.Candidates += w.candidates
			s.stats.Verified += w.verified
		}
	}
}

func (s *search) note(strategy string, g goal.Goal) {
	s.stats.Borders = append(s.stats.Borders, result.StrategyBorder{Strategy: strategy, Utility: g.Need(goal.AnySupport)})
}
