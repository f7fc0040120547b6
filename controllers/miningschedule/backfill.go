package miningschedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/internal/object"
	"paydirt.dev/paydirt/internal/condition"
)

const (
	defaultParallelism = 3
	maxFailuresListed  = 20
)

// hashOf tells one request from another. A new parallelism is the same request.
func hashOf(request *v1alpha1.Backfill) string {
	return object.Hash(fmt.Sprintf("%q %q %q", request.From, request.To, request.ID))
}

// backfill moves spec.backfill on: it counts the slots that have ended, and starts the next ones.
//
// A slot's job carries the request's hash, so a pass that follows a crash finds it and does not run it
// again. The job is pruned only once its outcome is saved in the status.
func (p *pass) backfill(ctx context.Context) (err error) {
	request, status := p.schedule.Spec.Backfill, &p.schedule.Status
	if request == nil {
		status.Backfill = nil
		return nil
	}
	if status.Backfill == nil || status.Backfill.Request != hashOf(request) {
		if status.Backfill, err = p.beginBackfill(request); err != nil {
			return err
		}
	}
	progress := status.Backfill
	progress.Active = slices.DeleteFunc(progress.Active, p.countIfEnded)
	for progress.Next != nil && len(progress.Active) < int(cmp.Or(request.Parallelism, defaultParallelism)) {
		progress.Active = append(progress.Active, *progress.Next)
		progress.Next = p.firstSlot(progress.Next.Add(time.Second), progress.To.Time)
	}
	if !slices.ContainsFunc(progress.Active, p.needsStart) {
		return nil
	}
	if err := p.confirm(ctx); err != nil {
		return err
	}
	for _, slot := range status.Backfill.Active {
		if p.needsStart(slot) {
			err = errors.Join(err, p.startBackfilled(ctx, slot.Time))
		}
	}
	return err
}

func (p *pass) beginBackfill(request *v1alpha1.Backfill) (*v1alpha1.BackfillStatus, error) {
	from, fromErr := p.calendar.Parse(string(request.From))
	to, toErr := p.calendar.Parse(string(request.To))
	if err := cmp.Or(fromErr, toErr); err != nil {
		return nil, fmt.Errorf("backfill: %w", err)
	}
	if to.After(p.now) {
		to = p.now
	}
	// A status keeps whole seconds. As slots do too, rounding up leaves out the same ones.
	to = to.Add(time.Second - time.Nanosecond).Truncate(time.Second)
	return &v1alpha1.BackfillStatus{Request: hashOf(request), Next: p.firstSlot(from, to), To: new(metav1.NewTime(to))}, nil
}

func (p *pass) firstSlot(from, to time.Time) *metav1.Time {
	for slot := range p.calendar.Between(from, to) {
		return new(metav1.NewTime(slot))
	}
	return nil
}

// inBackfill reports whether the backfill has taken up job's slot, and has not yet counted it.
func (p *pass) inBackfill(job *v1alpha1.MiningJob) bool {
	progress := p.schedule.Status.Backfill
	return progress != nil && slices.ContainsFunc(progress.Active, func(slot metav1.Time) bool { return job.Name == p.slotName(slot.Time) })
}

// jobAt returns the slot's job or nil, and whether it has been run for the present backfill.
func (p *pass) jobAt(slot time.Time) (_ *v1alpha1.MiningJob, backfilled bool) {
	name := p.slotName(slot)
	for _, job := range p.jobs {
		if job.Name == name {
			return job, job.Annotations[v1alpha1.AnnotationBackfill] == p.schedule.Status.Backfill.Request
		}
	}
	return nil, false
}

func (p *pass) needsStart(slot metav1.Time) bool {
	_, backfilled := p.jobAt(slot.Time)
	return !backfilled
}

func (p *pass) countIfEnded(slot metav1.Time) bool {
	progress := p.schedule.Status.Backfill
	job, backfilled := p.jobAt(slot.Time)
	switch {
	case !backfilled || !ended(job):
		return false
	case succeeded(job):
		progress.Succeeded++
	default:
		if progress.Failed++; len(progress.Failures) < maxFailuresListed {
			state := condition.Get(job.Status.Conditions)
			progress.Failures = append(progress.Failures, fmt.Sprintf("%s: %s: %s", job.Name, state.Reason, state.Message))
		}
	}
	return true
}

// startBackfilled creates a slot's job, or runs the one that it has again with the present template.
func (p *pass) startBackfilled(ctx context.Context, slot time.Time) error {
	wanted, request := p.newJob(p.slotName(slot), slot), p.schedule.Status.Backfill.Request
	wanted.Annotations[v1alpha1.AnnotationBackfill], wanted.Spec.Rerun = request, "backfill-"+request
	job, _ := p.jobAt(slot)
	if job == nil {
		return p.create(ctx, wanted)
	}
	err := p.editJob(ctx, job, func(job *v1alpha1.MiningJob) {
		job.Spec = wanted.Spec
		maps.Copy(job.Labels, wanted.Labels)
		for key, value := range wanted.Annotations {
			metav1.SetMetaDataAnnotation(&job.ObjectMeta, key, value)
		}
	})
	if err == nil {
		p.event(corev1.EventTypeNormal, job, "JobRerun", "started MiningJob %s again for the backfill", job.Name)
		p.recordJobs()
	}
	return err
}
