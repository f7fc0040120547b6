package miner

import (
	"sync"
	"sync/atomic"
	"time"

	"paydirt.dev/paydirt/miner/database"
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
	// A search knows only the part of its groups: any one branch may take longer than all the others.
	Fraction float64
	// Nodes counts the prefixes extended so far.
	Nodes int64
	// Border is the utility that an itemset now needs: for a skyline, one that occurs once. It is
	// empty while reading, and with perItem or disjoint.
	Border string
	// Advice is set once a search has run for ten seconds. It says what makes it hard, and what helps.
	Advice string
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

// A searchWatch reports a search's progress, and trades borders with the other shards.
type searchWatch struct {
	stop     func()
	followed atomic.Pointer[followed]
}

type followed struct {
	problem *problem.Problem
	// goal is nil where the query takes many searches, which have no border in common.
	goal goal.Goal
}

func (w *searchWatch) follow(p *problem.Problem, g goal.Goal) { w.followed.Store(&followed{p, g}) }

func watchSearch(db *database.Database, part *result.Part, options Options) *searchWatch {
	w := &searchWatch{stop: func() {}}
	exchange := options.Exchange != nil && part != nil
	if options.Progress == nil && !exchange {
		return w
	}
	look := func() {
		progress, f := Progress{Stage: Searching, Fraction: -1}, w.followed.Load()
		if f != nil {
			progress.Nodes = f.problem.Nodes.Load()
		}
		if f != nil && f.goal != nil {
			if exchange {
				tradeBorders(f.goal, db, func(own query.Border) []query.Border { return options.Exchange(part.Digest, own) })
			}
			progress.Border = money.Format(f.goal.Need(1), db.Places)
		}
		if options.Progress != nil {
			options.Progress(progress)
		}
	}
	stopLooking := every(look)
	w.stop = sync.OnceFunc(func() {
		stopLooking()
		look() // a shard's last border is its best, and helps those that are still at work
	})
	return w
}

// tradeBorders tells the other shards what g proves, and learns from theirs. Once scratch disk has failed,
// g may hold false itemsets, and its border would make the others prune true ones.
func tradeBorders(g goal.Goal, db *database.Database, exchange func(query.Border) []query.Border) {
	if own := g.Border(); db.Err() == nil {
		g.Learn(append([]query.Border{own}, exchange(own)...))
	}
}
