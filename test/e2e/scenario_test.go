//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// patience bounds every wait. It is far more than any step takes, even on a loaded machine.
const patience = 3 * time.Minute

func eventually(t testing.TB, check func() error) {
	t.Helper()
	within(t, patience, check)
}

func within(t testing.TB, limit time.Duration, check func() error) {
	t.Helper()
	deadline := time.Now().Add(limit)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("after %v: %v", limit, err)
		}
		time.Sleep(500 * time.Millisecond)
	}
}

// A scenario is a test with a restricted namespace of its own.
type scenario struct {
	testing.TB
	namespace string
}

// parallel starts a scenario that shares the default installation with the others.
func parallel(t *testing.T) scenario {
	t.Helper()
	t.Parallel()
	must(t, deployDefault())
	return newScenario(t)
}

func newScenario(t testing.TB) scenario {
	t.Helper()
	s := scenario{TB: t, namespace: "paydirt-e2e-" + rand.String(6)}
	s.createGlobal(restrictedNamespace(s.namespace))
	t.Cleanup(func() {
		if t.Failed() {
			s.describe()
		}
	})
	return s
}

// describe logs what explains a failure.
func (s scenario) describe() {
	for _, what := range []string{"miningjobs,miningresults,jobs,pods,roles,serviceaccounts", "events"} {
		out, err := command(checkout, "kubectl", "get", "--namespace", s.namespace, what)
		s.Log(err, "\n"+out)
	}
	out, _ := command(checkout, "kubectl", "logs", "--namespace", operatorNamespace, "deployment/"+operatorAccount)
	for line := range strings.Lines(out) {
		if strings.Contains(line, s.namespace) {
			s.Log(line)
		}
	}
}

// createGlobal creates an object that has no namespace, and deletes it when the test ends.
func (s scenario) createGlobal(object client.Object) {
	s.Helper()
	must(s, cluster.Create(s.Context(), object))
	s.Cleanup(func() { must(s, client.IgnoreNotFound(cluster.Delete(context.Background(), object))) })
}

func (s scenario) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name}
}

func (s scenario) create(object client.Object) {
	s.Helper()
	must(s, cluster.Create(s.Context(), object))
}

func (s scenario) reload(object client.Object) {
	s.Helper()
	must(s, cluster.Get(s.Context(), client.ObjectKeyFromObject(object), object))
}

func (s scenario) list(list client.ObjectList, options ...client.ListOption) {
	s.Helper()
	must(s, cluster.List(s.Context(), list, append(options, client.InNamespace(s.namespace))...))
}

// patch applies a merge patch that is written in YAML.
func (s scenario) patch(object client.Object, patch string) {
	s.Helper()
	data, err := yaml.YAMLToJSON([]byte(patch))
	must(s, err)
	must(s, cluster.Patch(s.Context(), object, client.RawPatch(types.MergePatchType, data)))
}

func (s scenario) secret(name string, data map[string]string) {
	s.Helper()
	s.create(&corev1.Secret{ObjectMeta: s.meta(name), StringData: data})
}

func (s scenario) kubectl(args ...string) string {
	s.Helper()
	return run(s, checkout, "kubectl", append(args, "--namespace", s.namespace)...)
}

// newJob returns a MiningJob whose spec is the given pieces of YAML, each laid over those before.
func (s scenario) newJob(name string, spec ...string) *v1alpha1.MiningJob {
	s.Helper()
	job := &v1alpha1.MiningJob{ObjectMeta: s.meta(name)}
	for _, piece := range spec {
		must(s, yaml.UnmarshalStrict([]byte(piece), &job.Spec))
	}
	return job
}

// apply creates the job that [scenario.newJob] returns.
func (s scenario) apply(name string, spec ...string) *v1alpha1.MiningJob {
	s.Helper()
	job := s.newJob(name, spec...)
	s.create(job)
	return job
}

// readiness reloads a job and returns its first condition, which is empty until the operator has
// seen the current spec.
func (s scenario) readiness(job *v1alpha1.MiningJob) metav1.Condition {
	s.Helper()
	// Decoding would leave fields that the status no longer has.
	*job = v1alpha1.MiningJob{ObjectMeta: s.meta(job.Name)}
	s.reload(job)
	if len(job.Status.Conditions) == 0 || job.Status.ObservedGeneration != job.Generation {
		return metav1.Condition{}
	}
	return job.Status.Conditions[0]
}

// shows returns a check that a job gives the reason. A job that has ended otherwise fails the test.
func (s scenario) shows(job *v1alpha1.MiningJob, reason string) func() error {
	return func() error {
		s.Helper()
		ready := s.readiness(job)
		if ready.Reason == reason {
			return nil
		}
		err := fmt.Errorf("%s is %s (%s), want %s", job.Name, ready.Reason, ready.Message, reason)
		if ready.Reason != "" && job.Status.CompletionTime != nil {
			s.Fatal(err)
		}
		return err
	}
}

// await waits until a job gives the reason.
func (s scenario) await(job *v1alpha1.MiningJob, reason string) {
	s.Helper()
	eventually(s, s.shows(job, reason))
}

// pods returns a job's pods, but for those that are being deleted.
func (s scenario) pods(job *v1alpha1.MiningJob) []corev1.Pod {
	s.Helper()
	var all corev1.PodList
	s.list(&all, childrenOf(job))
	var pods []corev1.Pod
	for _, pod := range all.Items {
		if pod.DeletionTimestamp == nil {
			pods = append(pods, pod)
		}
	}
	return pods
}

func childrenOf(job *v1alpha1.MiningJob) client.MatchingLabels {
	return client.MatchingLabels{v1alpha1.LabelJobUID: string(job.UID)}
}
