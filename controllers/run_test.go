package controllers_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus/testutil"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/internal/version"
)

func TestJobReachesReady(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper")
	if job.Status.ObservedGeneration != -1 || c.kstatus(job) != kstatus.InProgressStatus {
		t.Errorf("a job that the operator has not seen is %s, with %+v", c.kstatus(job), job.Status)
	}
	c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonStarting, "")
	c.awaitChildren(job, "ServiceAccount 1", "Role 1", "RoleBinding 1", "MiningResult 1-0", "Job 1")

	c.addPod(c.awaitJob(job, "1"), 0, working())
	c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "")
	c.succeed(job, 1) // The pod is still running, as with a sidecar.
	if data := job.Status.Dataset; data.Transactions != 5 || data.TotalUtility != "96" || *job.Status.Truncated {
		t.Errorf("status: %+v", job.Status)
	}
	c.awaitChildren(job, "MiningResult 1-0", "Job 1")
	c.awaitEvent(job, corev1.EventTypeNormal, v1alpha1.ReasonSucceeded)
	c.must(testutil.GatherAndCompare(c.metrics, strings.NewReader(`
# HELP paydirt_runs_total Runs that have ended.
# TYPE paydirt_runs_total counter
paydirt_runs_total{outcome="Succeeded",reason="Succeeded"} 1
# HELP paydirt_jobs MiningJobs, by the phase and the reason of their latest run.
# TYPE paydirt_jobs gauge
paydirt_jobs{namespace="`+c.namespace+`",phase="Succeeded",reason="Succeeded"} 1
`), "paydirt_runs_total", "paydirt_jobs"))

	c.jump(time.Now().Add(2*time.Minute), job)
	c.awaitChildren(job, "MiningResult 1-0")
}

func TestWhatStartsARun(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper")
	c.awaitJob(job, "1")

	t.Log("A change of settings restarts a run that has not succeeded.")
	c.edit(job, func() { job.Spec.Timeout = &metav1.Duration{Duration: time.Hour} })
	c.awaitChildren(job, "ServiceAccount 2", "Role 2", "RoleBinding 2", "MiningResult 2-0", "Job 2")
	c.succeed(job, 2)

	t.Log("It leaves a successful one alone, as does suspending.")
	c.edit(job, func() {
		job.Spec.Timeout, job.Spec.Shards, job.Spec.Suspend = nil, 2, true
		job.Spec.Pod.Labels = map[string]string{"team": "a"}
	})
	c.awaitPaper(job, 2)

	t.Log("A new rerun value starts one, and the old result is no longer Ready.")
	c.edit(job, func() { job.Spec.Rerun, job.Spec.Suspend = "a", false })
	if c.kstatus(job) != kstatus.InProgressStatus {
		t.Error("the old result counts for the new spec")
	}
	c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonStarting, "")
	c.succeed(job, 3)

	t.Log("Removing the value and putting it back do nothing.")
	for _, value := range []string{"", "a"} {
		c.edit(job, func() { job.Spec.Rerun = value })
		c.awaitPaper(job, 3)
	}

	t.Log("Edits made while the operator is down start one run.")
	c.stop()
	c.edit(job, func() { job.Spec.K = 5 })
	c.edit(job, func() { job.Spec.K, job.Spec.Algorithm, job.Spec.Shards = 3, "TKU", 1 })
	c.restart()
	c.succeed(job, 4)
	c.awaitChildren(job, "MiningResult 3-0", "MiningResult 3-1", "MiningResult 4-0", "Job 4")
}

func TestHistoryOutlivesAFailedRun(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", shards(2))
	c.succeed(job, 1)
	c.edit(job, func() { job.Spec.Rerun, job.Spec.Shards = "a", 1 })
	c.succeed(job, 2)
	c.edit(job, func() { job.Spec.Rerun = "b" })
	c.addPod(c.awaitJob(job, "3"), 0, exited(137, "OOMKilled", ""))
	c.await(job, v1alpha1.PhaseFailed, v1alpha1.ReasonOutOfMemory, "")
	c.awaitChildren(job, "MiningResult 1-0", "MiningResult 1-1", "MiningResult 2-0")

	for attempt, success := range map[int32]*v1alpha1.Success{1: job.Status.PreviousSuccess, 2: job.Status.LastSuccess} {
		found, err := env.Load(t.Context(), job, success.Results)
		if err != nil || found.Count != 3 || success.Attempt != attempt {
			t.Errorf("attempt %d: %+v gives %+v, %v", attempt, success, found, err)
		}
	}
}

func TestSuspendKeepsTheWindow(t *testing.T) {
	c := newCluster(t)
	job := c.apply("week", func(job *v1alpha1.MiningJob) { job.Spec = lastDaySpec(); job.Spec.Suspend = true })
	c.await(job, v1alpha1.PhaseSuspended, v1alpha1.ReasonSuspended, "")
	c.edit(job, func() { job.Spec.Suspend = false })
	c.awaitJob(job, "1")
	first := c.result(job, "1-0").Spec.Job.Dataset.Window

	c.edit(job, func() { job.Spec.Suspend = true })
	c.await(job, v1alpha1.PhaseSuspended, v1alpha1.ReasonSuspended, "")
	c.awaitChildren(job)
	c.jump(time.Now().Add(time.Hour), job)
	c.edit(job, func() { job.Spec.Suspend = false })
	c.awaitJob(job, "2")
	span := job.Status.Window
	if second := c.result(job, "2-0").Spec.Job.Dataset.Window; !cmp.Equal(first, second) || first.Last != "" ||
		string(first.To) != span.To.UTC().Format(time.RFC3339) || span.To.Sub(span.From.Time) != 24*time.Hour {
		t.Errorf("the window was %+v and is %+v; the status has %+v", first, second, span)
	}
}

func lastDaySpec() v1alpha1.MiningJobSpec {
	spec := paperSpec()
	spec.Dataset.Source.Inline = "order,item,profit,at\n"
	spec.Dataset.Columns = &v1alpha1.Columns{Transaction: []v1alpha1.Expression{"order"}, Item: "item", Utility: "profit"}
	spec.Dataset.Window = &v1alpha1.Window{Column: "at", Last: "24h"}
	return spec
}

func TestTTLRemovesOnlyTheJob(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", func(job *v1alpha1.MiningJob) { job.Spec.TTLSecondsAfterFinished = new(int32(3600)) })
	c.succeed(job, 1)
	c.completeJob(c.awaitJob(job, "1"))
	c.jump(time.Now().Add(time.Hour-2*time.Second), job) // The operator's own timer does the rest.
	c.awaitChildren(job, "MiningResult 1-0")

	t.Log("After a restart, the operator writes nothing for the finished job.")
	c.restart()
	other := c.apply("other", func(job *v1alpha1.MiningJob) { job.Spec.Suspend = true })
	c.await(other, v1alpha1.PhaseSuspended, v1alpha1.ReasonSuspended, "")
	c.awaitPaper(job, 1)
	c.stop()
	if writes := c.wire.writes.Load(); writes != 1 {
		t.Errorf("%d writes; want the other job's status alone", writes)
	}
}

func TestLongNameAndTrackingLabels(t *testing.T) {
	c := newCluster(t)
	job := c.apply(strings.Repeat("a.b", 84)+"c", shards(2), func(job *v1alpha1.MiningJob) {
		job.Labels = map[string]string{"app.kubernetes.io/instance": "argo", "kueue.x-k8s.io/queue-name": "batch"}
		job.Annotations = map[string]string{"argocd.argoproj.io/tracking-id": "argo"}
		job.Spec.Pod.Labels = map[string]string{"team": "a", v1alpha1.LabelJobUID: "another"}
	})
	batch := c.awaitJob(job, "1")
	labels := c.addPod(batch, 1, working()).Labels
	if problems := validation.IsDNS1123Label(batch.Name + "-merge-r3-63"); problems != nil {
		t.Errorf("%s gives no host name: %q", batch.Name, problems)
	}
	if labels["team"] != "a" || labels[v1alpha1.LabelJobUID] != string(job.UID) || batch.Labels["kueue.x-k8s.io/queue-name"] != "batch" {
		t.Errorf("the pod has %v and the Job has %v", labels, batch.Labels)
	}
	for name, child := range c.children(job) {
		if text, _ := json.Marshal(child); strings.Contains(string(text), `"argo"`) {
			t.Errorf("%s has a tracking mark", name)
		}
	}
	c.succeed(job, 1)
}

func TestRights(t *testing.T) {
	c := newCluster(t)
	job, other := c.apply("paper"), c.apply("other", func(job *v1alpha1.MiningJob) { job.Spec.Pod.ServiceAccountName = "lake" })
	account := "system:serviceaccount:" + c.namespace + ":"
	miner := account + c.awaitJob(job, "1").Spec.Template.Spec.ServiceAccountName
	c.awaitJob(other, "1")
	c.awaitChildren(other, "Role 1", "RoleBinding 1", "MiningResult 1-0", "Job 1")
	own, others := c.result(job, "1-0").Name, c.result(other, "1-0").Name
	for _, ask := range []struct {
		user, verb, group, resource, subresource, name string
		want                                           bool
	}{
		{miner, "patch", "mining.paydirt.dev", "miningresults", "status", own, true},
		{account + "lake", "patch", "mining.paydirt.dev", "miningresults", "status", others, true},
		{miner, "patch", "mining.paydirt.dev", "miningresults", "status", others, false},
		{miner, "patch", "mining.paydirt.dev", "miningresults", "", own, false},
		{miner, "patch", "mining.paydirt.dev", "miningjobs", "status", job.Name, false},
		{c.namespace, "get", "", "secrets", "", "any", false},
		{c.namespace, "list", "", "secrets", "", "", false},
	} {
		c.eventually(func() string {
			review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
				User: ask.user,
				ResourceAttributes: &authorizationv1.ResourceAttributes{
					Namespace: c.namespace, Verb: ask.verb, Group: ask.group, Resource: ask.resource, Subresource: ask.subresource, Name: ask.name,
				},
			}}
			if c.create(review); review.Status.Allowed != ask.want {
				return fmt.Sprintf("%+v got the other answer", ask)
			}
			return ""
		})
	}
}

func TestStatusStaysWithinItsBudget(t *testing.T) {
	c := newCluster(t)
	job := c.apply("large", func(job *v1alpha1.MiningJob) {
		job.Spec.K, job.Spec.Dataset.Source.Inline = 10_000, oneLongOrder
	})
	c.mine(c.awaitJob(job, "1"), 0, "")
	c.await(job, v1alpha1.PhaseSucceeded, v1alpha1.ReasonSucceeded, "found 10000 itemsets; the status holds the first")
	text, err := json.Marshal(job.Status)
	if err != nil || len(text) > plan.StatusBudget || len(text) < plan.StatusBudget*9/10 || !*job.Status.Truncated {
		t.Errorf("the status has %d bytes, and truncated is %t (%v)", len(text), *job.Status.Truncated, err)
	}
}

// oneLongOrder has 16,383 itemsets, and no two tie.
const oneLongOrder = "1 2 3 4 5 6 7 8 9 10 11 12 13 14:16383:1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192\n"

func TestProgressIsSummedAndPaced(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", shards(2))
	batch := c.awaitJob(job, "1")
	report := func(suffix string, percent int32, border string) {
		result := c.result(job, suffix)
		c.editStatus(result, func() {
			result.Status.Progress = &v1alpha1.Progress{Stage: v1alpha1.StageSearching, Percent: &percent, Nodes: 5, Border: border, Advice: "lower `k`"}
		})
	}
	c.addPod(batch, 0, working())
	c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "")
	start, before := time.Now(), c.wire.writes.Load()
	for percent := range int32(21) {
		report("1-0", percent, "9.5")
	}
	report("1-1", 60, "12")
	c.jump(time.Now().Add(10*time.Second), job)
	c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "searching, 40%; 0 of 2 shards done: lower `k`")
	if diff := cmp.Diff(&v1alpha1.Progress{Stage: v1alpha1.StageSearching, Percent: new(int32(40)), Nodes: 10, Border: "12", Advice: "lower `k`"}, job.Status.Progress); diff != "" {
		t.Error(diff)
	}
	if writes, allowed := c.wire.writes.Load()-before, 4+int64(time.Since(start)/(5*time.Second)); writes > allowed {
		t.Errorf("22 reports took %d writes", writes)
	}
}

func TestUsageIsSummedOverShards(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", shards(2))
	batch := c.awaitJob(job, "1")
	for i, usage := range []v1alpha1.PodUsage{
		{PeakBytes: 100<<20 + 1, CPUMilliseconds: 1500, StageMilliseconds: map[string]int64{"Reading": 500, "Searching": 9000}, Version: "7"},
		{PeakBytes: 50 << 20, CPUMilliseconds: 500, StageMilliseconds: map[string]int64{"Reading": 2000, "Loafing": 1}},
	} {
		result := c.result(job, fmt.Sprint("1-", i))
		c.editStatus(result, func() {
			result.Status.Usage, result.Status.Progress = &usage, &v1alpha1.Progress{Stage: "Reading", Nodes: 1}
		})
	}
	c.addPod(batch, 0, working())
	c.eventually(func() string {
		c.refresh(job)
		return cmp.Diff(&v1alpha1.Progress{Stage: "Reading", Nodes: 2}, job.Status.Progress)
	})
	c.addPod(batch, 1, exited(137, "OOMKilled", ""))
	c.await(job, v1alpha1.PhaseFailed, v1alpha1.ReasonOutOfMemory, "")
	const want = `{"peakMemory":"101Mi","cpuTime":"2s","stages":[{"stage":"Reading","time":"2s"},{"stage":"Searching","time":"9s"}],"version":"7"}`
	if got, _ := json.Marshal(job.Status.Usage); string(got) != want {
		t.Errorf("got %s", got)
	}
	c.awaitEvent(job, corev1.EventTypeWarning, v1alpha1.ReasonOutOfMemory)
	c.must(testutil.GatherAndCompare(c.metrics, strings.NewReader(`
# HELP paydirt_run_cpu_seconds_total CPU time of the runs that have ended.
# TYPE paydirt_run_cpu_seconds_total counter
paydirt_run_cpu_seconds_total{namespace="`+c.namespace+`",version="7"} 2
`), "paydirt_run_cpu_seconds_total"))

	t.Log("A real pod measures itself.")
	c.edit(job, func() { job.Spec.Shards = 1 })
	c.succeed(job, 2)
	if usage := job.Status.Usage; usage.Version != version.String() || len(usage.Stages) != 2 || len(usage.PeakMemory) < len("10Mi") {
		t.Errorf("got %+v", usage)
	}
}

func TestALimitRangeBeatsTheOperatorsDefaults(t *testing.T) {
	c := newCluster(t)
	c.create(&corev1.LimitRange{ObjectMeta: c.meta("small"), Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{
		{Type: corev1.LimitTypePod, Max: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("256Mi")}},
	}}})
	pod := c.addPod(c.awaitJob(c.apply("paper"), "1"), 0, working())
	if got := pod.Spec.Containers[0].Resources.Limits.Memory().String(); got != "256Mi" {
		t.Errorf("the limit is %s", got)
	}
}
