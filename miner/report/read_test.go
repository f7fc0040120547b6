package report_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

func TestASavedResultReadsBack(t *testing.T) {
	awkwardLists := awkwardResult()
	awkwardLists.Itemsets = awkwardLists.Itemsets[:1]
	awkwardLists.Itemsets[0].For = awkwardLists.Itemsets[0].Items[0] + 1
	for name, r := range map[string]*result.Result{
		"plain": teaShop(), "awkward": awkwardResult(), "empty": resultOf(), "groups": stores(), "lists": checkout(), "awkward lists": awkwardLists, "scored": scored(),
	} {
		for _, format := range []report.Format{report.JSON, report.CSV} {
			saved, isHead, err := report.Read(strings.NewReader(write(t, format, r, report.Options{})))
			if err != nil {
				t.Fatalf("%s in %s: %v", name, format, err)
			}
			if diff := report.NewDiff(r, saved); diff.Changed() || !cmp.Equal(saved.Bundles(), r.Bundles()) || saved.Scored() != r.Scored() || isHead {
				t.Errorf("%s in %s: %s, with the bundles %q", name, format, diff.Summary(), saved.Bundles())
			}
		}
	}
}

func TestReadTakesFilesAsPeopleSaveThem(t *testing.T) {
	want := resultOf(bundle{950, 3, []string{"a", "b"}}, bundle{200, 1, []string{"c"}})
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(write(t, report.JSON, want, report.Options{}))
	for name, text := range map[string]string{
		"UTF-16":                          powerShell,
		"the first release's CSV, sorted": "rank,utility,support,lift,size,labels,items\n" + `2,2,1,1,1,c,"[""c""]"` + "\n" + `1,9.50,3,1,2,a + b,"[""a"",""b""]"`,
		"a job":                           `{"kind":"MiningJob","status":{"itemsets":[{"items":["b","a"],"utility":"9.5","support":3},{"items":["c"],"utility":"2","support":1}]}}`,
	} {
		if got, _, err := report.Read(strings.NewReader(text)); err != nil || report.NewDiff(want, got).Changed() {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
	head, isHead, err := report.Read(strings.NewReader(write(t, report.JSON, want, report.Options{Count: 9})))
	if err != nil || !isHead || !cmp.Equal(head.Warnings, []string{"the saved result holds only the first 2 of its 9 itemsets"}) {
		t.Errorf("a head gives %+v, %v", head, err)
	}
}

func TestReadRefusesWhatIsNoResult(t *testing.T) {
	const header = "rank,utility,support,items\n"
	for text, want := range map[string]string{
		"":                                 "it is empty",
		"order,sku\n1,2\n":                 `no column "items"`,
		"rank;utility;support;items\n":     "between commas",
		header + "1,2,3,a\n":               "line 2: items or group is not a list",
		header + `1,2,many,"[""a""]"`:      `the support "many"`,
		header + `1,"2,5",3,"[""a""]"`:     `the utility "2,5" of itemset 1`,
		header + `1,2,3,"[""a"",""a""]"`:   "has one twice",
		`{"orders": []}`:                   `no field "itemsets"`,
		`{"itemsets": [{"items": ["a"]`:    "unexpected end",
		`{"itemsets": [{"utility": "1"}]}`: "has no items",
	} {
		if _, _, err := report.Read(strings.NewReader(text)); fault.KindOf(err) != fault.InvalidData || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want ...%s...", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"itemsets":[{"group":["x"],"for":"a","items":["b","a"],"labels":["B"],"utility":"9.5","support":3}]}`)
	f.Add("rank,utility,support,items,group,for\n" + `,-2,1,"[""c""]","[""x""]",c`)
	f.Fuzz(func(t *testing.T, text string) {
		r, _, err := report.Read(strings.NewReader(text))
		if err != nil {
			return
		}
		diff := report.NewDiff(teaShop(), r)
		if !diff.Changed() && len(r.Itemsets) != 3 {
			t.Errorf("%d itemsets pass for three", len(r.Itemsets))
		}
		writeDiff(t, diff, report.Table)
		writeDiff(t, diff, report.JSON)
	})
}
