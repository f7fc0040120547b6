package search

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
)

// Shards agree on who searches what without a word between them: each computes the same plan.
// So the plan must not depend on timing, thread count, item numbering or row order. Its nodes merge
// all equal rows or none, and it prunes by a goal that sees only what the plan itself finds.

const (
	// tasksPerShard is how finely the plan splits, so that errors in its estimates even out.
	tasksPerShard = 64
	// planCells bounds the work of a stage that every shard repeats, to about a tenth of a second.
	planCells = 1 << 21
	// urgentCells is that bound while one task is over half of a shard's work.
	urgentCells = 1 << 24
	// splitCells is what a split costs beside its cells.
	splitCells = 1 << 11
)

// PlanKey tells apart the plans that the same data and query give under different memory limits.
// Shards with different keys have split the search differently, and must not be merged.
func PlanKey(p *problem.Problem) string {
	if lines := stageLines(p); lines < p.Lines {
		return "-" + strconv.Itoa(lines)
	}
	return ""
}

// runShard explores this shard's part of the search. common is the plan's goal.
func (s *search) runShard(ctx context.Context, g, common goal.Goal) {
	for root := range s.stages(ctx, common) {
		for _, t := range s.deal(s.split(root, common, g)) {
			s.pool.Add(t.node, t.index, t.index+1)
		}
		g.Seed(common.Bounds())
		s.explore(g, len(root.items))
	}
}

// A task is a branch, with an estimate of the work at and below it.
type task struct {
	node  *node
	index int
	cells int
	work  float64
}

func (t task) branch() branch { return t.node.branches[t.index] }

func lighter(a, b task) int { return cmp.Compare(a.work, b.work) }

// tasks estimates the work of each branch: its own node costs its cells, and the number of nodes
// below it grows with its bound.
func (n *node) tasks() (tasks []task, total float64) {
	sizes := make([]int, len(n.items))
	for i := range n.projections {
		s := &n.projections[i]
		for _, r := range s.rows {
			for j, item := range s.items[r.from:r.to] {
				sizes[item] += int(r.to-r.from) - j
			}
		}
	}
	for i, b := range n.branches {
		cells := sizes[b.item]
		// The conversion forbids a fused multiply-add, which would round differently on some processors.
		work := float64(float64(cells) * float64(b.bound()))
		tasks, total = append(tasks, task{n, i, cells, work}), total+work
	}
	slices.SortStableFunc(tasks, lighter)
	return tasks, total
}

// planning is the goal at the nodes that every shard visits. One shard also keeps what is found.
type planning struct {
	goal.Goal
	keeper goal.Goal
}

func (p planning) Offer(f goal.Family) {
	p.Goal.Offer(f)
	if p.keeper != nil {
		p.keeper.Offer(f)
	}
}

// split replaces the heaviest task with its branches until none is a large part of a shard's work.
// It returns the tasks, lightest first.
func (s *search) split(root *node, common, g goal.Goal) []task {
	shard := s.problem.Shard
	tasks, total := root.tasks()
	for turn, spent := 0, 0; len(tasks) > 0 && !s.pool.Stopped(); turn++ {
		heaviest := tasks[len(tasks)-1]
		exceeds := func(parts int) bool { return heaviest.work*float64(parts*shard.Count) > total }
		spent += heaviest.cells + splitCells
		if worth := exceeds(tasksPerShard) && spent < planCells || exceeds(2) && spent < urgentCells; !worth {
			break
		}
		tasks, total = tasks[:len(tasks)-1], total-heaviest.work
		visiting := planning{Goal: common}
		if turn%shard.Count == shard.Index {
			visiting.keeper = g
		}
		w, child := s.worker(0, visiting, len(root.items)), &node{}
		w.planning = true
		branches := w.visit(heaviest.node, heaviest.index, child)
		if w.planning = false; branches > 0 {
			more, work := child.tasks()
			tasks, total = mergeTasks(tasks, more), total+work
		}
	}
	return tasks
}

// mergeTasks merges two sorted lists into the first, from the back.
func mergeTasks(tasks, more []task) []task {
	old := tasks
	tasks = slices.Grow(tasks, len(more))[:len(old)+len(more)]
	for i := len(old); len(more) > 0; {
		last := &tasks[i+len(more)-1]
		if i > 0 && lighter(tasks[i-1], more[len(more)-1]) > 0 {
			*last, i = tasks[i-1], i-1
		} else {
			*last, more = more[len(more)-1], more[:len(more)-1]
		}
	}
	return tasks
}

// deal gives each task, heaviest first, to the shard with the least work so far. It returns this
// shard's, the most promising first.
func (s *search) deal(tasks []task) []task {
	var own []task
	loads := make([]float64, s.problem.Shard.Count)
	for _, t := range slices.Backward(tasks) {
		idlest := slices.Index(loads, slices.Min(loads))
		if loads[idlest] += t.work; idlest == s.problem.Shard.Index {
			own = append(own, t)
		}
	}
	slices.SortFunc(own, func(a, b task) int { return byPromise(a.branch(), b.branch()) })
	return own
}
