package miningschedule

import (
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/miner/fault"
)

// The pause before a slot is tried again doubles from the first to the longest.
const (
	firstPause   = 15 * time.Second
	longestPause = time.Hour
)

// retryMark starts the spec.rerun by which a job is tried again.
const retryMark = "late-data-"

// lacksData reports whether job ended in a way that late data explains. That covers every refusal of
// a source of files: S3 answers a reader who may not list the bucket the same for a missing file as for
// a forbidden one. A database that refuses a query has no file to wait for.
func lacksData(job *v1alpha1.MiningJob) bool {
	reason := fault.Kind(condition.Get(job.Status.Conditions).Reason)
	noFile := reason == fault.SourceRefused && job.Spec.Dataset.Source.Postgres == nil
	empty := job.Status.Dataset != nil && job.Status.Dataset.Transactions == 0
	return ended(job) && (reason == fault.TooFewTransactions || noFile || empty)
}

func retrying(job *v1alpha1.MiningJob) bool {
	return active(job) && strings.HasPrefix(job.Spec.Rerun, retryMark)
}

// nextRetry returns the latest slot's job and when to run it again, if it lacks its data and that time
// is before the next slot. Otherwise the job is nil.
func (p *pass) nextRetry() (*v1alpha1.MiningJob, time.Time) {
	// There is no next slot while the schedule is suspended or invalid.
	if len(p.jobs) == 0 || p.schedule.Status.NextScheduleTime == nil {
		return nil, time.Time{}
	}
	job := p.jobs[len(p.jobs)-1]
	if !lacksData(job) || job.Status.Run == nil || job.DeletionTimestamp != nil || job.Spec.Suspend || p.inBackfill(job) {
		return nil, time.Time{}
	}
	pause := firstPause
	for tries := job.Status.Run.Attempt; tries > 1 && pause < longestPause; tries-- {
		pause = min(2*pause, longestPause)
	}
	at, nextSlot := job.Status.CompletionTime.Add(pause), p.calendar.Next(job.Slot())
	if !at.Before(nextSlot) || !p.now.Before(nextSlot) {
		return nil, time.Time{}
	}
	return job, at
}

// retryLate runs the latest slot's job again once its pause is over.
func (p *pass) retryLate(ctx context.Context) error {
	job, at := p.nextRetry()
	if job == nil || at.After(p.now) || p.blocker() != nil {
		return nil
	}
	attempt := job.Status.Run.Attempt + 1
	if err := p.editJob(ctx, job, func(job *v1alpha1.MiningJob) { job.Spec.Rerun = fmt.Sprint(retryMark, attempt) }); err != nil {
		return err
	}
	p.event(corev1.EventTypeNormal, job, "JobRetried", "started run %d of MiningJob %s", attempt, job.Name)
	p.recordJobs()
	return nil
}
