package report_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

// A bundle is an itemset with its utility in cents. An item is "id" or "id\x00label".
type bundle struct {
	cents, support int64
	items          []string
}

// resultOf makes a result of 100 transactions, in which each item occurs in half.
func resultOf(bundles ...bundle) *result.Result {
	r := &result.Result{
		Query:   query.Query{Algorithm: query.TKO, K: max(len(bundles), 1)},
		Dataset: database.Summary{Transactions: 100, Items: 1200, Lines: 3000, TotalUtility: "12345.6", LargestTransaction: 180},
		Places:  2,
	}
	seen := map[string]bool{}
	for _, b := range bundles {
		for _, item := range b.items {
			seen[item] = true
		}
	}
	items := slices.Sorted(maps.Keys(seen))
	for _, item := range items {
		name, label, _ := strings.Cut(item, "\x00")
		r.Items = append(r.Items, result.Item{Name: name, Label: label, Support: 50})
	}
	for _, b := range bundles {
		set := result.Itemset{Utility: b.cents, Support: b.support}
		for _, item := range b.items {
			at, _ := slices.BinarySearch(items, item)
			set.Items = append(set.Items, int32(at))
		}
		slices.Sort(set.Items)
		r.Itemsets = append(r.Itemsets, set)
	}
	return r
}

const tea, cake, jam = "01\x00Tea", "02\x00Crème cake", "03"

func teaShop() *result.Result {
	r := resultOf(
		bundle{123450, 30, []string{tea, cake}},
		bundle{9900, 12, []string{tea, cake, jam}},
		bundle{510, 50, []string{jam}})
	r.Itemsets[0].Evidence = &result.Evidence{Shares: []int64{30850, 92600}}
	r.Itemsets[1].Evidence = &result.Evidence{Shares: []int64{3960, 6930, -990}}
	r.Itemsets[2].Evidence = &result.Evidence{Shares: []int64{510}}
	return r
}

// awkwardNames would each be more than text somewhere.
var awkwardNames = []string{
	"=1+1", "+1", "-2", "@SUM(A1)", " =1", "\t=1", "\r=1", "a;=1+1", `a;"=1"`, "a;", "a\n=1", `12" pan, red`, `back\slash`,
	"\x1b[31mred\x1b[0m", "\u009b2J", "\x7f", "\u202eevil", "two words", "#UTIL:", "{{.}}", "100%d", "紅茶 👩‍👩‍👧",
	`</script><script>document.title="changed"</script>`, `<img src=x onerror="document.title='changed'">`, "<!--<script>", `"><b id="injected">`,
}

// awkwardResult has each awkward name as an id and as a label, alone and before another item.
func awkwardResult() *result.Result {
	var bundles []bundle
	for i, name := range awkwardNames {
		labeled := fmt.Sprintf("id%d\x00%s", i, name)
		for _, items := range [][]string{{name}, {labeled}, {labeled, "z"}} {
			bundles = append(bundles, bundle{int64(1000 - len(bundles)), int64(1 + len(bundles)%50), items})
		}
	}
	return resultOf(bundles...)
}

// longResult has so many distinct itemsets, of 1,000 items.
func longResult(count int) *result.Result {
	r := resultOf()
	r.Query.K = count
	for i := range 1000 {
		r.Items = append(r.Items, result.Item{Name: fmt.Sprintf("%03d", i), Label: fmt.Sprintf("Product p%03d", i), Support: int64(50 + i%40)})
	}
	for i := range int32(count) {
		items := []int32{i % 100, 100 + i/100%100, 200 + i/10000%800}
		r.Itemsets = append(r.Itemsets, result.Itemset{Items: items, Utility: 7 * int64(int32(count)-i), Support: int64(1 + i%47)})
	}
	return r
}

func write(t *testing.T, format report.Format, r *result.Result, options report.Options) string {
	t.Helper()
	var out strings.Builder
	if err := report.Write(&out, format, r, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// withEvidence gives set an affinity, and the figures of orders that are all alike but for one.
func withEvidence(set *result.Itemset, affinity float64, largest int64) {
	set.Evidence = &result.Evidence{Shares: set.Shares(), Measures: []int64{
		result.AffinityMillionths: int64(1e6 * affinity), result.TwiceMedian: 2 * (set.Utility / set.Support), result.LargestOrder: largest,
	}}
}

// tracking makes r's last itemset a tracked one.
func tracking(r *result.Result) *result.Result {
	cut := len(r.Itemsets) - 1
	r.Itemsets, r.Tracked = r.Itemsets[:cut], r.Itemsets[cut:]
	return r
}

// grouping joins results, each under its values with commas between them.
func grouping(groupBy string, results map[string]*result.Result) *result.Result {
	whole := *resultOf()
	whole.Query.K, whole.Selection.GroupBy = 2, strings.Split(groupBy, ",")
	var groups []result.GroupResult
	for values, r := range results {
		groups = append(groups, result.GroupResult{Values: strings.Split(values, ","), Result: r})
	}
	joined, err := result.Join(whole, groups)
	if err != nil {
		panic(err)
	}
	return joined
}

// stores has two stores that share a bundle, one with none, and a tracked bundle that loses or never sells.
func stores() *result.Result {
	return grouping("store", map[string]*result.Result{
		"north": tracking(resultOf(bundle{9000, 20, []string{tea, cake}}, bundle{500, 5, []string{jam}}, bundle{-1153, 2, []string{cake, jam}})),
		"":      tracking(resultOf(bundle{7050, 10, []string{tea, cake}}, bundle{0, 0, []string{cake, jam}})),
		"south": tracking(resultOf(bundle{0, 0, []string{cake, jam}})),
	})
}

// checkout has a list for each of two items.
func checkout() *result.Result {
	r := resultOf(bundle{9000, 19, []string{tea, cake}}, bundle{500, 5, []string{tea, jam}}, bundle{9000, 19, []string{tea, cake}})
	r.Items[1].Support = 20
	r.Itemsets[0].For, r.Itemsets[1].For, r.Itemsets[2].For = 1, 1, 2
	return r
}

// scored has no search, and the two orders behind its one itemset.
func scored() *result.Result {
	r := tracking(resultOf(bundle{-150, 2, []string{tea, jam}}))
	r.Query = query.Query{Track: [][]string{r.Names(&r.Tracked[0])}}
	r.Tracked[0].Evidence = &result.Evidence{Orders: []result.Order{{ID: "=7", Utilities: []int64{300, -500}}, {ID: "A-10", Utilities: []int64{50, 0}}}}
	return r
}
