package controllers_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

// failWith ends an attempt of job with the miner's own reason.
func (c *cluster) failWith(job *v1alpha1.MiningJob, attempt int, reason string) {
	c.Helper()
	c.addPod(c.awaitJob(job, strconv.Itoa(attempt)), 0, exited(protocol.ExitFatal, "Error", reason+": not yet"))
	c.await(job, v1alpha1.PhaseFailed, reason, "")
}

func TestLateDataIsTriedAgainUntilTheNextSlot(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.FailedJobsHistoryLimit = new(int32(0)) })
	job := c.reach(schedule, 0)
	for i, pause := range []time.Duration{15 * time.Second, 30 * time.Second, time.Minute} {
		c.failWith(job, i+1, []string{"SourceRefused", "TooFewTransactions"}[i%2])
		c.awaitDelay(schedule, v1alpha1.ReasonDataLate, "not yet")
		due := job.Status.CompletionTime.Add(pause)
		c.jump(due.Add(-time.Second), schedule) // The rest is left to the operator's own timer.
		c.awaitJob(job, strconv.Itoa(i+2))
		c.awaitGauge("paydirt_schedule_delayed", "reason=DataLate 1")
		if c.refresh(job); job.Status.StartTime.Time.Before(due) {
			t.Errorf("run %d started at %s, before %s", i+2, job.Status.StartTime, due)
		}
	}
	c.succeed(job, 4)
	c.awaitResults(schedule, job.Name, "")
	c.awaitGauge("paydirt_schedule_delayed")

	// The next slot ends the tries, and other failures get none.
	c.failWith(c.reach(schedule, 1), 1, "SourceRefused")
	c.addPod(c.awaitJob(c.reach(schedule, 2), "1"), 0, exited(protocol.ExitFatal, "Error", "InvalidData: no number"))
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", job.Name)
	c.awaitGauge("paydirt_schedule_delayed")
}

func TestARefusedQueryIsNotTriedAgain(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.JobTemplate.Spec, spec.FailedJobsHistoryLimit = lastDaySpec(), new(int32(0))
		spec.JobTemplate.Spec.Dataset.Source = v1alpha1.Source{Postgres: &v1alpha1.PostgresSource{SecretName: "warehouse", Query: "select"}}
	})
	c.addPod(c.awaitJob(c.reach(schedule, 0), "1"), 0, exited(protocol.ExitFatal, "Error", "SourceRefused: statement timeout"))
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "") // A job that is to run again would not be pruned.
}

func TestAnEmptyResultIsTriedAgain(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) { spec.JobTemplate.Spec = lastDaySpec() })
	job := c.reach(schedule, 0)
	c.mine(c.awaitJob(job, "1"), 0, "")
	c.awaitDelay(schedule, v1alpha1.ReasonDataLate, job.Name)
	c.jump(c.clock.Now().Add(time.Minute), schedule)
	c.awaitJob(job, "2")
}

func TestAChangeOfBundlesIsAnnounced(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(*v1alpha1.MiningScheduleSpec) {})
	var previous string
	// The second result only has other ranks and utilities, and the third has no data.
	for n, data := range []string{"1:5:5\n2:3:3", "1:4:4\n2:8:8", "# nothing", "1:4:4\n2:9:9", "1:4:4\n3:8:8"} {
		if schedule.Status.BundlesChangedTime != nil {
			t.Errorf("%s counts as a change", previous)
		}
		c.edit(schedule, func() { schedule.Spec.JobTemplate.Spec.Dataset.Source.Inline = data })
		c.awaitResults(schedule, previous, schedule.Status.PreviousSuccessfulRun)
		job := c.reach(schedule, n)
		c.mine(c.awaitJob(job, "1"), 0, "")
		c.awaitResults(schedule, job.Name, previous)
		previous = job.Name
	}
	c.awaitEvent(schedule, corev1.EventTypeNormal, "BundlesChanged")
	c.awaitGauge("paydirt_schedule_bundles_changed_timestamp_seconds", fmt.Sprint(schedule.Status.LastSuccessfulTime.Unix()))
}

// awaitBackfill waits until exactly the slots of these years are active, and returns their jobs.
func (c *cluster) awaitBackfill(schedule *v1alpha1.MiningSchedule, years ...int) (jobs []*v1alpha1.MiningJob) {
	c.Helper()
	c.eventually(func() string {
		c.refresh(schedule)
		var got []int
		if progress := schedule.Status.Backfill; progress != nil {
			for _, slot := range progress.Active {
				got = append(got, slot.UTC().Year())
			}
		}
		return cmp.Diff(years, got)
	})
	for _, year := range years {
		job := &v1alpha1.MiningJob{ObjectMeta: c.meta(fmt.Sprintf("yearly-%d0101-0000", year))}
		c.refresh(job)
		jobs = append(jobs, job)
	}
	return jobs
}

// backfillOnce runs four past slots of a new schedule, two at a time, and checks that each was created once.
func (c *cluster) backfillOnce() {
	jobs := c.watchJobs()
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.Backfill = &v1alpha1.Backfill{From: "2020-01-01", To: "2024-01-01", Parallelism: 2}
		spec.SuccessfulJobsHistoryLimit, spec.FailedJobsHistoryLimit = new(int32(1)), new(int32(0))
	})
	c.succeed(c.awaitBackfill(schedule, 2020, 2021)[1], 1)
	c.addPod(c.awaitJob(c.awaitBackfill(schedule, 2020, 2022)[0], "1"), 0, exited(protocol.ExitFatal, "Error", "SourceRefused: no file"))
	last := c.awaitBackfill(schedule, 2022, 2023)
	c.succeed(last[1], 1)
	c.mine(c.awaitJob(last[0], "1"), 0, "") // It is pruned as soon as it has succeeded.
	c.awaitBackfill(schedule)
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "the next slot is", last[1].Name)
	if got := schedule.Status.Backfill; got.Succeeded != 3 || got.Failed != 1 || !got.Done() || schedule.Status.LastSuccessfulRun != last[1].Name ||
		!strings.HasPrefix(got.Failures[0], "yearly-20200101-0000: SourceRefused: no file") {
		c.Errorf("the backfill is %+v in %+v", got, schedule.Status)
	}
	if created := c.createdJobs(jobs); len(created) != 4 || !slices.IsSorted(created) {
		c.Errorf("created %q", created)
	}
}

func TestBackfillRunsEachSlotOnceThroughACrash(t *testing.T) {
	crashingAtEachWrite(t, (*cluster).backfillOnce)
}

func TestBackfillRunsEachSlotOnceWithStaleCaches(t *testing.T) {
	withEachCacheBehind(t, (*cluster).backfillOnce, "miningjobs", "miningschedules")
}

func TestBackfillGoesBesideTheRegularSlots(t *testing.T) {
	c := newCluster(t)
	schedule := c.applySchedule(func(spec *v1alpha1.MiningScheduleSpec) {
		spec.JobTemplate.Spec = lastDaySpec()
		spec.JobTemplate.Spec.Dataset.MinTransactions = 1
	})
	first := c.reach(schedule, 0)
	c.failWith(first, 1, "InvalidData")

	// The span reaches into the future, and the template has been mended since the first slot.
	c.edit(schedule, func() {
		spec := &schedule.Spec
		spec.JobTemplate.Spec.Dataset.Source.Inline += fmt.Sprintf("1,tea,2,%d-12-31 08:00\n2,jam,3,%d-12-31 08:00\n", year-2, year-1)
		spec.Backfill = &v1alpha1.Backfill{From: v1alpha1.Bound(fmt.Sprint(year-1, "-01-01")), To: "2999-01-01"}
	})
	jobs := c.awaitBackfill(schedule, year-1, year)
	second := c.reach(schedule, 1)
	for i, want := range []string{"tea", "jam"} {
		c.mine(c.awaitJob(jobs[i], strconv.Itoa(i+1)), 0, "")
		if c.await(jobs[i], v1alpha1.PhaseSucceeded, v1alpha1.ReasonSucceeded, "1 itemset"); jobs[i].Status.Itemsets[0].Items[0] != want {
			t.Errorf("%s has %+v", jobs[i].Name, jobs[i].Status.Itemsets)
		}
	}
	c.awaitEvent(schedule, corev1.EventTypeNormal, "BackfillSucceeded")
	if c.refresh(schedule); schedule.Status.Backfill.Succeeded != 2 || !slices.Equal(schedule.Status.Active, []string{second.Name}) {
		t.Errorf("status: %+v", schedule.Status)
	}

	c.edit(schedule, func() {
		schedule.Spec.Backfill = &v1alpha1.Backfill{From: "2020-01-01", To: "2024-01-01", Parallelism: 1}
	})
	started := c.awaitBackfill(schedule, 2020)[0]
	c.edit(schedule, func() { schedule.Spec.Backfill = nil })
	c.awaitBackfill(schedule)
	c.failWith(started, 1, "SourceRefused")
	c.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "", started.Name, jobs[0].Name, jobs[1].Name, second.Name)
}
