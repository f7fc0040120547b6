//go:build e2e

package e2e

import (
	"bufio"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// explains waits until Kubernetes knows a cause, and checks that the job shows it soon after, in its
// conditions, in an Event and in "kubectl get". The time that a busy node takes to get that far is
// not the operator's, and so does not count.
func (s scenario) explains(job *v1alpha1.MiningJob, known func() error, reason string, words ...string) {
	s.Helper()
	eventually(s, func() error {
		// The operator may have acted, and removed the pod, between two looks.
		if s.readiness(job).Reason == reason {
			return nil
		}
		return known()
	})
	start := time.Now()
	within(s, 15*time.Second, s.shows(job, reason))
	message := s.readiness(job).Message
	s.Logf("%s after %.1f s, %.0f s after the job was applied: %s",
		reason, time.Since(start).Seconds(), time.Since(job.CreationTimestamp.Time).Seconds(), message)

	contains(s, "the message", message, words...)
	contains(s, "kubectl get", s.kubectl("get", "miningjob", job.Name), append(words, reason)...)
	eventually(s, s.event("MiningJob", reason))
	equal(s, "itemsets", job.Status.Itemsets, nil)
}

// event returns a check that an object of the kind has an Event with the reason.
func (s scenario) event(kind, reason string) func() error {
	return func() error {
		var events corev1.EventList
		s.list(&events)
		if !slices.ContainsFunc(events.Items, func(e corev1.Event) bool { return e.InvolvedObject.Kind == kind && e.Reason == reason }) {
			return fmt.Errorf("no %s has the Event %s", kind, reason)
		}
		return nil
	}
}

// exited returns a check that a job's miner has ended, with one of the kubelet's reasons.
func (s scenario) exited(job *v1alpha1.MiningJob, reasons ...string) func() error {
	return func() error {
		for _, pod := range s.pods(job) {
			for _, container := range pod.Status.ContainerStatuses {
				if end := container.State.Terminated; end != nil && slices.Contains(reasons, end.Reason) {
					return nil
				}
			}
		}
		return fmt.Errorf("no pod has ended with %s", reasons)
	}
}

// isNotRetried checks that a job has stalled, and that its Job has given up after one pod.
func (s scenario) isNotRetried(job *v1alpha1.MiningJob) {
	s.Helper()
	equal(s, "Stalled", meta.IsStatusConditionTrue(job.Status.Conditions, v1alpha1.ConditionStalled), true)
	equal(s, "Reconciling", meta.IsStatusConditionTrue(job.Status.Conditions, v1alpha1.ConditionReconciling), false)
	eventually(s, func() error {
		unfinished := s.kubectl("get", "jobs", "-o", `go-template={{range .items}}{{$done := .spec.suspend}}`+
			`{{range .status.conditions}}{{if eq .type "Failed"}}{{$done = true}}{{end}}{{end}}{{if not $done}}{{.metadata.name}}{{end}}{{end}}`)
		if unfinished != "" {
			return fmt.Errorf("the Job %s may still start pods", unfinished)
		}
		// A kubelet that reports a kill late lets the Job replace the pod before the operator can act.
		if pods := s.pods(job); len(pods) > 1 {
			return fmt.Errorf("%d pods are left, want at most one", len(pods))
		}
		return nil
	})
}

func TestMalformedData(t *testing.T) {
	s := parallel(t)
	s.create(&corev1.ConfigMap{ObjectMeta: s.meta("orders"), Data: map[string]string{"orders.txt": "1 2:3:1 2\n1 3:9:4 five\n"}})
	job := s.apply("malformed", `{k: 3, dataset: {format: SPMF, source: {configMap: {name: orders, key: orders.txt}}}}`)
	s.explains(job, s.exited(job, "Error"), "InvalidData", "orders.txt", "line 2", "five")
	s.isNotRetried(job)
}

func TestOutOfMemory(t *testing.T) {
	s := parallel(t)
	source := s.serve(func(w http.ResponseWriter, _ *http.Request) {
		// Each line has an item of its own, so no miner could hold these in the pod's memory.
		for item := range 20_000_000 {
			if _, err := fmt.Fprintf(w, "%d:1:1\n", item); err != nil {
				return
			}
		}
	})
	job := s.apply("greedy", source, `{k: 3, dataset: {format: SPMF}, pod: {resources: {limits: {memory: 64Mi}}}}`)
	// Either the miner sees the limit coming, or the kernel is first.
	s.explains(job, s.exited(job, "Error", "OOMKilled"), v1alpha1.ReasonOutOfMemory, "64Mi", "pod.resources.limits", "128Mi")
	s.isNotRetried(job)
}

func TestDataLargerThanMemoryTakesBoundedScratchDisk(t *testing.T) {
	s := parallel(t)
	const orders = 1_000_000
	source := s.serve(func(w http.ResponseWriter, _ *http.Request) {
		out := bufio.NewWriter(w)
		defer out.Flush()
		fmt.Fprint(out, paperHeader)
		for order := range orders {
			fmt.Fprintf(out, "%[1]d,A,1\n%[1]d,B,2\n%[1]d,C%[2]d,1\n%[1]d,D%[3]d,1\n", order, order%997, order%991)
		}
	})
	const small = `{k: 1, pod: {resources: {limits: {memory: 160Mi}}}}`
	roomy := s.apply("roomy", paperSpec, source, small)
	cramped := s.apply("cramped", paperSpec, source, small, `pod: {resources: {limits: {ephemeral-storage: 2Mi}}}`)
	s.explains(cramped, s.exited(cramped, "Error"), "OutOfScratch", "ephemeral-storage")
	s.succeeds(roomy, []string{fmt.Sprint(3*orders, " ", orders, " A B")})
	t.Logf("%+v", roomy.Status.Usage)
}

func TestTimeout(t *testing.T) {
	s := parallel(t)
	job := s.apply("slow", paperSpec, s.feed(paperOrders).source, `timeout: 3s`)
	s.explains(job, s.exited(job, "Error"), "Timeout", "3s", "timeout")
	s.isNotRetried(job)
}

func TestSourceThatIsDownAtFirst(t *testing.T) {
	s := parallel(t)
	var up atomic.Bool
	job := s.apply("paper", paperSpec, s.serve(func(w http.ResponseWriter, _ *http.Request) {
		if !up.Load() {
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprint(w, paperOrders)
	}))
	s.explains(job, s.exited(job, "Error"), v1alpha1.ReasonRetrying, "503")
	up.Store(true)
	s.succeeds(job, paperTop)
}

func TestMissingSecret(t *testing.T) {
	s := parallel(t)
	orders := s.feed(paperOrders)
	job := s.apply("paper", paperSpec, orders.source, `dataset: {source: {http: {secretName: feed-login}}}`)
	s.explains(job, s.event("Pod", "FailedMount"), v1alpha1.ReasonSecretNotFound, "feed-login")
	s.secret("feed-login", map[string]string{"bearerToken": "sesame"})
	s.finishesOnce(job, orders, paperTop)
}

func TestMissingConfigMap(t *testing.T) {
	s := parallel(t)
	job := s.apply("paper", paperSpec, `dataset: {source: {configMap: {name: till, key: orders.csv}}}`)
	s.explains(job, s.event("Pod", "FailedMount"), v1alpha1.ReasonConfigMapNotFound, "till")
	s.create(&corev1.ConfigMap{ObjectMeta: s.meta("till"), Data: map[string]string{"orders.csv": paperOrders}})
	s.succeeds(job, paperTop)
}

func TestMissingClaim(t *testing.T) {
	s := parallel(t)
	job := s.apply("paper", paperSpec, `dataset: {source: {volume: {claimName: archive, path: orders.csv}}}`)
	s.explains(job, s.event("Pod", "FailedScheduling"), v1alpha1.ReasonClaimNotFound, "archive")
}

func TestNoNodeFits(t *testing.T) {
	s := parallel(t)
	job := s.apply("paper", paperSpec, inlinePaper, `pod: {nodeSelector: {pool: none}}`)
	s.explains(job, s.event("Pod", "FailedScheduling"), v1alpha1.ReasonUnschedulable, "selector")
	s.patch(job, `spec: {pod: {nodeSelector: null}}`)
	s.succeeds(job, paperTop)
}

func TestImageThatCannotBePulled(t *testing.T) {
	s := parallel(t)
	// As a policy engine does that points pods at a mirror.
	mirror := s.server(http.NotFoundHandler())
	mirror.Start()
	image := mirror.Listener.Addr().String() + "/paydirt:1"
	s.mutatePods(func(pod *corev1.Pod) { pod.Spec.Containers[0].Image = image })
	job := s.apply("paper", paperSpec, inlinePaper)
	s.explains(job, s.event("Pod", "Failed"), v1alpha1.ReasonImagePullFailed, image)
}

func TestQuotaRefusal(t *testing.T) {
	s := parallel(t)
	quota := &corev1.ResourceQuota{ObjectMeta: s.meta("no-pods"), Spec: corev1.ResourceQuotaSpec{
		Hard: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")},
	}}
	s.create(quota)
	// Admission ignores a quota until it has been counted.
	s.kubectl("wait", "resourcequota/no-pods", "--for=jsonpath={.status.used.pods}=0", "--timeout", patience.String())
	job := s.apply("paper", paperSpec, inlinePaper)
	s.explains(job, s.event("Job", "FailedCreate"), v1alpha1.ReasonQuotaExceeded, "no-pods")
	must(t, cluster.Delete(t.Context(), quota))
	s.succeeds(job, paperTop)
}
