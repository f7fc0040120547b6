package miningjob

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// The reasons of the warning Events that tell what no object's status does.
const (
	eventFailedCreate  = "FailedCreate"
	eventFailedMount   = "FailedMount"
	eventFailedAttach  = "FailedAttachVolume"
	eventFailedSandbox = "FailedCreatePodSandBox"
)

// state returns how a step stands that is not suspended, and has neither ended nor lost a shard.
func (o *observation) state() state {
	unfinished := o.unfinished()
	var obstacle state
	for _, s := range unfinished {
		obstacle = cmp.Or(obstacle, o.obstacle(s))
	}
	switch {
	case obstacle.known() && slices.ContainsFunc(unfinished, shard.mining):
		return running(o.activity() + "; another shard waits: " + obstacle.message)
	case obstacle.known():
		return obstacle
	case o.step.task.Merge || slices.ContainsFunc(o.shards, shard.begun):
		return running(o.activity())
	default:
		return starting()
	}
}

// begun also holds between a miner's exit and the arrival of its payload.
func (s shard) begun() bool {
	pod := s.lastPod()
	return s.delivered || s.mining() || pod != nil && minerState(pod).Terminated != nil
}

// obstacle returns what keeps a shard from being mined, or the zero state.
func (o *observation) obstacle(s shard) state {
	pod := s.lastPod()
	if pod != nil && pod.DeletionTimestamp == nil && !ended(pod) && minerState(pod).Terminated == nil {
		if s.mining() {
			return state{}
		}
		return cmp.Or(podObstacle(pod, o.warnings[pod.Name]), retrying(s.lastFailure()))
	}
	if event := o.warnings[o.batch.Name]; event != nil && (pod == nil || event.LastTimestamp.After(pod.CreationTimestamp.Time)) {
		return refusal(event.Message)
	}
	if pod == nil && o.batch.Status.Failed > 0 || pod != nil && pod.DeletionTimestamp != nil {
		return retrying(vanished())
	}
	return retrying(s.lastFailure())
}

func retrying(cause state) state {
	if !cause.known() {
		return state{}
	}
	return waiting(v1alpha1.ReasonRetrying, "trying again: "+cause.message)
}

// podObstacle returns why a pod has not started, or the zero state. The warning may be nil.
func podObstacle(pod *corev1.Pod, warning *corev1.Event) state {
	if c := podCondition(pod, corev1.PodScheduled, corev1.ConditionFalse); c != nil {
		if c.Reason == corev1.PodReasonSchedulingGated {
			return waiting(v1alpha1.ReasonQueued, "the pod has a scheduling gate")
		}
		return cmp.Or(missingObject(c.Message), waiting(v1alpha1.ReasonUnschedulable, "no node can take the pod: "+c.Message))
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		switch wait := container.State.Waiting; {
		case wait == nil || wait.Reason == "ContainerCreating" || wait.Reason == "PodInitializing":
		case strings.Contains(wait.Reason, "Image"):
			return waiting(v1alpha1.ReasonImagePullFailed, fmt.Sprintf("image %s can't be pulled: %s", container.Image, wait.Message))
		default:
			return waiting(v1alpha1.ReasonPodNotStarting, fmt.Sprintf("container %s: %s: %s", container.Name, wait.Reason, wait.Message))
		}
	}
	switch {
	case warning == nil || podCondition(pod, corev1.PodReadyToStartContainers, corev1.ConditionTrue) != nil:
		return state{} // Any warning is about the past.
	case warning.Reason == eventFailedSandbox:
		return waiting(v1alpha1.ReasonPodNotStarting, warning.Message)
	default:
		return cmp.Or(missingObject(warning.Message), waiting(v1alpha1.ReasonMountFailed, warning.Message))
	}
}

// missingObject recognizes the kubelet's and the scheduler's words for an object that is not there.
func missingObject(message string) state {
	for _, kind := range []struct{ resource, name, reason string }{
		{"secret", "Secret", v1alpha1.ReasonSecretNotFound},
		{"configmap", "ConfigMap", v1alpha1.ReasonConfigMapNotFound},
		{"persistentvolumeclaim", "PersistentVolumeClaim", v1alpha1.ReasonClaimNotFound},
	} {
		if match := regexp.MustCompile(kind.resource + ` ("[^"]+") not found`).FindStringSubmatch(message); match != nil {
			return waiting(kind.reason, fmt.Sprintf("waiting for %s %s, which does not exist in this namespace", kind.name, match[1]))
		}
	}
	return state{}
}

// refusal returns the state for an API server's refusal to create a child or a pod.
func refusal(message string) state {
	// A pod's generated name differs at each try, and would change the status each time.
	if _, pod, ok := strings.Cut(message, `Error creating: pods "`); ok {
		_, why, _ := strings.Cut(pod, `" `)
		message = "the pod " + why
	}
	if strings.Contains(message, "exceeded quota") || strings.Contains(message, "failed quota") {
		return waiting(v1alpha1.ReasonQuotaExceeded, message)
	}
	return waiting(v1alpha1.ReasonCreateRefused, message)
}
