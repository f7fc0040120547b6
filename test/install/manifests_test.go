package install

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/testenv"
)

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := doublestar.Glob(os.DirFS(testenv.Path(".")), pattern)
	must(t, err)
	if len(names) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return names
}

// A snippet is a block of YAML in the docs. Its title, if any, is the name of the file that it stands for.
type snippet struct{ place, title, text string }

func snippets(t *testing.T) []snippet {
	t.Helper()
	fence := regexp.MustCompile("(?ms)^ *```ya?ml(?: title=\"(.*?)\")?\n(.*?)^ *```")
	var all []snippet
	for _, name := range glob(t, "{*,docs/*,examples/**/*}.md") {
		page := string(read(t, name))
		for _, match := range fence.FindAllStringSubmatchIndex(page, -1) {
			parts := fence.FindStringSubmatch(page[match[0]:match[1]])
			all = append(all, snippet{fmt.Sprint(name, ":", 1+strings.Count(page[:match[0]], "\n")), parts[1], parts[2]})
		}
	}
	return all
}

// chartValues is the title of the snippets that the chart's tests check.
const chartValues = "values.yaml"

func TestManifestsInTheDocs(t *testing.T) {
	namespace := env.Namespace(t)
	for _, snippet := range snippets(t) {
		if snippet.title != chartValues {
			t.Run(snippet.place, func(t *testing.T) { check(t, namespace, documents(t, []byte(snippet.text))) })
		}
	}
}

func TestManifestsInFiles(t *testing.T) {
	namespace := env.Namespace(t)
	for _, name := range append(glob(t, "{examples,config/samples}/**/*.yaml"), "config/default/kustomization.yaml") {
		t.Run(name, func(t *testing.T) {
			check(t, namespace, documents(t, read(t, name)))
			if path.Base(name) == "kustomization.yaml" {
				check(t, namespace, kustomize(t, testenv.Path(path.Dir(name))))
			}
		})
	}
}

// check has the API server judge each whole manifest. A part of one must at least fit a Go type.
func check(t *testing.T, namespace string, objects []*unstructured.Unstructured) {
	t.Helper()
	for _, object := range objects {
		var err error
		switch group := object.GroupVersionKind().Group; {
		case group == "argoproj.io" || strings.HasSuffix(group, ".toolkit.fluxcd.io"):
			checkPaths(t, object)
		case object.GetKind() == "Kustomization":
			err = fits(object, &types.Kustomization{})
		case object.GetAPIVersion() == "":
			err = fitsAPart(object)
		default:
			object.SetNamespace(namespace)
			err = client.IgnoreAlreadyExists(env.Client.Create(t.Context(), object, client.DryRunAll, client.FieldValidation("Strict")))
		}
		if err != nil {
			t.Error(err)
		}
	}
}

// checkPaths checks that what an Argo CD or Flux object points at is in the repository.
func checkPaths(t *testing.T, object *unstructured.Unstructured) {
	t.Helper()
	for _, field := range []string{"spec.source.path", "spec.path", "spec.chart.spec.chart"} {
		if folder, ok, _ := unstructured.NestedString(object.Object, strings.Split(field, ".")...); ok {
			glob(t, path.Join(folder, "{Chart,kustomization}.yaml"))
		}
	}
}

func fits(object *unstructured.Unstructured, shape any) error {
	text, err := yaml.Marshal(object.Object)
	if err != nil {
		return err
	}
	return yaml.UnmarshalStrict(text, shape)
}

func fitsAPart(object *unstructured.Unstructured) error {
	type references struct {
		NameReference []runtime.RawExtension `json:"nameReference"`
	}
	parts := []any{
		&v1alpha1.MiningJob{}, &v1alpha1.MiningJobSpec{}, &v1alpha1.MiningJobStatus{}, &v1alpha1.Dataset{}, &v1alpha1.Source{},
		&v1alpha1.MiningSchedule{}, &v1alpha1.MiningScheduleSpec{}, &references{},
	}
	if !slices.ContainsFunc(parts, func(part any) bool { return fits(object, part) == nil }) {
		return fmt.Errorf("this is no part of a MiningJob or a MiningSchedule, and not titled %s: %v", chartValues, object.Object)
	}
	return nil
}

// Where a manifest leaves a default out of a list or struct that is replaced whole, a GitOps tool sees a
// difference after every sync.
func TestInstalledObjectsEqualTheirManifests(t *testing.T) {
	for _, wanted := range kustomize(t, testenv.Path("config/default")) {
		t.Run(wanted.GetKind()+" "+wanted.GetName(), func(t *testing.T) {
			apply := func(options ...client.ApplyOption) map[string]any {
				object := wanted.DeepCopy()
				must(t, env.Client.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(object),
					append(options, client.FieldOwner("gitops"), client.ForceOwnership)...))
				delete(object.Object, "status")
				return object.Object
			}
			live := apply()
			if diff := cmp.Diff(live, apply(client.DryRunAll)); diff != "" {
				t.Errorf("a dry run differs (-live +dry run):\n%s", diff)
			}
			for _, path := range [][]string{{"spec", "matchConstraints"}, {"rules"}, {"spec", "template", "spec", "containers"}} {
				got, _, _ := unstructured.NestedFieldNoCopy(live, path...)
				want, _, _ := unstructured.NestedFieldNoCopy(wanted.Object, path...)
				if containers, ok := want.([]any); ok && len(path) == 4 {
					got, want = got.([]any)[0].(map[string]any)["env"], containers[0].(map[string]any)["env"]
				}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("the server fills in %v (-manifest +live):\n%s", path, diff)
				}
			}
		})
	}
}
