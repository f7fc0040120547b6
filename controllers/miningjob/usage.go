package miningjob

import (
	"cmp"
	"fmt"
	"math/bits"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// usage sums up what the run's pods have reported, or returns nil where none has.
func (p *pass) usage() *v1alpha1.Usage {
	sum := v1alpha1.PodUsage{StageMilliseconds: map[string]int64{}}
	for _, name := range resultNames(p.job) {
		if result := find[*v1alpha1.MiningResult](p.children, name); result != nil && result.Status.Usage != nil {
			pod := result.Status.Usage
			sum.PeakBytes, sum.Version = max(sum.PeakBytes, pod.PeakBytes), cmp.Or(pod.Version, sum.Version)
			sum.CPUMilliseconds += pod.CPUMilliseconds
			for stage, spent := range pod.StageMilliseconds {
				sum.StageMilliseconds[stage] = max(sum.StageMilliseconds[stage], spent)
			}
		}
	}
	if sum.PeakBytes == 0 {
		return nil
	}
	duration := func(milliseconds int64) metav1.Duration {
		return metav1.Duration{Duration: max(0, time.Duration(milliseconds)*time.Millisecond)}
	}
	usage := &v1alpha1.Usage{PeakMemory: fmt.Sprint((sum.PeakBytes-1)>>20+1, "Mi"), CPUTime: duration(sum.CPUMilliseconds), Version: sum.Version}
	for _, stage := range stages {
		if spent, ok := sum.StageMilliseconds[stage]; ok {
			usage.Stages = append(usage.Stages, v1alpha1.StageUsage{Stage: stage, Time: duration(spent)})
		}
	}
	return usage
}

// outOfMemory is the failure of a pod that got as far as at, which may be nil. The miner's own message
// is empty where the kernel killed it first.
func outOfMemory(pod *corev1.Pod, at *v1alpha1.Progress, message string) state {
	for _, container := range pod.Spec.Containers {
		if limit, ok := container.Resources.Limits[corev1.ResourceMemory]; ok && container.Name == minerContainer {
			message = cmp.Or(message, fmt.Sprintf("the miner ran out of memory at its limit of %s: raise `pod.resources.limits.memory`", &limit))
			return failed(v1alpha1.ReasonOutOfMemory, fmt.Sprintf("%s; a limit of %s is worth a try", message, largerLimit(limit, at)))
		}
	}
	return failed(v1alpha1.ReasonOutOfMemory, cmp.Or(message, "the miner's node ran out of memory: raise `pod.resources.requests.memory`"))
}

// largerLimit suggests twice the limit, or more where only part of the data had been read. The first
// few percent say little, since the last report may be seconds old.
func largerLimit(limit resource.Quantity, at *v1alpha1.Progress) *resource.Quantity {
	percent := int64(100)
	if at != nil && at.Stage == v1alpha1.StageReading && at.Percent != nil && *at.Percent > 0 {
		percent = max(int64(*at.Percent), 10)
	}
	needed := limit.Value() / percent * 150
	return resource.NewQuantity(max(2*limit.Value(), 1<<bits.Len64(uint64(needed))), resource.BinarySI)
}
