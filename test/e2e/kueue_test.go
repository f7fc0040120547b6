//go:build e2e && kueue

package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
)

func kueueObject(t testing.TB, kind, name, fields string) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{}
	must(t, yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: kueue.x-k8s.io/v1beta2, kind: %s, metadata: {name: %s}, %s}`, kind, name, fields), object))
	return object
}

// withQueue starts a scenario with the LocalQueue "batch", which has room for one miner pod of the default size.
func withQueue(t *testing.T) scenario {
	t.Helper()
	s := parallel(t)
	s.createGlobal(kueueObject(t, "ResourceFlavor", s.namespace, `spec: {}`))
	s.createGlobal(kueueObject(t, "ClusterQueue", s.namespace, `spec: {
		namespaceSelector: {}, preemption: {withinClusterQueue: LowerPriority},
		resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: `+s.namespace+`,
			resources: [{name: cpu, nominalQuota: 10m}, {name: memory, nominalQuota: 1Gi}]}]}]}`))
	queue := kueueObject(t, "LocalQueue", "batch", `spec: {clusterQueue: `+s.namespace+`}`)
	queue.SetNamespace(s.namespace)
	s.create(queue)
	s.kubectl("wait", "localqueue/batch", "--for=condition=Active", "--timeout", patience.String())
	return s
}

func (s scenario) enqueue(queue, name string, spec ...string) *v1alpha1.MiningJob {
	s.Helper()
	job := s.newJob(name, append([]string{paperSpec}, spec...)...)
	job.Labels = map[string]string{v1alpha1.LabelKueueQueue: queue}
	s.create(job)
	return job
}

func (s scenario) says(job *v1alpha1.MiningJob, reason, words string) {
	s.Helper()
	eventually(s, func() error {
		if ready := s.readiness(job); ready.Reason != reason || !strings.Contains(ready.Message, words) {
			return fmt.Errorf("%s is %s (%s), want %s (%s)", job.Name, ready.Reason, ready.Message, reason, words)
		}
		return nil
	})
	s.Log(s.readiness(job).Message)
}

func TestKueue(t *testing.T) {
	const manifest = "bin/kueue/kueue.yaml"
	must(t, deployDefault())
	run(t, checkout, "kubectl", "apply", "--server-side", "--filename", manifest)
	t.Cleanup(func() {
		// Kueue has to remove its finalizers before it goes.
		run(t, checkout, "kubectl", "delete", "workloads,clusterqueues,resourceflavors", "--all", "--all-namespaces")
		run(t, checkout, "kubectl", "delete", "--wait=false", "--ignore-not-found", "--filename", manifest)
	})
	eventually(t, func() error {
		return cluster.Create(t.Context(), kueueObject(t, "ResourceFlavor", "probe", `spec: {}`), client.DryRunAll)
	})

	t.Run("a mistyped queue is corrected", func(t *testing.T) {
		s := withQueue(t)
		job := s.enqueue("typo", "paper", inlinePaper)
		s.says(job, v1alpha1.ReasonInadmissible, "LocalQueue typo doesn't exist")
		s.patch(job, `metadata: {labels: {kueue.x-k8s.io/queue-name: batch}}`)
		s.succeeds(job, paperTop)
	})

	t.Run("a request that can never fit", func(t *testing.T) {
		s := withQueue(t)
		s.says(s.enqueue("batch", "paper", inlinePaper, `pod: {resources: {requests: {cpu: 20m}}}`), v1alpha1.ReasonInadmissible, "can never fit")
	})

	t.Run("a raised priority preempts", func(t *testing.T) {
		s := withQueue(t)
		lowOrders, highOrders := s.feed(paperOrders), s.feed(paperOrders)
		low := s.enqueue("batch", "low", lowOrders.source)
		lowOrders.holds(1, 1)
		high := s.enqueue("batch", "high", highOrders.source)
		s.says(high, v1alpha1.ReasonQueued, "insufficient unused quota")
		s.patch(high, `metadata: {labels: {kueue.x-k8s.io/priority-class: `+s.namespace+`}}`)
		s.says(high, v1alpha1.ReasonInadmissible, "priority class")
		s.createGlobal(kueueObject(t, "WorkloadPriorityClass", s.namespace, `value: 10`))
		s.says(low, v1alpha1.ReasonPreempted, "Preempted to accommodate")
		s.finishesOnce(high, highOrders, paperTop)
		s.finishesOnce(low, lowOrders, paperTop)
		equal(t, "tries that the Jobs count as failed", strings.TrimSpace(s.kubectl("get", "jobs", "-o", "jsonpath={.items[*].status.failed}")), "")
	})

	t.Run("shards run in turn, and merge before the next job starts", func(t *testing.T) {
		s := withQueue(t)
		s.volume()
		orders, nextOrders := s.feed(paperOrders), s.feed(paperOrders)
		job := s.enqueue("batch", "sharded", orders.source, `{shards: 3, output: {volume: {claimName: `+claimName+`}}}`)
		orders.holds(1, 1)
		s.says(s.enqueue("batch", "next", nextOrders.source), v1alpha1.ReasonQueued, "insufficient unused quota")
		equal(t, "shards at work", orders.asked.Load(), 1)
		orders.open()
		s.succeeds(job, paperTop) // The next job never ends, so a second wait in the queue would be for ever.
		nextOrders.holds(1, 1)
	})

	t.Run("a schedule's label", func(t *testing.T) {
		s := withQueue(t)
		schedule := &v1alpha1.MiningSchedule{ObjectMeta: s.meta("yearly"), Spec: v1alpha1.MiningScheduleSpec{
			Schedule: "@yearly", Rerun: "once", JobTemplate: v1alpha1.JobTemplate{Spec: s.newJob("", paperSpec, inlinePaper).Spec},
		}}
		schedule.Labels = map[string]string{v1alpha1.LabelKueueQueue: "batch"}
		s.create(schedule)
		eventually(t, func() error {
			if s.reload(schedule); schedule.Status.LastSuccessfulRun == "" {
				return errors.New("no run has succeeded")
			}
			return nil
		})
		equal(t, "the Workload's queue", s.kubectl("get", "workloads", "-o", "jsonpath={.items[*].spec.queueName}"), "batch")
	})
}
