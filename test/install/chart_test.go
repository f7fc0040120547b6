//go:build integration

package install

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/internal/testenv"
)

func helm(values string, args ...string) ([]byte, error) {
	cmd := exec.Command("helm", append(args, testenv.Path("charts/paydirt"), "--namespace", "paydirt-system", "--values", "-")...)
	cmd.Stdin = strings.NewReader(values)
	return cmd.CombinedOutput()
}

func render(t *testing.T, values string) []*unstructured.Unstructured {
	t.Helper()
	out, err := helm(values, "template", "paydirt")
	if err != nil {
		t.Fatalf("helm: %v\n%s", err, out)
	}
	return documents(t, out)
}

func TestChartAndKustomizeInstallTheSame(t *testing.T) {
	withPrometheus := t.TempDir()
	must(t, os.CopyFS(withPrometheus, os.DirFS(testenv.Path("config"))))
	must(t, os.WriteFile(filepath.Join(withPrometheus, "default/kustomization.yaml"),
		bytes.Replace(read(t, "config/default/kustomization.yaml"), []byte("# - ../prometheus"), []byte("- ../prometheus"), 1), 0o644))

	toolsOwn := cmpopts.IgnoreMapEntries(func(key string, _ any) bool {
		return strings.HasPrefix(key, "helm.sh/") || slices.Contains([]string{
			"app.kubernetes.io/instance", "app.kubernetes.io/version", "app.kubernetes.io/managed-by", "argocd.argoproj.io/sync-options",
		}, key)
	})
	for values, folder := range map[string]string{
		"": testenv.Path("config"),
		"metrics: {serviceMonitor: {install: true}, alerts: {install: true}}": withPrometheus,
	} {
		want := byName(kustomize(t, filepath.Join(folder, "default")))
		delete(want, "Namespace paydirt-system") // Helm's user makes it.
		if diff := cmp.Diff(want, byName(render(t, values)), toolsOwn); diff != "" {
			t.Errorf("with the values %q (-config +chart):\n%s", values, diff)
		}
	}
}

func byName(objects []*unstructured.Unstructured) map[string]map[string]any {
	named := map[string]map[string]any{}
	for _, object := range objects {
		// Kustomize takes a cluster-wide kind that it does not know for one with a namespace.
		if namespaced, err := env.Client.IsObjectNamespaced(object); err == nil && !namespaced {
			object.SetNamespace("")
		}
		named[object.GetKind()+" "+object.GetName()] = object.Object
	}
	return named
}

func TestChosenNamespacesNeedNoClusterWideRights(t *testing.T) {
	var bindings []string
	for _, object := range render(t, "watchNamespaces: [shop, lab]") {
		if strings.HasSuffix(object.GetKind(), "RoleBinding") {
			bindings = append(bindings, object.GetNamespace()+"/"+object.GetName())
		}
	}
	slices.Sort(bindings)
	want := []string{"/paydirt-metrics-auth", "lab/paydirt-manager", "paydirt-system/paydirt-leader-election", "shop/paydirt-manager"}
	if diff := cmp.Diff(want, bindings); diff != "" {
		t.Errorf("bindings (-want +got):\n%s", diff)
	}
}

func TestEachReleaseHasItsOwnLease(t *testing.T) {
	out, err := helm("{crds: {install: false}, metrics: {alerts: {install: true}}}", "template", "finance")
	must(t, err)
	for _, want := range []string{"--leader-election-id=finance-paydirt.mining.paydirt.dev", `{name="finance-paydirt.mining.paydirt.dev"}`} {
		if !bytes.Contains(out, []byte(want)) {
			t.Errorf("the release lacks %s", want)
		}
	}
}

func TestValuesReachTheDeployment(t *testing.T) {
	digest := "sha256:" + strings.Repeat("0", 64)
	objects := render(t, `
image: {repository: example.com/paydirt, tag: "2", digest: "`+digest+`", pullPolicy: Always}
imagePullSecrets: [own]
watchNamespaces: [shop, lab]
miner:
  resources: {limits: {cpu: 4}}
  imagePullSecrets: [a, b]
  env: {AWS_EC2_METADATA_DISABLED: "false"}
  proxy: {https: "http://proxy:3128", noProxy: "10.0.0.0/8,.svc"}
leaderElection: false
logLevel: debug
nodeSelector: {pool: system}
tolerations: [{operator: Exists}]
priorityClassName: high
podLabels: {team: data}
podAnnotations: {note: hello}
metrics: {enabled: false}`)
	deployment, err := yaml.Marshal(byName(objects)["Deployment paydirt-manager"])
	must(t, err)
	for _, want := range []string{
		"value: example.com/paydirt:2@" + digest, "--miner-image-pull-policy=Always", "name: own", "--watch-namespaces=shop,lab",
		`--miner-resources={"limits":{"cpu":4}}`, "--miner-image-pull-secrets=a,b", "--miner-env=HTTPS_PROXY=http://proxy:3128",
		"--miner-env=NO_PROXY=10.0.0.0/8,.svc", "--log-level=debug", "pool: system", "operator: Exists", "priorityClassName: high",
		"--miner-env=AWS_EC2_METADATA_DISABLED=false", "team: data", "note: hello",
	} {
		if !bytes.Contains(deployment, []byte(want)) {
			t.Errorf("the Deployment lacks %q:\n%s", want, deployment)
		}
	}
	check(t, env.Namespace(t), objects)
}

func TestWrongValuesAreRefused(t *testing.T) {
	for values, want := range map[string]string{
		"watchNamespace: [shop]":                   "watchNamespace",
		"watchNamespaces: shop":                    "watchNamespaces",
		"image: {pullPolicy: always}":              "pullPolicy",
		"miner: {resources: {memory: 1Gi}}":        "memory",
		"{replicaCount: 2, leaderElection: false}": "needs leaderElection",
	} {
		if out, err := helm(values, "template", "paydirt"); err == nil || !bytes.Contains(out, []byte(want)) {
			t.Errorf("%s: got %v, want an error about %s\n%.500s", values, err, want, out)
		}
	}
}

func TestValuesInTheDocsAndExamples(t *testing.T) {
	all := []string{""}
	for _, snippet := range snippets(t) {
		if snippet.title == chartValues {
			all = append(all, snippet.text)
		}
	}
	for _, name := range glob(t, "examples/gitops/{argocd,flux}/*.yaml") {
		for _, object := range documents(t, read(t, name)) {
			for _, field := range []string{"spec.values", "spec.source.helm.valuesObject"} {
				if values, ok, _ := unstructured.NestedMap(object.Object, strings.Split(field, ".")...); ok {
					text, err := yaml.Marshal(values)
					must(t, err)
					all = append(all, string(text))
				}
			}
		}
	}
	for _, values := range all {
		if out, err := helm(values, "lint", "--strict"); err != nil {
			t.Errorf("%s\nhelm: %v\n%s", values, err, out)
		}
	}
}

func TestAlertsFire(t *testing.T) {
	folder := t.TempDir()
	rules, err := yaml.Marshal(documents(t, read(t, "config/prometheus/alerts.yaml"))[0].Object["spec"])
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, "rules.yaml"), rules, 0o644))
	must(t, os.CopyFS(folder, os.DirFS("testdata")))
	if out, err := exec.Command("promtool", "test", "rules", filepath.Join(folder, "alerts_test.yaml")).CombinedOutput(); err != nil {
		t.Errorf("promtool: %v\n%s", err, out)
	}
}
