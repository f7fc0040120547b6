package pod

import (
	"cmp"
	"context"
	"log/slog"
	"reflect"
	"slices"
	"sync"
	"time"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/query"
)

// The least pauses between writes. Both grow with the length of the run.
const (
	progressPause = 2 * time.Second
	borderPause   = 500 * time.Millisecond
)

// A reporter holds the pod's status, and publishes it. Setting it never waits for the API server.
type reporter struct {
	mutex  sync.Mutex
	status v1alpha1.MiningResultStatus
	// searchStart is when the first border was set.
	searchStart time.Time
	changed     chan struct{}
	meter       meter
}

func newReporter(first v1alpha1.Progress) *reporter {
	return &reporter{status: v1alpha1.MiningResultStatus{Progress: &first}, changed: make(chan struct{}, 1), meter: newMeter(first.Stage)}
}

// latest returns the status with the usage so far. Usage always grows, so it is no reason to publish.
func (r *reporter) latest() v1alpha1.MiningResultStatus {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	status := r.status
	status.Usage = r.meter.read()
	return status
}

func (r *reporter) update(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change()
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *reporter) setProgress(p miner.Progress) {
	progress := &v1alpha1.Progress{Stage: string(p.Stage), Nodes: p.Nodes, Border: p.Border, Advice: p.Advice}
	if p.Fraction >= 0 {
		progress.Percent = new(int32(100 * min(p.Fraction, 1)))
	}
	r.update(func() {
		r.status.Progress = progress
		r.meter.enter(progress.Stage)
	})
}

func (r *reporter) setBorder(digest string, border query.Border) {
	var steps []v1alpha1.Step
	for _, step := range border {
		steps = append(steps, v1alpha1.Step(step))
	}
	r.update(func() {
		r.status.Digest, r.status.Border, r.searchStart = digest, steps, cmp.Or(r.searchStart, time.Now())
	})
}

// publish writes what has changed until ctx ends. A write that fails is made again after the next pause.
func (r *reporter) publish(ctx context.Context, log *slog.Logger, write func(v1alpha1.MiningResultStatus) error) {
	start := time.Now()
	written := r.latest()
	written.Usage = nil
	for lastTry := start; ctx.Err() == nil; {
		r.mutex.Lock()
		status, searchStart := r.status, r.searchStart
		r.mutex.Unlock()
		var due <-chan time.Time
		if !slices.Equal(status.Border, written.Border) {
			due = time.After(pace(searchStart, borderPause) - time.Since(lastTry))
		} else if !reflect.DeepEqual(status, written) {
			due = time.After(pace(start, progressPause) - time.Since(lastTry))
		}
		select {
		case <-ctx.Done():
		case <-r.changed:
		case <-due:
			if err := write(r.latest()); err == nil {
				written = status
			} else if ctx.Err() == nil {
				log.Warn("progress was not written", "error", err)
			}
			lastTry = time.Now()
		}
	}
}

// logProgress keeps a long run's log alive until ctx ends, less often as the run goes on.
func (r *reporter) logProgress(ctx context.Context, log *slog.Logger) {
	for start := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(max(time.Since(start)/10, 10*time.Second), 5*time.Minute)):
			status := r.latest()
			log.Info("working", "progress", status.Progress, "usage", status.Usage)
		}
	}
}
