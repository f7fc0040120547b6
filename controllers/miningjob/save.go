package miningjob

import (
	"context"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/internal/object"
	"paydirt.dev/paydirt/internal/condition"
)

// progressInterval is the least time between a status write and one that only reports progress.
const progressInterval = 5 * time.Second

// save writes the status if it has changed, and if nothing else has changed the job meanwhile.
func (p *pass) save(ctx context.Context) error {
	before, after := &p.saved.Status, &p.job.Status
	if equality.Semantic.DeepEqual(before, after) {
		return nil
	}
	if onlyProgress(before, after) && !p.reached(p.writes.last(p.job).Add(progressInterval)) {
		return nil
	}
	if before.ItemsetCount != nil && after.ItemsetCount == nil {
		// The cache drops the lists, and a patch removes only what its base has.
		before.Groups, before.Itemsets, before.Tracked = []v1alpha1.GroupSummary{{}}, []v1alpha1.Itemset{{}}, []v1alpha1.Itemset{{}}
	}
	written := p.job.DeepCopy()
	if err := object.SaveStatus(ctx, p.Client, written, p.saved); err != nil {
		return err
	}
	p.writes.record(p.job, written, p.now)
	p.job.ResourceVersion = written.ResourceVersion
	after.DropLists()
	p.announce(ctx, before)
	p.saved = p.job.DeepCopy()
	return nil
}

// onlyProgress also holds for a refusal in new words. Where those differ at each try, as with a port
// number, each write would cause the next try at once.
func onlyProgress(before, after *v1alpha1.MiningJobStatus) bool {
	reason := condition.Get(after.Conditions).Reason
	return (reason == v1alpha1.ReasonRunning || reason == v1alpha1.ReasonCreateRefused) &&
		reason == condition.Get(before.Conditions).Reason && before.ObservedGeneration == after.ObservedGeneration
}

// announce reports a saved change of state in an Event, the log and the metrics.
func (p *pass) announce(ctx context.Context, before *v1alpha1.MiningJobStatus) {
	after := &p.job.Status
	state := condition.Get(after.Conditions)
	if state.Reason == condition.Get(before.Conditions).Reason && equality.Semantic.DeepEqual(before.Run, after.Run) {
		return
	}
	logger := log.FromContext(ctx)
	if after.Usage != nil {
		logger = logger.WithValues("usage", after.Usage)
	}
	logger.Info("Run changed state", "phase", after.Phase, "reason", state.Reason, "message", state.Message)
	if after.CompletionTime != nil && !p.recalled && !restoring(before) {
		p.Metrics.observe(p.job, state.Reason)
	}
	kind := corev1.EventTypeWarning
	switch state.Reason {
	case v1alpha1.ReasonStarting:
		return // It tells nothing, and would add a write to each of a burst of new jobs.
	case v1alpha1.ReasonQueued, v1alpha1.ReasonRunning, v1alpha1.ReasonRestoring, v1alpha1.ReasonSuspended, v1alpha1.ReasonSucceeded:
		kind = corev1.EventTypeNormal
	}
	p.Recorder.Eventf(p.saved, nil, kind, state.Reason, "Mine", "%s", state.Message)
}

// A writeLog remembers each job's latest status writes. It only saves API calls: forgetting it, as on
// a restart, is harmless.
type writeLog struct {
	mu   sync.Mutex
	jobs map[client.ObjectKey]recentWrites
}

type recentWrites struct {
	at time.Time
	// replaced holds the versions that the writes replaced, and that the cache may still have.
	replaced []string
}

func (l *writeLog) record(before, after *v1alpha1.MiningJob, now time.Time) {
	if before.ResourceVersion == after.ResourceVersion {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.jobs == nil {
		l.jobs = map[client.ObjectKey]recentWrites{}
	}
	key := client.ObjectKeyFromObject(before)
	// A pass writes at most three times, and the next starts only once the cache has caught up.
	replaced := append(l.jobs[key].replaced, before.ResourceVersion) //nolint:gocritic // It is stored below.
	l.jobs[key] = recentWrites{at: now, replaced: replaced[max(0, len(replaced)-3):]}
}

func (l *writeLog) of(job *v1alpha1.MiningJob) recentWrites {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.jobs[client.ObjectKeyFromObject(job)]
}

func (l *writeLog) last(job *v1alpha1.MiningJob) time.Time { return l.of(job).at }

// superseded reports whether job is a version that the operator itself has replaced.
func (l *writeLog) superseded(job *v1alpha1.MiningJob) bool {
	return slices.Contains(l.of(job).replaced, job.ResourceVersion)
}

func (l *writeLog) forget(key client.ObjectKey) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.jobs, key)
}
