package cli_test

import (
	"os"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/cli/console"
)

// save keeps what a command prints in a file.
func save(t *testing.T, file, args string) {
	t.Helper()
	got := paydirt(t.Context(), "", strings.Fields(args)...)
	if err := os.WriteFile(file, []byte(got.out), 0o600); err != nil || got.code != 0 {
		t.Fatalf("%v: %+v", err, got)
	}
}

func TestDiff(t *testing.T) {
	files := mineFiles()
	files["head.json"] = `{"status": {"itemsetCount": 2, "itemsets": [{"items": ["A", "B"], "utility": "12.5", "support": 2}]}}`
	inFolder(t, files)
	save(t, "all.json", "mine orders.csv -k 2 -o json"+totals)
	save(t, "all.csv", "mine orders.csv -k 2 -o csv"+totals)
	save(t, "plain.json", "mine orders.csv -k 2 --exclude C,1 -o json"+totals)
	for args, want := range map[string]outcome{
		"all.json all.csv --exit-code":    {0, "", "no change in 2 itemsets"},
		"all.json head.json --exit-code":  {0, "", "only the first 1 of its 2"},
		"head.json all.csv --exit-code":   {0, "", "no change in 1 itemset"},
		"- -":                             {console.ExitUsage, "", "only one result"},
		"all.json plain.json":             {0, "gone", "1 new, 1 gone"},
		"all.json plain.json --exit-code": {console.ExitDifferent, "A + B + C,1", "1 new, 1 gone"},
		"all.csv plain.json -o json":      {0, `"change":"new"`, "1 unchanged"},
		"all.json orders.csv":             {console.ExitFailure, "", `error: "orders.csv": not a result`},
		"all.json absent --exit-code":     {console.ExitUsage, "", "absent"},
	} {
		got := paydirt(t.Context(), "", strings.Fields("diff "+args)...)
		if got.code != want.code || !strings.Contains(got.out, want.out) || !strings.Contains(got.err, want.err) || want.out != "" && strings.Contains(got.err, "error") {
			t.Errorf("%s: got %+v, want %+v", args, got, want)
		}
	}
}
