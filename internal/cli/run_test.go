package cli_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
)

const (
	columns   = "columns: {transaction: [store, receipt], item: sku, utility: total}"
	fromSales = "source: {configMap: {name: sales, key: orders.csv}}, " + columns
	fromLake  = "source: {volume: {claimName: lake, path: '2026/*.csv'}}, " + columns
	best      = "A B=12.5/2"
)

func job(name, spec string) string {
	return fmt.Sprintf("apiVersion: mining.paydirt.dev/v1alpha1\nkind: MiningJob\nmetadata: {name: %s}\nspec: {%s}\n---\n", name, spec)
}

func topOne(dataset string) string { return job("best", "k: 1, dataset: {"+dataset+"}") }

func configMap(metadata, csv string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {%s}\ndata: {orders.csv: %q}\n---\n", metadata, csv)
}

func run(t *testing.T, manifest string, args ...string) outcome {
	return paydirt(t.Context(), manifest, append([]string{"run", "-f", "-", "-o", "json"}, args...)...)
}

func TestRunManifests(t *testing.T) {
	sales := configMap("name: sales", orders)
	inFolder(t, map[string]string{"exports/2026/march.csv": orders, "sales.yaml": sales})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ann" || password != "new" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, orders)
	}))
	defer server.Close()
	windows, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(topOne(fromSales)+sales, "\n", "\r\n"))
	recent := strings.ReplaceAll(orders, "2026-03-03 10:00", time.Now().UTC().Add(-time.Hour).Format("2006-01-02 15:04"))
	asItem := func(document string) string {
		return "- " + strings.ReplaceAll(strings.TrimSuffix(document, "\n---\n"), "\n", "\n  ") + "\n"
	}

	for name, c := range map[string]struct{ manifest, args, want string }{
		"inline":              {manifest: topOne(`source: {inline: "1 2:5:2 3"}`), want: "1 2=5/1"},
		"ConfigMap":           {manifest: "# Sales\n---\n" + sales + topOne(fromSales), want: best},
		"second file":         {topOne(fromSales), "-f sales.yaml", best},
		"saved by PowerShell": {manifest: windows, want: best},
		"CR line ends":        {manifest: strings.ReplaceAll(sales+topOne(fromSales), "\n", "\r"), want: best},
		"List":                {manifest: "apiVersion: v1\nkind: List\nitems:\n" + asItem(sales) + asItem(topOne(fromSales)), want: best},
		"other kinds":         {manifest: "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\n" + sales + topOne(fromSales), want: best},
		"claim":               {topOne(fromLake), "--claim lake=exports", best},
		"chosen by name":      {sales + topOne(fromSales) + job("all", "algorithm: SFU, dataset: {"+fromSales+"}"), "--name all", best + ", A=10.5/3"},
		"cluster settings":    {manifest: sales + job("a", "k: 1, shards: 4, suspend: true, pod: {resources: {limits: {memory: 1Gi}}}, dataset: {"+fromSales+"}"), want: best},
		"window.last":         {manifest: configMap("name: sales", recent) + topOne(fromSales+", window: {column: day, last: 2h}"), want: "A=6/1"},
		"anchor with an override": {
			manifest: "# Only a comment on <<: here\n---\n" + job("a", "k: 1, dataset: {source: {volume: &lake {claimName: lake, path: '2026/*.csv'}}, "+columns+"}, output: {volume: {<<: *lake, path: out}}"),
			args:     "--claim lake=exports", want: best,
		},
		"JSON objects in a row, with escapes": {
			manifest: `{"apiVersion": "mining.paydirt.dev\/v1alpha1", "kind": "MiningJob", "spec": {"k": 1.0, "dataset": {
					"source": {"configMap": {"name": "s", "key": "s.csv"}}, "columns": {"transaction": ["o"], "item": "i", "utility": "u"}}}}
				{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "s"}, "data": {"s.csv": "o,i,u\n1,\ud83c\udf70,2"}}`,
			want: "🍰=2/1",
		},
		"binaryData": {
			manifest: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\nbinaryData: {t.txt: Nzo0OjQ=}\n---\n" + topOne("source: {configMap: {name: b, key: t.txt}}"),
			want:     "7=4/1",
		},
		"own namespace": {
			manifest: configMap("name: sales, namespace: a", orders) + configMap("name: sales, namespace: b", "") + job("j, namespace: a", "k: 1, dataset: {"+fromSales+"}"),
			want:     best,
		},
		"Secret": {
			manifest: "apiVersion: v1\nkind: Secret\nmetadata: {name: feed}\ndata: {username: YW5u, password: b2xk}\nstringData: {password: new}\n---\n" +
				topOne(fmt.Sprintf("source: {http: {url: '%s/o.csv', secretName: feed}}, %s", server.URL, columns)),
			want: best,
		},
		"schedule": {
			manifest: sales + "apiVersion: mining.paydirt.dev/v1alpha1\nkind: MiningSchedule\nmetadata: {name: weekly}\n" +
				"spec: {schedule: '@weekly', jobTemplate: {spec: {k: 1, dataset: {" + fromSales + "}}}}",
			want: best,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := run(t, c.manifest, strings.Fields(c.args)...).itemsets(t); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestRunRefusals(t *testing.T) {
	inFolder(t, map[string]string{"orders.csv": orders})
	sales := configMap("name: sales", orders)
	for want, c := range map[string]struct{ manifest, args string }{
		`standard input, from line 6: MiningJob: unknown field "spec.constraints.minitems"`: {manifest: sales + job("a", "constraints: {minitems: 2}")},
		`line 9: key "k" already set`:                     {manifest: sales + job("a", "k: 1, k: 2")},
		"spec.k must be a whole number":                   {manifest: job("a", "k: '1'")},
		"spec.constraints.exclude must be text: put its":  {manifest: job("a", "constraints: {exclude: [22423]}")},
		"spec.dataset.columns.transaction must be a list": {manifest: topOne("columns: {transaction: receipt}")},
		"spec.dataset.delimiter must be text":             {manifest: topOne("delimiter: [a]")},
		`"1d": timeout takes h`:                           {manifest: job("a", "timeout: 1d")},
		"`k` is required":                                 {manifest: job("a", "dataset: {"+fromSales+"}")},
		"is mining.paydirt.dev/v1alpha1, not":             {manifest: strings.Replace(topOne(fromSales), "v1alpha1", "v1", 1)},
		`duplicate field "spec.k"`:                        {manifest: `{"apiVersion": "mining.paydirt.dev/v1alpha1", "kind": "MiningJob", "spec": {"k": 1, "k": 2}}`},
		"the manifest is empty":                           {manifest: "# To do\n"},
		`2 jobs named "a"`:                                {manifest: job("a", "") + job("a", "")},
		`its kinds are ["ConfigMap" "Miningjob"]`:         {manifest: sales + strings.Replace(topOne(fromSales), "MiningJob", "Miningjob", 1)},
		"for a data file, use paydirt mine":               {manifest: orders},
		"set --name to one of the manifest's jobs: a, b":  {manifest: job("a", "") + job("b", "")},
		`no ConfigMap "sales"`:                            {manifest: topOne(fromSales)},
		`its keys are ["orders.csv"]`:                     {manifest: sales + topOne("source: {configMap: {name: sales, key: x.txt}}")},
		`no Secret "feed"`:                                {manifest: topOne("source: {postgres: {secretName: feed, query: select 1}}, " + columns)},
		"--claim lake=FOLDER":                             {manifest: topOne(fromLake)},
		"must be NAME=FOLDER":                             {args: "--claim lake"},
		"a claim maps to a folder":                        {args: "--claim lake=orders.csv"},
		"absent.yaml":                                     {args: "-f absent.yaml"},
	} {
		t.Run(want, func(t *testing.T) {
			run(t, c.manifest, strings.Fields(c.args)...).expectFailure(t, console.ExitUsage, want)
		})
	}
	paydirt(t.Context(), "", "run").expectFailure(t, console.ExitUsage, `"filename"`)
}

func TestRunWritesOutputAndStatus(t *testing.T) {
	inFolder(t, map[string]string{"exports/2026/march.csv": orders})
	manifest := job("best", "k: 1, dataset: {"+fromLake+"}, output: {formats: [JSON, HTML], volume: {claimName: lake, path: out}}")
	got := run(t, manifest, "--claim", "lake=exports", "-o", "yaml")
	var object v1alpha1.MiningJob
	if err := yaml.UnmarshalStrict([]byte(got.out), &object); err != nil || got.code != 0 {
		t.Fatalf("%v: %+v", err, got)
	}
	status := object.Status
	if object.Spec.Algorithm != "TKO" || status.Phase != v1alpha1.PhaseSucceeded || len(status.Itemsets) != 1 || status.Itemsets[0].Utility != "12.5" || len(status.Output) != 2 {
		t.Fatalf("got:\n%s", got.out)
	}
	for i, want := range []string{`"utility":"12.5"`, "B: 64%"} {
		name := filepath.Join("exports", status.Output[i])
		if content, err := os.ReadFile(name); !strings.Contains(string(content), want) || !strings.Contains(got.err, "wrote "+name) {
			t.Errorf("%s lacks %q, or is not in the notes %q: %v", name, want, got.err, err)
		}
	}
	if again := run(t, got.out, "--claim", "lake=exports").itemsets(t); again != best {
		t.Errorf("running the printed object gives %q", again)
	}
	if files, _ := os.ReadDir("exports/out"); len(files) != 4 {
		t.Errorf("two runs left %v", files)
	}
}

func TestRunEnforcesTimeout(t *testing.T) {
	inFolder(t, map[string]string{"dense.txt": endless()})
	manifest := job("slow", "algorithm: TKU, k: 1000, timeout: 20ms, dataset: {source: {volume: {claimName: here, path: dense.txt}}}")
	run(t, manifest, "--claim", "here=.").expectFailure(t, console.ExitFailure, "raise `timeout`")
}

func TestSampleGivesTheSameBundlesThroughRunAndMine(t *testing.T) {
	t.Chdir("../../examples")
	ran := paydirt(t.Context(), "", "run", "-f", "bundles.yaml")
	mined := paydirt(t.Context(), "", strings.Fields("mine sales.csv -k 10 --min-affinity 2 --disjoint --exclude DELIVERY "+
		"--transaction receipt --item sku --label product --quantity quantity --unit-profit margin")...)
	if ran != mined || !strings.Contains(ran.out, "Espresso beans [P11] + Moka pot [P12]") {
		t.Errorf("run gives %+v\nmine gives %+v", ran, mined)
	}
}
