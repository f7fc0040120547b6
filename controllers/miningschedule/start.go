package miningschedule

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// due returns the job to create now, or nil. A rerun goes before a slot.
func (p *pass) due() *v1alpha1.MiningJob {
	if p.blocker() != nil {
		return nil
	}
	if p.rerunRequested() {
		job := p.newJob(p.rerunName(p.schedule.Status.Reruns+1), p.rerunSlot())
		job.Annotations[v1alpha1.AnnotationRerun] = p.schedule.Spec.Rerun
		return job
	}
	if slot := p.openSlot(); !slot.IsZero() && !p.tooLate(slot) {
		return p.newJob(p.slotName(slot), slot)
	}
	return nil
}

// regularJobs returns the active jobs that are not a backfill's. A backfill has a limit of its own, and
// neither holds up the regular slots nor is replaced by them.
func (p *pass) regularJobs() []*v1alpha1.MiningJob {
	return slices.DeleteFunc(p.jobsThat(active), p.inBackfill)
}

// blocker returns a job that concurrencyPolicy makes the next one wait for, or nil.
func (p *pass) blocker() *v1alpha1.MiningJob {
	for _, job := range p.regularJobs() {
		if p.schedule.Spec.ConcurrencyPolicy == v1alpha1.ForbidConcurrent && !stuck(job) {
			return job
		}
	}
	return nil
}

func (p *pass) rerunRequested() bool {
	return p.schedule.Spec.Rerun != "" && p.schedule.Spec.Rerun != p.schedule.Status.Rerun
}

// rerunSlot returns the time that a rerun stands for, which is usually the present. But a window that is
// aligned may now be that of the latest slot or of the next, and would then be in the output twice. In
// that case the rerun is the latest slot's, and replaces its rows.
func (p *pass) rerunSlot() time.Time {
	window := p.schedule.Spec.JobTemplate.Spec.Dataset.Window
	if window == nil || window.AlignTo == "" {
		return p.now
	}
	sameAsNow := func(slot time.Time) bool { return equality.Semantic.DeepEqual(p.jobSpec(slot), p.jobSpec(p.now)) }
	if latest := p.calendar.Latest(time.Unix(0, 0), p.now); sameAsNow(latest) || sameAsNow(p.calendar.Next(p.now)) {
		return latest
	}
	return p.now
}

// openSlot returns the latest slot that has come, or the zero time where that has had its job or the
// schedule is suspended.
func (p *pass) openSlot() time.Time {
	if p.schedule.Spec.Suspend {
		return time.Time{}
	}
	return p.calendar.Latest(p.servedUntil(), p.now)
}

// servedUntil returns the time up to which no slot is owed a job.
func (p *pass) servedUntil() time.Time {
	if last := p.schedule.Status.LastScheduleTime; last != nil {
		return last.Time
	}
	return p.schedule.CreationTimestamp.Time
}

func (p *pass) tooLate(slot time.Time) bool {
	deadline := p.schedule.Spec.StartingDeadlineSeconds
	return deadline != nil && int64(p.now.Sub(slot)/time.Second) > *deadline
}

func (p *pass) startDue(ctx context.Context) error {
	if p.due() == nil {
		return nil
	}
	if err := p.confirm(ctx); err != nil {
		return err
	}
	job := p.due()
	if job == nil {
		return nil
	}
	if err := p.makeWayFor(ctx, job); err != nil {
		return err
	}
	isRerun, oldestOwed := p.rerunRequested(), p.calendar.Next(p.servedUntil())
	if err := p.create(ctx, job); err != nil {
		if isRerun && apierrors.IsAlreadyExists(err) {
			p.schedule.Status.Reruns++ // Somebody else's job has that name, and would block every slot.
		}
		return err
	}
	if !isRerun && oldestOwed.Before(job.Slot()) {
		p.event(corev1.EventTypeWarning, job, "SlotsSkipped", "the slots from %s until before %s were missed, and run only in a backfill",
			p.calendar.Format(oldestOwed), p.calendar.Format(job.Slot()))
	}
	return nil
}

// makeWayFor fails the jobs that are stuck, and under the policy Replace deletes the other active ones.
func (p *pass) makeWayFor(ctx context.Context, next *v1alpha1.MiningJob) error {
	for _, job := range p.regularJobs() {
		switch {
		case stuck(job):
			state := condition.Get(job.Status.Conditions)
			message := fmt.Sprintf("replaced by %s while stuck in %s: %s", next.Name, state.Reason, state.Message)
			if err := p.Abandon(ctx, job, v1alpha1.ReasonReplaced, message); err != nil {
				return err
			}
		case p.schedule.Spec.ConcurrencyPolicy == v1alpha1.ReplaceConcurrent:
			if err := p.deleteJob(ctx, job); err != nil {
				return err
			}
			job.DeletionTimestamp = new(metav1.NewTime(p.now))
			p.event(corev1.EventTypeNormal, job, "JobReplaced", "deleted the active MiningJob %s", job.Name)
		}
	}
	return nil
}

func (p *pass) create(ctx context.Context, job *v1alpha1.MiningJob) error {
	if err := p.Client.Create(ctx, job); err != nil {
		return fmt.Errorf("creating MiningJob %s: %w", job.Name, err)
	}
	p.event(corev1.EventTypeNormal, job, "JobCreated", "created MiningJob %s", job.Name)
	p.jobs = append(p.jobs, job)
	p.recordJobs()
	return nil
}
