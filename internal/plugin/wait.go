package plugin

import (
	"cmp"
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
)

// pollInterval is short enough to feel live. A job that is not done has no itemsets, so it is small.
const pollInterval = 300 * time.Millisecond

// awaitJob returns the target once it is ready or, for a schedule, its latest job.
func (p *plugin) awaitJob(ctx context.Context, c *cluster, target client.Object, timeout time.Duration) (job *v1alpha1.MiningJob, err error) {
	name := target.GetName()
	_, isSchedule := target.(*v1alpha1.MiningSchedule)
	err = p.poll(ctx, target, timeout, func(ctx context.Context) (_ state, err error) {
		if isSchedule {
			schedule, err := c.schedule(ctx, name)
			if current := startStateOf(schedule); err != nil || !current.ready() {
				return current, err
			}
			name, isSchedule = latestJobOf(schedule), false
		}
		job, err = c.job(ctx, name)
		return stateOf(job), err
	})
	return job, err
}

// latestJobOf falls back on a backfill's job, which is all that a new schedule may have.
func latestJobOf(schedule *v1alpha1.MiningSchedule) string {
	return cmp.Or(schedule.Status.LastRun, schedule.Status.LastFinishedRun)
}

// startStateOf is ready once the schedule's latest job is the one that its spec asks for.
func startStateOf(schedule *v1alpha1.MiningSchedule) state {
	current, status := stateIn(schedule, schedule.Status.Conditions, schedule.Status.ObservedGeneration), schedule.Status
	switch {
	case !current.ready() && (current.Holds != v1alpha1.ConditionReconciling || current.Reason == v1alpha1.ReasonCreateRefused):
		return current
	case schedule.Spec.Rerun != "" && schedule.Spec.Rerun != status.Rerun:
		return pending("the rerun starts once the active job ends")
	case latestJobOf(schedule) == "":
		return pending("the schedule has not started a job yet")
	}
	current.Holds = v1alpha1.ConditionReady // Where the job is stuck, the wait is for that job.
	return current
}

// poll shows the state that look finds until it is ready or stalled. A wait of hours must survive an
// API server's restart, so only an error that will not go away ends it early.
func (p *plugin) poll(ctx context.Context, target client.Object, timeout time.Duration, look func(context.Context) (state, error)) error {
	bar := p.terminal.Bar()
	defer bar.Clear()
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	var last state
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		current, err := look(ctx)
		switch {
		case ctx.Err() != nil || apierrors.IsNotFound(err) || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
			return false, err
		case err != nil:
			current = pending("trying again: " + err.Error())
		case current.Holds == v1alpha1.ConditionStalled:
			return false, fmt.Errorf("%s failed: %s", current.of, current)
		}
		last = current
		last.showOn(bar)
		return last.ready(), nil
	})
	if err != nil && ctx.Err() != nil {
		return fmt.Errorf("%s is not done after %s (--timeout): %s", nameOf(target), timeout, last)
	}
	return err
}

func (s state) showOn(bar *console.Bar) {
	if s.progress == nil || s.Reason != v1alpha1.ReasonRunning {
		bar.Show(s.Reason, -1, s.Message)
		return
	}
	fraction := -1.0
	if s.progress.Percent != nil {
		fraction = float64(*s.progress.Percent) / 100
	}
	bar.Advise(s.progress.Advice)
	bar.Show(s.progress.Stage, fraction, console.Work(s.progress.Nodes, s.progress.Border))
}
