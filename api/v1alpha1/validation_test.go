package v1alpha1_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/internal/testenv"
	"paydirt.dev/paydirt/miner/fault"
)

var env testenv.Env

func TestMain(m *testing.M) { testenv.Main(m, &env) }

// admit returns the spec as the API server would store it, given its fields in YAML.
func admit(t *testing.T, kind, fields string) (stored []byte, err error) {
	t.Helper()
	var spec map[string]any
	if err := yaml.Unmarshal([]byte("{"+fields+"}"), &spec); err != nil {
		t.Fatal(err)
	}
	object := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	object.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
	object.SetName("test")
	object.SetNamespace("default")
	if err := env.Client.Create(t.Context(), object, client.DryRunAll, client.FieldValidation("Strict")); err != nil {
		return nil, err
	}
	return json.Marshal(object.Object["spec"])
}

func checkVerdict(t *testing.T, fields string, err error, words string) {
	t.Helper()
	if (err == nil) != (words == "") || err != nil && !strings.Contains(err.Error(), words) {
		t.Errorf("%.200s\nwant a refusal with %q, or none if that is empty; got %.400v", fields, words, err)
	}
}

const (
	inline  = `source: {inline: "1:1:1"}`
	spmf    = `dataset: {` + inline + `}`
	columns = `columns: {transaction: [order], item: sku, utility: profit}`
	priced  = `columns: {transaction: [order], item: sku, quantity: units}`
	query   = `source: {postgres: {secretName: db, query: select}}`
	volume  = `volume: {claimName: lake}`
)

func data(fields ...string) string { return `k: 1, dataset: {` + strings.Join(fields, ", ") + `}` }
func from(source string) string    { return data(`source: {` + source + `}`) }
func top(fields string) string     { return `k: 1, ` + spmf + `, ` + fields }
func window(fields string) string  { return data(inline, columns, `window: {column: at, `+fields+`}`) }
func items(fields string) string   { return `items: {` + inline + `, columns: {` + fields + `}}` }

func lookup(source, fields string) string { return `lookups: [{` + source + `, ` + fields + `}]` }

func TestCELAndGoAgree(t *testing.T) {
	// Each spec has words from the API server's refusal, or nothing where it is valid.
	for fields, words := range map[string]string{
		`k: 1, ` + spmf:                    "",
		`algorithm: TKU, k: 20000,` + spmf: "",
		`algorithm: SFU, ` + spmf:          "",
		spmf:                               "k is required",
		`algorithm: SFU, k: 1, ` + spmf:    "k must not be set",
		`algorithm: tko, k: 1, ` + spmf:    "Unsupported value",
		`k: -1, ` + spmf:                   "greater than or equal to 1",
		`k: 20001, ` + spmf:                "output is required",

		`k: 1000000, output: {` + volume + `}, ` + spmf: "",
		`k: 1000001, output: {` + volume + `}, ` + spmf: "less than or equal",

		top(`shards: 64, timeout: 1h30m, rerun: "1", suspend: true, ttlSecondsAfterFinished: 0`): "",

		data(inline, columns) + `, groupBy: [a, b], track: [[a, b], [c]]`: "",

		top(`groupBy: [a]`):                "groupBy needs order lines",
		top(`track: [[]]`):                 "at least 1 item",
		top(`track: [[""]]`):               "at least 1 char",
		top(`shards: 65`):                  "less than or equal to 64",
		top(`timeout: 0s`):                 "positive duration",
		top(`timeout: 1d`):                 "positive duration",
		top(`ttlSecondsAfterFinished: -1`): "greater than or equal to 0",

		top(`constraints: {minItems: 2, maxItems: 2, minSupport: 3, include: [a, b], exclude: [c, c], closed: true}`): "",

		top(`perItem: true, constraints: {minAffinity: "1.5", disjoint: true}`): "",
		`algorithm: SFU, constraints: {disjoint: true}, ` + spmf:                "no meaning for SFU",
		top(`constraints: {minAffinity: "-1"}`):                                 "should match",
		top(`constraints: {minAffinity: ".5"}`):                                 "should match",
		top(`constraints: {minAffinity: "1,5"}`):                                "should match",

		top(`constraints: {minItems: 3, maxItems: 2}`):     "minItems must not be above",
		top(`constraints: {maxItems: 1, include: [a, b]}`): "more items than maxItems",
		top(`constraints: {include: [a], exclude: [a]}`):   "both include and exclude",
		top(`constraints: {include: [a, a]}`):              "Duplicate",
		top(`constraints: {exclude: [""]}`):                "at least 1 char",
		top(`constraints: {minSupport: 3000000000}`):       "less than or equal",
		top(`constraints: {minSupport: -1}`):               "greater than or equal to 1",

		top(`output: {formats: [JSON, HTML], s3: {url: "s3://lake"}}`):                                               "",
		top(`output: {gcs: {url: "gs://lake"}}`):                                                                     "",
		top(`output: {gcs: {url: "s3://lake"}}`):                                                                     "gs://bucket/path",
		top(`output: {azure: {url: "az://lake", account: shop}}`):                                                    "",
		top(`output: {azure: {url: "az://lake", account: Shop}}`):                                                    "account",
		top(`output: {azure: {url: "az://lake", account: shop, endpoint: "https://a:b@host.invalid"}}`):              "credentials belong in a Secret",
		top(`output: {formats: [Parquet], latest: bundles, postgres: {secretName: db, table: a.b}, ` + volume + `}`): "",
		top(`output: {postgres: {secretName: db, table: bundles}}`):                                                  "",
		top(`output: {postgres: {secretName: db, table: "a; b"}}`):                                                   "should match",
		top(`output: {postgres: {secretName: db, table: a}, latest: bundles}`):                                       "needs a place for files",
		top(`shards: 2, output: {postgres: {secretName: db, table: a}}`):                                             "needs a place for files",
		top(`output: {latest: ../bundles, ` + volume + `}`):                                                          "should match",
		top(`output: {}`): "one of s3, gcs, azure and volume",
		top(`output: {s3: {url: "s3://lake"}, ` + volume + `}`): "one of s3, gcs, azure and volume",
		top(`output: {formats: [], ` + volume + `}`):            "at least 1 item",
		top(`output: {formats: [CSV, CSV], ` + volume + `}`):    "Duplicate",
		top(`output: {formats: [Table], ` + volume + `}`):       "Unsupported value",
		top(`output: {volume: {claimName: lake, path: ..}}`):    "without '..'",

		from(``):                     "exactly one of inline",
		from(`inline: ""`):           "at least 1 char",
		from(`inline: a, ` + volume): "exactly one of inline",

		from(`inline: ` + strings.Repeat("a", 128<<10)):  "",
		from(`inline: ` + strings.Repeat("é", 64<<10+1)): "at most 128 KiB",

		from(`configMap: {name: sales, key: sales.txt}`):               "",
		from(`configMap: {name: sales, key: a/b}`):                     "should match",
		from(`configMap: {key: a}`):                                    "Required",
		from(`volume: {claimName: lake, path: "a..b/*.gz"}`):           "",
		from(`volume: {claimName: lake, path: /a}`):                    "relative",
		from(`volume: {claimName: lake, path: a/../../b}`):             "relative",
		from(`http: {url: "https://example.com/a@b?c=d"}`):             "",
		from(`http: {url: "https://me:secret@example.com/"}`):          "credentials belong in a Secret",
		from(`http: {url: "file:///sales.txt"}`):                       "must start with http",
		from(`s3: {url: "s3://lake/*.txt", endpoint: "", region: ""}`): "",
		from(`s3: {url: "https://example.com/lake"}`):                  "s3://bucket/path",
		from(`s3: {url: "s3://lake", endpoint: example.com}`):          "endpoint must start",
		from(`postgres: {query: select}`):                              "Required",

		data(query, columns):                 "",
		data(query, columns) + `, shards: 2`: "can't be sharded",
		data(inline, `items: {`+query+`, columns: {item: a, label: b}}`) + `, shards: 2`: "can't be sharded",

		data(inline, columns, `format: CSV, encoding: latin1, delimiter: "\t", decimalMark: ",", dateOrder: DMY`): "",

		data(inline, columns, `sharedOrders: Once, allFiles: true, quote: None, header: [a, b]`): "",
		data(inline, columns, `sharedOrders: Twice`):                                             "Unsupported value",
		data(inline, `format: CSV`):                                                              "columns is required",
		data(inline, columns, `format: SPMF`):                                                    "must not be set for SPMF",
		data(inline, columns, `format: ODS`):                                                     "Unsupported value",
		data(inline, columns, `delimiter: ":"`):                                                  "Unsupported value",

		data(inline, `columns: {transaction: [a, b], item: c, quantity: d, unitProfit: e, label: f}`): "",
		data(inline, `columns: {transaction: [a], item: c}`):                                          "set either utility",
		data(inline, `columns: {transaction: [a], item: c, utility: d, unitProfit: e}`):               "set either utility",
		data(inline, `columns: {transaction: [], item: c, utility: d}`):                               "at least 1 item",
		data(inline, `columns: {transaction: [a], utility: d}`):                                       "Required",

		data(inline, columns, `where: "a > 1", orderColumns: [a], timeZone: Europe/Paris`):                    "",
		data(inline, columns, lookup(inline, `match: [{column: a}, {column: b, equals: c}]`)):                 "",
		data(inline, `columns: {transaction: [a], item: b, utility: c`+strings.Repeat(" + 1.00000", 100)+`}`): "",

		data(inline, `where: "a > 1"`):                                               "need order lines",
		data(inline, lookup(inline, `match: [{column: a}]`)):                         "need order lines",
		data(inline, columns, `timeZone: Europe/Atlantis`):                           "IANA name",
		data(inline, columns, lookup(inline, `match: []`)):                           "at least 1 item",
		data(inline, columns, lookup(`source: {}`, `match: [{column: a}]`)):          "exactly one of inline",
		data(inline, columns, lookup(inline, `format: SPMF, match: [{column: a}]`)):  "a table with columns",
		data(inline, columns, lookup(query, `match: [{column: a}]`)) + `, shards: 2`: "can't be sharded",

		data(inline, columns, `format: XLSX, sheet: Sales`): "",
		data(inline, `format: Baskets`):                     "",
		data(inline, `format: Baskets, where: "day > '2026'"`, items(`item: a, unitProfit: b`)) + `, groupBy: [day]`: "",

		data(inline, priced): "exactly one of columns.unitProfit",
		data(inline, priced, items(`item: a, unitProfit: b`)):  "",
		data(inline, items(`item: a, label: b`)):               "",
		data(inline, priced, items(`item: a, label: b`)):       "exactly one of columns.unitProfit",
		data(inline, columns, items(`item: a, unitProfit: b`)): "needs order lines with columns.quantity",
		data(inline, items(`item: a, unitProfit: b`)):          "needs order lines with columns.quantity",
		data(inline, columns, items(`item: a`)):                "unitProfit, label or both",

		data(inline, `items: {format: SPMF, `+inline+`, columns: {item: a, label: b}}`): "an items table is",

		window(`last: 720h, timeZone: Europe/Paris`):                          "",
		window(`from: 2026-01-31, to: 2026-02-01`):                            "",
		window(`from: "2026-01-31 08:00", to: "2026-01-31T10:00:00.5+01:00"`): "",
		window(`to: "2026-01-31T09:00:00.5+01:00"`):                           "",
		window(`from: 2026-02-01, to: 2026-02-01`):                            "from must be before to",
		window(`from: "2026-02-30"`):                                          "must be a date",
		window(`from: "2026-01-31T25:00"`):                                    "must be a date",
		window(`from: 31/01/2026`):                                            "must be a date",
		window(``):                                                            "",
		window(`last: 1h, to: 2026-02-01`):                                    "either last",
		window(`last: 30d`):                                                   "",
		window(`last: 1h30m`):                                                 "",
		window(`last: 1mo, alignTo: Month`):                                   "",
		window(`last: 0d`):                                                    "such as 90m, 12h, 30d, 2w or 1mo",
		window(`last: 0s`):                                                    "such as 90m, 12h, 30d, 2w or 1mo",
		window(`last: -1h`):                                                   "such as 90m, 12h, 30d, 2w or 1mo",
		window(`last: 1y`):                                                    "such as 90m, 12h, 30d, 2w or 1mo",
		window(`last: 1d12h`):                                                 "such as 90m, 12h, 30d, 2w or 1mo",
		window(`last: 1d, alignTo: Year`):                                     "alignTo",
		window(`from: 2026-02-01, alignTo: Day`):                              "alignTo needs last",
		window(`last: 1h, timeZone: Europe/Atlantis`):                         "IANA name",
		window(`last: 1h, timeZone: Local`):                                   "IANA name",
		window(`last: 1h, timeZone: "+01:00"`):                                "IANA name",
		data(query, columns, `window: {last: 1h}`):                            "",
		data(query, columns, `window: {}`):                                    "either last",
		data(inline, columns, `window: {last: 1h}`):                           "window.column is required",
		data(inline, `window: {column: at, last: 1h}`):                        "SPMF has no dates",
	} {
		stored, serverErr := admit(t, "MiningJob", fields)
		checkVerdict(t, fields, serverErr, words)

		var local, remote v1alpha1.MiningJobSpec
		err := yaml.UnmarshalStrict([]byte("{"+fields+"}"), &local)
		if err == nil {
			local.Default()
			if err = plan.Validate(&local); err != nil && fault.KindOf(err) != fault.InvalidSpec {
				t.Errorf("%.200s: %v is of kind %s", fields, err, fault.KindOf(err))
			}
		}
		if (err == nil) != (serverErr == nil) {
			t.Errorf("%.200s\nGo says %v\nthe API server says %.400v", fields, err, serverErr)
		} else if err == nil && (json.Unmarshal(stored, &remote) != nil || !cmp.Equal(local, remote)) {
			t.Errorf("%.200s: the defaults differ:\n%s", fields, cmp.Diff(local, remote))
		}
	}
}

// A value that Go can't decode would stop the operator's cache for every tenant.
func TestPodSettings(t *testing.T) {
	for fields, words := range map[string]string{
		`resources: {requests: {cpu: 500m}, limits: {cpu: 2, memory: 1.5Gi}}`: "",
		`resources: {limits: {memory: "1e1.5"}}`:                              "must be a quantity",
		`resources: {requests: {memory: 2GB}}`:                                "should match",
		`tolerations: [{tolerationSeconds: 1e30}]`:                            "of type integer",
		`resources: {limits: {memory: "1e999"}}`:                              "must be a quantity",
		`securityContext: {runAsUser: 0}`:                                     "greater than or equal to 1",
		`serviceAccountName: ../other`:                                        "should match",
		`image: mine`:                                                         "unknown field",
	} {
		_, err := admit(t, "MiningJob", top(`pod: {`+fields+`}`))
		checkVerdict(t, fields, err, words)
	}
}

func TestSchedules(t *testing.T) {
	template := `jobTemplate: {spec: {k: 1, ` + spmf + `}}, `
	for fields, words := range map[string]string{
		template + `schedule: "*/15 6-18 * * MON-FRI", timeZone: America/New_York`: "",
		template + `schedule: "@daily"`:                                            "",
		template + `schedule: "0 0 6 * * *"`:                                       "five cron fields",
		template + `schedule: "TZ=UTC 6 * * *"`:                                    "goes in timeZone",
		template + `schedule: "@daily", timeZone: Mars/Olympus`:                    "IANA name",
		`schedule: "@daily", jobTemplate: {spec: {` + spmf + `}}`:                  "k is required",
	} {
		_, err := admit(t, "MiningSchedule", fields)
		checkVerdict(t, fields, err, words)
	}
}

func TestPayloadIsWrittenOnce(t *testing.T) {
	result := &v1alpha1.MiningResult{ObjectMeta: metav1.ObjectMeta{Name: "run-0", Namespace: env.Namespace(t)}}
	if err := env.Client.Create(t.Context(), result); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ status, words string }{
		{`{"payload": "` + strings.Repeat("A", 1_398_108) + `"}`, "Too long"},
		{`{"payload": "AA=\nAA=="}`, "should match"},
		{`{"payload": "A+/A"}`, ""},
		{`{"payload": "A+/A", "digest": "again"}`, ""},
		{`{"payload": "BBBB"}`, "only once"},
		{`{"payload": null}`, "only once"},
		{`null`, "only once"},
	} {
		err := env.Client.Status().Patch(t.Context(), result, client.RawPatch("application/merge-patch+json", []byte(`{"status": `+step.status+`}`)))
		checkVerdict(t, step.status, err, step.words)
	}
}

// The API server does not hold a number to its format, and one that overflows in Go would stop the
// operator's cache for every tenant.
func TestEverySmallIntegerInASpecIsBounded(t *testing.T) {
	var check func(path string, field apiextensions.JSONSchemaProps)
	check = func(path string, field apiextensions.JSONSchemaProps) {
		if field.Format == "int32" && (field.Minimum == nil || field.Maximum == nil) {
			t.Errorf("%s is unbounded", path)
		}
		if field.Items != nil {
			check(path, *field.Items.Schema)
		}
		for name, inner := range field.Properties {
			check(path+"."+name, inner)
		}
	}
	for _, crd := range env.CRDs {
		check(crd.Name, crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"])
	}
}

// `kubectl apply` keeps a copy of each object in an annotation, and annotations hold 256 KiB.
func TestCRDsAreSmall(t *testing.T) {
	files, _ := filepath.Glob(testenv.Path("config/crd/bases/*.yaml"))
	if len(files) != 3 {
		t.Fatalf("CRDs: %q", files)
	}
	for _, file := range files {
		if text, err := os.ReadFile(file); err != nil || len(text) > 128<<10 {
			t.Errorf("%s has %d bytes (%v)", file, len(text), err)
		}
	}
}
