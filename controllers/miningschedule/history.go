package miningschedule

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// recordJobs adds to the status what the jobs show. Apart from the list of active jobs, the status only
// moves on to later slots. So it outlives the jobs that are pruned, and a status that was never saved
// or never restored is rebuilt.
func (p *pass) recordJobs() {
	p.sortJobs()
	status := &p.schedule.Status
	status.Active = nil
	for _, job := range p.jobs {
		switch number := p.rerunNumber(job); {
		case number > status.Reruns:
			status.Reruns, status.Rerun, status.LastRun = number, job.Annotations[v1alpha1.AnnotationRerun], job.Name
		case number > 0 && number == status.Reruns && !slotOf(job).Before(status.LastScheduleTime):
			status.LastRun = job.Name // After a restore, the count may be known before the job is.
		case number == 0 && p.isNewSlot(job):
			status.LastScheduleTime, status.LastRun = slotOf(job), job.Name
		case status.LastRun == "" && slotOf(job).Equal(status.LastScheduleTime):
			status.LastRun = job.Name // So may the slot.
		}
		if active(job) {
			status.Active = append(status.Active, job.Name)
		}
	}
	p.recordSuccess()
	p.recordOutcome()
}

// isNewSlot reports whether job is for a later slot than any before it. A backfill of the time before
// the schedule was created does not count, or the slots since then would seem missed.
func (p *pass) isNewSlot(job *v1alpha1.MiningJob) bool {
	first := p.schedule.Status.LastScheduleTime == nil && job.Annotations[v1alpha1.AnnotationBackfill] == ""
	return first || job.Slot().After(p.servedUntil())
}

func (p *pass) recordSuccess() {
	status, jobs := &p.schedule.Status, p.jobsThat(hasResult)
	if len(jobs) == 0 {
		return
	}
	last := jobs[len(jobs)-1]
	if slotOf(last).Before(status.LastSuccessfulSlot) {
		return
	}
	if len(jobs) > 1 {
		status.PreviousSuccessfulRun = jobs[len(jobs)-2].Name
	} else if last.Name != status.LastSuccessfulRun {
		status.PreviousSuccessfulRun = status.LastSuccessfulRun
	}
	status.LastSuccessfulRun, status.LastSuccessfulSlot = last.Name, slotOf(last)
	status.LastSuccessfulTime = new(last.Status.LastSuccess.CompletionTime)
	if digest := last.Status.LastSuccess.BundlesDigest; digest != "" {
		if status.BundlesDigest != "" && status.BundlesDigest != digest {
			status.BundlesChangedTime = status.LastSuccessfulTime
		}
		status.BundlesDigest = digest
	}
}

func (p *pass) recordOutcome() {
	status, jobs := &p.schedule.Status, p.jobsThat(ended)
	if len(jobs) == 0 {
		return
	}
	last := jobs[len(jobs)-1]
	if slotOf(last).Before(status.LastFinishedSlot) {
		return
	}
	status.LastFinishedRun, status.LastFinishedSlot = last.Name, slotOf(last)
	state := condition.Get(last.Status.Conditions)
	meta.SetStatusCondition(&status.Conditions, condition.New(
		v1alpha1.ConditionLastRunSucceeded, succeeded(last), state.Reason, last.Name+": "+state.Message, last.Status.CompletionTime.Time))
}

func slotOf(job *v1alpha1.MiningJob) *metav1.Time { return new(metav1.NewTime(job.Slot())) }

// prune deletes the jobs of the oldest slots beyond the history limits. It spares those that are to run again.
func (p *pass) prune(ctx context.Context) (err error) {
	successes, failures := *p.schedule.Spec.SuccessfulJobsHistoryLimit, *p.schedule.Spec.FailedJobsHistoryLimit
	late, _ := p.nextRetry()
	for _, job := range slices.Backward(p.jobsThat(ended)) {
		room := &failures
		if hasResult(job) {
			room = &successes
		}
		switch {
		case job.DeletionTimestamp != nil || p.inBackfill(job):
		case *room > 0:
			*room--
		case job != late:
			err = errors.Join(err, p.deleteJob(ctx, job))
		}
	}
	return err
}
