package miningjob

import (
	"context"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// Abandon fails job's active run, unless the job has changed since it was read. The job's own next
// pass removes the run's children.
func (r *Reconciler) Abandon(ctx context.Context, job *v1alpha1.MiningJob, reason, message string) error {
	p := &pass{Reconciler: r, job: job, saved: job.DeepCopy(), now: r.Clock.Now()}
	p.fail(failed(reason, message))
	return p.save(ctx)
}
