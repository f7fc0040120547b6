package controllers_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// twoRuns has a run cancelled by an edit, and takes the next through shards and a merge.
func (c *cluster) twoRuns() {
	root, _ := c.lake()
	job := c.apply("paper", func(job *v1alpha1.MiningJob) { job.Spec.K = 1 })
	c.awaitJob(job, "1")
	c.edit(job, func() {
		job.Spec.K, job.Spec.Shards, job.Spec.TTLSecondsAfterFinished = 3, 2, new(int32(0))
		withOutput(job)
	})
	batch := c.awaitJob(job, "2")
	c.mine(batch, 0, root)
	c.mine(batch, 1, root)
	c.mine(c.awaitJob(job, "2-merge"), 0, root)
	c.awaitPaper(job, 2)
	c.awaitChildren(job, "MiningResult 2-merged")
	if job.Status.PreviousSuccess != nil || job.Status.Run.Restarts != 0 {
		c.Errorf("something was done twice: %+v", job.Status)
	}
}

// crashingAtEachWrite runs a scenario with operators that each die right after their first write.
func crashingAtEachWrite(t *testing.T, scenario func(*cluster)) {
	t.Parallel()
	c := newIdleCluster(t)
	c.start(&wire{fragile: true})
	scenario(c)
}

func withEachCacheBehind(t *testing.T, scenario func(*cluster), resources ...string) {
	t.Parallel()
	for _, resource := range resources {
		t.Run(resource, func(t *testing.T) {
			t.Parallel()
			c := newIdleCluster(t)
			c.start(&wire{lagging: resource})
			scenario(c)
		})
	}
}

func TestJobSurvivesACrash(t *testing.T) { crashingAtEachWrite(t, (*cluster).twoRuns) }

func TestJobSurvivesStaleCaches(t *testing.T) {
	withEachCacheBehind(t, (*cluster).twoRuns, "miningjobs", "miningresults", "jobs", "roles")
}

func TestACompleteJobWaitsForTheResultsCache(t *testing.T) {
	t.Parallel()
	c := newIdleCluster(t)
	c.start(&wire{lagging: "miningresults"})
	job := c.apply("paper")
	batch := c.awaitJob(job, "1")
	c.addPod(batch, 0, exited(1, "Error", ""))
	c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonRetrying, "")

	c.wire.frozen.Lock()
	c.mine(batch, 0, "")
	c.completeJob(batch)
	c.edit(job, func() { job.Spec.TTLSecondsAfterFinished = new(int32(60)) })
	c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonRetrying, "")
	c.wire.frozen.Unlock()
	if c.awaitPaper(job, 1); job.Status.Run.Restarts != 0 {
		t.Error("the result was taken for lost")
	}
}

func TestAMissingNamespaceStopsNoOther(t *testing.T) {
	t.Parallel()
	c := newIdleCluster(t)
	late := &cluster{TB: t, namespace: c.namespace + "-late"}
	c.alsoWatched = []string{late.namespace}
	c.start(&wire{})
	c.succeed(c.apply("paper"), 1)

	c.create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: late.namespace}})
	late.admit(c.namespace)
	late.succeed(late.apply("paper"), 1)
}
