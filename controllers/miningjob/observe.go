package miningjob

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// An observation is what can be seen of a step at one moment.
type observation struct {
	step   step
	batch  *batchv1.Job
	shards []shard
	// warnings holds the latest warning Event of the Job and of each pod, by name.
	warnings map[string]*corev1.Event
}

// A shard is one index of a step's Job.
type shard struct {
	name string
	// result is nil where the MiningResult has only just been created.
	result    *v1alpha1.MiningResult
	delivered bool
	// pods are in the order of their creation.
	pods []*corev1.Pod
}

func (p *pass) observe(ctx context.Context, s step, batch *batchv1.Job) (*observation, error) {
	pods, err := p.podsOf(ctx, batch)
	if err != nil {
		return nil, err
	}
	seen := &observation{step: s, batch: batch, warnings: map[string]*corev1.Event{}}
	for index, name := range s.results {
		one := shard{name: name, result: find[*v1alpha1.MiningResult](p.children, name), delivered: p.children.delivered(name)}
		for _, pod := range pods {
			if pod.Annotations[batchv1.JobCompletionIndexAnnotation] == strconv.Itoa(index) {
				one.pods = append(one.pods, pod)
			}
		}
		seen.shards = append(seen.shards, one)
	}
	subjects := []client.Object{batch}
	for _, pod := range pods {
		subjects = append(subjects, pod)
	}
	for _, subject := range subjects {
		if seen.warnings[subject.GetName()], err = latestWarning(ctx, p.Client, subject); err != nil {
			return nil, err
		}
	}
	return seen, nil
}

func (p *pass) podsOf(ctx context.Context, batch *batchv1.Job) (pods []*corev1.Pod, err error) {
	var list corev1.PodList
	if jobCondition(batch, batchv1.JobFailureTarget, batchv1.JobFailed) == nil {
		err = listOwned(ctx, p.Client, batch, &list)
	} else {
		// The cause is about to be recorded for good, and the pods' cache may be behind the Job's.
		err = p.Live.List(ctx, &list, client.InNamespace(batch.Namespace), client.MatchingLabels{v1alpha1.LabelJobUID: string(p.job.UID)})
	}
	for i := range list.Items {
		if pod := &list.Items[i]; metav1.IsControlledBy(pod, batch) {
			pods = append(pods, pod)
		}
	}
	slices.SortFunc(pods, func(a, b *corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	return pods, err
}

func latestWarning(ctx context.Context, cache client.Reader, subject client.Object) (latest *corev1.Event, err error) {
	var list corev1.EventList
	err = listOwned(ctx, cache, subject, &list)
	for i := range list.Items {
		event := &list.Items[i]
		if latest == nil || cmp.Or(event.LastTimestamp.Compare(latest.LastTimestamp.Time), cmp.Compare(event.Name, latest.Name)) > 0 {
			latest = event
		}
	}
	return latest, err
}

// unfinished returns the shards that have no payload yet. What becomes of the others' pods does not matter.
func (o *observation) unfinished() []shard {
	return slices.DeleteFunc(slices.Clone(o.shards), func(s shard) bool { return s.delivered })
}

// lastPod returns nil where the shard has none.
func (s shard) lastPod() *corev1.Pod {
	if len(s.pods) == 0 {
		return nil
	}
	return s.pods[len(s.pods)-1]
}

// reported returns the shard's last progress, or nil.
func (s shard) reported() *v1alpha1.Progress {
	if s.result == nil {
		return nil
	}
	return s.result.Status.Progress
}

// mining reports whether the shard's miner is at work.
func (s shard) mining() bool {
	pod := s.lastPod()
	return pod != nil && pod.DeletionTimestamp == nil && !ended(pod) && minerState(pod).Running != nil
}

func ended(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

func minerState(pod *corev1.Pod) corev1.ContainerState {
	for _, container := range pod.Status.ContainerStatuses {
		if container.Name == minerContainer {
			return container.State
		}
	}
	return corev1.ContainerState{}
}

// jobCondition returns the first of batch's true conditions that has one of these types, or nil.
func jobCondition(batch *batchv1.Job, types ...batchv1.JobConditionType) *batchv1.JobCondition {
	for i, c := range batch.Status.Conditions {
		if c.Status == corev1.ConditionTrue && slices.Contains(types, c.Type) {
			return &batch.Status.Conditions[i]
		}
	}
	return nil
}

// podCondition returns pod's condition of this type if it has this status, or nil.
func podCondition(pod *corev1.Pod, kind corev1.PodConditionType, status corev1.ConditionStatus) *corev1.PodCondition {
	for i, c := range pod.Status.Conditions {
		if c.Type == kind && c.Status == status {
			return &pod.Status.Conditions[i]
		}
	}
	return nil
}
