package miningjob

import (
	"fmt"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/internal/object"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

// A step is the work of one batch Job: the search or, where shards write to spec.output, the merge
// that follows it.
type step struct {
	task protocol.Task
	// job is the batch Job's name.
	job string
	// results names the MiningResult of each of the Job's indexes.
	results []string
}

// runID tells a run from every other, also of an earlier job with the same name.
func runID(job *v1alpha1.MiningJob) string {
	return fmt.Sprintf("%s-%d", object.Hash(string(job.UID)), job.Status.Run.Attempt)
}

// runName starts the names of a run's children. With every suffix, it is still a host name for a pod.
func runName(job *v1alpha1.MiningJob) string {
	return strings.ReplaceAll(object.Cut(job.Name, 28), ".", "-") + "-" + runID(job)
}

func searchStep(job *v1alpha1.MiningJob) step {
	task := protocol.Task{Namespace: job.Namespace, Run: runName(job), MergeInPlace: needsMerge(job) && job.Labels[v1alpha1.LabelKueueQueue] != ""}
	s := step{task: task, job: task.Run + restartSuffix(job)}
	for shard := range int(job.Spec.Shards) {
		s.results = append(s.results, task.ShardResult(shard))
	}
	return s
}

func mergeStep(job *v1alpha1.MiningJob) step {
	task := protocol.Task{Namespace: job.Namespace, Run: runName(job), Merge: true}
	return step{task: task, job: task.Run + "-merge" + restartSuffix(job), results: []string{task.MergeResult()}}
}

func needsMerge(job *v1alpha1.MiningJob) bool { return job.Spec.Shards > 1 && job.Spec.Output != nil }

// restartSuffix makes one status write enough to replace a Job: the old name is no longer wanted, and
// the new one is missing.
func restartSuffix(job *v1alpha1.MiningJob) string {
	if job.Status.Run.Restarts == 0 {
		return ""
	}
	return fmt.Sprintf("-r%d", job.Status.Run.Restarts)
}

// resultNames names every MiningResult that the run may have.
func resultNames(job *v1alpha1.MiningJob) []string {
	results := searchStep(job).results
	if needsMerge(job) {
		results = append(results, mergeStep(job).results...)
	}
	return results
}

// childMeta copies none of job's own labels, which may hold the tracking marks of a GitOps tool.
func childMeta(job *v1alpha1.MiningJob, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name:            name,
		Namespace:       job.Namespace,
		Labels:          childLabels(job),
		OwnerReferences: []metav1.OwnerReference{controllerRef(job)},
	}
}

func controllerRef(job *v1alpha1.MiningJob) metav1.OwnerReference {
	return *metav1.NewControllerRef(job, v1alpha1.GroupVersion.WithKind("MiningJob"))
}

func childLabels(job *v1alpha1.MiningJob) map[string]string {
	return map[string]string{
		v1alpha1.LabelJobUID:  string(job.UID),
		v1alpha1.LabelJob:     object.Label(job.Name),
		v1alpha1.LabelAttempt: strconv.Itoa(int(job.Status.Run.Attempt)),
		labelNoBackup:         "true",
	}
}
