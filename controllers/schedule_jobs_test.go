package controllers_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// awaitResults waits until the schedule names these jobs as its last and its previous success.
func (c *cluster) awaitResults(schedule *v1alpha1.MiningSchedule, last, previous string) {
	c.Helper()
	c.eventually(func() string {
		c.refresh(schedule)
		status := schedule.Status
		return cmp.Diff([]string{last, previous}, []string{status.LastSuccessfulRun, status.PreviousSuccessfulRun}) + cmp.Diff([]string(nil), status.Active)
	})
}

func TestRerunningAnOldSlotKeepsTheOrder(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.FailedJobsHistoryLimit = new(int32(0)) })
	var jobs []*v1alpha1.MiningJob
	for n := range 3 {
		jobs = append(jobs, c.reach(schedule, n))
		c.succeed(jobs[n], 1)
	}
	slot, _ := newYear(0)
	if task := c.result(jobs[0], "1-0").Spec; task.Schedule != "yearly" || !task.Slot.Time.Equal(slot) {
		t.Errorf("the pod is told of the schedule %q and the slot %v", task.Schedule, task.Slot)
	}
	c.clock.skew.Add(int64(time.Hour))
	c.edit(jobs[0], func() { jobs[0].Spec.Rerun = "again" })
	c.succeed(jobs[0], 2)
	// A rerun that fails is neither the schedule's last outcome, nor a reason to prune the earlier result.
	c.edit(jobs[1], func() { jobs[1].Spec.Rerun = "again" })
	c.addPod(c.awaitJob(jobs[1], "2"), 0, exited(137, "OOMKilled", ""))
	c.await(jobs[1], v1alpha1.PhaseFailed, v1alpha1.ReasonOutOfMemory, "")
	c.awaitResults(schedule, jobs[2].Name, jobs[1].Name)
	if !meta.IsStatusConditionTrue(schedule.Status.Conditions, v1alpha1.ConditionLastRunSucceeded) {
		t.Errorf("conditions: %+v", schedule.Status.Conditions)
	}

	fourth := c.reach(schedule, 3)
	c.succeed(fourth, 1)
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", jobs[1].Name, jobs[2].Name, fourth.Name)
}

func TestAnOwnerReferenceMakesNoJobASchedules(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(*v1alpha1.MiningScheduleSpec) {})
	first := c.reach(schedule, 0)
	c.succeed(first, 1)

	slot, name := newYear(5)
	c.succeed(c.apply(name, func(job *v1alpha1.MiningJob) {
		job.OwnerReferences, job.Annotations = first.OwnerReferences, map[string]string{v1alpha1.AnnotationSlot: slot.Format(time.RFC3339)}
	}), 1)
	c.succeed(c.apply("copy", func(job *v1alpha1.MiningJob) {
		job.OwnerReferences, job.Labels = first.OwnerReferences, first.Labels
		metav1.SetMetaDataAnnotation(&job.ObjectMeta, v1alpha1.AnnotationSlot, slot.Format(time.RFC3339))
	}), 1)
	c.apply("yearly-rerun-1", func(job *v1alpha1.MiningJob) { job.OwnerReferences = first.OwnerReferences })

	c.edit(schedule, func() { schedule.Spec.Rerun = "now" })
	c.succeed(c.awaitRun(schedule, "yearly-rerun-2"), 1)
	c.awaitResults(schedule, "yearly-rerun-2", first.Name)
	c.reach(schedule, 1)
}

func TestARerunWithoutASlotGetsItsCreationTime(t *testing.T) {
	c := newCluster(t)
	job := c.awaitRun(c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.Rerun = "now" }), "yearly-rerun-1")
	c.edit(job, func() { delete(job.Annotations, v1alpha1.AnnotationSlot) })
	c.eventually(func() string {
		c.refresh(job)
		return cmp.Diff(job.CreationTimestamp.UTC().Format(time.RFC3339), job.Annotations[v1alpha1.AnnotationSlot]) + cmp.Diff(1, len(job.OwnerReferences))
	})
}
