//go:build e2e

package e2e

import (
	"testing"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// The tests here and in lifecycle_test.go change the installation, and so are not parallel.

func TestInstallFromTheManifest(t *testing.T) {
	must(t, removeOperator())
	run(t, t.TempDir(), "kubectl", "apply", "--filename", dist("paydirt-"+version+".yaml"))
	t.Cleanup(func() { must(t, removeOperator()) })
	run(t, checkout, "kubectl", "wait", "--namespace", operatorNamespace, "deployment/"+operatorAccount,
		"--for=condition=Available", "--timeout", patience.String())
	// It fails where a server-side dry run differs from the live objects.
	run(t, checkout, "kubectl", "diff", "--filename", dist("paydirt-"+version+".yaml"))

	s := newScenario(t)
	s.succeeds(s.apply("paper", paperSpec, inlinePaper), paperTop)
}

func TestUpgradeAndUninstall(t *testing.T) {
	must(t, removeOperator())
	must(t, deployPrevious())
	s := newScenario(t)
	finished, finishedOrders := s.startHeld("finished")
	running, runningOrders := s.startHeld("running")
	shardOrders := s.feed(paperOrders)
	sharded := s.apply("sharded", paperSpec, shardOrders.source, `shards: 2`)
	failed := s.apply("failed", `{k: 1, dataset: {format: SPMF, source: {inline: nonsense}}}`)
	schedule := &v1alpha1.MiningSchedule{ObjectMeta: s.meta("yearly"), Spec: v1alpha1.MiningScheduleSpec{
		Schedule: "@yearly", Rerun: "once", JobTemplate: v1alpha1.JobTemplate{Spec: s.newJob("", paperSpec, inlinePaper).Spec},
	}}
	s.create(schedule)
	s.finishesOnce(finished, finishedOrders, paperTop)
	s.await(failed, "InvalidData")
	shardOrders.holds(2, 2)
	s.kubectl("wait", "miningschedule/yearly", "--for=condition=LastRunSucceeded", "--timeout", patience.String())
	equal(t, "the image before", s.pods(running)[0].Spec.Containers[0].Image, previousImage)
	ended := map[*v1alpha1.MiningJob]*v1alpha1.MiningJobStatus{finished: finished.Status.DeepCopy(), failed: failed.Status.DeepCopy()}

	must(t, deploy("miner.resources.requests.cpu=20m"))
	later := s.apply("later", paperSpec, inlinePaper)
	s.succeeds(later, paperTop)
	equal(t, "a later pod's CPU request", s.pods(later)[0].Spec.Containers[0].Resources.Requests.Cpu().String(), "20m")
	shardOrders.open()
	s.finishesOnce(running, runningOrders, paperTop)
	s.succeeds(sharded, paperTop)
	equal(t, "pods that the running jobs started", runningOrders.asked.Load()+shardOrders.asked.Load(), 3)
	equal(t, "the schedule's jobs", s.kubectl("get", "miningjobs", "-l", v1alpha1.LabelSchedule, "-o", "jsonpath={.items[*].status.run.attempt}"), "1")

	run(t, checkout, "helm", "uninstall", release, "--namespace", operatorNamespace, "--wait")
	for _, name := range []string{"finished", "yearly"} {
		equal(t, "the result of "+name, lines(findings(t, s.kubectl("paydirt", "results", name, "-o", "json")).Itemsets), paperTop)
	}
	for job, before := range ended {
		s.readiness(job)
		equal(t, "the status of "+job.Name, &job.Status, before)
		// Only the new operator writes this, so it has seen the job.
		contains(t, "the record of "+job.Name, job.Annotations[v1alpha1.AnnotationOutcome], job.Status.Run.Hash)
	}
	equal(t, "pods that the finished job started", finishedOrders.asked.Load(), 1)
}

func TestInstallForChosenNamespaces(t *testing.T) {
	watched, other, doomed := newScenario(t), newScenario(t), newScenario(t)
	must(t, deploy("watchNamespaces={"+watched.namespace+","+doomed.namespace+"}"))
	// The release holds a RoleBinding in a namespace that is about to go.
	t.Cleanup(func() { must(t, deploy()) })

	namespace := restrictedNamespace(doomed.namespace)
	must(t, cluster.Delete(t.Context(), namespace))
	doomed.gone(namespace)
	run(t, checkout, "kubectl", "delete", "pods", "--all", "--namespace", operatorNamespace)

	ignored := other.apply("paper", paperSpec, inlinePaper)
	watched.succeeds(watched.apply("paper", paperSpec, inlinePaper), paperTop)
	other.reload(ignored)
	equal(t, "the status outside", ignored.Status, v1alpha1.MiningJobStatus{ObservedGeneration: -1})
	equal(t, "may create Jobs outside", other.may(operatorUser, "create", "jobs.batch"), false)
	equal(t, "may list pods outside", other.may(operatorUser, "list", "pods"), false)

	// A second release serves the other namespace, beside the first.
	t.Cleanup(func() { run(t, checkout, "helm", "uninstall", "second", "--namespace", operatorNamespace) })
	must(t, deployAs("second", "watchNamespaces={"+other.namespace+"}", "crds.install=false,admissionPolicy.install=false,userRoles.install=false"))
	other.succeeds(ignored, paperTop)
	watched.succeeds(watched.apply("later", paperSpec, inlinePaper), paperTop)
}
