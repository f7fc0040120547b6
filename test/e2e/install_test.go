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

	s := newScenario(t)
	s.succeeds(s.apply("paper", paperSpec, inlinePaper), paperTop)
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

func TestUpgradeAndUninstall(t *testing.T) {
	must(t, deploy())
	s := newScenario(t)
	finished, finishedOrders := s.startHeld("finished")
	s.finishesOnce(finished, finishedOrders, paperTop)
	before := finished.Status.DeepCopy()
	running, runningOrders := s.startHeld("running")

	// An older release's CRD, which lacked a short name, and its other defaults for miner pods.
	const crd = "crd/miningjobs.mining.paydirt.dev"
	s.kubectl("patch", crd, "--field-manager=helm", "--type=merge", "--patch", `{"spec": {"names": {"shortNames": null}}}`)
	must(t, deploy("miner.resources.requests.cpu=20m"))
	contains(t, "the CRD's short names", s.kubectl("get", crd, "-o", "jsonpath={.spec.names.shortNames}"), "mj")

	s.finishesOnce(running, runningOrders, paperTop)
	equal(t, "pods that the running job started", runningOrders.asked.Load(), 1)
	later := s.apply("later", paperSpec, inlinePaper)
	s.succeeds(later, paperTop)
	equal(t, "a later pod's CPU request", s.pods(later)[0].Spec.Containers[0].Resources.Requests.Cpu().String(), "20m")

	run(t, checkout, "helm", "uninstall", release, "--namespace", operatorNamespace, "--wait")
	equal(t, "the result after uninstalling", lines(findings(t, s.kubectl("paydirt", "results", "finished", "-o", "json")).Itemsets), paperTop)
	s.finishesOnce(finished, finishedOrders, paperTop)
	equal(t, "the finished job's status", &finished.Status, before)
}
