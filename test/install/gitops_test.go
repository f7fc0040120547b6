package install

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"paydirt.dev/paydirt/internal/testenv"
)

func TestArgoHealth(t *testing.T) {
	scripts, _, err := unstructured.NestedStringMap(kustomize(t, testenv.Path("examples/gitops/argocd/health"))[0].Object, "data")
	must(t, err)

	const (
		job, schedule = "MiningJob", "MiningSchedule"
		unseen        = "Waiting for the operator to see this spec"
		ready         = `{type: Ready, status: "True", message: fine}`
		stalled       = `{type: Ready, status: "False"}, {type: Stalled, status: "True", message: broken}`
		lastRunFailed = `{type: LastRunSucceeded, status: "False", message: it failed}`
	)
	current := func(conditions string) string { return `{observedGeneration: 2, conditions: [` + conditions + `]}` }
	for _, test := range []struct{ name, kind, status, health, message string }{
		{"no status", job, `null`, "Progressing", unseen},
		{"new", job, `{observedGeneration: -1}`, "Progressing", unseen},
		{"result of an older spec", job, `{observedGeneration: 1, conditions: [` + ready + `]}`, "Progressing", unseen},
		{"failure of an older spec", job, `{observedGeneration: 1, conditions: [` + stalled + `]}`, "Progressing", unseen},
		{"running", job, current(`{type: Ready, status: "False", message: busy}, {type: Reconciling, status: "True"}`), "Progressing", "busy"},
		{"suspended", job, current(`{type: Suspended, status: "True", reason: Suspended, message: paused}`), "Suspended", "paused"},
		{"succeeded", job, current(ready), "Healthy", "fine"},
		{"failed", job, current(stalled), "Degraded", "broken"},

		{"new", schedule, `{observedGeneration: -1}`, "Progressing", unseen},
		{"before its first run", schedule, current(ready), "Healthy", "fine"},
		{"last run succeeded", schedule, current(ready + `, {type: LastRunSucceeded, status: "True"}`), "Healthy", "fine"},
		{"last run failed", schedule, current(ready + "," + lastRunFailed), "Degraded", "it failed"},
		{"suspended", schedule, current(`{type: Ready, status: "True", reason: Suspended, message: paused},` + lastRunFailed), "Suspended", "paused"},
		{"invalid", schedule, current(stalled), "Degraded", "broken"},
	} {
		t.Run(test.kind+" "+test.name, func(t *testing.T) {
			// Argo CD opens no string library for a health check.
			state := lua.NewState(lua.Options{SkipOpenLibs: true})
			defer state.Close()
			lua.OpenBase(state)
			object := documents(t, []byte(`{metadata: {generation: 2}, status: `+test.status+`}`))[0]
			state.SetGlobal("obj", toLua(state, object.Object))

			must(t, state.DoString(scripts["resource.customizations.health.mining.paydirt.dev_"+test.kind]))
			verdict := state.CheckTable(-1)
			health, message := verdict.RawGetString("status").String(), verdict.RawGetString("message").String()
			if health != test.health || message != test.message {
				t.Errorf("got %s (%s), want %s (%s)", health, message, test.health, test.message)
			}
		})
	}
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case float64:
		return lua.LNumber(value)
	case []any:
		for _, element := range value {
			table.Append(toLua(state, element))
		}
	case map[string]any:
		for key, element := range value {
			table.RawSetString(key, toLua(state, element))
		}
	default:
		return lua.LNil
	}
	return table
}

// New data starts a run only if the generated name reaches the specs.
func TestGeneratedNamesReachTheSpecs(t *testing.T) {
	names := map[string]string{}
	for _, object := range kustomize(t, testenv.Path("examples/gitops/analyses")) {
		path := map[string][]string{
			"ConfigMap":      {"metadata", "name"},
			"MiningJob":      {"spec", "dataset", "source", "configMap", "name"},
			"MiningSchedule": {"spec", "jobTemplate", "spec", "dataset", "source", "configMap", "name"},
		}[object.GetKind()]
		names[object.GetKind()], _, _ = unstructured.NestedString(object.Object, path...)
	}
	if generated := names["ConfigMap"]; generated == "orders" || names["MiningJob"] != generated || names["MiningSchedule"] != generated {
		t.Errorf("the ConfigMap's name by kind: %v", names)
	}
}
