package pod

import (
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

// news holds what the pod has to report. Setting it never waits for the API server.
type news struct {
	mutex  sync.Mutex
	status v1alpha1.MiningResultStatus
	// searchStart is when the first border was set.
	searchStart time.Time
}

func newNews(first v1alpha1.Progress) *news {
	return &news{status: v1alpha1.MiningResultStatus{Progress: &first}}
}

func (n *news) latest() v1alpha1.MiningResultStatus {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.status
}

func (n *news) setProgress(p miner.Progress) {
	progress := &v1alpha1.Progress{Stage: string(p.Stage), Nodes: p.Nodes, Border: p.Border}
	if p.Fraction >= 0 {
		progress.Percent = new(int32(100 * min(p.Fraction, 1)))
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.status.Progress = progress
}

func (n *news) setBorder(digest string, border query.Border) {
	var steps []v1alpha1.Step
	for _, step := range border {
		steps = append(steps, v1alpha1.Step(step))
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.searchStart.IsZero() {
		n.searchStart = time.Now()
	}
	n.status.Digest, n.status.Border = digest, steps
}

// publish writes what has changed until ctx ends. A write that fails is only news missed.
func (n *news) publish(ctx context.Context, log *slog.Logger, write func(v1alpha1.MiningResultStatus) error) {
	start := time.Now()
	written, lastTry := n.latest(), start
	for sleep(ctx, 100*time.Millisecond) {
		n.mutex.Lock()
		status, searchStart := n.status, n.searchStart
		n.mutex.Unlock()
		pause := pace(start, progressPause)
		if !slices.Equal(status.Border, written.Border) {
			pause = pace(searchStart, borderPause)
		}
		if time.Since(lastTry) < pause || reflect.DeepEqual(status, written) {
			continue
		}
		if err := write(status); err == nil {
			written = status
		} else if ctx.Err() == nil {
			log.Warn("progress was not written", "error", err)
		}
		lastTry = time.Now()
	}
}
