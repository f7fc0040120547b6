package plugin

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner/payload"
)

// A run is one success of a job.
type run struct {
	job     *v1alpha1.MiningJob
	success *v1alpha1.Success
}

func (r run) String() string {
	return fmt.Sprintf("%s run %d (%s)", nameOf(r.job), r.success.Attempt, r.success.CompletionTime.UTC().Format(time.RFC3339))
}

func (c *cluster) load(ctx context.Context, r run) (*payload.Payload, error) {
	payloads, err := protocol.Fetch(r.job, r.success.Results, func(key client.ObjectKey, into *v1alpha1.MiningResult) error {
		return c.Get(ctx, key, into)
	})
	var loaded *payload.Payload
	if err == nil {
		loaded, err = payloads.Merge()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load the result of %s: %w", r, err)
	}
	return loaded, nil
}

// latest returns the last success of a job or a schedule. Where a later run is active or has
// failed, so that this result may not be the one that the user expects, the note says so.
func (c *cluster) latest(ctx context.Context, target client.Object) (_ run, notes []string, err error) {
	job, isJob := target.(*v1alpha1.MiningJob)
	var later string
	if !isJob {
		status := target.(*v1alpha1.MiningSchedule).Status
		if status.LastSuccessfulRun == "" {
			return run{}, nil, fmt.Errorf("%s has no successful run yet: kubectl paydirt rerun %[1]s --wait starts one now", nameOf(target))
		}
		if job, err = c.job(ctx, status.LastSuccessfulRun); err != nil {
			return run{}, nil, fmt.Errorf("the last successful run of %s: %w", nameOf(target), err)
		}
		if status.LastRun != "" && status.LastRun != job.Name {
			later = fmt.Sprintf("the schedule's latest job is miningjob/%s", status.LastRun)
		}
	}
	state := stateOf(job)
	if job.Status.LastSuccess == nil {
		return run{}, nil, fmt.Errorf("%s has no result: %s", nameOf(job), state)
	}
	if !state.ready() {
		later = "a later run has no result: " + state.String()
	}
	latest := run{job, job.Status.LastSuccess}
	if later != "" {
		notes = []string{fmt.Sprintf("this is the result of %s; %s", latest, later)}
	}
	return latest, notes, nil
}

// previous returns the success before the one that latest does.
func (c *cluster) previous(ctx context.Context, target client.Object) (run, error) {
	switch target := target.(type) {
	case *v1alpha1.MiningJob:
		if target.Status.PreviousSuccess != nil {
			return run{target, target.Status.PreviousSuccess}, nil
		}
	case *v1alpha1.MiningSchedule:
		if name := target.Status.PreviousSuccessfulRun; name != "" {
			job, err := c.job(ctx, name)
			if apierrors.IsNotFound(err) {
				return run{}, fmt.Errorf("miningjob/%s, the previous success of %s, is gone: a successfulJobsHistoryLimit of 2 or more keeps it", name, nameOf(target))
			} else if err != nil {
				return run{}, fmt.Errorf("the previous successful run of %s: %w", nameOf(target), err)
			}
			previous, _, err := c.latest(ctx, job)
			return previous, err
		}
	}
	return run{}, fmt.Errorf("%s has no earlier result to compare with: rerun it, or name a second job", nameOf(target))
}

// A state is what an object's status says about its present spec.
type state struct {
	condition.State
	// of is the object's KIND/NAME.
	of       string
	progress *v1alpha1.Progress
}

func (s state) ready() bool    { return s.Holds == v1alpha1.ConditionReady }
func (s state) String() string { return s.Reason + ": " + s.Message }

func pending(message string) state {
	return state{State: condition.State{Reason: "Pending", Message: message}}
}

func stateOf(job *v1alpha1.MiningJob) state {
	current := stateIn(job, job.Status.Conditions, job.Status.ObservedGeneration)
	current.progress = job.Status.Progress
	return current
}

func stateIn(object client.Object, conditions []metav1.Condition, observedGeneration int64) state {
	if observedGeneration != object.GetGeneration() {
		return pending("the operator has not seen this spec yet")
	}
	return state{State: condition.Get(conditions), of: nameOf(object)}
}
