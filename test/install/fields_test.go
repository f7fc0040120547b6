package install

import (
	"maps"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

const tableFields = "source format encoding delimiter decimalMark dateOrder sheet header quote allFiles"

// harmless lists, by their parent, the fields of a job's spec that lend its author nothing of the
// pod's place or identity. A source counts as "source" wherever it stands.
var harmless = map[string]string{
	"":                      "algorithm k dataset constraints output shards rerun timeout suspend ttlSecondsAfterFinished pod groupBy perItem track",
	"constraints":           "minItems maxItems minSupport include exclude closed minAffinity disjoint",
	"dataset":               tableFields + " columns items window sharedOrders orderColumns timeZone lookups where minTransactions",
	"dataset.columns":       "transaction item label quantity unitProfit utility",
	"dataset.items":         tableFields + " columns",
	"dataset.items.columns": "item unitProfit label",
	"dataset.lookups":       tableFields + " match",
	"dataset.lookups.match": "column equals",
	"dataset.window":        "column last from to timeZone alignTo",
	"source":                "inline",
	"output":                "formats latest",
	"pod":                   "resources",
	"pod.resources":         "requests limits",
}

// A loan is a field that lends something: a value for it, and the narrow rights that this value takes.
// In a source or the output, VERB stands for read or write.
type loan struct{ value, needs string }

// placeLoans has the fields of a source and of the output.
var placeLoans = map[string]loan{
	"configMap": {`{name: a, key: a}`, "get configmaps/a"},
	"volume":    {`{claimName: a, path: a}`, "VERB claims/a"},
	"http":      {`{url: "https://example.com/a", secretName: a}`, "VERB protocols/http, get secrets/a"},
	"s3":        {`{url: "s3://lake/a", secretName: a}`, "VERB protocols/s3, get secrets/a"},
	"gcs":       {`{url: "gs://lake/a", secretName: a}`, "VERB protocols/gcs, get secrets/a"},
	"azure":     {`{url: "az://lake/a", account: shop, secretName: a}`, "VERB protocols/azure, get secrets/a"},
	"postgres":  {`{secretName: a, query: select, table: bundles}`, "VERB protocols/postgres, get secrets/a"},
}

var podLoans = map[string]loan{
	"serviceAccountName": {`a`, "impersonate serviceaccounts/a"},
	"priorityClassName":  {`system-node-critical`, "use priorityclasses/system-node-critical"},
	"nodeSelector":       {`{pool: a}`, "use podfields/nodeSelector"},
	"tolerations":        {`[{operator: Exists}]`, "use podfields/tolerations"},
	"labels":             {`{app: shop}`, "use podfields/labels"},
	"annotations":        {`{inject: "true"}`, "use podfields/annotations"},
	"securityContext":    {`{fsGroup: 999}`, "use podfields/securityContext"},
}

// loansIn returns the loans that the spec's schema has, by their paths. It fails the test for a field
// that is not classed, and for one inside a place that may name another object.
func loansIn(t *testing.T) map[string]loan {
	t.Helper()
	var crd apiextensionsv1.CustomResourceDefinition
	must(t, yaml.Unmarshal(read(t, "config/crd/bases/mining.paydirt.dev_miningjobs.yaml"), &crd))
	found := map[string]loan{}
	var walk func(path string, schema apiextensionsv1.JSONSchemaProps)
	walk = func(path string, schema apiextensionsv1.JSONSchemaProps) {
		if schema.Items != nil {
			schema = *schema.Items.Schema
		}
		parent := path
		if strings.HasSuffix(path, ".source") {
			parent = "source"
		}
		loans := map[string]map[string]loan{"source": placeLoans, "output": placeLoans, "pod": podLoans}[parent]
		for name := range strings.FieldsSeq(harmless[parent]) {
			if _, ok := schema.Properties[name]; !ok {
				t.Errorf("spec.%s has no field %s, and a later one of that name would pass unseen", path, name)
			}
		}
		for name, field := range schema.Properties {
			full := strings.TrimPrefix(path+"."+name, ".")
			if lent, ok := loans[name]; ok {
				found[full] = lent
				if parent != "pod" {
					checkPlace(t, full, field)
				}
			} else if slices.Contains(strings.Fields(harmless[parent]), name) {
				walk(full, field)
			} else {
				t.Errorf("spec.%s is not classed: list it as harmless, or as a loan that config/admission/references_policy.yaml guards", full)
			}
		}
	}
	walk("", crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"])
	return found
}

func checkPlace(t *testing.T, path string, place apiextensionsv1.JSONSchemaProps) {
	t.Helper()
	const covered = "name key claimName path url endpoint region account secretName query table"
	for name := range place.Properties {
		if !slices.Contains(strings.Fields(covered), name) {
			t.Errorf("spec.%s.%s is not classed: if it names another object, config/admission/references_policy.yaml must ask for a right to that", path, name)
		}
	}
}

func TestEverySpecFieldIsClassed(t *testing.T) {
	if loans := loansIn(t); loans["dataset.items.source.volume"] != placeLoans["volume"] {
		t.Errorf("the walk misses fields: it found %v", slices.Sorted(maps.Keys(loans)))
	}
}
