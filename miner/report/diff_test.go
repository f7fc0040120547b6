package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

func writeDiff(t *testing.T, diff *report.Diff, format report.Format) string {
	t.Helper()
	var out strings.Builder
	if err := diff.Write(&out, format, report.Options{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDiff(t *testing.T) {
	before := resultOf(
		bundle{9000, 9, []string{"b", "c"}},
		bundle{8000, 8, []string{"c"}},
		bundle{7000, 7, []string{"a", "b"}},
		bundle{6000, 6, []string{"b"}},
		bundle{5000, 5, []string{"d"}})
	// One more decimal place, another numbering of the items, and a label that is new.
	after := resultOf(
		bundle{90000, 9, []string{"b", "c\x00Cake"}},
		bundle{85005, 8, []string{"b"}},
		bundle{79000, 8, []string{"c\x00Cake"}},
		bundle{60000, 1, []string{"b", "e"}},
		bundle{50000, 4, []string{"d"}})
	after.Places = 3
	diff := report.NewDiff(before, after)
	want := ` CHANGE  #  WAS     UTILITY      +/-  ITEMS
  moved  2    4      85.005  +25.005  b
  moved  3    2      79.000   -1.000  Cake [c]
    new  4    -      60.000        -  b + e
changed  5    5      50.000    0.000  d
   gone  -    3  was 70.000        -  a + b
`
	if diff := cmp.Diff(want, writeDiff(t, diff, report.Table)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got, want := diff.Summary(), "1 new, 1 gone, 2 moved, 1 changed, 1 unchanged (gone means only that it left the list: it may sell as before)"; got != want {
		t.Errorf("summary is %q, want %q", got, want)
	}

	type change struct {
		Change, UtilityChange string
		RankBefore, RankAfter int
		Before, After         *result.Described
	}
	var got struct{ Changes []change }
	if err := json.Unmarshal([]byte(writeDiff(t, diff, report.JSON)), &got); err != nil {
		t.Fatal(err)
	}
	was := func(rank int) *result.Described { return new(before.Describe(before.Itemsets[rank-1])) }
	is := func(rank int) *result.Described { return new(after.Describe(after.Itemsets[rank-1])) }
	if diff := cmp.Diff([]change{
		{"moved", "25.005", 4, 2, was(4), is(2)},
		{"moved", "-1", 2, 3, was(2), is(3)},
		{"new", "", 0, 4, nil, is(4)},
		{"changed", "0", 5, 5, was(5), is(5)},
		{"gone", "", 3, 0, was(3), nil},
	}, got.Changes); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDiffOfEqualResultsIsEmpty(t *testing.T) {
	diff := report.NewDiff(teaShop(), teaShop())
	if table := writeDiff(t, diff, report.Table); table != "" || diff.Summary() != "no change in 3 itemsets" {
		t.Errorf("got %q and %q", table, diff.Summary())
	}
}

func TestDiffPast64Bits(t *testing.T) {
	before, after := resultOf(bundle{4e18, 1, []string{"a"}}), resultOf(bundle{1, 1, []string{"a"}})
	before.Places, after.Places = 0, 6
	if got := writeDiff(t, report.NewDiff(before, after), report.Table); !strings.Contains(got, "-3999999999999999999.999999") {
		t.Errorf("got:\n%s", got)
	}
}

func TestDiffComparesListByList(t *testing.T) {
	after := grouping("store", map[string]*result.Result{
		"north": tracking(resultOf(bundle{9000, 20, []string{tea, cake}}, bundle{100, 2, []string{cake, jam}})),
		"south": resultOf(bundle{7050, 10, []string{tea, cake}}),
	})
	want := `GROUP    CHANGE  #  WAS    UTILITY     +/-  ITEMS
(none)     gone  -    1  was 70.50       -  Tea [01] + Crème cake [02]
north      gone  -    2   was 5.00       -  03
south       new  1    -      70.50       -  Tea [01] + Crème cake [02]
(none)     gone  -    -   was 0.00       -  Crème cake [02] + 03
north   changed  -    -       1.00  +12.53  Crème cake [02] + 03
south      gone  -    -   was 0.00       -  Crème cake [02] + 03
`
	if diff := cmp.Diff(want, writeDiff(t, report.NewDiff(stores(), after), report.Table)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOtherFiguresAreNotOtherBundles(t *testing.T) {
	after := teaShop()
	after.Itemsets[0].Support++
	if diff := report.NewDiff(teaShop(), after); !diff.Changed() || diff.BundlesChanged() {
		t.Errorf("one more order gives %q", diff.Summary())
	}
	if after.Itemsets = after.Itemsets[:2]; !report.NewDiff(teaShop(), after).BundlesChanged() {
		t.Error("a bundle that left the list is no change")
	}
}

// inGroups returns a result with one itemset for each word: a group's letter, and an item.
func inGroups(words string) *result.Result {
	bundles, groups := map[string][]bundle{}, map[string]*result.Result{}
	for i, word := range strings.Fields(words) {
		bundles[word[:1]] = append(bundles[word[:1]], bundle{int64(100 - i), 1, []string{word[1:]}})
	}
	for name, list := range bundles {
		groups[name] = resultOf(list...)
	}
	return grouping("store", groups)
}

func TestWhatLiesPastTheEndOfAHeadIsNoChange(t *testing.T) {
	for _, test := range []struct{ head, whole, want string }{
		{"a1 a2 c1", "a1 a2 c1 c2 d1", "no change in 3"},
		{"a1 c1", "a1 a2 b1 c1 c2", "2 new, 0 gone"},
		{"a1 a2", "a1 a3 a2 a4", "1 new, 0 gone, 1 moved"},
		{"", "a1", "no change"},
	} {
		head, whole := inGroups(test.head), inGroups(test.whole)
		forward, backward := report.NewDiff(head, whole), report.NewDiff(whole, head)
		forward.StopAtEndOf(head)
		backward.StopAtEndOf(head)
		if !strings.HasPrefix(forward.Summary(), test.want) || backward.Changed() != forward.Changed() {
			t.Errorf("%+v: got %q, and %q the other way", test, forward.Summary(), backward.Summary())
		}
	}
}

func TestTrackedItemsetsPairWithTrackedOnes(t *testing.T) {
	found, none := teaShop(), teaShop()
	found.Tracked = []result.Itemset{found.Itemsets[0], found.Itemsets[0]}
	// A saved result does not say whether it was searched, so one with no itemsets looks like a score.
	none.Query, none.Itemsets, none.Tracked = query.Query{}, nil, found.Tracked
	if diff := report.NewDiff(found, found); diff.Changed() {
		t.Errorf("an itemset that is tracked twice gives %q", diff.Summary())
	}
	if got := report.NewDiff(found, none).Summary(); !strings.HasPrefix(got, "0 new, 3 gone, 0 moved, 0 changed, 2 unchanged") {
		t.Errorf("a search that found nothing gives %q", got)
	}
}

func TestDiffNamesTheListsOfEitherResult(t *testing.T) {
	for title, after := range map[string]*result.Result{"GROUP": stores(), "FOR": checkout()} {
		if got := writeDiff(t, report.NewDiff(teaShop(), after), report.Table); !strings.HasPrefix(got, title) {
			t.Errorf("no column %s in:\n%s", title, got)
		}
	}
}
