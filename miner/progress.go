package miner

import (
	"sync"
	"sync/atomic"
	"time"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// Stage names a part of a run.
type Stage string

// The stages, in order.
const (
	Reading   Stage = "Reading"
	Searching Stage = "Searching"
)

// Progress says how far a run has come.
type Progress struct {
	Stage Stage
	// Fraction is the part of the stage that is done, from 0 to 1, or -1 where that is not known.
	// It never is for a search: any one branch may take longer than all the others together.
	Fraction float64
	// Nodes counts the prefixes extended so far.
	Nodes int64
	// Border is the utility that an itemset now needs: for a skyline, one that occurs once. It is
	// empty while reading.
	Border string
}

const tick = 100 * time.Millisecond

// every calls do at once and then at each tick, until the function that it returns is called.
func every(do func()) (stop func()) {
	do()
	done := make(chan struct{})
	var group sync.WaitGroup
	group.Go(func() {
		for pause := tick; ; {
			select {
			case <-done:
				return
			case <-time.After(pause):
			}
			// With a large k, a border takes long to compute. That must not slow the search.
			began := time.Now()
			do()
			pause = min(max(tick, 10*time.Since(began)), 10*tick)
		}
	})
	return func() {
		close(done)
		group.Wait()
	}
}

// watchReading makes the spec's reading visible to report.
func watchReading(spec *dataset.Spec, report func(Progress)) (stop func()) {
	if report == nil {
		return func() {}
	}
	var read, total atomic.Int64
	own := spec.Progress
	spec.Progress = func(r, t int64) {
		read.Store(r)
		total.Store(t)
		if own != nil {
			own(r, t)
		}
	}
	return every(func() {
		progress := Progress{Stage: Reading, Fraction: -1}
		if t := total.Load(); t > 0 {
			progress.Fraction = min(float64(read.Load())/float64(t), 1)
		}
		report(progress)
	})
}

// watchSearch reports a search's progress, and trades borders with the other shards.
func watchSearch(p *problem.Problem, g goal.Goal, part *result.Part, options Options) (stop func()) {
	exchange := options.Exchange != nil && part != nil
	if options.Progress == nil && !exchange {
		return func() {}
	}
	look := func() {
		if exchange {
			own := g.Border()
			g.Learn(append([]query.Border{own}, options.Exchange(part.Digest, own)...))
		}
		if options.Progress != nil {
			options.Progress(Progress{Searching, -1, p.Nodes.Load(), money.Format(g.Need(1), p.Database.Places)})
		}
	}
	stopLooking := every(look)
	return func() {
		stopLooking()
		look() // a shard's last border is its best, and helps those that are still at work
	}
}
