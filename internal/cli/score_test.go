package cli_test

import (
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/cli/console"
)

func TestScore(t *testing.T) {
	files := mineFiles()
	files["later.csv"] = "store,receipt,sku,total\nN,7,A,1\nN,7,B,-3\nS,8,A,2\n"
	inFolder(t, files)
	save(t, "best.json", "mine orders.csv -k 2 -o json"+totals)
	save(t, "best.csv", "mine orders.csv -k 2 -o csv"+totals)
	save(t, "scores.json", "score orders.csv --include A --itemsets best.csv -o json"+totals)
	save(t, "later.json", "score later.csv --itemsets scores.json -o json"+totals)
	for args, want := range map[string]string{
		"later.csv --itemsets later.json --itemsets best.csv --include A": "A B=-2/1, A B C,1=0/0, A=3/2",
		"later.csv --itemsets best.json":                                  "A B=-2/1, A B C,1=0/0",
		"later.csv --itemsets best.csv --include A":                       "A B=-2/1, A B C,1=0/0, A=3/2",
		"later.csv --include B --include A --group-by store":              "N: A B=-2/1, S: A B=0/0",
	} {
		if got := paydirt(t.Context(), "", strings.Fields("score -o json "+args+totals)...).itemsets(t); got != want {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
	got := paydirt(t.Context(), "", strings.Fields("score orders.csv --include A --include B --orders -o csv"+totals)...)
	if got.code != 0 || strings.Count(got.out, "\n") != 1+2*2 {
		t.Errorf("two orders of two items give %+v", got)
	}
	for args, want := range map[string]string{
		"later.csv":                              "say what to score",
		"later.csv --include A --orders -o html": "--orders prints",
		"later.csv --include=":                   "needs an item's id",
		"- --itemsets -":                         "standard input",
		"later.csv --include A -k 1":             "unknown shorthand",
	} {
		paydirt(t.Context(), "", strings.Fields("score "+args+totals)...).expectFailure(t, console.ExitUsage, want)
	}
}

func TestRunTracksItemsets(t *testing.T) {
	got := run(t, configMap("name: sales", orders)+job("a", `k: 1, track: [[B, "C,1"], [Z]], dataset: {`+fromSales+"}"))
	if got.itemsets(t) != best || got.tracked(t) != "B C,1=10/1, Z=0/0" {
		t.Errorf("got %+v", got)
	}
}
