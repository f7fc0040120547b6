package controllers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus/testutil"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// year is far enough ahead that its slots come only when a test jumps there.
var year = time.Now().Year() + 2

// newYear returns the slot of a yearly schedule n years after the first, and its job's name.
func newYear(n int) (time.Time, string) {
	return time.Date(year+n, 1, 1, 0, 0, 0, 0, time.UTC), fmt.Sprintf("yearly-%d0101-0000", year+n)
}

func (c *cluster) applySchedule(change func(*v1alpha1.MiningScheduleSpec)) *v1alpha1.MiningSchedule {
	schedule := &v1alpha1.MiningSchedule{ObjectMeta: c.meta("yearly"), Spec: v1alpha1.MiningScheduleSpec{
		Schedule: "@yearly", JobTemplate: v1alpha1.JobTemplate{Spec: paperSpec()},
	}}
	change(&schedule.Spec)
	c.create(schedule)
	return schedule
}

// awaitSchedule waits for a reason and words in the Ready condition, and then for exactly these jobs.
func (c *cluster) awaitSchedule(schedule *v1alpha1.MiningSchedule, reason, words string, jobs ...string) {
	c.Helper()
	c.eventually(func() string {
		c.refresh(schedule)
		state := condition.Get(schedule.Status.Conditions)
		if schedule.Status.ObservedGeneration != schedule.Generation || state.Reason != reason || !strings.Contains(state.Message, words) {
			return fmt.Sprintf("want %s, %q; got %+v", reason, words, state)
		}
		var list v1alpha1.MiningJobList
		c.list(&list, client.MatchingLabels{v1alpha1.LabelScheduleUID: string(schedule.UID)})
		var got []string
		for _, job := range list.Items {
			got = append(got, job.Name)
		}
		return cmp.Diff(jobs, got)
	})
}

// reach jumps a little past the slot n, and waits for its job.
func (c *cluster) reach(schedule *v1alpha1.MiningSchedule, n int) *v1alpha1.MiningJob {
	c.Helper()
	slot, name := newYear(n)
	c.jump(slot.Add(time.Hour), schedule)
	return c.awaitRun(schedule, name)
}

func (c *cluster) awaitRun(schedule *v1alpha1.MiningSchedule, name string) *v1alpha1.MiningJob {
	c.Helper()
	c.eventually(func() string {
		c.refresh(schedule)
		return cmp.Diff(name, schedule.Status.LastRun)
	})
	job := &v1alpha1.MiningJob{ObjectMeta: c.meta(name)}
	c.refresh(job)
	return job
}

func TestScheduleRunsTheLatestMissedSlotOverItsOwnWindow(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.JobTemplate = v1alpha1.JobTemplate{Spec: lastDaySpec(), Metadata: v1alpha1.JobMetadata{Labels: map[string]string{"team": "a"}}}
	})
	if c.kstatus(schedule) != kstatus.InProgressStatus {
		t.Error("a schedule that the operator has not seen is done")
	}
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "the next slot is")
	job := c.reach(schedule, 20)
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, fmt.Sprint(year+21), job.Name)
	want := &v1alpha1.Window{
		Column: "at", From: v1alpha1.Bound(fmt.Sprint(year+19, "-12-31T00:00:00Z")), To: v1alpha1.Bound(fmt.Sprint(year+20, "-01-01T00:00:00Z")),
	}
	if got := job.Spec.Dataset.Window; !cmp.Equal(got, want) || job.Labels["team"] != "a" || c.kstatus(schedule) != kstatus.CurrentStatus {
		t.Errorf("the job has %+v and %v, and the schedule is %s", got, job.Labels, c.kstatus(schedule))
	}
}

func TestCalendarWindowsFollowTheSchedulesZoneUnlessTheJobHasOne(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.Schedule, spec.TimeZone, spec.ConcurrencyPolicy = "0 1 1 1 *", "Europe/Paris", v1alpha1.AllowConcurrent
		spec.JobTemplate.Spec = lastDaySpec()
		spec.JobTemplate.Spec.Dataset.Window = &v1alpha1.Window{Column: "at", Last: "1mo", AlignTo: v1alpha1.Month}
	})
	expect := func(job *v1alpha1.MiningJob, slot time.Time, from, to string) {
		t.Helper()
		window := job.Spec.Dataset.Window
		if !job.Slot().Equal(slot) || string(window.From) != fmt.Sprint(slot.Year()-1, from) || string(window.To) != fmt.Sprint(slot.Year()-1, to) {
			t.Errorf("%s has the slot %s and %+v", job.Name, job.Slot(), window)
		}
	}
	slot, _ := newYear(0)
	expect(c.reach(schedule, 0), slot, "-11-30T23:00:00Z", "-12-31T23:00:00Z")
	// A rerun over the same window stands for the same slot.
	c.edit(schedule, func() { schedule.Spec.Rerun = "now" })
	expect(c.awaitRun(schedule, "yearly-rerun-1"), slot, "-11-30T23:00:00Z", "-12-31T23:00:00Z")

	c.edit(schedule, func() { schedule.Spec.JobTemplate.Spec.Dataset.Window.TimeZone = "Asia/Tokyo" })
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", fmt.Sprintf("yearly-%d0101-0000", year), "yearly-rerun-1")
	slot, _ = newYear(1)
	expect(c.reach(schedule, 1), slot, "-11-30T15:00:00Z", "-12-31T15:00:00Z")
}

func TestARerunDoesNotTakeTheNextSlotsWindow(t *testing.T) {
	c := newCluster(t)
	midnight, _ := newYear(0)
	c.clock.skew.Store(int64(time.Until(midnight.Add(3 * time.Hour))))
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.Schedule, spec.Suspend, spec.Rerun, spec.JobTemplate.Spec = "0 6 * * *", true, "now", lastDaySpec()
		spec.JobTemplate.Spec.Dataset.Window = &v1alpha1.Window{Column: "at", Last: "1d", AlignTo: v1alpha1.Day}
	})
	if slot := c.awaitRun(schedule, "yearly-rerun-1").Slot(); !slot.Equal(midnight.Add(-18 * time.Hour)) {
		t.Errorf("the rerun stands for %s", slot)
	}
}

func TestJobsGetTheSchedulesQueueAndNoOtherLabel(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.JobTemplate.Metadata.Labels = map[string]string{v1alpha1.LabelKueuePriority: "low"}
	})
	c.edit(schedule, func() {
		schedule.Labels = map[string]string{v1alpha1.LabelKueueQueue: "batch", v1alpha1.LabelKueuePriority: "high", "app.kubernetes.io/instance": "shop"}
	})
	job := c.reach(schedule, 0)
	if got := c.awaitJob(job, "1").Labels; got[v1alpha1.LabelKueueQueue] != "batch" || got[v1alpha1.LabelKueuePriority] != "low" || len(job.Labels) != 4 {
		t.Errorf("the job has %v, and its batch Job %v", job.Labels, got)
	}
}

func TestScheduleWakesByItself(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.StartingDeadlineSeconds = new(int64(60)) })
	slot, name := newYear(0)
	c.jump(slot.Add(-time.Second), schedule)
	c.awaitRun(schedule, name)

	c.succeed(c.awaitRun(schedule, name), 1)
	slot, _ = newYear(1)
	c.jump(slot.Add(2*time.Minute), schedule)
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, fmt.Sprint(year+1, "-01-01 00:00 UTC was missed"), name)
}

func TestConcurrencyPolicies(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(*v1alpha1.MiningScheduleSpec) {})
	first := c.reach(schedule, 0)
	slot, name := newYear(1)
	c.jump(slot, schedule)
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "waits for the active job", first.Name)
	c.succeed(first, 1)
	second := c.awaitRun(schedule, name)

	c.edit(schedule, func() { schedule.Spec.ConcurrencyPolicy = v1alpha1.AllowConcurrent })
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", first.Name, second.Name)
	if third := c.reach(schedule, 2); !slices.Equal(schedule.Status.Active, []string{second.Name, third.Name}) {
		t.Errorf("active: %q", schedule.Status.Active)
	}

	c.edit(schedule, func() { schedule.Spec.ConcurrencyPolicy = v1alpha1.ReplaceConcurrent })
	fourth := c.reach(schedule, 3)
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", first.Name, fourth.Name)
}

func TestScheduleHistory(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.SuccessfulJobsHistoryLimit, spec.FailedJobsHistoryLimit = new(int32(2)), new(int32(0))
	})
	var succeeded []*v1alpha1.MiningJob
	for n := range 3 {
		succeeded = append(succeeded, c.reach(schedule, n))
		c.succeed(succeeded[n], 1)
	}
	c.addPod(c.awaitJob(c.reach(schedule, 3), "1"), 0, exited(137, "OOMKilled", ""))
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", succeeded[1].Name, succeeded[2].Name)
	c.awaitEvent(schedule, corev1.EventTypeWarning, v1alpha1.ReasonOutOfMemory)

	c.edit(schedule, func() { schedule.Spec.Suspend = true })
	c.awaitSchedule(schedule, v1alpha1.ReasonSuspended, "", succeeded[1].Name, succeeded[2].Name)
	status := schedule.Status
	if status.LastSuccessfulRun != succeeded[2].Name || status.PreviousSuccessfulRun != succeeded[1].Name ||
		!meta.IsStatusConditionFalse(status.Conditions, v1alpha1.ConditionLastRunSucceeded) {
		t.Errorf("status: %+v", status)
	}
	c.must(testutil.GatherAndCompare(c.metrics, strings.NewReader(fmt.Sprintf(`
# HELP paydirt_schedule_last_success_timestamp_seconds When a job of the schedule last succeeded.
# TYPE paydirt_schedule_last_success_timestamp_seconds gauge
paydirt_schedule_last_success_timestamp_seconds{namespace=%q,schedule="yearly"} %d
`, c.namespace, succeeded[2].Status.CompletionTime.Unix())), "paydirt_schedule_last_success_timestamp_seconds"))
}

func TestRerunStartsASuspendedSchedule(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.Suspend, spec.ConcurrencyPolicy = true, v1alpha1.AllowConcurrent
	})
	slot, name := newYear(0)
	c.jump(slot, schedule)
	for i, value := range []string{"a", "b", "a"} {
		c.edit(schedule, func() { schedule.Spec.Rerun = value })
		c.awaitRun(schedule, fmt.Sprint("yearly-rerun-", i+1))
	}
	c.awaitSchedule(schedule, v1alpha1.ReasonSuspended, "", "yearly-rerun-1", "yearly-rerun-2", "yearly-rerun-3")
	c.edit(schedule, func() { schedule.Spec.Suspend, schedule.Spec.Rerun = false, "" })
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", name, "yearly-rerun-1", "yearly-rerun-2", "yearly-rerun-3")
}

func TestInvalidScheduleStalls(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.Schedule = "0 0 30 2 *" })
	c.awaitSchedule(schedule, v1alpha1.ReasonInvalidSchedule, "never comes")
	if c.kstatus(schedule) != kstatus.FailedStatus {
		t.Errorf("kstatus reads it as %s", c.kstatus(schedule))
	}
	c.edit(schedule, func() { schedule.Spec.Schedule, schedule.Spec.JobTemplate.Spec.Dataset.Encoding = "@yearly", "klingon" })
	c.awaitSchedule(schedule, "InvalidSpec", "klingon")
	c.edit(schedule, func() {
		schedule.Spec.JobTemplate = v1alpha1.JobTemplate{Spec: paperSpec(), Metadata: v1alpha1.JobMetadata{Labels: map[string]string{"team": "a b"}}}
	})
	c.awaitSchedule(schedule, "InvalidSpec", `metadata.labels: Invalid value: "a b"`)
}

func TestARefusedSlotIsNotLost(t *testing.T) {
	c := newCluster(t)
	c.wire.refusal.Store(quotaConflict())
	schedule := c.applySchedule(func(*v1alpha1.MiningScheduleSpec) {})
	slot, name := newYear(0)
	c.jump(slot, schedule)
	c.awaitSchedule(schedule, v1alpha1.ReasonCreateRefused, "resourcequotas")
	first := condition.Get(schedule.Status.Conditions).Message
	c.eventually(func() string { return cmp.Diff(true, c.wire.refusals.Load() > 4) })
	c.awaitSchedule(schedule, v1alpha1.ReasonCreateRefused, first) // New words for each try would be a busy loop.
	c.wire.refusal.Store(nil)
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "the next slot is", name)
}

// prunedAtOnce has a slot and a rerun whose jobs fail by themselves and are kept for no time, and
// checks that each was created once.
func (c *cluster) prunedAtOnce() {
	jobs := c.watchJobs()
	slot, name := newYear(0)
	c.clock.skew.Store(int64(time.Until(slot)))
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.Rerun, spec.FailedJobsHistoryLimit = "a", new(int32(0))
		spec.JobTemplate.Spec.Pod = v1alpha1.Pod{ServiceAccountName: "lake", Labels: map[string]string{"team": "a b"}}
	})
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "the next slot is")
	c.edit(schedule, func() { schedule.Spec.StartingDeadlineSeconds = new(int64(3600)) })
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "the next slot is")

	if created, want := c.createdJobs(jobs), []string{"yearly-rerun-1", name}; !slices.Equal(created, want) {
		c.Errorf("created %q; want %q", created, want)
	}
}

func (c *cluster) watchJobs() watch.Interface {
	jobs, err := env.Client.Watch(c.Context(), &v1alpha1.MiningJobList{},
		&client.ListOptions{Namespace: c.namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	c.must(err)
	c.Cleanup(jobs.Stop)
	return jobs
}

// createdJobs names the jobs whose creation a watch has seen until now.
func (c *cluster) createdJobs(jobs watch.Interface) (created []string) {
	c.apply("end", func(job *v1alpha1.MiningJob) { job.Spec.Suspend = true })
	for event := range jobs.ResultChan() {
		if job := event.Object.(*v1alpha1.MiningJob); job.Name == "end" {
			break
		} else if event.Type == "ADDED" {
			created = append(created, job.Name)
		}
	}
	return created
}

func TestSlotRunsOnceThroughACrash(t *testing.T) { crashingAtEachWrite(t, (*cluster).prunedAtOnce) }

func TestSlotRunsOnceWithStaleCaches(t *testing.T) {
	withEachCacheBehind(t, (*cluster).prunedAtOnce, "miningjobs", "miningschedules")
}
