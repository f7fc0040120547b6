// Package runner carries out a MiningJob's spec: it checks the output, reads, searches and writes,
// all within the timeout. `paydirt mine`, `paydirt run` and the miner pod go through it, and differ
// only in where they find their data and what they do with the result.
package runner

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/memory"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

// A Run is one try at a spec, or at one of its shards.
type Run struct {
	// Spec has its defaults, and bounds in place of window.last.
	Spec *v1alpha1.MiningJobSpec
	// Open gives the data of the spec's sources.
	Open plan.Opener
	// Objects finds what spec.output names.
	Objects plan.Resolver
	// Of says whose run this is, for the output's rows and headings.
	Of report.Run
	// OutputName names the output's files.
	OutputName string
	// Options say how to search. The query comes from the spec.
	Options miner.Options
	// Memory is the most bytes that the whole process may use, or 0 for no limit.
	Memory int64
	// Merge joins the parts that the shards left in the output, in place of a search.
	Merge bool
	// ScoreOnly gives the figures of spec.track, and searches for nothing.
	ScoreOnly bool
	// InPod lets a timeout advise what only a cluster can give.
	InPod bool

	progress atomic.Pointer[miner.Progress]
}

// An Outcome is a result, and where spec.output put it.
type Outcome struct {
	// Result has no itemsets if it is a shard's part that is now in the output.
	Result    *result.Result
	Locations []string
}

const (
	// grace is how long work that was told to stop may take. A read from a dead file server never ends.
	grace = 3 * time.Second
	// outage is how long to wait for an output that is down, which would otherwise cost the whole search.
	outage = 5 * time.Minute
)

// Do carries out the run. Once ctx ends, it returns the cause.
func (r *Run) Do(ctx context.Context) (Outcome, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	first := miner.Progress{Stage: miner.Reading, Fraction: -1}
	if r.Merge {
		first.Stage = v1alpha1.StageMerging
	}
	r.progress.Store(&first)
	if limit := r.Spec.Timeout; limit != nil {
		defer time.AfterFunc(limit.Duration, func() { stop(r.timeoutError(*r.progress.Load())) }).Stop()
	}
	if r.Memory > 0 {
		defer memory.Guard(r.Memory, func() { stop(r.memoryError(*r.progress.Load())) })()
	}

	var outcome Outcome
	done := make(chan error, 1)
	go func() {
		var err error
		outcome, err = r.steps(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		if err == nil || ctx.Err() == nil {
			return outcome, err
		}
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	return Outcome{}, context.Cause(ctx)
}

func (r *Run) steps(ctx context.Context) (Outcome, error) {
	if r.Spec.Output == nil {
		found, err := r.mine(ctx)
		return Outcome{Result: found}, err
	}
	target, err := plan.Output(r.Spec.Output, r.Objects)
	if err != nil {
		return Outcome{}, err
	}
	var found *result.Result
	if r.Merge {
		found, err = r.mergeParts(ctx, target.Files)
	} else if err = r.prepare(ctx, target); err == nil {
		found, err = r.mine(ctx)
	}
	if err != nil {
		return Outcome{}, err
	}

	writing := *r.progress.Load()
	writing.Stage, writing.Fraction = v1alpha1.StageWriting, -1
	r.report(writing)
	return retry(ctx, func() (Outcome, error) {
		if found.Part != nil {
			return r.putPart(ctx, target.Files, found)
		}
		locations, err := target.Write(ctx, r.OutputName, found, report.Options{Title: r.Of.Job, Run: r.Of})
		return Outcome{found, locations}, err
	})
}

// prepare tries the output before the search, and clears it of what other runs left.
func (r *Run) prepare(ctx context.Context, target output.Target) error {
	if err := target.Check(ctx, r.OutputName, r.Of); err != nil || target.Files == nil {
		return err
	}
	if r.Options.Shard.Index == 0 {
		r.sweep(ctx, target.Files, time.Now())
	}
	if r.Options.Shard.Count > 1 {
		return r.checkParts(ctx, target.Files)
	}
	return nil
}

func (r *Run) mine(ctx context.Context) (*result.Result, error) {
	data, err := plan.Dataset(r.Spec, r.Open)
	if err != nil {
		return nil, err
	}
	data.Memory = memory.Heap(r.Memory)
	options := r.Options
	options.Query = r.Spec.Query()
	options.Shares = options.Shares || r.Spec.Output != nil
	options.Progress = r.report
	if r.ScoreOnly {
		return miner.Score(ctx, data, options)
	}
	return miner.Run(ctx, data, options)
}

func (r *Run) report(progress miner.Progress) {
	r.progress.Store(&progress)
	if r.Options.Progress != nil {
		r.Options.Progress(progress)
	}
}

// retry writes again while the output is down.
func retry(ctx context.Context, write func() (Outcome, error)) (Outcome, error) {
	return backoff.Retry(ctx, func() (Outcome, error) {
		outcome, err := write()
		if err != nil && fault.KindOf(err) != fault.OutputUnavailable {
			err = backoff.Permanent(err)
		}
		return outcome, err
	}, backoff.WithMaxElapsedTime(outage))
}
