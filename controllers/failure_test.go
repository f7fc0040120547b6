package controllers_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

func TestFailuresThatAreNotRetried(t *testing.T) {
	c := newCluster(t)
	for i, test := range []struct {
		pod           corev1.PodStatus
		reason, words string
		left          []string
	}{
		{exited(protocol.ExitFatal, "Error", "InvalidData: sales.csv:3: no number"), "InvalidData", "sales.csv:3: no number", []string{"Job 1"}},
		{exited(protocol.ExitFatal, "Error", "Timeout: use TKO"), "Timeout", "use TKO", []string{"Job 1"}},
		{exited(137, "OOMKilled", ""), v1alpha1.ReasonOutOfMemory, "64Mi: raise `pod.resources.limits.memory`; a limit of 128Mi", nil},
		{exited(protocol.ExitFatal, "Error", "OutOfMemory: use TKO"), v1alpha1.ReasonOutOfMemory, "use TKO; a limit of 128Mi", nil},
	} {
		job := c.apply(fmt.Sprint("job", i), func(job *v1alpha1.MiningJob) {
			job.Spec.Pod.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("64Mi")}
		})
		c.addPod(c.awaitJob(job, "1"), 0, test.pod)
		c.await(job, v1alpha1.PhaseFailed, test.reason, test.words)
		c.awaitEvent(job, corev1.EventTypeWarning, test.reason)
		c.awaitChildren(job, test.left...)

		c.edit(job, func() { job.Spec.Pod.Resources.Limits = nil })
		c.succeed(job, 2)
	}
}

func TestRetriesAreBounded(t *testing.T) {
	c := newCluster(t)
	for i, test := range []struct {
		pod           *corev1.PodStatus
		reason, words string
	}{
		{new(exited(protocol.ExitRetry, "Error", "SourceUnavailable: 502")), "SourceUnavailable", "502"},
		{new(exited(137, "Error", "")), v1alpha1.ReasonPodFailed, "code 137"},
		{nil, v1alpha1.ReasonEvicted, "deleted"},
	} {
		job := c.apply(fmt.Sprint("job", i))
		batch := c.awaitJob(job, "1")
		if test.pod != nil {
			c.addPod(batch, 0, *test.pod)
		}
		c.editStatus(batch, func() { batch.Status.Failed = 1 })
		c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonRetrying, test.words)
		c.exhaustJob(batch)
		c.await(job, v1alpha1.PhaseFailed, test.reason, test.words)
	}
}

func TestDisruptionsAreNotTries(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper")
	batch := c.awaitJob(job, "1")
	for i := range 6 {
		evicted, why := exited(137, "Error", ""), fmt.Sprint("node ", i, " is draining")
		evicted.Conditions = []corev1.PodCondition{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Message: why}}
		c.addPod(batch, 0, exited(protocol.ExitInterrupted, "Error", "Interrupted: the pod was told to stop"))
		c.addPod(batch, 0, evicted)
		c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonRetrying, why)
	}

	t.Log("A lost node never ends its pod's deletion, so the Job is replaced.")
	c.jump(time.Now().Add(time.Hour), job)
	for range 5 {
		lost := batch.UID
		c.delete(c.addPod(batch, 0, working()))
		c.eventually(func() string {
			batch = c.awaitJob(job, "1")
			return cmp.Diff(false, batch.UID == lost)
		})
	}
	c.succeed(job, 1)
}

func TestOneShardCannotUseUpAllRetries(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", shards(8))
	batch := c.awaitJob(job, "1")
	for range 4 {
		pod := c.addPod(batch, 3, exited(2, "Error", ""))
		c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonRetrying, pod.Name)
	}
	c.addPod(batch, 3, exited(2, "Error", ""))
	c.await(job, v1alpha1.PhaseFailed, v1alpha1.ReasonPodFailed, "gave up after 4 retries")
}

func TestWaitsNameTheirCause(t *testing.T) {
	c := newCluster(t)
	unschedulable := func(message string) func(*batchv1.Job) {
		return func(batch *batchv1.Job) {
			c.addPod(batch, 0, corev1.PodStatus{Phase: corev1.PodPending, Conditions: []corev1.PodCondition{
				{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: message},
			}})
		}
	}
	held := func(batch *batchv1.Job, reason, message string) *corev1.Pod {
		return c.addPod(batch, 0, inState(corev1.PodPending, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}))
	}
	unmounted := func(message string) func(*batchv1.Job) {
		return func(batch *batchv1.Job) {
			c.warn("Pod", held(batch, "ContainerCreating", ""), "FailedMount", `MountVolume.SetUp failed for volume "paydirt-1" : `+message)
		}
	}
	refused := func(message string) func(*batchv1.Job) {
		return func(batch *batchv1.Job) {
			c.warn("Job", batch, "FailedCreate", `Error creating: pods "job-0-x7k2p" is forbidden: `+message)
		}
	}
	for i, test := range []struct {
		cause         func(*batchv1.Job)
		reason, words string
	}{
		{unschedulable("0/1 nodes are available: 1 Insufficient memory."), v1alpha1.ReasonUnschedulable, "Insufficient memory"},
		{unschedulable(`0/1 nodes are available: persistentvolumeclaim "lake" not found.`), v1alpha1.ReasonClaimNotFound, `"lake"`},
		{unmounted(`secret "feed" not found`), v1alpha1.ReasonSecretNotFound, `Secret "feed"`},
		{unmounted(`configmap "sales" not found`), v1alpha1.ReasonConfigMapNotFound, `ConfigMap "sales"`},
		{unmounted("mount.nfs: timed out"), v1alpha1.ReasonMountFailed, "timed out"},
		{func(batch *batchv1.Job) { held(batch, "ImagePullBackOff", "not found") }, v1alpha1.ReasonImagePullFailed, "localhost/paydirt:test"},
		{func(batch *batchv1.Job) { held(batch, "CreateContainerConfigError", "runs as root") }, v1alpha1.ReasonPodNotStarting, "runs as root"},
		{refused("exceeded quota: team"), v1alpha1.ReasonQuotaExceeded, "the pod is forbidden: exceeded quota: team"},
		{refused(`serviceaccount "lake" not found`), v1alpha1.ReasonCreateRefused, `"lake" not found`},
		{func(batch *batchv1.Job) { c.edit(batch, func() { batch.Spec.Suspend = new(true) }) }, v1alpha1.ReasonQueued, "queue batch"},
	} {
		job := c.apply(fmt.Sprint("job", i), func(job *v1alpha1.MiningJob) {
			job.Labels = map[string]string{"kueue.x-k8s.io/queue-name": "batch"}
		})
		batch := c.awaitJob(job, "1")
		test.cause(batch)
		c.await(job, v1alpha1.PhasePending, test.reason, test.words)

		c.edit(batch, func() { batch.Spec.Suspend = new(false) })
		c.addPod(batch, 0, working())
		c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "")
	}
}

func TestQuotaOnJobs(t *testing.T) {
	c := newCluster(t)
	none := corev1.ResourceList{"count/jobs.batch": resource.MustParse("0")}
	quota := &corev1.ResourceQuota{ObjectMeta: c.meta("team"), Spec: corev1.ResourceQuotaSpec{Hard: none}}
	c.create(quota)
	c.editStatus(quota, func() { quota.Status = corev1.ResourceQuotaStatus{Hard: none, Used: none} })
	job := c.apply("paper")
	c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonQuotaExceeded, "team")
	c.delete(quota)
	c.succeed(job, 1)
}

// quotaConflict is the API server's answer where too many requests at once update a quota's count.
func quotaConflict() *apierrors.StatusError {
	return apierrors.NewConflict(corev1.Resource("resourcequotas"), "team", errors.New("the object has been modified"))
}

func TestTransientRefusalsAreShownAndRetried(t *testing.T) {
	c := newCluster(t)
	for i, refusal := range []*apierrors.StatusError{quotaConflict(), apierrors.NewInternalError(errors.New("failed calling webhook"))} {
		c.wire.refusal.Store(refusal)
		job := c.apply(fmt.Sprint("job", i))
		c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonCreateRefused, refusal.Error())
		start, writes, refusals := time.Now(), c.wire.writes.Load(), c.wire.refusals.Load()
		c.eventually(func() string { return cmp.Diff(true, c.wire.refusals.Load() >= refusals+3) })
		if writes := c.wire.writes.Load() - writes; writes > 1+int64(time.Since(start)/(5*time.Second)) {
			t.Errorf("three more refusals took %d writes", writes)
		}
		c.wire.refusal.Store(nil)
		c.succeed(job, 1)
	}
}

func TestSpecsThatOnlyTheOperatorCanRefuse(t *testing.T) {
	c := newCluster(t)
	label := c.apply("label", func(job *v1alpha1.MiningJob) { job.Spec.Pod.Labels = map[string]string{"team": "a b"} })
	encoding := c.apply("encoding", func(job *v1alpha1.MiningJob) { job.Spec.Dataset.Encoding = "klingon" })
	for job, words := range map[*v1alpha1.MiningJob]string{label: `"a b"`, encoding: "klingon"} {
		c.await(job, v1alpha1.PhaseFailed, "InvalidSpec", words)
		c.awaitChildren(job)
	}
}

func TestPayloadIsNotTrusted(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper")
	c.awaitJob(job, "1")
	result := c.result(job, "1-0")
	c.editStatus(result, func() { result.Status.Payload = []byte("not a payload") })
	c.await(job, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidResult, "")
}

func TestAdoptsNothing(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper")
	name := c.awaitJob(job, "1").Name
	stranger := &rbacv1.Role{ObjectMeta: c.meta(name[:len(name)-1] + "2")}
	stranger.Labels = map[string]string{v1alpha1.LabelJobUID: string(job.UID)}
	c.create(stranger)
	c.edit(job, func() { job.Spec.Rerun = "a" })
	c.await(job, v1alpha1.PhasePending, v1alpha1.ReasonCreateRefused, "already exists")
	c.delete(stranger)
	c.succeed(job, 2)
}

func TestStuckPodsAreReplaced(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper")

	t.Log("The miner fails, and a sidecar keeps the pod running.")
	sidecar := exited(protocol.ExitRetry, "Error", "SourceUnavailable: 502")
	sidecar.Phase = corev1.PodRunning
	c.addPod(c.awaitJob(job, "1"), 0, sidecar)
	c.jump(time.Now().Add(time.Hour), job)

	t.Log("The Job completes with no result, again and again.")
	c.completeJob(c.awaitJob(job, "1-r1"))
	c.completeJob(c.awaitJob(job, "1-r2"))
	c.completeJob(c.awaitJob(job, "1-r3"))
	c.await(job, v1alpha1.PhaseFailed, v1alpha1.ReasonResultLost, "gave up after 4 Jobs")
	c.awaitChildren(job, "Job 1-r3")
}
