package miningjob

import (
	"context"
	"fmt"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/fault"
)

// The Job controller retries a failed pod. This file has the troubles that it can't see or mend.

const (
	maxRestarts = 3
	// stuckAfter is how long a pod may take to end once its miner has, or once its grace period is over.
	stuckAfter = 30 * time.Second
)

// end fails the run, except that it starts over where the source changed and restarts are left.
func (p *pass) end(failure state) {
	if restarts := p.job.Status.Run.Restarts; failure.reason == string(fault.SourceChanged) && restarts < maxRestarts {
		p.startAttempt(restarts + 1)
		p.set(waiting(v1alpha1.ReasonRetrying, "starting over: "+failure.message))
		return
	}
	p.fail(failure)
}

// replaceJob has the next pass create a new Job for the same MiningResults. The pods of finished
// shards find their payloads there and exit, so only what was lost is redone.
func (p *pass) replaceJob(ctx context.Context, batch *batchv1.Job, loss state) error {
	replacing := waiting(v1alpha1.ReasonRetrying, "replacing the Job: "+loss.message)
	switch run := p.job.Status.Run; {
	case loss.reason == v1alpha1.ReasonEvicted:
		// A deleted Job is created again under its name, so a lost node uses up no restart.
		p.report(replacing, nil)
		return p.delete(ctx, batch)
	case run.Restarts >= maxRestarts:
		p.fail(failed(loss.reason, fmt.Sprintf("gave up after %d Jobs: %s", maxRestarts+1, loss.message)))
	default:
		run.Restarts++
		p.report(replacing, nil)
	}
	return nil
}

// sourceChange compares the shards' digests as soon as they are reported, to save hours of work that
// the merge would refuse.
func (p *pass) sourceChange(s step) state {
	var first int
	var firstDigest string
	for index, name := range s.results {
		switch result := find[*v1alpha1.MiningResult](p.children, name); {
		case result == nil || result.Status.Digest == "":
		case firstDigest == "":
			first, firstDigest = index, result.Status.Digest
		case result.Status.Digest != firstDigest:
			return failed(string(fault.SourceChanged),
				fmt.Sprintf("shards %d and %d read different data: mine files that stay as they are, or set shards to 1", first, index))
		}
	}
	return state{}
}

// findLoss returns why the Job will never deliver a shard, or the zero state. Replacing the Job stops
// all its pods, so it waits while other shards are at work.
func (p *pass) findLoss(ctx context.Context, seen *observation) (state, error) {
	unfinished := seen.unfinished()
	if slices.ContainsFunc(unfinished, shard.mining) {
		return state{}, nil
	}
	complete := jobCondition(seen.batch, batchv1.JobComplete) != nil
	for _, s := range unfinished {
		loss := p.stuck(s)
		if complete {
			loss = resultLost(s)
		}
		if !loss.known() {
			continue
		}
		// The payload's event may be yet to come.
		var live v1alpha1.MiningResult
		err := p.Live.Get(ctx, client.ObjectKey{Namespace: p.job.Namespace, Name: s.name}, &live)
		if err = client.IgnoreNotFound(err); err != nil || live.Status.Payload == nil {
			return loss, err
		}
	}
	return state{}, nil
}

// stuck returns why a shard's pod is of no more use though it has not ended, or the zero state. The Job
// controller replaces only a pod that has ended.
func (p *pass) stuck(s shard) state {
	pod := s.lastPod()
	if pod == nil || ended(pod) {
		return state{}
	}
	if pod.DeletionTimestamp != nil && p.reached(pod.DeletionTimestamp.Add(stuckAfter)) {
		return failed(v1alpha1.ReasonEvicted, fmt.Sprintf("node %s does not answer for pod %s", pod.Spec.NodeName, pod.Name))
	}
	exit := minerState(pod).Terminated
	if exit == nil || !p.reached(exit.FinishedAt.Add(stuckAfter)) {
		return state{}
	}
	if cause, _ := s.podFailure(pod); cause.known() {
		return cause
	}
	return failed(v1alpha1.ReasonResultLost, fmt.Sprintf("the miner of pod %s has ended, and its result is gone", pod.Name))
}

func resultLost(s shard) state {
	return failed(v1alpha1.ReasonResultLost, fmt.Sprintf("the Job is complete, and MiningResult %s holds no result", s.name))
}
