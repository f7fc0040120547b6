package controllers_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
)

func TestARestoredScheduleGoesOn(t *testing.T) {
	c := newCluster(t)
	old := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.Rerun = "first" })
	oldJobs := []*v1alpha1.MiningJob{c.awaitRun(old, "yearly-rerun-1")}
	c.succeed(oldJobs[0], 1)
	oldJobs = append(oldJobs, c.reach(old, 0))
	c.succeed(oldJobs[1], 1)
	// This rerun's job is not in the backup, and must not run again either.
	c.edit(old, func() { old.Spec.Rerun, old.Spec.FailedJobsHistoryLimit = "second", new(int32(0)) })
	c.addPod(c.awaitJob(c.awaitRun(old, "yearly-rerun-2"), "1"), 0, exited(137, "OOMKilled", ""))
	c.awaitSchedule(old, v1alpha1.ReasonScheduled, "", oldJobs[1].Name, oldJobs[0].Name)
	c.edit(old, func() { old.Spec.Backfill = &v1alpha1.Backfill{From: "2020-01-01", To: "2020-01-02"} })
	c.addPod(c.awaitJob(c.awaitBackfill(old, 2020)[0], "1"), 0, exited(137, "OOMKilled", ""))
	c.awaitBackfill(old)
	c.eventually(func() string {
		c.refresh(old)
		return cmp.Diff(true, strings.Contains(old.Annotations[v1alpha1.AnnotationServed], old.Status.Backfill.Request))
	})
	oldResults := append(c.backUpJob(oldJobs[0]), c.backUpJob(oldJobs[1])...)
	skew := c.clock.skew.Load()

	for _, name := range []string{"with status", "without status", "without status, the schedule first"} {
		withStatus := name == "with status"
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.clock.skew.Store(skew)
			schedule := &v1alpha1.MiningSchedule{ObjectMeta: c.restoredMeta(old.ObjectMeta), Spec: old.Spec}
			if strings.HasSuffix(name, "first") {
				c.create(schedule)
				c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "")
			}
			jobs := []*v1alpha1.MiningJob{c.restoreJob(oldJobs[0], withStatus), c.restoreJob(oldJobs[1], withStatus)}
			for _, old := range oldResults {
				result := &v1alpha1.MiningResult{ObjectMeta: c.restoredMeta(old.ObjectMeta), Spec: old.Spec}
				if c.create(result); withStatus {
					c.editStatus(result, func() { result.Status = old.Status })
				}
			}
			if schedule.UID == "" {
				c.create(schedule)
			}
			if withStatus {
				c.editStatus(schedule, func() { schedule.Status = old.Status })
			}

			c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "the next slot is", jobs[1].Name, jobs[0].Name)
			c.awaitResults(schedule, jobs[1].Name, jobs[0].Name)
			for _, job := range jobs {
				c.awaitPaper(job, 1)
				if _, err := env.Load(t.Context(), job, job.Status.LastSuccess.Results); err != nil || !metav1.IsControlledBy(job, schedule) {
					t.Errorf("%s has the owners %v, and loading its result gives %v", job.Name, job.OwnerReferences, err)
				}
			}
			var batches batchv1.JobList
			if c.list(&batches); len(batches.Items) > 0 {
				t.Errorf("%s mines again", batches.Items[0].Name)
			}
			next := c.reach(schedule, 1)
			c.succeed(next, 1)
			c.awaitResults(schedule, next.Name, jobs[1].Name)
			c.edit(schedule, func() { schedule.Spec.Rerun = "third" })
			c.awaitRun(schedule, "yearly-rerun-3")
		})
	}
}
