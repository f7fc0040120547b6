package miningschedule

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// A delay is why a slot's result is held up. The zero delay means that none is.
type delay struct{ reason, message string }

// waiting reports whether job's run is held up, and has no pod at work.
func waiting(job *v1alpha1.MiningJob) bool {
	phase, reason := job.Status.Phase, condition.Get(job.Status.Conditions).Reason
	return active(job) && job.Status.ObservedGeneration == job.Generation &&
		(phase == v1alpha1.PhasePending || phase == v1alpha1.PhaseSuspended) &&
		reason != v1alpha1.ReasonStarting && reason != v1alpha1.ReasonRestoring
}

// stuck reports whether job's wait may never end. Retries are limited in number, a queue moves on and
// would put a replacement at its back, and a suspension is somebody's wish.
func stuck(job *v1alpha1.MiningJob) bool {
	passing := []string{v1alpha1.ReasonRetrying, v1alpha1.ReasonQueued, v1alpha1.ReasonPreempted, v1alpha1.ReasonSuspended}
	return waiting(job) && !slices.Contains(passing, condition.Get(job.Status.Conditions).Reason)
}

func (p *pass) stuckJobs() []*v1alpha1.MiningJob {
	return slices.DeleteFunc(p.jobsThat(stuck), p.inBackfill)
}

// templateIsStuck reports whether a job is stuck that the template would still make the same.
func (p *pass) templateIsStuck() bool {
	return slices.ContainsFunc(p.stuckJobs(), func(job *v1alpha1.MiningJob) bool {
		again := p.newJob(job.Name, job.Slot())
		again.Spec.Rerun = job.Spec.Rerun
		requeued := slices.ContainsFunc(queueLabels, func(key string) bool { return again.Labels[key] != job.Labels[key] })
		return !requeued && equality.Semantic.DeepEqual(again.Spec, job.Spec)
	})
}

// findDelay looks at what is left once all that is due has been started.
func (p *pass) findDelay() delay {
	if jobs := p.stuckJobs(); len(jobs) > 0 {
		return waitOf(jobs[0], "is stuck until the cause is gone or the next slot replaces it")
	}
	if job, at := p.nextRetry(); job != nil {
		return delay{v1alpha1.ReasonDataLate, fmt.Sprintf("MiningJob %s runs again at %s, as its data may be late: %s",
			job.Name, p.calendar.Format(at), condition.Get(job.Status.Conditions).Message)}
	}
	slot := p.openSlot()
	if blocker := p.blocker(); blocker != nil && (p.rerunRequested() || !slot.IsZero() && !p.tooLate(slot)) {
		held := "the slot " + p.calendar.Format(slot)
		if p.rerunRequested() {
			held = "the rerun"
		}
		return delay{v1alpha1.ReasonJobActive, fmt.Sprintf("%s waits for the active job %s to end", held, blocker.Name)}
	}
	if !slot.IsZero() {
		return delay{v1alpha1.ReasonSlotMissed, fmt.Sprintf("the slot %s was missed by more than startingDeadlineSeconds", p.calendar.Format(slot))}
	}
	if jobs := p.jobsThat(waiting); len(jobs) > 0 {
		return waitOf(jobs[0], "waits")
	}
	// The delay lasts through each try, or an alert that waits for an hour of it would never fire.
	was := meta.FindStatusCondition(p.saved.Status.Conditions, v1alpha1.ConditionDelayed)
	if was != nil && was.Reason == v1alpha1.ReasonDataLate && slices.ContainsFunc(p.jobs, retrying) {
		return delay{was.Reason, was.Message}
	}
	return delay{}
}

func waitOf(job *v1alpha1.MiningJob, verb string) delay {
	state := condition.Get(job.Status.Conditions)
	return delay{state.Reason, fmt.Sprintf("MiningJob %s %s: %s", job.Name, verb, state.Message)}
}

// refusal keeps the saved words while the same job is refused. A refusal's words may differ at each
// try, as with a port number, and each write of the status would then cause the next try at once.
func (p *pass) refusal(err error) delay {
	attempt, _, _ := strings.Cut(err.Error(), ": ")
	was := meta.FindStatusCondition(p.saved.Status.Conditions, v1alpha1.ConditionDelayed)
	if was != nil && was.ObservedGeneration == p.schedule.Generation && strings.HasPrefix(was.Message, attempt+": ") {
		return delay{was.Reason, was.Message}
	}
	return delay{v1alpha1.ReasonCreateRefused, err.Error()}
}

func (p *pass) recordDelay(d delay) {
	conditions := &p.schedule.Status.Conditions
	if d == (delay{}) {
		meta.RemoveStatusCondition(conditions, v1alpha1.ConditionDelayed)
		return
	}
	meta.SetStatusCondition(conditions, condition.New(v1alpha1.ConditionDelayed, true, d.reason, d.message, p.now))
}
