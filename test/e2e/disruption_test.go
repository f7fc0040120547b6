//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// startHeld starts the paper's example, and returns once its pod waits for the data.
func (s scenario) startHeld(name string) (*v1alpha1.MiningJob, *feed) {
	s.Helper()
	orders := s.feed(paperOrders)
	job := s.apply(name, paperSpec, orders.source)
	orders.holds(1, 1)
	s.await(job, v1alpha1.ReasonRunning)
	return job, orders
}

// finishesOnce lets a held job go on, and checks that one pod alone came to mine its data.
func (s scenario) finishesOnce(job *v1alpha1.MiningJob, orders *feed, want []string) {
	s.Helper()
	orders.open()
	s.succeeds(job, want)
	equal(s, "times that the data was read", orders.served.Load(), 1)
}

func (s scenario) deleteChildren(job *v1alpha1.MiningJob, kind client.Object, options ...client.DeleteAllOfOption) {
	s.Helper()
	must(s, cluster.DeleteAllOf(s.Context(), kind, append(options, client.InNamespace(s.namespace), childrenOf(job))...))
}

func TestRunOutlivesItsChildren(t *testing.T) {
	t.Parallel()
	for name, disrupt := range map[string]func(scenario, *v1alpha1.MiningJob){
		"pod killed": func(s scenario, job *v1alpha1.MiningJob) {
			s.deleteChildren(job, &corev1.Pod{}, client.GracePeriodSeconds(0))
		},
		"pod deleted": func(s scenario, job *v1alpha1.MiningJob) { s.deleteChildren(job, &corev1.Pod{}) },
		"pod evicted": func(s scenario, job *v1alpha1.MiningJob) {
			must(s, cluster.SubResource("eviction").Create(s.Context(), &s.pods(job)[0], &policyv1.Eviction{}))
		},
		"Job deleted": func(s scenario, job *v1alpha1.MiningJob) {
			s.deleteChildren(job, &batchv1.Job{}, client.PropagationPolicy(metav1.DeletePropagationBackground))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			job, orders := s.startHeld("paper")
			disrupt(s, job)
			orders.holds(1, 2)
			s.finishesOnce(job, orders, paperTop)
			equal(t, "runs", job.Status.Run.Attempt, 1)
			if name != "pod killed" {
				equal(t, "tries that the Job counts as failed", s.kubectl("get", "jobs", "-o", "jsonpath={.items[*].status.failed}"), "")
			}
		})
	}
}

func TestResultDeletedMidRun(t *testing.T) {
	s := parallel(t)
	job, orders := s.startHeld("paper")
	s.deleteChildren(job, &v1alpha1.MiningResult{})
	s.finishesOnce(job, orders, paperTop)
	equal(t, "runs", job.Status.Run.Attempt, 1)
}

func TestSpecEditedQuicklyMidRun(t *testing.T) {
	s := parallel(t)
	job, orders := s.startHeld("paper")
	for _, k := range []int{1, 2, 5, 2} {
		s.patch(job, fmt.Sprintf(`spec: {k: %d}`, k))
	}
	s.patch(job, `spec: {k: 3}`)
	s.await(job, v1alpha1.ReasonRunning)
	eventually(t, func() error {
		var pods corev1.PodList
		if s.list(&pods); len(pods.Items) != 1 {
			return fmt.Errorf("%d pods, want only the last run's", len(pods.Items))
		}
		return nil
	})
	orders.holds(1, 2)
	s.finishesOnce(job, orders, paperTop[:3])
}

func TestSuspendAndResume(t *testing.T) {
	s := parallel(t)
	job, orders := s.startHeld("paper")
	eventually(t, func() error {
		if s.readiness(job); job.Status.Progress == nil || job.Status.Progress.Stage != v1alpha1.StageReading {
			return fmt.Errorf("the progress is %+v, want it reading", job.Status.Progress)
		}
		return nil
	})
	s.patch(job, `spec: {suspend: true}`)
	s.await(job, v1alpha1.ReasonSuspended)
	equal(t, "progress while suspended", job.Status.Progress, nil)
	orders.holds(0, 1)

	s.patch(job, `spec: {suspend: false}`)
	orders.holds(1, 2)
	s.finishesOnce(job, orders, paperTop)
}

func TestLongestName(t *testing.T) {
	s := parallel(t)
	job, orders := s.startHeld(strings.Repeat("long.name-", 25) + "253")
	equal(t, "the name's length", len(job.Name), 253)
	s.finishesOnce(job, orders, paperTop)
}

func TestSidecarThatNeverExits(t *testing.T) {
	s := parallel(t)
	s.mutatePods(func(pod *corev1.Pod) { pod.Spec.Containers = append(pod.Spec.Containers, helperContainer("/")) })
	job, orders := s.startHeld("paper")
	s.finishesOnce(job, orders, paperTop)
	pod := s.pods(job)[0]
	equal(t, "the pod's phase", pod.Status.Phase, corev1.PodRunning)
	equal(t, "containers", len(pod.Spec.Containers), 2)

	s.patch(job, `spec: {ttlSecondsAfterFinished: 0}`)
	eventually(t, func() error {
		if pods := s.pods(job); len(pods) > 0 {
			return fmt.Errorf("the pod %s outlives its time to live", pods[0].Name)
		}
		return nil
	})
	s.finishesOnce(job, orders, paperTop)
}

// helperContainer returns a container that meets Pod Security "restricted".
func helperContainer(args ...string) corev1.Container {
	return corev1.Container{Name: "helper", Image: helperImage, Args: args, SecurityContext: &corev1.SecurityContext{
		RunAsNonRoot:             new(true),
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile:           &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}}
}

func TestJobDeletedMidRun(t *testing.T) {
	t.Parallel()
	for _, policy := range []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground} {
		t.Run(string(policy), func(t *testing.T) {
			s := parallel(t)
			job, orders := s.startHeld("paper")
			must(t, cluster.Delete(t.Context(), job, client.PropagationPolicy(policy)))
			s.gone(job)
			eventually(t, func() error {
				if children := s.children(job); len(children) > 0 {
					return fmt.Errorf("%s %s is left over", children[0].Kind, children[0].Name)
				}
				return nil
			})
			orders.holds(0, 1)
		})
	}
}

// gone waits until an object no longer exists.
func (s scenario) gone(object client.Object) {
	s.Helper()
	eventually(s, func() error {
		err := cluster.Get(s.Context(), client.ObjectKeyFromObject(object), object)
		if err == nil {
			return fmt.Errorf("%s is still there", object.GetName())
		}
		return client.IgnoreNotFound(err)
	})
}
