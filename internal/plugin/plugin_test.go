package plugin_test

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/plugin"
)

const (
	march      = "1 2:5:2 3\n2 3:7:3 4\n"
	marchTop   = "2 3 #UTIL: 7\n2 #UTIL: 6\n"
	april      = "1 2:9:6 3\n2:5:5\n"
	aprilTop   = "1 2 #UTIL: 9\n2 #UTIL: 8\n"
	sinceMarch = " CHANGE  #  WAS  UTILITY  +/-  ITEMS\n" +
		"    new  1    -        9    -  1 + 2\n" +
		"changed  2    2        8   +2  2\n" +
		"   gone  -    1    was 7    -  2 + 3\n"
)

// wide is one transaction whose 16,383 itemsets all differ in utility.
const wide = "1 2 3 4 5 6 7 8 9 10 11 12 13 14:0:1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192\n"

func TestResultsAreWholeWhereTheStatusIsTruncated(t *testing.T) {
	n := newNamespace(t)
	job := n.job("large", 6000)
	n.succeed(job, wide, 3)
	got := n.kubectl("results large -o spmf")
	if !*job.Status.Truncated || strings.Count(got.out, "\n") != 6000 || !strings.HasSuffix(got.out, "#UTIL: 10384\n") {
		t.Errorf("the status has %d itemsets, and the command printed %d: %s", len(job.Status.Itemsets), strings.Count(got.out, "\n"), got.err)
	}
	if page := n.kubectl("results mj/large -o html").out; !strings.Contains(page, "<h1>large</h1>") || !strings.Contains(page, "14: 50%") {
		t.Error("the page lacks the job's name or the items' shares")
	}
}

func TestAHeadSaysWhereTheRestIs(t *testing.T) {
	n := newNamespace(t)
	head, whole := n.job("head", 3000), n.job("whole", 3000)
	n.succeed(head, wide, 1, "s3://lake/all.csv")
	n.succeed(whole, wide, 1)
	got := n.kubectl("results head -q -o json")
	if !strings.Contains(got.err, "of 3000 itemsets; all are in s3://lake/all.csv") || !strings.Contains(got.out, `"truncated": true`) {
		t.Errorf("got %.300s\n%s", got.out, got.err)
	}
	n.expect(n.kubectl("diff head whole"), 0, "", "warning: only the first")

	// A short result that is whole does not cut the other.
	n.succeed(n.job("short", 1), wide, 1)
	if got := n.kubectl("diff short head"); !strings.Contains(got.out, "gone  -    2  was 16382") {
		t.Errorf("got %.300s\n%s", got.out, got.err)
	}
}

func TestResultsOutliveALaterFailure(t *testing.T) {
	n := newNamespace(t)
	job := n.job("best", 2)
	n.expect(n.kubectl("results best"), console.ExitFailure, "", "miningjob/best has no result: Pending")
	n.succeed(job, march, 1)
	n.expect(n.kubectl("results best -o spmf --wait"), 0, marchTop, "2 itemsets from 2 transactions")
	n.setState(job, v1alpha1.ConditionStalled, "InvalidData", "sales.csv, row 7: \x1b[2J")
	n.expect(n.kubectl("results best -o spmf"), 0, marchTop, `a later run has no result: InvalidData: sales.csv, row 7: \x1b[2J`)
	n.expect(n.kubectl("results best --wait"), console.ExitFailure, "", "miningjob/best failed: InvalidData")

	n.must(env.Client.Delete(t.Context(), &v1alpha1.MiningResult{ObjectMeta: metav1.ObjectMeta{Namespace: n.name, Name: "best-1-0"}}))
	n.expect(n.kubectl("results best"), console.ExitFailure, "", "MiningResult best-1-0")
}

func TestRerunWaitsForTheNewRunAndDiffComparesIt(t *testing.T) {
	n := newNamespace(t)
	job := n.job("best", 2)
	n.succeed(job, march, 1)
	n.expect(n.kubectl("diff best"), console.ExitFailure, "", "no earlier result")
	n.expect(n.kubectl("rerun best -o csv"), console.ExitUsage, "", "-o needs --wait")

	done := n.inBackground("rerun best --wait -o spmf")
	n.awaitEdit(job)
	// Ready is still true, but of the earlier spec.
	n.expect(n.kubectl("results best --wait --timeout 400ms"), console.ExitFailure, "", "not done after 400ms (--timeout): Pending")
	n.setState(job, v1alpha1.ConditionReconciling, v1alpha1.ReasonRunning, "searching")
	n.succeed(job, april, 2)
	n.expect(<-done, 0, aprilTop, "rerun requested")
	n.expect(n.kubectl("diff best"), 0, sinceMarch, "1 new, 1 gone, 0 moved, 1 changed, 0 unchanged")

	first := job.Spec.Rerun
	n.expect(n.kubectl("rerun best"), 0, "miningjob/best rerun requested\n", "")
	if n.awaitEdit(job); job.Spec.Rerun == first || job.Spec.K != 2 {
		t.Errorf("after a second rerun, the spec is %+v", job.Spec)
	}
}

func TestWaitEndsWhenTheJobIsDeleted(t *testing.T) {
	n := newNamespace(t)
	job := n.job("best", 2)
	done := n.inBackground("rerun best --wait")
	n.awaitEdit(job)
	n.must(env.Client.Delete(t.Context(), job))
	n.expect(<-done, console.ExitFailure, "", "not found")
}

func TestSchedules(t *testing.T) {
	n := newNamespace(t)
	schedule := n.schedule("monthly")
	n.expect(n.kubectl("results monthly"), console.ExitFailure, "", "no successful run yet")
	n.succeed(n.job("march", 2), march, 1)
	n.setScheduleStatus(schedule, v1alpha1.MiningScheduleStatus{LastRun: "march", LastSuccessfulRun: "march"})
	n.expect(n.kubectl("results monthly -o spmf"), 0, marchTop, "")

	done := n.inBackground("rerun miningschedule/monthly --wait -o spmf")
	n.awaitEdit(schedule)
	// The operator has seen the request, and holds it back as concurrencyPolicy says.
	n.setScheduleStatus(schedule, schedule.Status)
	n.expect(n.kubectl("results monthly --wait --timeout 400ms"), console.ExitFailure, "", "the rerun starts once")
	job := n.job("april", 2)
	status := v1alpha1.MiningScheduleStatus{Rerun: schedule.Spec.Rerun, LastRun: "april", LastSuccessfulRun: "march"}
	n.setScheduleStatus(schedule, status)
	n.expect(n.kubectl("results monthly -o spmf"), 0, marchTop, "latest job is miningjob/april")
	n.succeed(job, april, 1)
	n.expect(<-done, 0, aprilTop, "")

	status.LastSuccessfulRun, status.PreviousSuccessfulRun = "april", "march"
	n.setScheduleStatus(schedule, status)
	n.expect(n.kubectl("diff monthly"), 0, sinceMarch, "from miningjob/march run 1")
	n.expect(n.kubectl("diff monthly march"), 0, sinceMarch, "")
	n.expect(n.kubectl("diff april monthly"), 0, "", "no change in 2 itemsets")

	status.PreviousSuccessfulRun = "pruned"
	n.setScheduleStatus(schedule, status)
	n.expect(n.kubectl("diff monthly"), console.ExitFailure, "", "successfulJobsHistoryLimit")
}

func TestNames(t *testing.T) {
	n := newNamespace(t)
	n.succeed(n.job("shared", 2), march, 1)
	n.job("other", 1)
	n.schedule("shared")
	for _, name := range []string{"shared", "MiningJob/shared", "miningjobs.mining.paydirt.dev/shared"} {
		n.expect(n.kubectl("results -o spmf "+name), 0, marchTop, "")
	}
	n.expect(n.kubectl("results msched/shared"), console.ExitFailure, "", "miningschedule/shared has no successful run")
	n.expect(n.kubectl("results absent"), console.ExitFailure, "", fmt.Sprintf(`no MiningJob or MiningSchedule "absent" in the namespace %q`, n.name))
	n.expect(n.kubectl("results shared -n default"), console.ExitFailure, "", `in the namespace "default"`)
	n.expect(n.kubectl("results shared --as nobody"), console.ExitFailure, "", "forbidden")
	n.expect(n.kubectl("results pod/shared"), console.ExitUsage, "", "neither")
	n.expect(n.kubectl("results"), console.ExitUsage, "", "See 'kubectl paydirt results --help'")

	for typed, want := range map[string]string{"": "other\nshared\nminingschedule/shared\n", "s": "shared\n", "miningjob/o": "miningjob/other\n"} {
		got := n.execute(plugin.Args([]string{"/bin/kubectl_complete-paydirt", "diff", "--kubeconfig", n.kubeconfig, "-n", n.name, typed}))
		n.expect(got, 0, want+":4\n", "")
	}
	for _, c := range []struct{ flag, typed, want string }{{"-n", "def", "default"}, {"--context", "", "envtest"}} {
		got := n.execute(plugin.Args([]string{"/bin/kubectl_complete-paydirt", "results", "--kubeconfig", n.kubeconfig, c.flag, c.typed}))
		n.expect(got, 0, c.want+"\n:4\n", "")
	}
}
