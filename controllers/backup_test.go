package controllers_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus/testutil"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

// backUpJob waits until job's latest run is safe to back up, and returns the MiningResults that Velero would take.
func (c *cluster) backUpJob(job *v1alpha1.MiningJob) []v1alpha1.MiningResult {
	c.Helper()
	c.eventually(func() string {
		c.refresh(job)
		return cmp.Diff(true, strings.Contains(job.Annotations[v1alpha1.AnnotationOutcome], job.Status.Run.Rerun+`"},`))
	})
	var list v1alpha1.MiningResultList
	c.list(&list, client.MatchingLabels{v1alpha1.LabelJobUID: string(job.UID)})
	for _, result := range list.Items {
		if result.Labels["velero.io/exclude-from-backup"] != "" && job.Status.Phase == v1alpha1.PhaseSucceeded {
			c.Errorf("%s would be left out", result.Name)
		}
	}
	return list.Items
}

// restoredMeta returns what Velero keeps of an object's metadata.
func (c *cluster) restoredMeta(old metav1.ObjectMeta) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: c.namespace, Name: old.Name, Labels: old.Labels, Annotations: old.Annotations}
}

func (c *cluster) restoreJob(old *v1alpha1.MiningJob, withStatus bool) *v1alpha1.MiningJob {
	c.Helper()
	job := &v1alpha1.MiningJob{ObjectMeta: c.restoredMeta(old.ObjectMeta), Spec: old.Spec}
	if c.create(job); withStatus {
		c.editStatus(job, func() { job.Status = old.Status })
	}
	return job
}

func TestARestoredJobKeepsItsResults(t *testing.T) {
	c := newCluster(t)
	old := c.apply("paper", shards(2))
	c.succeed(old, 1)
	c.edit(old, func() { old.Spec.Rerun = "again" })
	c.succeed(old, 2)
	c.edit(old, func() { old.Spec.Shards, old.Spec.Suspend = 1, true }) // Neither concerns a run that has succeeded.
	c.awaitPaper(old, 2)
	oldResults := c.backUpJob(old)

	for name, withStatus := range map[string]bool{"with status": true, "without status": false} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			job := c.restoreJob(old, withStatus)
			if !withStatus {
				c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonRestoring, "")
			}
			for _, old := range oldResults {
				result := &v1alpha1.MiningResult{ObjectMeta: c.restoredMeta(old.ObjectMeta), Spec: old.Spec}
				if c.create(result); withStatus {
					c.editStatus(result, func() { result.Status = old.Status })
				}
			}
			c.awaitChildren(job, "MiningResult 1-0", "MiningResult 1-1", "MiningResult 2-0", "MiningResult 2-1")
			c.awaitPaper(job, 2)
			want := old.Status
			want.ObservedGeneration, want.Conditions = job.Generation, job.Status.Conditions
			if diff := cmp.Diff(want, job.Status); diff != "" {
				t.Errorf("the status (-old +restored):\n%s", diff)
			}
			if found, err := env.Load(t.Context(), job, job.Status.PreviousSuccess.Results); err != nil || found.Count != 3 {
				t.Errorf("the previous result is %+v, %v", found, err)
			}
			if runs, err := testutil.GatherAndCount(c.metrics, "paydirt_runs_total"); runs != 0 || err != nil {
				t.Errorf("the metrics count a run (%v)", err)
			}
		})
	}

	t.Run("without its results", func(t *testing.T) {
		c := newCluster(t)
		job := c.restoreJob(old, false)
		c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonRestoring, "")
		c.clock.skew.Store(int64(time.Hour))
		c.edit(job, func() { job.Spec.TTLSecondsAfterFinished = new(int32(1)) })
		c.await(job, v1alpha1.PhaseFailed, v1alpha1.ReasonResultLost, "`rerun`")
		c.awaitChildren(job)
		c.edit(job, func() { job.Spec.Rerun, job.Spec.Suspend = "once more", false })
		c.succeed(job, 3)
	})

	t.Run("a copy under another name", func(t *testing.T) {
		c := newCluster(t)
		c.succeed(c.apply("copy", func(job *v1alpha1.MiningJob) { job.Annotations = old.Annotations }), 1)
	})
}

func TestARestoredFailureStaysAndAlerts(t *testing.T) {
	c := newCluster(t)
	old := c.apply("paper")
	c.addPod(c.awaitJob(old, "1"), 0, exited(protocol.ExitFatal, "Error", "InvalidData: no number"))
	c.await(old, v1alpha1.PhaseFailed, "InvalidData", "")
	c.backUpJob(old)
	c.delete(old)

	job := c.restoreJob(old, false)
	c.await(job, v1alpha1.PhaseFailed, "InvalidData", "no number")
	c.awaitChildren(job)
	c.eventually(func() string {
		return cmp.Diff(nil, testutil.GatherAndCompare(c.metrics, strings.NewReader(`
# HELP paydirt_job_failed 1 for each failed MiningJob that no schedule controls.
# TYPE paydirt_job_failed gauge
paydirt_job_failed{miningjob="paper",namespace="`+c.namespace+`",reason="InvalidData"} 1
`), "paydirt_job_failed"))
	})
}
