package dataset_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
)

// An outcome is what loading a spec gives: these orders, or an error with this text.
type outcome struct {
	name string
	spec dataset.Spec
	// want is as show writes it. With warns, the one warning has that text; without, there is none.
	want, warns, stops string
}

func checkOutcomes(t *testing.T, outcomes []outcome) {
	t.Helper()
	for _, c := range outcomes {
		t.Run(c.name, func(t *testing.T) {
			for _, c.spec.Threads = range []int{1, 3} {
				d, err := dataset.Load(t.Context(), c.spec)
				if c.stops != "" || err != nil {
					if c.stops == "" || err == nil || !strings.Contains(err.Error(), c.stops) || fault.KindOf(err).Transient() {
						t.Fatalf("got the error %v, want %q", err, c.stops)
					}
					continue
				}
				if got := show(d); got != c.want {
					t.Errorf("got %.300s, want %.300s", got, c.want)
				}
				if len(d.Warnings) != min(len(c.warns), 1) || !strings.Contains(strings.Join(d.Warnings, ""), c.warns) {
					t.Errorf("got the warnings %q, want %q", d.Warnings, c.warns)
				}
			}
		})
	}
}

func mark(m string) option           { return func(s *dataset.Spec) { s.DecimalMark = m } }
func excluding(ids ...string) option { return func(s *dataset.Spec) { s.Exclude = ids } }

func TestNumbersKeepToOneConvention(t *testing.T) {
	checkOutcomes(t, []outcome{
		{name: "a later row settles", spec: specOf(csv(head + "1,A,1.234\n1,B,\"2,5\"\n")), want: "A=1234 B=2.5"},
		{name: "another file does not", spec: specOf(files("us", head+"1,A,2.5\n", "de", head+"2,B,1.234\n")), stops: `de, line 2: column "total": "1.234" is 1.234 with`},
		{name: "nor does another in a zip", spec: specOf(files("a.zip", zipped("us", head+"1,A,2.5\n", "de", head+"2,B,1.234\n"))), stops: "`dataset.decimalMark`"},
		{name: "two marks in two files", spec: specOf(files("us", head+"1,A,2.5\n", "de", head+"2,B,\"2,5\"\n")), stops: "different decimal marks"},
		{name: "the setting beats a skipped row", spec: specOf(csv(head+"1,A,1.250\nTotal,,\"0,0\"\n"), mark(".")), want: "A=1.25"},
		{name: "a value against the setting", spec: specOf(csv(head+"1,A,1.250\n1,B,\"12,5\"\n"), mark(".")), stops: `"12,5" is not a number with a decimal point`},
		{name: "two currencies", spec: specOf(csv(head + "1,A,$5\n1,B,3\n2,A,¥1000\n")), stops: `line 4: column "total": "¥1000" and "$5" (a.csv, line 2) are in different currencies`},
		{name: "two currencies in two files", spec: specOf(files("a", head+"1,A,5 EUR\n", "b", head+"2,A,5 CHF\n"), mark(".")), stops: "different currencies"},
		{name: "whole amounts with a dash", spec: specOf(csv("order;item;total\n1;A;4,-\n1;B;1.250\n")), want: "A=4 B=1250"},
		{name: "one currency, two signs", spec: specOf(csv(head + "1,A,€5\n1,B,EUR 3\n1,C,2\n")), want: "A=5 B=3 C=2"},
		{name: "an excluded line's currency", spec: specOf(csv(head+"1,A,$5\n1,B,£3\n"), excluding("B")), want: "A=5"},
	})
}

func TestDatesOfTwoLocales(t *testing.T) {
	const us = dated + "1,A,1,01/13/2026\n"
	checkOutcomes(t, []outcome{
		{name: "another separator", spec: specOf(files("us", us, "de", dated+"2,B,1,01.02.2026\n"), january), stops: "`dataset.dateOrder`"},
		{name: "each tells its own", spec: specOf(files("us", us, "de", dated+"2,B,1,13.01.2026\n"), january), want: "A=1; B=1"},
		{name: "a file of one day", spec: specOf(files("a", us, "b", dated+"2,B,1,01/02/2026\n"), january), want: "A=1; B=1", warns: "the dates in b don't tell day from month, and were read as MDY"},
		{name: "with the setting", spec: specOf(files("a", us, "b", dated+"2,B,1,01/02/2026\n"), january, func(s *dataset.Spec) { s.DateOrder = dataset.MDY }), want: "A=1; B=1"},
	})
}

func TestIDsNeitherMergeNorSplit(t *testing.T) {
	outcomes := []outcome{
		{name: "floats", spec: specOf(csv(head + "1,101,1\n1.0,101.0,2\n1.00,-5.00,4\n")), want: "-5=4 101=3"},
		{name: "other decimals", spec: specOf(csv(head + "1,1.000,1\n1,1.10,2\n1,v1.0,3\n1,NA,4\n1,nan,5\n")), want: "1.000=1 1.10=2 NA=4 nan=5 v1.0=3"},
		{name: "no order, as R and Python write it", spec: specOf(csv(head + "1,A,1\n1,B,2\nNA,C,9\nNone,D,9\n")), want: "A=1 B=2", warns: "2 of 4 rows"},
		{name: "a float in exclude and the item table", spec: specOf(csv(head+"1,7,2\n1,8,1\n"), excluding("8.0"), priceList("item,price,name\n7.0,3,Tea\n")), want: "7(Tea)=6"},
		{name: "a rounded order", spec: specOf(csv(head + "1.30001E+18,A,1\n")), stops: `column "order": "1.30001E+18" is a long id that was rounded`},
		{name: "a rounded barcode", spec: specOf(csv(head + "1,\"4,00638E+12\",1\n")), stops: `column "item": "4,00638E+12"`},
		{name: "a rounded JSON number", spec: specOf(files("a", `{"order":1e+18,"item":1,"total":1}`)), stops: "was rounded"},
		{name: "exact ids as R writes them", spec: specOf(csv(head + "4.0128e+10,1e+05,1\n40128000000,100000,2\n")), want: "100000=3"},
		{name: "rounded by awk", spec: specOf(csv(head + "1.23457e+11,A,1\n")), stops: "was rounded"},
		{name: "codes that look alike", spec: specOf(csv(head + "1,1E10,1\n1,SIZE+12,2\n")), want: "1E10=1 SIZE+12=2"},
		{name: "zeros after 15 digits", spec: specOf(csv(head + "1300012345678910000,A,1\n1300012345678920000,A,1\n")), stops: `line 2: column "order": "1300012345678910000" has only zeros`},
		{name: "zeros by chance", spec: specOf(csv(head + "1300012345678910000,A,1\n1300012345678920000,A,2\n1300012345678920001,A,3\n")), want: "A=1; A=2; A=3"},
		{name: "nanoseconds", spec: specOf(csv(head + "1769846400123000000,A,1\n1769846400456000000,A,2\n")), want: "A=1; A=2"},
	}
	for _, word := range []string{"NULL", "null", `\N`, "NaN", "#N/A", "<NA>"} {
		content := fmt.Sprintf("%s1,A,1\n1,B,2\n%s,C,9\n2,%[2]s,9\n", head, word)
		outcomes = append(outcomes, outcome{name: word, spec: specOf(csv(content)), want: "A=1 B=2", warns: "in 2 of 4 rows"})
	}
	checkOutcomes(t, outcomes)
}

func TestRowsWithAnAmountAlone(t *testing.T) {
	whole := func(rows int) string { return strings.Repeat("1,A,1,2026-01-05\n", rows) }
	checkOutcomes(t, []outcome{
		{name: "under 1%", spec: specOf(csv(dated + whole(100) + ",,5,\n")), want: "A=100"},
		{name: "1%", spec: specOf(csv(dated + whole(99) + ",B,5,\n")), want: "A=99", warns: `1 of 100 rows; the first (a.csv, line 101) has nothing in "order"`},
		{name: "half", spec: specOf(csv(dated + whole(1) + "2,,5,\n")), want: "A=1", warns: "1 of 2 rows"},
		{name: "over half", spec: specOf(csv(dated + whole(1) + "2,,5,\n3,,5,\n")), stops: "2 of 3 rows; the first (a.csv, line 3) has nothing in \"item\", which `dataset.columns.item` names"},
		{name: "no amount", spec: specOf(csv(dated + whole(1) + "2,,0,\n3,,,\nPage 2,,of 3,\n")), want: "A=1"},
		{name: "outside the window", spec: specOf(csv(dated+whole(1)+"2,,5,2025-01-01\n3,,5,2025-01-01\n"), january), want: "A=1"},
		{name: "most of the window", spec: specOf(csv(dated+strings.Repeat("1,A,1,2025-01-01\n", 500)+"2,,5,2026-01-05\n"), january), stops: "1 of 1 rows"},
	})
}

func TestTheCommonestLabelWins(t *testing.T) {
	const named = "order,item,total,name\n"
	checkOutcomes(t, []outcome{
		{name: "over files", spec: specOf(files("a", named+"1,A,1,mailout\n1,A,1,mailout\n1,A,1,Bag\n1,A,1,\n1,A,1,\n1,A,1,\n1,A,1,\n", "b", named+"1,A,1,Bag\n1,A,1,Bag\n"), labelled), want: "A(Bag)=9"},
		{name: "the first by bytes among equals", spec: specOf(csv(named+"1,A,1,y\n1,A,1,x\n1,A,1,z\n"), labelled), want: "A(x)=3"},
		{name: "a postponed row counts once", spec: specOf(csv(named+"1,A,1.000,y\n1,A,0.5,x\n"), labelled), want: "A(x)=1.5"},
		{name: "in an item table", spec: specOf(csv(head+"1,A,1\n"), priceList("item,price,name\nA,1,y\nA,1,z\nA,1,z\n")), want: "A(z)=1"},
	})
}

func TestAnExclusionThatMissesWarns(t *testing.T) {
	lines := specOf(csv("order,item,total,name\n1,7,4,Tea\n1,8,9,Postage\n"), labelled, excluding("POTS", "8", "Tea"))
	spmf := specOf(files("a.txt", "@ITEM=7=Tea\n@ITEM=8=Postage\n7 8:13:4 9\n"), asSPMF, excluding("POTS", "8", "Tea"))
	for _, spec := range []dataset.Spec{lines, spmf} {
		d := load(t, spec)
		want := []string{"`constraints.exclude` matches no line with \"POTS\", \"Tea\": it takes ids, not labels, and the id of \"Tea\" is \"7\""}
		if diff := cmp.Diff(want, d.Warnings); diff != "" {
			t.Error(diff)
		}
		if s := d.Selection; !slices.Equal(s.Exclude, []string{"8"}) || !slices.Equal(s.ExcludeLabels, []string{"Postage"}) {
			t.Errorf("the selection is %+v", s)
		}
	}
}
