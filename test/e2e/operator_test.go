//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	release           = "paydirt"
	operatorNamespace = "paydirt-system"
	operatorAccount   = "paydirt-manager"
	operatorUser      = "system:serviceaccount:" + operatorNamespace + ":" + operatorAccount
)

// restrictedNamespace returns a namespace that admits only pods that meet Pod Security "restricted".
func restrictedNamespace(name string) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{podSecurity: "restricted"}}}
}

const podSecurity = "pod-security.kubernetes.io/enforce"

// deploy installs or upgrades the packaged chart. The values are arguments of helm's --set.
func deploy(values ...string) error { return deployAs(release, values...) }

func deployAs(name string, values ...string) error {
	return deployChart(name, dist("paydirt-"+version+".tgz"), values...)
}

// deployPrevious installs the last release, with its own chart and image.
func deployPrevious() error {
	colon := strings.LastIndex(previousImage, ":")
	return deployChart(release, filepath.Join(checkout, "bin/previous/chart"),
		"image.repository="+previousImage[:colon], "image.tag="+previousImage[colon+1:])
}

func deployChart(name, chart string, values ...string) error {
	if err := cluster.Create(context.Background(), restrictedNamespace(operatorNamespace)); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	args := []string{
		"upgrade", name, chart, "--namespace", operatorNamespace,
		"--install", "--reset-values", "--wait", "--timeout", patience.String(),
		// Dozens of pods have to fit on one small node.
		"--set", "miner.resources.requests.cpu=10m,miner.resources.requests.memory=32Mi",
	}
	for _, value := range values {
		args = append(args, "--set", value)
	}
	_, err := command(checkout, "helm", args...)
	return err
}

// deployDefault is first called once the tests that change the installation are over.
var deployDefault = sync.OnceValue(func() error { return deploy() })

// stopOperator returns once no operator is left. [deploy] brings it back.
func stopOperator(t *testing.T) {
	t.Helper()
	must(t, deploy("replicaCount=0"))
	eventually(t, func() error {
		if pods := operatorPods(t); len(pods) > 0 {
			return fmt.Errorf("the operator's pod %s is still there", pods[0].Name)
		}
		return nil
	})
}

func operatorPods(t testing.TB) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	must(t, cluster.List(t.Context(), &pods, client.InNamespace(operatorNamespace)))
	return pods.Items
}

// removeOperator leaves nothing of Paydirt in the cluster.
func removeOperator() error {
	if _, err := command(checkout, "helm", "uninstall", release, "--namespace", operatorNamespace, "--ignore-not-found"); err != nil {
		return err
	}
	_, err := command(checkout, "kubectl", "delete", "--ignore-not-found", "--filename", dist("paydirt-"+version+".yaml"))
	return err
}
