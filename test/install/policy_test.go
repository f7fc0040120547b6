package install

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/testenv"
)

// specWith returns a valid spec in which the field at path has the value.
func specWith(path, value string) string {
	const inline = `inline: x`
	dot := strings.LastIndex(path, ".")
	parent, field := path[:dot], path[dot+1:]+": "+value
	source, dataset, more := inline, "", ""
	switch parent {
	case "dataset.source":
		source = field
	case "dataset.items.source":
		dataset = `items: {format: CSV, columns: {item: i, label: l}, source: {` + field + `}}`
	case "dataset.lookups.source":
		const lookup = `{format: CSV, match: [{column: i}], source: {%s}}`
		dataset = fmt.Sprintf(`lookups: [`+lookup+`, `+lookup+`]`, inline, field)
	default:
		more = parent + ": {" + field + "}"
	}
	return fmt.Sprintf(`{k: 1, dataset: {format: CSV, columns: {transaction: [t], item: i, utility: u}, source: {%s}, %s}, %s}`, source, dataset, more)
}

func TestAdmissionPolicy(t *testing.T) {
	namespace := env.Namespace(t)
	for _, object := range kustomize(t, testenv.Path("config/default")) {
		if strings.HasPrefix(object.GetKind(), "ValidatingAdmissionPolicy") {
			must(t, client.IgnoreAlreadyExists(env.Client.Create(t.Context(), object)))
		}
	}
	// Like the built-in role "view", this author may get every claim.
	mere := author(t, namespace, rightsTo("get persistentvolumeclaims/a")...)
	overHTTP := specWith("dataset.source.http", `{url: "https://example.com/a"}`)
	await(t, func() bool {
		return errors.IsForbidden(mere.Create(t.Context(), object(t, "MiningJob", overHTTP), client.DryRunAll))
	})
	runsJobs := author(t, namespace, rbacv1.PolicyRule{APIGroups: []string{"batch"}, Resources: []string{"jobs"}, Verbs: []string{"create"}})

	try := func(t *testing.T, user client.Client, spec, lacking string) {
		t.Helper()
		for _, kind := range []string{"MiningJob", "MiningSchedule"} {
			err := user.Create(t.Context(), object(t, kind, spec), client.DryRunAll)
			refused := errors.IsForbidden(err) && strings.Contains(err.Error(), lacking)
			if lacking == "" && err != nil || lacking != "" && !refused {
				t.Errorf("%s by an author who lacks %q: got %v", kind, lacking, err)
			}
		}
	}
	takes := func(t *testing.T, spec string, needs []string) {
		try(t, runsJobs, spec, "")
		try(t, mere, spec, "create Jobs")
		try(t, author(t, namespace, rightsTo(needs...)...), spec, "")
		for i, lacking := range needs {
			others := slices.Clone(needs)
			others[i] += "-another"
			try(t, author(t, namespace, rightsTo(others...)...), spec, lacking)
		}
	}

	try(t, mere, specWith("pod.resources", `{limits: {cpu: 1}}, labels: {}, securityContext: {}`), "")
	for path, lent := range loansIn(t) {
		t.Run(path, func(t *testing.T) {
			verb := "read"
			if strings.HasPrefix(path, "output.") {
				verb = "write"
			}
			takes(t, specWith(path, lent.value), strings.Split(strings.ReplaceAll(lent.needs, "VERB", verb), ", "))
		})
	}

	t.Run("many needs", func(t *testing.T) {
		var fields, needs []string
		for name, lent := range podLoans {
			fields, needs = append(fields, name+": "+lent.value), append(needs, lent.needs)
		}
		spec := strings.Replace(specWith("dataset.source.http", placeLoans["http"].value), "{k: 1,",
			`{k: 1, output: {s3: {url: "s3://lake/", secretName: b}}, pod: {`+strings.Join(fields, ", ")+"},", 1)
		takes(t, spec, append(needs, "read protocols/http", "get secrets/a", "write protocols/s3", "get secrets/b"))
	})

	t.Run("Kueue's priority", func(t *testing.T) {
		const labels = `{"metadata": {"labels": {"kueue.x-k8s.io/priority-class": "high"}}}`
		granted := author(t, namespace, rightsTo("use workloadpriorityclasses/high")...)
		for _, test := range []struct{ kind, patch string }{
			{"MiningJob", labels}, {"MiningSchedule", labels}, {"MiningSchedule", `{"spec": {"jobTemplate": ` + labels + `}}`},
		} {
			existing, patch := object(t, test.kind, specWith("pod.resources", "{}")), client.RawPatch(types.MergePatchType, []byte(test.patch))
			must(t, mere.Create(t.Context(), existing))
			if err := mere.Patch(t.Context(), existing, patch); !errors.IsForbidden(err) {
				t.Errorf("%s on a %s: got %v", test.patch, test.kind, err)
			}
			must(t, granted.Patch(t.Context(), existing, patch))
			must(t, mere.Delete(t.Context(), existing))
		}
	})

	t.Run("a schedule's marks", func(t *testing.T) {
		operator := author(t, namespace, rbacv1.PolicyRule{
			APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{"miningschedules/status"}, Verbs: []string{"patch"},
		})
		job := object(t, "MiningJob", specWith("pod.resources", "{}"))
		job.SetLabels(map[string]string{v1alpha1.LabelSchedule: "daily"})
		if err := runsJobs.Create(t.Context(), job); !errors.IsForbidden(err) || !strings.Contains(err.Error(), v1alpha1.LabelSchedule) {
			t.Fatalf("an author's job with a schedule's label: got %v", err)
		}
		must(t, operator.Create(t.Context(), job))
		for patch, allowed := range map[string]bool{
			`{"labels": {"team": "shop"}}`:                          true,
			`{"labels": {"mining.paydirt.dev/schedule": null}}`:     true,
			`{"labels": {"mining.paydirt.dev/schedule": "weekly"}}`: false,
			`{"annotations": {"mining.paydirt.dev/slot": "2999"}}`:  false,
		} {
			err := mere.Patch(t.Context(), job, client.RawPatch(types.MergePatchType, []byte(`{"metadata": `+patch+`}`)), client.DryRunAll)
			if allowed && err != nil || !allowed && !errors.IsForbidden(err) {
				t.Errorf("%s: got %v, want allowed = %v", patch, err, allowed)
			}
		}
		must(t, mere.Delete(t.Context(), job))
	})

	for _, kind := range []string{"MiningJob", "MiningSchedule"} {
		t.Run("updates of a "+kind, func(t *testing.T) {
			existing := object(t, kind, overHTTP)
			must(t, runsJobs.Create(t.Context(), existing))
			for _, step := range []struct {
				user    client.Client
				patch   string
				allowed bool
			}{
				{mere, `{"metadata": {"labels": {"team": "shop"}}}`, true},
				{mere, `{"spec": {"suspend": true}}`, true},
				{mere, `{"spec": {"suspend": null}}`, true},
				{mere, `{"spec": {"suspend": true, "rerun": "1"}}`, false},
				{runsJobs, `{"spec": {"rerun": "1"}}`, true},
				{mere, `{"spec": {"rerun": "2"}}`, false},
				{mere, `{"spec": {"rerun": null}}`, false},
			} {
				err := step.user.Patch(t.Context(), existing, client.RawPatch(types.MergePatchType, []byte(step.patch)))
				if step.allowed && err != nil || !step.allowed && !errors.IsForbidden(err) {
					t.Errorf("%s: got %v, want allowed = %v", step.patch, err, step.allowed)
				}
			}
		})
	}
}

// rightsTo returns a rule for each need, which has the form "verb resource/name".
func rightsTo(needs ...string) (rules []rbacv1.PolicyRule) {
	for _, need := range needs {
		words := strings.Fields(strings.Replace(need, "/", " ", 1))
		group := "grants.paydirt.dev"
		if words[0] == "get" || words[0] == "impersonate" {
			group = ""
		}
		rules = append(rules, rbacv1.PolicyRule{APIGroups: []string{group}, Verbs: words[:1], Resources: words[1:2], ResourceNames: words[2:]})
	}
	return rules
}

func object(t *testing.T, kind, spec string) *unstructured.Unstructured {
	t.Helper()
	if kind == "MiningSchedule" {
		spec = `{schedule: "@daily", jobTemplate: {spec: ` + spec + `}}`
	}
	return documents(t, fmt.Appendf(nil, `{apiVersion: %s, kind: %s, metadata: {name: test}, spec: %s}`, v1alpha1.GroupVersion, kind, spec))[0]
}

// author returns the client of a new user who has the role paydirt-editor and the given rights.
func author(t *testing.T, namespace string, rights ...rbacv1.PolicyRule) client.Client {
	t.Helper()
	name := metav1.ObjectMeta{Namespace: namespace, Name: "author-" + rand.String(8)}
	var editor rbacv1.ClusterRole
	must(t, yaml.Unmarshal(read(t, "config/rbac/editor_role.yaml"), &editor))
	rights = append(rights, editor.Rules...)
	must(t, env.Client.Create(t.Context(), &rbacv1.Role{ObjectMeta: name, Rules: rights}))
	must(t, env.Client.Create(t.Context(), &rbacv1.RoleBinding{
		ObjectMeta: name,
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: name.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name.Name}},
	}))

	config := rest.CopyConfig(env.Config)
	config.Impersonate.UserName = name.Name
	user, err := client.New(config, client.Options{Scheme: env.Scheme, Mapper: env.Client.RESTMapper()})
	must(t, err)
	user = client.NewNamespacedClient(user, namespace)
	await(t, func() bool { return user.List(t.Context(), &v1alpha1.MiningJobList{}) == nil })
	return user
}

// await waits until the API server's caches have caught up.
func await(t *testing.T, done func() bool) {
	t.Helper()
	must(t, wait.PollUntilContextTimeout(t.Context(), 20*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) { return done(), nil }))
}
