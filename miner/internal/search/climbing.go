package search

import (
	"context"
	"sync"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// climbing decides when a worker leaves the search for a while to raise the need by hill climbing.
// An easy search ends before the first time, and a hard one gives it a fixed part of its work.
type climbing struct {
	sync.Mutex
	ctx     context.Context
	goal    goal.Goal
	climber func() *problem.Climber
	// after is the number of cells that the search visits before the next climb.
	after int64
}

// Climbing reads one line for every cellsPerClimbed cells of the search.
const cellsPerClimbed = 6

func (c *climbing) prepare(ctx context.Context, p *problem.Problem, g goal.Goal, after int64) {
	c.ctx, c.goal, c.after = ctx, g, after
	c.climber = sync.OnceValue(func() *problem.Climber { return p.NewClimber(ctx) })
}

func (w *worker) climb() {
	c := &w.climbing
	if !c.TryLock() {
		return
	}
	defer c.Unlock()
	if cells := w.allCells.Load(); cells > c.after && c.climber() != nil {
		c.climber().Climb(c.ctx, c.goal, cells/cellsPerClimbed)
		c.after = 2 * cells
	}
}
