package miningjob

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// +kubebuilder:rbac:groups=kueue.x-k8s.io,resources=workloads,verbs=list

const (
	// annotationQueueing holds the queue and the priority that a Job was created with. Its labels can't
	// tell, since Kueue and policy engines add their own.
	annotationQueueing = "mining.paydirt.dev/queueing"
	// workloadLimit is how long Kueue may take to make a Job's Workload.
	workloadLimit = 30 * time.Second
)

func queueing(labels map[string]string) string {
	return labels[v1alpha1.LabelKueueQueue] + "/" + labels[v1alpha1.LabelKueuePriority]
}

// enqueue gives a Job what Kueue reads.
func enqueue(batch *batchv1.Job, job *v1alpha1.MiningJob) {
	for _, label := range []string{v1alpha1.LabelKueueQueue, v1alpha1.LabelKueuePriority} {
		if value, ok := job.Labels[label]; ok {
			batch.Labels[label] = value
		}
	}
	batch.Annotations = map[string]string{annotationQueueing: queueing(job.Labels)}
	if *batch.Spec.Parallelism > 1 {
		// No shard waits for another, so Kueue may admit as few as fit.
		batch.Annotations["kueue.x-k8s.io/job-min-parallelism"] = "1"
	}
}

// needsRequeue reports whether job names another queue or priority than its Job, and has no work to
// lose. The Job is then replaced, since Kueue refuses some changes to an existing one.
func (o *observation) needsRequeue(job *v1alpha1.MiningJob) bool {
	created, ok := o.batch.Annotations[annotationQueueing]
	if !ok {
		created = queueing(o.batch.Labels)
	}
	return created != queueing(job.Labels) && !slices.ContainsFunc(o.unfinished(), shard.mining)
}

// queued returns why a Job is suspended. Kueue may be installed at any time or never, so its Workloads are
// not watched but asked for, less often as the wait grows.
func (p *pass) queued(ctx context.Context, batch *batchv1.Job) state {
	queue := batch.Labels[v1alpha1.LabelKueueQueue]
	if queue == "" {
		return waiting(v1alpha1.ReasonQueued, fmt.Sprintf("another controller has suspended Job %s", batch.Name))
	}
	age := p.now.Sub(batch.CreationTimestamp.Time)
	p.reached(p.now.Add(min(max(age/4, time.Second), time.Minute)))
	conditions, found, err := p.workloadConditions(ctx, batch)
	if err == nil && !found && age > workloadLimit {
		return waiting(v1alpha1.ReasonInadmissible, fmt.Sprintf(
			"Kueue has made no Workload for Job %s: check that Kueue runs, and that the job's priority class exists", batch.Name))
	}
	// Where the Workload can't be read, the plain wait is still true.
	return workloadState(queue, conditions)
}

func (p *pass) workloadConditions(ctx context.Context, batch *batchv1.Job) (conditions []metav1.Condition, found bool, err error) {
	kind, err := p.Client.RESTMapper().RESTMapping(schema.GroupKind{Group: "kueue.x-k8s.io", Kind: "Workload"})
	if err != nil {
		return nil, false, err
	}
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(kind.GroupVersionKind)
	fromServersCache := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
	err = p.Live.List(ctx, &list, fromServersCache, client.InNamespace(batch.Namespace), client.MatchingLabels{"kueue.x-k8s.io/job-uid": string(batch.UID)})
	if err != nil || len(list.Items) == 0 {
		return nil, false, err
	}
	var workload struct {
		Status struct {
			Conditions []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}
	err = runtime.DefaultUnstructuredConverter.FromUnstructured(list.Items[0].Object, &workload)
	return workload.Status.Conditions, true, err
}

// workloadState tells a wait that ends by itself from one that takes a change.
func workloadState(queue string, conditions []metav1.Condition) state {
	plain := waiting(v1alpha1.ReasonQueued, "waiting for Kueue to admit the job from queue "+queue)
	quota, evicted := meta.FindStatusCondition(conditions, "QuotaReserved"), meta.FindStatusCondition(conditions, "Evicted")
	refused := quota != nil && quota.Status == metav1.ConditionFalse
	switch {
	case refused && quota.Reason == "Inadmissible":
		return waiting(v1alpha1.ReasonInadmissible, "Kueue can't admit the job: "+quota.Message)
	case refused && neverFits(quota.Message):
		return waiting(v1alpha1.ReasonInadmissible, fmt.Sprintf("the job can never fit in queue %s: %s", queue, quota.Message))
	case evicted != nil && evicted.Status == metav1.ConditionTrue:
		return waiting(v1alpha1.ReasonPreempted, fmt.Sprintf("Kueue stopped the job, and put it back in queue %s: %s", queue, evicted.Message))
	case refused:
		plain.message += ": " + quota.Message
	}
	return plain
}

// neverFits recognizes Kueue's words for a request beyond every flavor's whole quota.
func neverFits(message string) bool {
	return (strings.Contains(message, "maximum capacity") || strings.Contains(message, "unavailable in ClusterQueue")) &&
		!strings.Contains(message, "insufficient unused quota")
}

// mergingInPlace reports whether a pod of the search may be merging the shards' parts, as the last shard
// of a queued job does. A Job of its own would go to the back of the queue.
func (p *pass) mergingInPlace(ctx context.Context) (bool, error) {
	search := searchStep(p.job)
	batch := find[*batchv1.Job](p.children, search.job)
	if !search.task.MergeInPlace || batch == nil || jobCondition(batch, batchv1.JobComplete, batchv1.JobFailed) != nil {
		return false, nil
	}
	pods, err := p.podsOf(ctx, batch)
	return slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
		return pod.DeletionTimestamp == nil && !ended(pod) && minerState(pod).Terminated == nil
	}), err
}
