package miningjob

import (
	"cmp"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

// failure returns why the step can't succeed, or the zero state while it may.
func (o *observation) failure() state {
	worst, mostTries := vanished(), 0
	for _, s := range o.unfinished() {
		tries, last := 0, state{}
		for _, pod := range s.pods {
			// A sidecar can keep the pod, and so the Job, from ever failing.
			cause, final := s.podFailure(pod)
			if final {
				return cause
			} else if cause.known() && cause.reason != v1alpha1.ReasonEvicted {
				tries, last = tries+1, cause
			}
		}
		if tries > mostTries {
			worst, mostTries = last, tries
		}
	}
	verdict := jobCondition(o.batch, batchv1.JobFailureTarget, batchv1.JobFailed)
	switch {
	// The Job's own limit is for all shards together, and would let one use up the others' retries.
	case mostTries > retries || verdict != nil && verdict.Reason == batchv1.JobReasonBackoffLimitExceeded:
		return failed(worst.reason, fmt.Sprintf("gave up after %d retries: %s", retries, worst.message))
	case verdict != nil:
		return failed(v1alpha1.ReasonPodFailed, fmt.Sprintf("Job %s failed: %s", o.batch.Name, verdict.Message))
	default:
		return state{}
	}
}

// lastFailure returns why the latest of the shard's failed pods failed, or the zero state.
func (s shard) lastFailure() state {
	for _, pod := range slices.Backward(s.pods) {
		if cause, _ := s.podFailure(pod); cause.known() {
			return cause
		}
	}
	return state{}
}

// vanished is the cause where a Job counts a failed pod that no longer exists.
func vanished() state {
	return failed(v1alpha1.ReasonEvicted, "the pod was evicted or deleted, or its node was lost")
}

// podFailure returns why a pod failed, or the zero state. It is final where another try would fail too.
// The reason Evicted stands for every disruption, and does not count as a try.
func (s shard) podFailure(pod *corev1.Pod) (cause state, final bool) {
	exit := minerState(pod).Terminated
	if exit == nil {
		exit = &corev1.ContainerStateTerminated{}
	}
	reported, explained := protocol.ParseFailure(exit.Message)
	disruption := podCondition(pod, corev1.DisruptionTarget, corev1.ConditionTrue)
	switch {
	case exit.ExitCode == 0 && pod.Status.Phase != corev1.PodFailed:
		return state{}, false
	case exit.Reason == "OOMKilled" || reported.Reason == v1alpha1.ReasonOutOfMemory: // Exit code 137 alone could be any kill.
		return outOfMemory(pod, s.reported(), reported.Message), true
	case explained && exit.ExitCode == protocol.ExitFatal:
		return failed(string(reported.Reason), reported.Message), true
	case disruption != nil:
		return failed(v1alpha1.ReasonEvicted, "the pod was evicted: "+cmp.Or(disruption.Message, disruption.Reason)), false
	case pod.Status.Reason == "Evicted": // With no DisruptionTarget, the pod passed a limit of its own.
		return failed(v1alpha1.ReasonPodFailed, "the kubelet stopped the pod: "+pod.Status.Message), true
	case explained && reported.Reason != protocol.Interrupted:
		return failed(string(reported.Reason), reported.Message), false
	case exit.ExitCode == protocol.ExitInterrupted || pod.DeletionTimestamp != nil:
		return vanished(), false
	case exit.ExitCode == 0:
		return failed(v1alpha1.ReasonPodFailed, fmt.Sprintf("pod %s failed: %s", pod.Name, cmp.Or(pod.Status.Message, "see its status"))), false
	default:
		message := fmt.Sprintf("pod %s exited with code %d: %s", pod.Name, exit.ExitCode, cmp.Or(exit.Message, "see its log"))
		return failed(v1alpha1.ReasonPodFailed, message), false
	}
}
