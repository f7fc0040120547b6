package controllers_test

import (
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/internal/pod"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

// paper is the running example of the TKU and TKO paper, with A to G as 1 to 7.
const paper = `1 3 4:8:5 1 2
1 3 5 7:27:10 6 6 5
1 2 3 4 5 6:30:5 4 1 12 3 5
2 3 4 5:20:8 3 6 3
2 3 5 7:11:4 2 3 2
`

func paperSpec() v1alpha1.MiningJobSpec {
	return v1alpha1.MiningJobSpec{K: 3, Dataset: v1alpha1.Dataset{Table: v1alpha1.Table{Source: v1alpha1.Source{Inline: paper}}}}
}

// apply creates a job for the top 3 of the paper's example.
func (c *cluster) apply(name string, changes ...func(*v1alpha1.MiningJob)) *v1alpha1.MiningJob {
	c.Helper()
	job := &v1alpha1.MiningJob{ObjectMeta: c.meta(name), Spec: paperSpec()}
	for _, change := range changes {
		change(job)
	}
	c.create(job)
	return job
}

func shards(count int32) func(*v1alpha1.MiningJob) {
	return func(job *v1alpha1.MiningJob) { job.Spec.Shards = count }
}

func (c *cluster) refresh(object client.Object) {
	c.Helper()
	key := client.ObjectKeyFromObject(object)
	reflect.ValueOf(object).Elem().SetZero()
	c.must(env.Client.Get(c.Context(), key, object))
}

// kstatus returns what Flux, Helm and kpt make of object.
func (c *cluster) kstatus(object client.Object) kstatus.Status {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	c.must(err)
	verdict, err := kstatus.Compute(&unstructured.Unstructured{Object: fields})
	c.must(err)
	return verdict.Status
}

// await waits until job's current generation has this phase and reason, and words in its message.
func (c *cluster) await(job *v1alpha1.MiningJob, phase v1alpha1.Phase, reason, words string) {
	c.Helper()
	c.eventually(func() string {
		c.refresh(job)
		state := condition.Get(job.Status.Conditions)
		if job.Status.ObservedGeneration == job.Generation && job.Status.Phase == phase && state.Reason == reason && strings.Contains(state.Message, words) {
			return ""
		}
		return fmt.Sprintf("want %s, %s, %q; got %s, %+v", phase, reason, words, job.Status.Phase, state)
	})
	want, ended := map[v1alpha1.Phase]kstatus.Status{v1alpha1.PhaseSucceeded: kstatus.CurrentStatus, v1alpha1.PhaseFailed: kstatus.FailedStatus}[phase]
	if phase == v1alpha1.PhaseSuspended {
		want = kstatus.CurrentStatus
	} else if !ended {
		want = kstatus.InProgressStatus
	}
	if got := c.kstatus(job); got != want {
		c.Errorf("kstatus reads phase %s as %s", phase, got)
	}
	if slices.ContainsFunc(job.Status.Conditions, func(c metav1.Condition) bool { return c.ObservedGeneration != job.Generation }) {
		c.Errorf("conditions are not of generation %d: %+v", job.Generation, job.Status.Conditions)
	}
	if (job.Status.CompletionTime != nil) != ended || phase != v1alpha1.PhaseSucceeded && !cmp.Equal(job.Status.Findings, v1alpha1.Findings{}) {
		c.Errorf("phase %s has the status %+v", phase, job.Status)
	}
}

// awaitPaper waits until job holds the top 3 of the paper's example, from this attempt.
func (c *cluster) awaitPaper(job *v1alpha1.MiningJob, attempt int32) {
	c.Helper()
	c.await(job, v1alpha1.PhaseSucceeded, v1alpha1.ReasonSucceeded, "3 itemsets")
	var got []string
	for _, set := range job.Status.Itemsets {
		got = append(got, strings.Join(set.Items, "")+"="+set.Utility)
	}
	if want := []string{"2345=40", "245=36", "234=34"}; !cmp.Equal(got, want) || job.Status.Run.Attempt != attempt {
		c.Errorf("attempt %d has %q; want attempt %d with %q", job.Status.Run.Attempt, got, attempt, want)
	}
}

// children lists job's children as kind and name, with the part of the name that all share left out.
func (c *cluster) children(job *v1alpha1.MiningJob) map[string]client.Object {
	all := map[string]client.Object{}
	lists := []client.ObjectList{&batchv1.JobList{}, &v1alpha1.MiningResultList{}, &rbacv1.RoleList{}, &rbacv1.RoleBindingList{}, &corev1.ServiceAccountList{}}
	for _, list := range lists {
		c.list(list, client.MatchingLabels{v1alpha1.LabelJobUID: string(job.UID)})
		c.must(meta.EachListItem(list, func(item runtime.Object) error {
			child := item.(client.Object)
			if !metav1.IsControlledBy(child, job) || len(child.GetFinalizers()) > 0 {
				c.Errorf("%s would not go with its job", child.GetName())
			}
			words := strings.Split(child.GetName(), "-")
			attempt := slices.Index(words, child.GetLabels()[v1alpha1.LabelAttempt])
			all[reflect.TypeOf(child).Elem().Name()+" "+strings.Join(words[attempt:], "-")] = child
			return nil
		}))
	}
	return all
}

func (c *cluster) awaitChildren(job *v1alpha1.MiningJob, want ...string) {
	c.Helper()
	c.eventually(func() string {
		var got []string
		for name := range c.children(job) {
			got = append(got, name)
		}
		return cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare))
	})
}

// awaitJob waits for the batch Job whose name ends in suffix, such as 1, 1-r1 or 2-merge.
func (c *cluster) awaitJob(job *v1alpha1.MiningJob, suffix string) (batch *batchv1.Job) {
	c.Helper()
	c.eventually(func() string {
		var list batchv1.JobList
		c.list(&list, client.MatchingLabels{v1alpha1.LabelJobUID: string(job.UID)})
		for i := range list.Items {
			if batch = &list.Items[i]; strings.HasSuffix(batch.Name, "-"+suffix) {
				return ""
			}
		}
		c.refresh(job)
		return fmt.Sprintf("there is no Job %s; the status is %+v", suffix, job.Status)
	})
	return batch
}

func (c *cluster) awaitEvent(about client.Object, kind, reason string) {
	c.Helper()
	c.eventually(func() string {
		var events corev1.EventList
		c.list(&events, client.MatchingFields{"involvedObject.uid": string(about.GetUID()), "type": kind, "reason": reason})
		if len(events.Items) == 0 {
			return fmt.Sprintf("there is no %s Event %s", kind, reason)
		}
		return ""
	})
}

// mine runs the real program of one of batch's pods, as the pod's service account. The pod's volumes
// are below root.
func (c *cluster) mine(batch *batchv1.Job, index int, root string) {
	c.Helper()
	spec := batch.Spec.Template.Spec
	environment := map[string]string{"JOB_COMPLETION_INDEX": strconv.Itoa(index)}
	for _, variable := range spec.Containers[0].Env {
		environment[variable.Name] = variable.Value
		if from := variable.ValueFrom; from != nil {
			// The pod's program shares this process's memory with all the tests.
			environment[variable.Name] = map[string]string{"limits.cpu": "1", "limits.memory": fmt.Sprint(64 << 30)}[from.ResourceFieldRef.Resource]
		}
	}
	assignment, err := protocol.ReadAssignment(func(name string) string { return environment[name] })
	c.must(err)
	identity := as("system:serviceaccount:" + c.namespace + ":" + spec.ServiceAccountName)
	c.must(pod.Pod{Assignment: assignment, Config: identity, Root: root, Log: slog.New(slog.DiscardHandler)}.Run(c.Context()))
}

// succeed takes an attempt of job to its end.
func (c *cluster) succeed(job *v1alpha1.MiningJob, attempt int32) {
	c.Helper()
	batch := c.awaitJob(job, strconv.Itoa(int(attempt)))
	for index := range int(*batch.Spec.Completions) {
		c.mine(batch, index, "")
	}
	c.awaitPaper(job, attempt)
}

// addPod creates one of batch's pods as the Job controller would, and gives it a status.
func (c *cluster) addPod(batch *batchv1.Job, index int, status corev1.PodStatus) *corev1.Pod {
	c.Helper()
	c.pods++
	p := &corev1.Pod{ObjectMeta: c.meta(fmt.Sprintf("%s-%d-%05d", batch.Name, index, c.pods)), Spec: batch.Spec.Template.Spec}
	p.Labels = batch.Spec.Template.Labels
	p.Annotations = map[string]string{batchv1.JobCompletionIndexAnnotation: strconv.Itoa(index)}
	p.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(batch, batchv1.SchemeGroupVersion.WithKind("Job"))}
	p.Spec.NodeName = "node"
	c.create(p)
	status.QOSClass = p.Status.QOSClass
	c.editStatus(p, func() { p.Status = status })
	return p
}

func inState(phase corev1.PodPhase, state corev1.ContainerState) corev1.PodStatus {
	return corev1.PodStatus{Phase: phase, ContainerStatuses: []corev1.ContainerStatus{{Name: "miner", Image: "localhost/paydirt:test", State: state}}}
}

func working() corev1.PodStatus {
	return inState(corev1.PodRunning, corev1.ContainerState{Running: &corev1.ContainerStateRunning{}})
}

func exited(code int32, reason, message string) corev1.PodStatus {
	return inState(corev1.PodFailed, corev1.ContainerState{
		Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, Message: message, FinishedAt: metav1.Now()},
	})
}

func (c *cluster) completeJob(batch *batchv1.Job) {
	c.Helper()
	c.editStatus(batch, func() {
		batch.Status.StartTime, batch.Status.CompletionTime = new(metav1.Now()), new(metav1.Now())
		batch.Status.Conditions = []batchv1.JobCondition{
			{Type: batchv1.JobSuccessCriteriaMet, Status: corev1.ConditionTrue}, {Type: batchv1.JobComplete, Status: corev1.ConditionTrue},
		}
	})
}

func (c *cluster) exhaustJob(batch *batchv1.Job) {
	c.Helper()
	c.editStatus(batch, func() {
		batch.Status.Conditions = []batchv1.JobCondition{
			{Type: batchv1.JobFailureTarget, Status: corev1.ConditionTrue, Reason: batchv1.JobReasonBackoffLimitExceeded},
		}
	})
}

func (c *cluster) warn(kind string, about client.Object, reason, message string) {
	c.Helper()
	c.create(&corev1.Event{
		ObjectMeta:     c.meta(about.GetName()),
		InvolvedObject: corev1.ObjectReference{Kind: kind, Namespace: c.namespace, Name: about.GetName(), UID: about.GetUID()},
		Type:           corev1.EventTypeWarning, Reason: reason, Message: message, LastTimestamp: metav1.NewTime(time.Now().Add(time.Second)),
	})
}

// result returns one of job's MiningResults by the end of its name, such as 1-0.
func (c *cluster) result(job *v1alpha1.MiningJob, suffix string) *v1alpha1.MiningResult {
	return c.children(job)["MiningResult "+suffix].(*v1alpha1.MiningResult)
}
