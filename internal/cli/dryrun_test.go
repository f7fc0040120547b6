package cli_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/cli/console"
)

func TestDryRunPrintsAJobWithTheSameResult(t *testing.T) {
	files := mineFiles()
	files["a/1.txt"], files["a/[1].txt"] = "5:9:9\n", "6:1:1\n"
	inFolder(t, files)
	cases := maps.Clone(mineCases)
	cases["paper.txt a/1.txt -k 2"] = "5=9/1, 2 3=7/1"
	cases["a/[1].txt -k 1"] = "6=1/1"
	paydirt(t.Context(), "", strings.Fields("mine --dry-run paper.txt a/[1].txt -k 1")...).expectFailure(t, console.ExitUsage, "name their folder")
	delete(cases, "paper.txt - -k 9 --max-items 1")
	for args, want := range cases {
		t.Run(args, func(t *testing.T) {
			printed := paydirt(t.Context(), "9:4:4\n", strings.Fields("mine --dry-run "+args)...)
			if got := run(t, printed.out, "--claim", "data=.").itemsets(t); got != want {
				t.Errorf("got %q, want %q from %+v", got, want, printed)
			}
		})
	}
}

func TestDryRunFindsTheFolderOfFilesElsewhere(t *testing.T) {
	inFolder(t, map[string]string{"lake/2026/orders.csv": orders, "lake/products.csv": "id,title\nA,Tea\n", "here/empty": ""})
	top, _ := os.Getwd()
	t.Chdir("here")
	printed := paydirt(t.Context(), "", strings.Fields("mine --dry-run -k 1 ../lake/*/orders.csv --items ../lake/products.csv --items-item id --items-label title"+totals)...)
	if got := run(t, printed.out, "--claim", "data=../lake").itemsets(t); got != best || !strings.Contains(printed.err, top+"/lake") {
		t.Errorf("got %q from %+v", got, printed)
	}
}

func TestDryRunLeavesCredentialsToSecrets(t *testing.T) {
	t.Setenv("AZURE_STORAGE_ACCOUNT", "shop")
	for args, want := range map[string]string{
		"https://ann:opensesame@shop.example/o.csv":             "url: https://shop.example/o.csv",
		"postgres://ann:opensesame@db.example/shop --query SQL": "secretName: postgres",
		"s3://lake/sales/ --memory 512Mi":                       "memory: 512Mi",
		"gs://lake/sales/":                                      "secretName: gcs",
		"az://lake/sales/":                                      "account: shop",
		"s3://lake/sales/ -k 30000":                             "claimName: results",
	} {
		got := paydirt(t.Context(), "", strings.Fields("mine --dry-run -k 1 "+args+totals)...)
		if !strings.Contains(got.out, want) || !strings.Contains(got.err, "a Secret") || strings.Contains(got.out+got.err, "opensesame") {
			t.Errorf("%s: got %+v", args, got)
		}
	}
	paydirt(t.Context(), "", strings.Fields("mine --dry-run -k 1 s3://a/ s3://b/")...).expectFailure(t, console.ExitUsage, "one place")
}

// The API server takes all of a data set's columns or none.
func TestDryRunStatesAllColumnsOfBaskets(t *testing.T) {
	for args, want := range map[string]string{
		"--item upper(item)": "item: upper(item) transaction: - basket utility: quantity",
		"--unit-profit 2":    `item: item quantity: quantity transaction: - basket unitProfit: "2"`,
	} {
		got := paydirt(t.Context(), "", strings.Fields("mine --dry-run -k 1 baskets.csv --format baskets "+args)...)
		if !strings.Contains(strings.Join(strings.Fields(got.out), " "), want) {
			t.Errorf("%s: got %+v", args, got)
		}
	}
}

func TestDryRunSaysThatAJobWithNoColumnsReadsSPMF(t *testing.T) {
	if got := paydirt(t.Context(), "", "mine", "--dry-run", "-k", "1", "orders.csv"); !strings.Contains(got.err, "needs SPMF") {
		t.Errorf("got %+v", got)
	}
}
