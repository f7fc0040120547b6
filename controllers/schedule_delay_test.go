package controllers_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// awaitDelay waits for the condition Delayed with this reason and these words, its Event and its metric.
func (c *cluster) awaitDelay(schedule *v1alpha1.MiningSchedule, reason, words string) {
	c.Helper()
	c.eventually(func() string {
		c.refresh(schedule)
		got := meta.FindStatusCondition(schedule.Status.Conditions, v1alpha1.ConditionDelayed)
		if got == nil || got.Reason != reason || !strings.Contains(got.Message, words) {
			return fmt.Sprintf("want %s, %q; got %+v", reason, words, got)
		}
		return ""
	})
	c.awaitEvent(schedule, corev1.EventTypeWarning, reason)
	c.awaitGauge("paydirt_schedule_delayed", "reason="+reason+" 1")
}

// awaitGauge waits for exactly these series, each as its labels, less namespace and schedule, and its value.
func (c *cluster) awaitGauge(name string, want ...string) {
	c.Helper()
	c.eventually(func() string {
		families, err := c.metrics.Gather()
		c.must(err)
		var got []string
		for _, family := range families {
			for _, metric := range family.Metric {
				var series []string
				for _, label := range metric.Label {
					if key := label.GetName(); key != "namespace" && key != "schedule" {
						series = append(series, key+"="+label.GetValue())
					}
				}
				if family.GetName() == name {
					got = append(got, strings.Join(append(series, fmt.Sprint(int64(metric.Gauge.GetValue()))), " "))
				}
			}
		}
		return cmp.Diff(want, got)
	})
}

func (c *cluster) findNoNode(batch *batchv1.Job) {
	c.Helper()
	c.addPod(batch, 0, corev1.PodStatus{Phase: corev1.PodPending, Conditions: []corev1.PodCondition{
		{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: "no node has the label"},
	}})
}

func TestTheNextSlotReplacesAStuckJob(t *testing.T) {
	t.Parallel()
	for _, policy := range []v1alpha1.ConcurrencyPolicy{v1alpha1.ForbidConcurrent, v1alpha1.AllowConcurrent, v1alpha1.ReplaceConcurrent} {
		t.Run(string(policy), func(t *testing.T) {
			c := newCluster(t)
			schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
				spec.ConcurrencyPolicy, spec.JobTemplate.Spec.Pod.NodeSelector = policy, map[string]string{"pool": "gone"}
			})
			first := c.reach(schedule, 0)
			c.findNoNode(c.awaitJob(first, "1"))
			c.awaitDelay(schedule, v1alpha1.ReasonUnschedulable, "no node has the label")
			if c.kstatus(schedule) != kstatus.InProgressStatus {
				t.Errorf("a schedule whose template can't run is %s", c.kstatus(schedule))
			}
			c.edit(schedule, func() { schedule.Spec.JobTemplate.Spec.Pod.NodeSelector = nil })
			c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "is stuck", first.Name)

			second := c.reach(schedule, 1)
			c.await(first, v1alpha1.PhaseFailed, v1alpha1.ReasonReplaced, second.Name+" while stuck in Unschedulable")
			c.awaitEvent(schedule, corev1.EventTypeWarning, v1alpha1.ReasonReplaced)
			c.awaitGauge("paydirt_schedule_failed", "miningjob="+first.Name+" reason=Replaced 1")
			c.succeed(second, 1)
			c.awaitGauge("paydirt_schedule_failed")
			c.awaitGauge("paydirt_schedule_delayed")
		})
	}
}

func TestHeldUpSlotsShow(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.StartingDeadlineSeconds = new(int64(7200)) })
	first := c.reach(schedule, 0)
	c.edit(first, func() { first.Spec.Suspend = true })
	c.awaitDelay(schedule, v1alpha1.ReasonSuspended, first.Name)

	slot, _ := newYear(1)
	c.jump(slot, schedule)
	c.awaitDelay(schedule, v1alpha1.ReasonJobActive, "waits for the active job "+first.Name)
	c.jump(slot.Add(3*time.Hour), schedule)
	c.awaitDelay(schedule, v1alpha1.ReasonSlotMissed, fmt.Sprint(year+1))

	c.edit(first, func() { first.Spec.Suspend = false })
	c.succeed(first, 2)
	c.reach(schedule, 2)
	c.awaitEvent(schedule, corev1.EventTypeWarning, "SlotsSkipped")
	c.awaitGauge("paydirt_schedule_delayed")
}
