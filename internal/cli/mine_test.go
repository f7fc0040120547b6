package cli_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/cli/console"
)

const (
	keys   = " --transaction store --transaction receipt --item sku"
	totals = keys + " --utility total"
)

func mineFiles() map[string]string {
	return map[string]string{
		"orders.csv":   orders,
		"tabs.dat":     "store\treceipt\tsku\ttotal\nN\t1\t\xe9\t1.234\n",
		"dates.csv":    "store,receipt,sku,total,day\nN,1,A,1,01/02/2026\nN,2,B,2,02/01/2026\n",
		"products.csv": "id;title;profit\nA;Green tea;10\nB;Bun;1\nC,1;Jelly;1\n",
		"bare.csv":     "N,1,\"A,1\nN,1,B\",2\n",
		"stores.csv":   "code,region\nN,north\nS,south\n",
		"days.csv":     "store,opened\nN,01/02/2026\nS,02/01/2026\n",
		"paper.txt":    "1 2:5:2 3\n2 3:7:3 4\n",
		"bad.txt":      "1 2:5:2 3\n1 \x1b[2J:x:1\n",
	}
}

// mineCases has the itemsets that each command line finds in mineFiles.
var mineCases = map[string]string{
	"paper.txt -k 2":                        "2 3=7/1, 2=6/2",
	"paper.txt -k 09 --min-items 2":         "2 3=7/1, 1 2=5/1",
	"- -k 1":                                "9=4/1",
	"paper.txt - -k 9 --max-items 1":        "2=6/2, 3=4/1, 9=4/1, 1=2/1",
	"paper.txt -k 2 --algorithm tku":        "2 3=7/1, 2=6/2",
	"paper.txt --algorithm SFU --threads 1": "2 3=7/1, 2=6/2",

	"orders.csv -k 2" + totals:                                         "A B=12.5/2, A B C,1=11.5/1",
	"orders.csv -k 1" + keys + " --quantity qty --unit-profit margin":  "A B=12.5/2",
	"orders.csv -k 1 --min-items 3" + totals:                           "A B C,1=11.5/1",
	"orders.csv -k 9 --min-support 3" + totals:                         "A=10.5/3",
	"orders.csv -k 1 --include C,1 --include B --max-items 2" + totals: "B C,1=10/1",
	"orders.csv -k 9 --exclude C,1 --exclude A" + totals:               "B=8/2",
	"orders.csv -k 9 --closed" + totals:                                "A B=12.5/2, A B C,1=11.5/1, A=10.5/3",

	"orders.csv -k 1" + keys + " --quantity qty --items products.csv --items-item id --items-unit-profit profit": "A=70/3",

	"orders.csv -k 1 --window-column day --from 2026-03-02 --to 2026-03-03" + totals:                                           "A B C,1=11.5/1",
	"orders.csv -k 1 --window-column day --to 2026-03-01T23:00:00Z --time-zone Asia/Tokyo" + totals:                            "A B=5/1",
	"dates.csv -k 1 --window-column day --from 2026-02-01 --date-order DMY" + totals:                                           "A=1/1",
	"bare.csv -k 1 --quote none --header store --header receipt --header sku --header total" + totals:                          `"A B"=3/1`,
	"orders.csv dates.csv -k 1 --max-items 1 --shared-orders separate" + totals:                                                "A=11.5/4",
	"orders.csv -k 1 --window-column day" + totals:                                                                             "A B=12.5/2",
	"orders.csv -k 1 --group-by store" + totals:                                                                                "N: A B=5/1, S: A B C,1=11.5/1",
	"orders.csv -k 3 --disjoint" + totals:                                                                                      "A B=12.5/2, C,1=4/1",
	"orders.csv -k 3 --min-affinity 0.5" + totals:                                                                              "",
	"paper.txt -k 1 --per-item":                                                                                                "1: 1 2=5/1, 2: 2 3=7/1, 3: 2 3=7/1",
	"orders.csv -k 1 --where sku<>'B'--why --where store='N'" + totals:                                                         "A=3/1",
	"orders.csv -k 1 --include B --include B --max-items 1" + totals:                                                           "B=8/2",
	"orders.csv -k 1 --lookup stores.csv --lookup-on case(store='N')when(true)then'S'end=code --where region='south'" + totals: "A B=5/1",
	"orders.csv -k 1 --lookup days.csv --lookup-on store --date-order DMY --where month(opened)='2026-02'" + totals:            "A B=5/1",
	"stores.csv -k 1 --format baskets --item upper(item) --where item<'a'":                                                     "N=1/1, S=1/1",
	"orders.csv -k 1 --where qty>1 --utility qty*2" + keys:                                                                     "A=12/2",
	"orders.csv -k 1 --lookup-on sku=id --lookup products.csv --lookup stores.csv --lookup-on store=code --lookup-format csv " +
		"--where region='north' --utility qty*profit" + keys: "A B=21/1",
	"tabs.dat -k 1 --format csv --delimiter tab --encoding latin1 --decimal-mark ," + totals: "é=1234/1",
}

func TestMineFlags(t *testing.T) {
	inFolder(t, mineFiles())
	for args, want := range mineCases {
		t.Run(args, func(t *testing.T) {
			if got := paydirt(t.Context(), "9:4:4\n", strings.Fields("mine -o json "+args)...).itemsets(t); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestMineKeepsResultsAndNotesApart(t *testing.T) {
	inFolder(t, mineFiles())
	args := strings.Fields("mine orders.csv -k 1 --label name --exclude C,1" + totals)
	want := outcome{
		out: "#  UTILITY  SUPPORT  MEDIAN  LARGEST  ITEMS\n1     12.5        2    6.25      60%  Tea [A] + Scone [B]\n",
		err: "1 itemset from 3 transactions (5 lines, 2 items, total utility 18.5)\nleft out: 1 row of excluded items\n",
	}
	if got := paydirt(t.Context(), "", args...); got.out != want.out || !strings.HasPrefix(got.err, want.err) || !strings.Contains(got.err, "--min-support") {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := paydirt(t.Context(), "", append(args, "-q")...); got != (outcome{out: want.out}) {
		t.Errorf("with -q, got %+v", got)
	}
	if got := paydirt(t.Context(), "", append(args, "--stats")...); got.out != want.out || !strings.Contains(got.err, " nodes, ") {
		t.Errorf("with --stats, got %+v", got)
	}
	if got := paydirt(t.Context(), "", append(args, "-o", "html")...); !strings.Contains(got.out, "<h1>orders.csv</h1>") || !strings.Contains(got.out, "Scone: 64%") {
		t.Errorf("the page lacks its title or the items' shares: %+v", got)
	}
}

func TestMineNeverShowsAURLsCredentials(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, orders) }))
	defer server.Close()
	got := paydirt(t.Context(), "", strings.Fields("mine -k 1 -o html "+server.URL+"/orders.csv?token=opensesame"+totals)...)
	if got.code != 0 || !strings.Contains(got.out, "12.5") || strings.Contains(got.out+got.err, "opensesame") {
		t.Errorf("got %+v", got)
	}
}

func TestMineFailures(t *testing.T) {
	inFolder(t, mineFiles())
	for code, cases := range map[int]map[string]string{
		console.ExitUsage: {
			"mien":                                                        "Did you mean",
			"mine -k 1":                                                   "missing FILE",
			"mine paper.txt":                                              "set -k",
			"mine paper.txt -k 1000001":                                   "from 1 to",
			"mine paper.txt -k 99999999999":                               "is too large",
			"mine paper.txt -k 1 --min-support 0.01":                      `"0.01" for "--min-support" flag: must be a count in plain digits`,
			"mine paper.txt -k 1 --top":                                   "See 'paydirt mine --help'",
			"mine paper.txt -k 1 -o yaml":                                 "must be table, json, csv, parquet, spmf or html",
			"mine paper.txt -k 1 --algorithm SFU":                         "must not be set",
			"mine paper.txt -k 1 --timeout -1s":                           "--timeout",
			"mine paper.txt -k 1 --items-item id":                         "need --items",
			"mine paper.txt -k 1 --lookup a --lookup b --lookup-on c":     "in pairs",
			"mine - -k 1 --items -":                                       "standard input",
			"mine orders.csv -k 1 --from 2026-01-01" + totals:             "--window-column",
			"mine orders.csv -k 1 --window-column day --from=" + totals:   "--from",
			"mine orders.csv -k 1 --window-column day --to soon" + totals: "--to: ",
			"mine orders.csv -k 1 --window-column day --to 2026-01-01 --time-zone Paris" + totals: "--time-zone: ",
		},
		console.ExitFailure: {
			"mine absent.txt -k 1": "absent.txt",
			"mine absent.csv":      "absent.csv",
			"mine bad.txt -k 1":    "line 2",
		},
	} {
		for args, want := range cases {
			t.Run(args, func(t *testing.T) {
				got := paydirt(t.Context(), "", strings.Fields(args)...)
				got.expectFailure(t, code, want)
				if strings.Contains(got.err, "\x1b") {
					t.Errorf("the error steers the terminal: %q", got.err)
				}
			})
		}
	}
}

func TestMessagesNameFlagsButLeaveQuotedTextAlone(t *testing.T) {
	inFolder(t, mineFiles())
	paydirt(t.Context(), "", append(strings.Fields("mine orders.csv -k 1 --window-column day"+totals), "--to", `a \" `+"`k`")...).
		expectFailure(t, console.ExitUsage, `error: --to: "a \\\" `+"`k`"+`" is not a date`)
}

func TestMineTimeoutNamesARemedy(t *testing.T) {
	paydirt(t.Context(), endless(), strings.Fields("mine - -k 1000 --algorithm TKU --timeout 20ms")...).
		expectFailure(t, console.ExitFailure, ": raise --timeout, or ")
}

func TestCanceledMineWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := paydirt(ctx, "1:1:1\n", "mine", "-", "-k", "1"); got != (outcome{code: console.ExitFailure}) {
		t.Errorf("got %+v", got)
	}
}
