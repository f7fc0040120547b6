package miningjob

import (
	"context"
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/result"
)

// advance moves an active run on, and derives its state from its children.
func (p *pass) advance(ctx context.Context) error {
	if restoring(&p.job.Status) {
		return p.awaitResults(ctx)
	}
	s := p.currentStep()
	if change := p.sourceChange(s); change.known() {
		p.end(change)
		return nil
	}
	if p.children.finished(s) {
		return p.collect(ctx, s)
	}
	if err := p.provide(ctx, s); err != nil {
		return p.explainRefusal(err)
	}
	batch := find[*batchv1.Job](p.children, s.job)
	if batch == nil || batch.DeletionTimestamp != nil {
		p.report(p.between(s), nil)
		return p.explainRefusal(p.provideJob(ctx, s))
	}
	seen, err := p.observe(ctx, s, batch)
	if err != nil {
		return err
	}
	if failure := seen.failure(); failure.known() {
		p.end(failure)
		return nil
	}
	if loss, err := p.findLoss(ctx, seen); err != nil || loss.known() {
		if err == nil {
			err = p.replaceJob(ctx, batch, loss)
		}
		return err
	}
	switch {
	case seen.needsRequeue(p.job):
		return p.delete(ctx, batch)
	case batch.Spec.Suspend != nil && *batch.Spec.Suspend:
		p.report(p.queued(ctx, batch), nil)
	default:
		p.report(seen.state(), seen.progress())
	}
	return nil
}

// currentStep takes the merge's MiningResult as proof that all shards have finished, so that losing
// one of theirs afterwards costs nothing.
func (p *pass) currentStep() step {
	search, merge := searchStep(p.job), mergeStep(p.job)
	if needsMerge(p.job) && (p.children.finished(search) || find[*v1alpha1.MiningResult](p.children, merge.results[0]) != nil) {
		return merge
	}
	return search
}

// between returns the state of a step whose Job is not there yet.
func (p *pass) between(s step) state {
	if s.task.Merge {
		return running("merging the shards' parts")
	}
	return starting()
}

func (p *pass) report(s state, progress *v1alpha1.Progress) {
	p.job.Status.Progress = progress
	p.set(s)
}

// collect ends a run whose payloads are all in. It does not wait for the pods: a sidecar may never exit.
func (p *pass) collect(ctx context.Context, s step) error {
	shown, err := p.showResult(ctx, s.results, p.now)
	if status := &p.job.Status; shown != nil {
		status.Usage, status.PreviousSuccess = p.usage(), status.LastSuccess
		status.LastSuccess = &v1alpha1.Success{Attempt: status.Run.Attempt, CompletionTime: *status.CompletionTime, Results: s.results}
		if shown.Dataset.Transactions > 0 {
			status.LastSuccess.BundlesDigest = shown.BundlesDigest()
		}
	}
	return err
}

// showResult puts in the status what the named MiningResults hold, or else why they are of no use.
// It returns the result that it shows, or nil.
func (p *pass) showResult(ctx context.Context, names []string, completed time.Time) (*result.Result, error) {
	payloads, err := protocol.Fetch(p.job, names, func(key client.ObjectKey, into *v1alpha1.MiningResult) error {
		return p.Live.Get(ctx, key, into)
	})
	if errors.Is(err, protocol.ErrNoPayload) {
		return nil, nil // The cache is behind, and its event follows.
	} else if err != nil {
		return nil, err
	}
	p.decoding.Lock()
	defer p.decoding.Unlock()
	found, err := payloads.Merge()
	if err != nil {
		reason := string(fault.KindOf(err))
		if reason == string(fault.Internal) {
			reason = v1alpha1.ReasonInvalidResult
		}
		p.end(failed(reason, err.Error()))
		return nil, nil
	}
	plan.Succeeded(p.job, *found, completed)
	return found.Result, nil
}

// explainRefusal puts in the status why a child could not be created. It returns the error where
// another try may succeed.
func (p *pass) explainRefusal(err error) error {
	switch {
	case err == nil || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return nil
	case invalidField(err):
		p.fail(failed(string(fault.InvalidSpec), err.Error()))
		return nil
	default:
		p.report(refusal(err.Error()), nil)
		return err
	}
}

// invalidField tells a value that Kubernetes can never accept, such as a malformed label, from the
// refusal of an admission policy, which names no field and which an administrator may lift.
func invalidField(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsInvalid(err) {
		return false
	}
	details := status.Status().Details
	return details != nil && len(details.Causes) > 0 && details.Causes[0].Field != ""
}
