package plan_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/source"
)

// folder has every ConfigMap key and claim in one place.
type folder string

func (f folder) ConfigMap(_, key string) (source.Source, error) {
	return source.Folder(string(f), key), nil
}
func (f folder) Claim(string) (string, error)       { return string(f), nil }
func (folder) Secret(string) (source.Secret, error) { return nil, os.ErrNotExist }

func run(t *testing.T, spec string, files map[string]string) v1alpha1.MiningJobStatus {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	for name, text := range files {
		must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	var job v1alpha1.MiningJob
	must(yaml.UnmarshalStrict([]byte(spec), &job.Spec))
	must(plan.Validate(&job.Spec))
	data, err := plan.Dataset(&job.Spec, plan.Through(folder(dir)))
	must(err)
	found, err := miner.Run(t.Context(), data, miner.Options{Query: job.Spec.Query()})
	must(err)
	plan.Succeeded(&job, payload.Payload{Result: found, Count: len(found.Itemsets)}, time.Now())
	return job.Status
}

func TestEveryFieldReachesTheLibrary(t *testing.T) {
	status := run(t, `
k: 5
constraints: {minItems: 2, exclude: [post]}
dataset:
  source: {volume: {claimName: lake, path: "*.dat"}}
  format: CSV
  delimiter: ";"
  dateOrder: DMY
  columns: {transaction: [shop, order], item: sku, quantity: units}
  window: {column: at, from: "2026-01-31T23:00:00Z", to: 2026-02-02, timeZone: Europe/Paris}
  items:
    source: {configMap: {name: items, key: items.csv}}
    encoding: windows-1252
    decimalMark: ","
    columns: {item: id, unitProfit: margin, label: name}
`, map[string]string{
		"sales.dat": "shop;order;sku;units;at\n1;1;a;2;01/02/2026 00:30\n1;1;b;1;01/02/2026 00:30\n1;1;post;1;01/02/2026 00:30\n" +
			"2;1;a;1;01/02/2026 23:30\n2;2;a;9;02/02/2026 00:00\n",
		"items.csv": "id;margin;name\na;1,250;Caf\xe9\nb;2;Tea\npost;5;Postage\n",
	})
	want := v1alpha1.Findings{
		Dataset: &v1alpha1.DatasetSummary{
			Transactions: 2, Items: 2, Lines: 3, TotalUtility: "5.75", LargestTransaction: 2, FirstDate: "2026-02-01", LastDate: "2026-02-01", Files: 1,
			Skipped: v1alpha1.SkippedRows{OutsideWindow: 1, Excluded: 1},
		},
		ItemsetCount: new(int64(1)),
		Truncated:    new(false),
		Itemsets:     []v1alpha1.Itemset{{Items: []string{"a", "b"}, Labels: []string{"Café", "Tea"}, Utility: "4.5", Support: 1, Lift: "1"}},
	}
	if diff := cmp.Diff(want, status.Findings); diff != "" {
		t.Error(diff)
	}
}

func TestBudgetCountsEscapedBytes(t *testing.T) {
	lines := []string{"order,item,profit"}
	for _, item := range "abcdefgh" {
		lines = append(lines, "1,"+string(item)+strings.Repeat("<", 200)+",1")
	}
	status := run(t, `{k: 255, dataset: {source: {volume: {claimName: lake}}, columns: {transaction: [order], item: item, utility: profit}}}`,
		map[string]string{"sales.csv": strings.Join(lines, "\n")})
	text, err := json.Marshal(status)
	if err != nil || len(text) > plan.StatusBudget || !*status.Truncated || *status.ItemsetCount != 255 || len(status.Itemsets) == 0 {
		t.Errorf("%d of %d itemsets take %d bytes (%v)", len(status.Itemsets), *status.ItemsetCount, len(text), err)
	}
}

func TestAnEmptyResultSaysWhy(t *testing.T) {
	status := run(t, `{k: 1, constraints: {minSupport: 9}, dataset: {source: {inline: "1:1:1"}}}`, nil)
	if message := status.Conditions[0].Message; *status.ItemsetCount != 0 || !strings.Contains(message, "minSupport") {
		t.Errorf("%d itemsets, and the message %q", *status.ItemsetCount, message)
	}
}
