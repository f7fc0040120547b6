package miningjob

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// lingerLimit is how long a Job may stay active once its work is done. Beyond that, a sidecar holds it.
const lingerLimit = time.Minute

// sweep deletes the children that the saved status has no use for.
func (p *pass) sweep(ctx context.Context) (err error) {
	for _, child := range p.children {
		if child.GetDeletionTimestamp() == nil && !p.keeps(child) {
			err = errors.Join(err, p.delete(ctx, child))
		}
	}
	return err
}

// delete leaves alone a newer object of the same name.
func (p *pass) delete(ctx context.Context, child client.Object) error {
	err := p.Client.Delete(ctx, child, client.Preconditions{UID: new(child.GetUID())}, client.PropagationPolicy(metav1.DeletePropagationBackground))
	if client.IgnoreNotFound(err) != nil && !apierrors.IsConflict(err) {
		return fmt.Errorf("deleting %s %s: %w", kindOf(child), child.GetName(), err)
	}
	return nil
}

func (p *pass) keeps(child client.Object) bool {
	status := &p.job.Status
	attempt, _ := strconv.Atoi(child.GetLabels()[v1alpha1.LabelAttempt])
	// A child of a later run shows that this copy of the job is out of date.
	if status.Run == nil || attempt > int(status.Run.Attempt) {
		return true
	}
	current := attempt == int(status.Run.Attempt)
	switch child := child.(type) {
	case *v1alpha1.MiningResult:
		return current && active(p.job) || slices.Contains(keptResults(p.job), child.Name)
	case *batchv1.Job:
		return current && p.keepsJob(child)
	default:
		// Rights go as soon as the run ends: many Roles in a namespace slow down the creation of more.
		return current && active(p.job)
	}
}

// keepsJob decides on a Job of the latest run. One that has ended stays for its pods' logs.
func (p *pass) keepsJob(batch *batchv1.Job) bool {
	search, merge := searchStep(p.job), mergeStep(p.job)
	if batch.Name != search.job && batch.Name != merge.job {
		return false
	}
	over := jobCondition(batch, batchv1.JobComplete, batchv1.JobFailed) != nil
	if active(p.job) {
		merging := find[*batchv1.Job](p.children, merge.job)
		return over || batch.Name == merge.job || merging == nil || !p.reached(merging.CreationTimestamp.Add(lingerLimit))
	}
	end, ttl := p.job.Status.CompletionTime, p.job.Spec.TTLSecondsAfterFinished
	switch {
	case end == nil: // The run is suspended.
		return false
	case ttl != nil && p.reached(end.Add(time.Duration(*ttl)*time.Second)):
		return false
	case over:
		return true
	case slices.Contains([]string{v1alpha1.ReasonOutOfMemory, v1alpha1.ReasonReplaced}, condition.Get(p.job.Status.Conditions).Reason):
		return false // The Job would try again.
	default:
		return !p.reached(end.Add(lingerLimit))
	}
}
