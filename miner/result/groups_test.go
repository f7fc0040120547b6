package result_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// store returns a group of ten transactions with one pair, whose utility is 150 at these places.
func store(name string, places int, warnings ...string) result.GroupResult {
	r := &result.Result{
		Places: places, Warnings: warnings, Dataset: database.Summary{Transactions: 10, Lines: 20, TotalUtility: "0.25"},
		Items: []result.Item{{Name: "tea", Support: 5}, {Name: "unused"}, {Name: name + " bun", Support: 4}, {Name: "tea", Support: 5}},
		Itemsets: []result.Itemset{{
			Key: result.Key{For: 1}, Items: []int32{0, 2}, Utility: 150, Support: 2,
			Evidence: &result.Evidence{Shares: []int64{100, 50}, Measures: []int64{2_000_000, 151, 120}},
		}},
		Tracked: []result.Itemset{{Items: []int32{3}, Utility: -7, Support: 5}},
	}
	r.Renumber()
	return result.GroupResult{Values: []string{name}, Result: r}
}

func join(t *testing.T, part *result.Part, groups ...result.GroupResult) *result.Result {
	t.Helper()
	joined, err := result.Join(result.Result{Query: query.Query{K: 1}, Warnings: []string{"of all"}, Part: part}, groups)
	if err != nil {
		t.Fatal(err)
	}
	return joined
}

func TestJoinKeepsEachGroupsFigures(t *testing.T) {
	r := join(t, nil, store("west", 0, "of all", "ties"), store("east", 2, "ties"))
	var got []result.Described
	for set := range r.All() {
		got = append(got, r.Describe(*set))
	}
	want := []result.Described{
		{
			Group: []string{"east"}, For: "tea", Items: []string{"east bun", "tea"}, Utility: "1.5", Support: 2,
			Lift: "1", Affinity: "2", MedianPerOrder: "0.755", LargestOrderShare: "0.8", Confidence: "0.4",
		},
		{
			Group: []string{"west"}, For: "tea", Items: []string{"tea", "west bun"}, Utility: "150", Support: 2,
			Lift: "1", Affinity: "2", MedianPerOrder: "75.5", LargestOrderShare: "0.8", Confidence: "0.4",
		},
		{Group: []string{"east"}, Items: []string{"tea"}, Utility: "-0.07", Support: 5, Lift: "1"},
		{Group: []string{"west"}, Items: []string{"tea"}, Utility: "-7", Support: 5, Lift: "1"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if want := (database.Summary{Transactions: 20, Lines: 40, TotalUtility: "0.5"}); r.Dataset != want || len(r.Items) != 4 {
		t.Errorf("the summary is %+v, with the items %+v", r.Dataset, r.Items)
	}
	if want := []string{"of all", `in 2 groups, such as "east": ties`}; !cmp.Equal(r.Warnings, want) {
		t.Errorf("the warnings are %q", r.Warnings)
	}
}

func TestShardsOfWholeGroupsMergeToTheUnshardedResult(t *testing.T) {
	a, b, c := store("a", 0), store("b", 2, "ties"), store("c", 1)
	shard := func(index int, groups ...result.GroupResult) *result.Result {
		return join(t, &result.Part{Shard: query.Shard{Index: index, Count: 3}}, groups...)
	}
	merged, err := result.Merge([]*result.Result{shard(2), shard(0, c, a), shard(1, b)})
	if diff := cmp.Diff(join(t, nil, a, b, c), merged); err != nil || diff != "" {
		t.Errorf("%v; (-want +got):\n%s", err, diff)
	}
	if _, err := result.Merge([]*result.Result{shard(2, a), shard(0, a), shard(1)}); err == nil || !strings.Contains(err.Error(), "two shards have lines") {
		t.Errorf("a group in two shards gives %v", err)
	}
}

func TestJoinRefusesAmountsThatNoLongerFit(t *testing.T) {
	rich := store("a", 0)
	rich.Result.Itemsets[0].Utility = 1 << 61
	if _, err := result.Join(result.Result{}, []result.GroupResult{rich, store("b", 2)}); fault.KindOf(err) != fault.InvalidData {
		t.Errorf("got %v", err)
	}
}

func TestAMedianHasAtMostSixPlaces(t *testing.T) {
	for twice, want := range map[int64]string{1: "0", 3: "0.000002", 5: "0.000002", -3: "-0.000002", 8: "0.000004"} {
		r := store("a", 6).Result
		r.Itemsets[0].Evidence.Measures[result.TwiceMedian] = twice
		if got := r.Describe(r.Itemsets[0]).MedianPerOrder; got != want {
			t.Errorf("half of %d millionths is %s, want %s", twice, got, want)
		}
	}
}
