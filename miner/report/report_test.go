package report_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rivo/uniseg"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

func TestLayouts(t *testing.T) {
	skyline := teaShop()
	skyline.Query = query.Query{Algorithm: query.SFU}
	evident := teaShop()
	withEvidence(&evident.Itemsets[0], 3.141, 100000)
	evident.Itemsets[0].Evidence.Measures[result.TwiceMedian]--
	withEvidence(&evident.Itemsets[2], 0, 4)
	for name, c := range map[string]struct {
		format report.Format
		result *result.Result
		width  int
		want   string
	}{
		"table": {report.Table, teaShop(), 0, `
#  UTILITY  SUPPORT  ITEMS
1  1234.50       30  Tea [01] + Crème cake [02]
2    99.00       12  Tea [01] + Crème cake [02] + 03
3     5.10       50  03
`},
		"evidence": {report.Table, evident, 0, `
#  UTILITY  SUPPORT  AFFINITY  MEDIAN  LARGEST  ITEMS
1  1234.50       30      3.14   41.15      81%  Tea [01] + Crème cake [02]
2    99.00       12         -       -        -  Tea [01] + Crème cake [02] + 03
3     5.10       50         -    0.10      <1%  03
`},
		"wrapped table": {report.Table, teaShop(), 50, `
#  UTILITY  SUPPORT  ITEMS
1  1234.50       30  Tea [01] + Crème cake [02]
2    99.00       12  Tea [01] + Crème cake [02]
                     + 03
3     5.10       50  03
`},
		"narrow table": {report.Table, teaShop(), 40, `
#  UTILITY  SUPPORT
1  1234.50       30
  Tea [01] + Crème cake [02]
2    99.00       12
  Tea [01] + Crème cake [02] + 03
3     5.10       50
  03
`},
		"long labels": {report.Table, resultOf(bundle{100, 1, []string{
			"07\x00Hand-rolled jasmine pearls, small tin", "08\x00Hand-rolled jasmine pearls, large tin", "an-id-that-takes-most-of-the-room\x00Tea",
		}}), 50, `
#  UTILITY  SUPPORT  ITEMS
1        1        1  Hand-rolled jasmine p… [07]
                     + Hand-rolled jasmine p… [08]
                     + Tea [an-id-that-takes-most…
`},
		"groups": {report.Table, stores(), 0, `
GROUP   #  UTILITY  SUPPORT  ITEMS
(none)  1    70.50       10  Tea [01] + Crème cake [02]
north   1    90.00       20  Tea [01] + Crème cake [02]
north   2     5.00        5  03

Tracked:
GROUP   #  UTILITY  SUPPORT  ITEMS
(none)  1     0.00        0  Crème cake [02] + 03
north   1   -11.53        2  Crème cake [02] + 03
south   1     0.00        0  Crème cake [02] + 03
`},
		"lists of items": {report.Table, checkout(), 0, `
FOR  #  UTILITY  SUPPORT  CONFIDENCE  ITEMS
01   1       90       19         38%  Tea [01] + Crème cake [02]
01   2        5        5         10%  Tea [01] + 03
02   1       90       19         95%  Tea [01] + Crème cake [02]
`},
		"scored": {report.Table, scored(), 0, "#  UTILITY  SUPPORT  ITEMS\n1    -1.50        2  Tea [01] + 03\n"},
		"SPMF of groups": {report.SPMF, stores(), 0, `
01 02 #UTIL: 70.5 #GROUP: ""
01 02 #UTIL: 90 #GROUP: north
03 #UTIL: 5 #GROUP: north
02 03 #SUP: 0 #UTIL: 0 #GROUP: "" #TRACKED
02 03 #SUP: 2 #UTIL: -11.53 #GROUP: north #TRACKED
02 03 #SUP: 0 #UTIL: 0 #GROUP: south #TRACKED
`},
		"SPMF of lists": {report.SPMF, checkout(), 0, "01 02 #UTIL: 90 #FOR: 01\n01 03 #UTIL: 5 #FOR: 01\n01 02 #UTIL: 90 #FOR: 02\n"},
		"empty table":   {report.Table, resultOf(), 0, ""},
		"SPMF":          {report.SPMF, teaShop(), 0, "01 02 #UTIL: 1234.5\n01 02 03 #UTIL: 99\n03 #UTIL: 5.1\n"},
		"SPMF skyline":  {report.SPMF, skyline, 0, "01 02 #SUP: 30 #UTIL: 1234.5\n01 02 03 #SUP: 12 #UTIL: 99\n03 #SUP: 50 #UTIL: 5.1\n"},
		"SPMF of names": {
			report.SPMF, resultOf(bundle{100, 1, []string{"BANK CHARGES", "POST"}}), 0, `"BANK CHARGES" POST #UTIL: 1` + "\n",
		},
		"CSV": {report.CSV, resultOf(bundle{150, 30, []string{tea, jam}}), 0,
			"\ufeffrank,utility,support,lift,size,labels,items,job,slot,window_from,window_to,group,for,schedule,namespace," +
				"affinity,median_per_order,largest_order_share,confidence\r\n" + `1,1.5,30,1.2,2,"Tea + 03","[""01"",""03""]",,,,,,,,,,,,` + "\r\n"},
	} {
		got := write(t, c.format, c.result, report.Options{Width: c.width})
		if diff := cmp.Diff(strings.TrimPrefix(c.want, "\n"), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestTableFitsTheTerminal(t *testing.T) {
	giant := bundle{cents: 100, support: 1}
	for i := range 180 {
		giant.items = append(giant.items, fmt.Sprintf("%03d\x00%s", i, strings.Repeat("紅a", 1+i%40)))
	}
	r := resultOf(giant)
	more := regexp.MustCompile(`\+ (\d+) more\n$`)
	for width := 32; width <= 200; width++ {
		table := write(t, report.Table, r, report.Options{Width: width})
		for line := range strings.Lines(table) {
			if uniseg.StringWidth(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		// Each item shown follows a plus, but for the first, and so does the count of the rest.
		if match := more.FindStringSubmatch(table); match == nil || match[1] != fmt.Sprint(180-strings.Count(table, "+ ")) || strings.Count(table, "\n") > 10 {
			t.Fatalf("at width %d, the table is long or miscounts the items that it leaves out:\n%s", width, table)
		}
	}
	if whole := write(t, report.Table, r, report.Options{}); strings.Count(whole, " + ") != 179 {
		t.Errorf("without a width, the table leaves items out:\n%s", whole)
	}
}

func TestJSONHoldsWhatDescribeGives(t *testing.T) {
	type document struct {
		Dataset           database.Summary
		ItemsetCount      int
		Truncated         bool
		Groups            []result.DescribedGroup
		Itemsets, Tracked []result.Described
	}
	evident := checkout()
	withEvidence(&evident.Itemsets[0], 2, 1000)
	for _, r := range []*result.Result{teaShop(), awkwardResult(), resultOf(), stores(), evident, scored(), longResult(3000)} {
		for _, hidden := range []int{0, 5} {
			want := document{Dataset: r.Dataset, ItemsetCount: len(r.Listed()) + hidden, Truncated: hidden > 0, Itemsets: []result.Described{}}
			for _, group := range r.Groups {
				want.Groups = append(want.Groups, r.DescribeGroup(group))
			}
			for _, set := range r.Listed() {
				want.Itemsets = append(want.Itemsets, r.Describe(set))
			}
			for i := 0; i < len(r.Tracked) && !r.Scored(); i++ {
				want.Tracked = append(want.Tracked, r.Describe(r.Tracked[i]))
			}
			var got document
			if err := json.Unmarshal([]byte(write(t, report.JSON, r, report.Options{Count: want.ItemsetCount})), &got); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(want, got) {
				t.Errorf("(-want +got):\n%s", cmp.Diff(want, got))
			}
		}
	}
}

func TestJSONStatesTheQueryAndTheWindow(t *testing.T) {
	r := stores()
	r.Query.Constraints.MinItems, r.Selection.Exclude, r.Selection.From = 2, []string{"POST"}, time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	text := write(t, report.JSON, r, report.Options{Run: report.Run{Slot: r.Selection.From.Add(time.Hour)}})
	for _, want := range []string{
		`"query": {"k":2,"constraints":{"minItems":2,"exclude":["POST"]},"groupBy":["store"]},`,
		`"window": {"from":"2026-01-01T00:00:00Z"},`, `"slot": "2026-01-01T01:00:00Z",`,
		`{"group":["south"],"transactions":100,"itemsetCount":0,"reason":"none with a utility above 0 meets`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is not in:\n%s", want, text)
		}
	}
}

func TestOrders(t *testing.T) {
	for format, want := range map[report.Format]string{
		report.Table: `ORDER  ITEM  UTILITY  ITEMS
=7     01       3.00  Tea [01] + 03
=7     03      -5.00  Tea [01] + 03
A-10   01       0.50  Tea [01] + 03
A-10   03       0.00  Tea [01] + 03
`,
		report.CSV: "\ufeffgroup,items,order,item,label,utility\r\n" +
			`,"[""01"",""03""]","'=7","01","Tea",3` + "\r\n" + `,"[""01"",""03""]","'=7","03",,-5` + "\r\n" +
			`,"[""01"",""03""]","A-10","01","Tea",0.5` + "\r\n" + `,"[""01"",""03""]","A-10","03",,0` + "\r\n",
		report.JSON: `{
  "orders": [
    {"items":["01","03"],"order":"=7","item":"01","label":"Tea","utility":"3"},
    {"items":["01","03"],"order":"=7","item":"03","utility":"-5"},
    {"items":["01","03"],"order":"A-10","item":"01","label":"Tea","utility":"0.5"},
    {"items":["01","03"],"order":"A-10","item":"03","utility":"0"}
  ]
}
`,
	} {
		if diff := cmp.Diff(want, write(t, format, scored(), report.Options{Orders: true})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", format, diff)
		}
	}
	if err := report.Write(io.Discard, report.HTML, scored(), report.Options{Orders: true}); err == nil {
		t.Error("a page is written without the orders that were asked for")
	}
}

func TestCSVHasExactIDsAndNoFormula(t *testing.T) {
	r := awkwardResult()
	text := write(t, report.CSV, r, report.Options{})
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) != 1+len(r.Itemsets) {
		t.Fatalf("%d rows for %d itemsets: %v", len(rows), len(r.Itemsets), err)
	}
	formula := regexp.MustCompile(`(^|;)[\s"]*[=+@-]`)
	for i, row := range rows[1:] {
		var ids []string
		if err := json.Unmarshal([]byte(row[6]), &ids); err != nil || !cmp.Equal(ids, r.Describe(r.Itemsets[i]).Items) {
			t.Errorf("items %q are not %q: %v", row[6], r.Describe(r.Itemsets[i]).Items, err)
		}
		for _, cell := range row {
			if formula.MatchString(cell) {
				t.Errorf("%q could be read as a formula", cell)
			}
		}
	}
}

func TestNoFormatSteersATerminal(t *testing.T) {
	r := grouping("\x1b", map[string]*result.Result{"\u009b2J": awkwardResult(), "\r": resultOf()})
	r.Items[0].Label = "not UTF-8: \x9b"
	r.Selection.Exclude = awkwardNames
	for _, format := range []report.Format{report.Table, report.JSON, report.CSV, report.SPMF, report.HTML} {
		for _, width := range []int{0, 60} {
			for line := range strings.Lines(write(t, format, r, report.Options{Width: width, Title: "\x1b[2J"})) {
				if line = strings.TrimRight(line, "\r\n"); strings.ContainsAny(line, "\x1b\r\t\x7f\u009b\u202e") || line != strings.ToValidUTF8(line, "") {
					t.Errorf("%s has the line %q", format, line)
				}
			}
		}
	}
}

func TestHTMLKeepsNamesOutOfItsMarkup(t *testing.T) {
	r := awkwardResult()
	r.Selection.Exclude = awkwardNames
	page := write(t, report.HTML, r, report.Options{Title: "<img>"})
	for markup, want := range map[string]int{"<script": 2, "</script": 2, "<img": 0, "<!--": 0, "<b id": 0, "ZgotmplZ": 0} {
		if got := strings.Count(page, markup); got != want {
			t.Errorf("the page has %q %d times, want %d", markup, got, want)
		}
	}
}

func TestHTMLStatesTheQuestionInAManagersWords(t *testing.T) {
	r := teaShop()
	r.Query.K = 2
	r.Query.Constraints = query.Constraints{MaxItems: 3, MinSupport: 1000, Include: []string{"01"}, MinAffinity: "2", Disjoint: true}
	r.Selection = database.Selection{Exclude: []string{"POST"}, ExcludeLabels: []string{"Postage"}, UtilityName: "Profit", Where: "qty is not null"}
	r.Dataset.Skipped.Excluded, r.Dataset.Skipped.NoTransaction, r.Dataset.FirstDate, r.Dataset.LastDate = 1, 2, "2026-01-02", "2026-03-31"
	r.Warnings = []string{"an itemset has \"transaction fee\": set `dataset.columns.transaction`"}
	page := write(t, report.HTML, r, report.Options{Count: 4, Made: slot})
	for _, want := range []string{
		"The top 2 bundles by Profit. Ties for last place bring the count to 4.", "only the first 3 of 4 bundles",
		"Orders from 2 Jan 2026 to 31 Mar 2026. Made on 1 Feb 2026, 05:00 UTC.",
		"At most 3 items", "In at least 1,000 orders", "With Tea [01]", "Without Postage [POST]", "Only lines where qty is not null",
		"at least 2 times as often as by chance", "No product in two bundles",
		"<dd>12,346</dd>", "1 row of excluded items, 2 rows with no order id", "Crème cake: 75%", "loses 9.90",
		"a bundle has &#34;transaction fee&#34;: set <code>dataset.columns.transaction</code>.",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	plain := strings.ToLower(write(t, report.HTML, stores(), report.Options{}))
	if !strings.Contains(plain, "covers all the data") || regexp.MustCompile(`itemset|transaction|lift`).MatchString(plain) {
		t.Error("a page with no dates does not say that it covers all the data, or it has a miner's words")
	}
}

func TestHTMLTellsApartItemsThatShareALabel(t *testing.T) {
	page := write(t, report.HTML, resultOf(bundle{100, 1, []string{"a\x00Pins", "b\x00Pins", tea}}), report.Options{})
	for part, want := range map[string]string{"chart": "<bdi>Pins [b]</bdi>", "table": `["Tea","01"],["Pins [a]","a"]`} {
		if !strings.Contains(page, want) {
			t.Errorf("the %s lacks %q", part, want)
		}
	}
}

func TestNotesCountWhatWasReadAndLeftOut(t *testing.T) {
	r := teaShop()
	r.Dataset.Files, r.Dataset.SharedOrders, r.Dataset.RepeatedLines, r.Dataset.Skipped.Excluded = 20, 1, 1500, 2
	r.Dataset.UnmatchedLines, r.Dataset.Skipped.Filtered, r.Dataset.FirstDate, r.Dataset.LastDate = 4, 9, "2026-01-02", "2026-03-31"
	want := []string{
		"3 itemsets from 100 transactions (3,000 lines, 1,200 items, total utility 12,345.60), dated 2026-01-02 to 2026-03-31",
		"read: 20 files, 4 lines with no match in a lookup, 1 order in more than one file, 1,500 repeated lines added to the same item and order",
		"left out: 9 rows by the filter, 2 rows of excluded items",
	}
	if diff := cmp.Diff(want, report.Notes(r, report.Options{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWarningsAreShown(t *testing.T) {
	r := teaShop()
	r.Warnings, r.Selection.Exclude = []string{`no row has the item "<b>"`}, []string{"<b>"}
	if text := write(t, report.JSON, r, report.Options{}); !strings.Contains(text, `"warnings": ["no row has the item \"<b>\""]`) {
		t.Errorf("JSON lacks the warning:\n%s", text)
	}
	page := write(t, report.HTML, r, report.Options{})
	if !strings.Contains(page, "no row has the item &#34;&lt;b&gt;&#34;") || strings.Contains(page, "Without") {
		t.Error("the page lacks the warning, or claims to be without an item that the data never had")
	}
}

func TestTopKAlgorithmsGiveTheSameBytes(t *testing.T) {
	other := teaShop()
	other.Query.Algorithm, other.Stats.Nodes = query.TKU, 7
	for _, format := range report.Formats() {
		if write(t, format, teaShop(), report.Options{Made: slot}) != write(t, format, other, report.Options{Made: slot}) {
			t.Errorf("%s tells TKO from TKU", format)
		}
	}
}

func TestAllCoresWriteTheBytesOfOne(t *testing.T) {
	r := longResult(5000)
	for i := range r.Itemsets {
		r.Itemsets[i].For = r.Itemsets[i].Items[1] + 1
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, format := range report.Formats() {
		runtime.GOMAXPROCS(1)
		want := write(t, format, r, report.Options{Made: slot})
		if runtime.GOMAXPROCS(4); write(t, format, r, report.Options{Made: slot}) != want {
			t.Errorf("%s differs on four cores", format)
		}
	}
}

func TestWriteReturnsTheWritersError(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	for _, format := range report.Formats() {
		for _, r := range []*result.Result{teaShop(), longResult(5000)} {
			if err := report.Write(writer, format, r, report.Options{}); !errors.Is(err, io.ErrClosedPipe) {
				t.Errorf("%s: got %v", format, err)
			}
		}
	}
}

func BenchmarkWriteAMillion(b *testing.B) {
	r := longResult(1_000_000)
	for _, format := range report.Formats() {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				if err := report.Write(io.Discard, format, r, report.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
