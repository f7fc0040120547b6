package dataset_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"paydirt.dev/paydirt/miner/dataset"
)

func where(condition string) option { return func(s *dataset.Spec) { s.Where = condition } }
func utility(text string) option    { return func(s *dataset.Spec) { s.Columns.Utility = text } }
func item(text string) option       { return func(s *dataset.Spec) { s.Columns.Item = text } }
func carrying(names ...string) option {
	return func(s *dataset.Spec) { s.OrderColumns = names }
}

// joining adds a lookup. Each pair is COLUMN or COLUMN=ITS_COLUMN.
func joining(name, content string, pairs ...string) option {
	return func(s *dataset.Spec) {
		l := dataset.Lookup{Table: dataset.Table{Source: files(name, content)}}
		for _, pair := range pairs {
			column, equals, _ := strings.Cut(pair, "=")
			l.Match = append(l.Match, dataset.Match{Column: column, Equals: equals})
		}
		s.Lookups = append(s.Lookups, l)
	}
}

func TestANameComesBeforeAnExpression(t *testing.T) {
	checkOutcomes(t, []outcome{
		{name: "a name with a dash", spec: specOf(csv("order,item,a,b,a-b\n1,A,5,3,9\n"), utility("a-b")), want: "A=9"},
		{name: "a difference", spec: specOf(csv("Title\norder,item,a,b\n1,A,5,3\n"), utility("a-b")), want: "A=2"},
		{name: "a name with parentheses", spec: specOf(csv("order,item,Net (USD)\n1,A,5\n"), utility("net (usd)")), want: "A=5"},
		{name: "a word of SQL", spec: specOf(csv("order,case,total\n1,A,5\n"), item("case")), want: "A=5"},
		{name: "a constant amount", spec: specOf(csv("order,item\n1,A\n1,A\n"), utility("1")), want: "A=2"},
		{name: "a constant item", spec: specOf(csv(clean), item("2")), stops: `has no column "2"`},
		{name: "a mistyped name", spec: specOf(csv(clean), item("Sub-Category")), stops: `has no column "Sub-Category"`},
		{name: "a mistyped name in a formula", spec: specOf(csv(clean), utility("total * qyt")), stops: "no column \"qyt\", which `dataset.columns.utility` (at character 9"},
		{name: "a broken formula", spec: specOf(csv(clean), utility("total * * 2")), stops: `at character 9, "* 2"`},
		{name: "text as an amount", spec: specOf(csv(clean), utility("upper(total)")), stops: "a number is needed here, and this is text"},
		{name: "text in double quotes", spec: specOf(csv(clean), where(`item <> "A"`)), stops: "text takes single ones"},
		{name: "a broken filter", spec: specOf(csv(clean), where("item <>")), stops: "`dataset.where` is not an expression: it ends too early"},
		{name: "a filter on SPMF", spec: specOf(files("a.txt", "1:1:1\n"), asSPMF, where("a = 1")), stops: "need order lines"},
	})
}

func TestFormulasAndFilters(t *testing.T) {
	const lines = "order,item,qty,price,at\n1,A,3,1.5,2026-01-31T23:30Z\n1,B,0,,2026-02-01T08:00Z\n"
	paris, _ := time.LoadLocation("Europe/Paris")
	byDay := func(s *dataset.Spec) { s.Columns.Transaction = []string{"order", "day(at)"} }
	checkOutcomes(t, []outcome{
		{name: "rounded once", spec: specOf(csv(head+"1,A,1\n"), utility("total / 3 * 3 + 0.0000005 / 3")), want: "A=1"},
		{name: "an empty cell", spec: specOf(csv(lines), utility("qty * price")), stops: "line 3: column \"price\": the cell is empty, and a number is needed; leave such rows out with `dataset.where`"},
		{name: "left out", spec: specOf(csv(lines), utility("qty * price"), where("price is not null")), want: "A=4.5"},
		{name: "a division by zero", spec: specOf(csv(lines), utility("2 / qty")), stops: "a.csv, line 3: `dataset.columns.utility`, at character 5, \"qty\": 2 is divided by zero"},
		{name: "a guarded division", spec: specOf(csv(lines), utility("case when qty <> 0 then 2 / qty else 0 end")), want: "A=0.666667 B=0"},
		{name: "an id with its day", spec: specOf(csv(lines), utility("qty"), byDay), want: "A=3; B=0"},
		{name: "the day in a zone", spec: specOf(csv(lines), utility("qty"), byDay, func(s *dataset.Spec) { s.Location = paris }), want: "A=3 B=0"},
		{name: "a bad value in a filter", spec: specOf(csv(head+"1,A,n/a\n"), where("total > 0")), stops: `line 2: column "total": "n/a" is not a number`},
		{name: "but not in a footer", spec: specOf(csv(head+"1,A,1\nPage 1,,of 2\n"), where("total > 0")), want: "A=1"},
		{name: "nor outside the window", spec: specOf(csv(dated+"1,A,1,2026-01-05\n2,B,n/a,2025-01-05\n"), where("total > 0"), january), want: "A=1"},
		{name: "a filter waits for the decimal mark", spec: specOf(csv(head+"1,A,1.500\n2,B,\"0,5\"\n"), where("total > 2")), want: "A=1500"},
		{name: "and for the order of dates", spec: specOf(csv(dated+"1,A,1,02/01/2026\n2,B,1,01/02/2026\n3,C,1,13/03/2026\n"), where("month(at) = '2026-01'")), want: "A=1"},
		{name: "an open order that matters", spec: specOf(csv(dated+"1,A,1,02/01/2026\n"), where("month(at) = '2026-01'")), stops: "`dataset.dateOrder`"},
		{name: "one that does not", spec: specOf(csv(dated+"1,A,1,02/01/2026\n"), where("year(at) = 2026")), want: "A=1"},
		{name: "gaps that are left out on purpose", spec: specOf(csv(head+"1,A,1\n2,,5\n3,,5\n"), where("item is not null")), want: "A=1"},
		{name: "a window on a date and a time", spec: specOf(csv("order,item,total,date,time\n1,A,1,2026-01-31,23:59\n2,B,1,2026-01-31,24:00\n"), january,
			func(s *dataset.Spec) { s.Window.Column = "date || ' ' || time" }), want: "A=1"},
	})
}

func TestEveryFormatGivesExpressionsTheSameValues(t *testing.T) {
	lines := sales(2000, 50, false)
	options := []option{where("total > 0.5 and item not like '%7' and order <> total"), utility("total / 4 - 1"), item("item || '/' || substr(order, 7)")}
	want := load(t, specOf(files("a", writeCSV(lines)), options...))
	for name, write := range writers {
		if d := load(t, specOf(files("a", write(lines)), options...)); d.Digest() != want.Digest() || d.Summary.Skipped.Filtered+d.Summary.Lines != 2000 {
			t.Errorf("%s gives %+v, and CSV %+v", name, d.Summary, want.Summary)
		}
	}
}

func TestThePeriodOfTheLinesInUse(t *testing.T) {
	const content = dated + "1,A,1,05/01/2026\n2,A,1,31/01/2026\n3,A,1,13/02/2026\n"
	byMonth := func(s *dataset.Spec) { s.GroupBy = []string{"month(at)"} }
	unbounded := func(s *dataset.Spec) { s.Window = &dataset.Window{Column: "at"} }
	for want, spec := range map[[2]string]dataset.Spec{
		{"2026-01-05", "2026-03-01"}: specOf(csv(content+"3,B,1,\n4,A,1,01/03/2026\n"), unbounded),
		{"2026-01-05", "2026-01-31"}: specOf(csv(content), january),
		{"2026-01-05", "2026-02-13"}: specOf(csv(content), byMonth),
		{}:                           specOf(csv(dated+"1,A,1,05/01/2026\n"), where("year(at) = 2026")),
	} {
		if s := load(t, spec).Summary; [2]string{s.FirstDate, s.LastDate} != want {
			t.Errorf("got %+v, want %q", s, want)
		}
	}
	var groups []string
	for _, g := range load(t, specOf(csv(content), byMonth)).Groups {
		groups = append(groups, g.Values...)
	}
	if !slices.Equal(groups, []string{"2026-01", "2026-02"}) {
		t.Errorf("the groups are %q", groups)
	}
}

func TestOrderColumns(t *testing.T) {
	const shop = "order,item,total,status\n"
	const export = shop + "1,A,1,voided\n1,B,2,\n2,A,3,paid\n2,B,4,\n"
	dumped := strings.ReplaceAll(export, ",\n", ",\\N\n")
	paid, status := where("status = 'paid'"), carrying("status")
	sorted := shop + "1,A,1,\n1,B,1,paid\n2,A,1,\n2,B,1,paid\n3,A,1,paid\n3,B,1,\n4,A,1,\n4,B,1,paid\n5,A,1,\n5,B,1,paid\n"
	checkOutcomes(t, []outcome{
		{name: "carried", spec: specOf(csv(export), paid, status), want: "A=3 B=4"},
		{name: "over words for NULL", spec: specOf(csv(dumped), paid, status), want: "A=3 B=4"},
		{name: "words for NULL would split", spec: specOf(csv(dumped), paid), stops: "would split 1"},
		{name: "an item made of such a word", spec: specOf(csv(dumped), func(s *dataset.Spec) { s.Columns.Item = "upper(status)" }), want: "PAID=3; VOIDED=1", warns: "2 of 4 rows"},
		{name: "from anywhere", spec: specOf(files("a", shop+"2,B,4,\n1,B,2,\n3,C,1,\n1,A,1,voided\n", "b", shop+"2,A,3,paid\n"), paid, status), want: "A=3 B=4"},
		{name: "not between separate orders", spec: specOf(files("a", shop+"1,B,4,\n", "b", shop+"1,A,3,paid\n"), paid, status, sharing(dataset.Separate)), want: "A=3"},
		{name: "to a window", spec: specOf(csv(dated+"1,A,1,2026-01-05\n1,B,2,\n"), january, carrying("at")), want: "A=1 B=2"},
		{name: "to a lookup's key", spec: specOf(csv(export), status, joining("s.csv", "status,ok\npaid,yes\nvoided,no\n", "status"), where("ok")), want: "A=3 B=4"},
		{name: "two values", spec: specOf(csv(shop+"1,A,1,voided\n1,B,2,paid\n"), paid, status), stops: `the order "1" has both "paid" and "voided"`},
		{name: "the order's own id", spec: specOf(csv(export), carrying("order")), stops: "tells which order a line is of"},
		{name: "a filter would split", spec: specOf(csv(export), paid), stops: "would split 1 of the orders; add it to `dataset.orderColumns`"},
		{name: "a group would split", spec: specOf(csv(export), func(s *dataset.Spec) { s.GroupBy = []string{"status"} }), stops: "would split 2 of the orders"},
		{name: "a window with no bounds splits nothing", spec: specOf(csv(dated+"1,A,1,2026-01-05\n1,B,2,\n2,A,1,2026-01-06\n2,B,2,\n"), func(s *dataset.Spec) {
			s.Window = &dataset.Window{Column: "at"}
		}), want: "A=1 B=2; A=1 B=2"},
		{name: "a window would split", spec: specOf(csv(dated+"1,A,1,2026-01-05\n1,B,2,\n"), january), stops: "`dataset.orderColumns`"},
		{name: "scattered lines would split", spec: specOf(csv(shop+"2,B,4,\n1,A,1,paid\n2,A,3,paid\n"), paid), stops: "would split"},
		{name: "sorted lines would split", spec: specOf(csv(sorted), paid), stops: "would split 5"},
		{name: "a split that is meant", spec: specOf(csv(export), where("line.status = 'paid'")), want: "A=3"},
		{name: "a column of each line", spec: specOf(csv(export+"3,A,5,paid\n3,B,6,back\n"), paid), want: "A=3; A=5"},
		{name: "a note on a later line", spec: specOf(csv(shop+"1,A,1,\n1,B,2,back\n"), where("status is null")), want: "A=1"},
	})
}

func TestOrderColumnsAcrossPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var filled, sparse []string
	for line := range 60_000 {
		start, status := fmt.Sprintf("%d,%d,1,", line/7, random.IntN(50)), []string{"paid\n", "voided\n", "\n"}[line/7%3]
		if filled = append(filled, start+status); line%7 > 0 {
			status = "\n"
		}
		sparse = append(sparse, start+status)
	}
	content := func(rows []string) string { return "order,item,total,status\n" + strings.Join(rows, "") }
	kept := where("coalesce(status, '') <> 'voided'")
	want := load(t, specOf(csv(content(filled)), kept)).Digest()
	for range 2 {
		spec := specOf(csv(content(sparse)), kept, carrying("status"))
		spec.Threads = 4
		if d := load(t, spec); d.Digest() != want {
			t.Errorf("other data: %+v", d.Summary)
		}
		random.Shuffle(len(sparse), func(i, j int) { sparse[i], sparse[j] = sparse[j], sparse[i] })
	}
}

func TestLookups(t *testing.T) {
	const lines = head + "1,7,10\n1,8.0,20\n"
	products := func(rows string) option { return joining("p.csv", "sku;cost;kind\n"+rows, "item=sku") }
	margin := utility("total - cost")
	checkOutcomes(t, []outcome{
		{name: "a cost in another locale", spec: specOf(csv(lines), products("7.0;1.000;x\n8;2,5;x\n9;n/a;y\n"), margin), want: "7=-990 8=17.5"},
		{name: "a category", spec: specOf(csv(lines), products("7;1;Tea\n8;2;Tea\n"), item("kind")), want: "Tea=30"},
		{name: "no match", spec: specOf(csv(lines), products("7;1;x\n"), utility("total - coalesce(cost, 0)")), want: "7=9 8=20", warns: `p.csv has no match for 1 of the rows; the first (a.csv, line 3) has the key "8"`},
		{name: "no match for a number", spec: specOf(csv(lines), products("7;1;x\n"), margin), stops: `line 3: column "cost": no row of p.csv matches "8"`},
		{name: "an empty cell", spec: specOf(csv(lines), products("7;;x\n"), margin), stops: "the cell is empty in p.csv, line 2"},
		{name: "a bad number", spec: specOf(csv(lines), products("7;1;x\n8;n/a;x\n"), margin), stops: `p.csv, line 3: column "cost": "n/a" is not`},
		{name: "a number in doubt", spec: specOf(csv(lines), products("7;1.000;x\n"), margin), stops: "`dataset.lookups.decimalMark`"},
		{name: "no match at all", spec: specOf(csv(lines), products("07;1;x\n"), item("kind")), stops: "the lookup p.csv has no match for 2"},
		{name: "a row twice", spec: specOf(csv(lines), products("7;1;x\n8;2;x\n7;1;x\n8;2,00;other\n"), margin), want: "7=9 8=18"},
		{name: "two rows for a key", spec: specOf(csv(lines), products("7;1;x\n8;2;x\n7;3;x\n"), margin), stops: `p.csv, line 4: the key "7" has two different rows: "cost" is "3" here, and "1" in p.csv, line 2`},
		{name: "a missing key", spec: specOf(csv(lines), joining("p.csv", "sku,cost\n", "item")), stops: "p.csv has no column \"item\", which `dataset.lookups.match` names"},
		{name: "a missing column", spec: specOf(csv(lines), products(""), item("knid")), stops: `as for the lookup p.csv, its columns are "sku", "cost", "kind"`},
		{name: "two columns, one an expression", spec: specOf(csv(dated+"1,A,10,2026-01-05\n2,A,10,2026-02-05\n"), margin,
			joining("p.jsonl", `{"item":"A","month":"2026-01","cost":1.234}`+"\n"+`{"item":"A","month":"2026-02","cost":2}`, "item", "month(at)=month")), want: "A=8; A=8.766"},
		{name: "a date", spec: specOf(csv(head+"1,A,1\n2,B,1\n"), joining("o.csv", "order,at\n1,02/01/2026\n2,01/02/2026\n3,13/01/2026\n", "order"), january), want: "A=1"},
		{name: "a key from another lookup", spec: specOf(csv(lines), products("7;1;x\n8;1;y\n"), joining("k.csv", "kind,aisle\nx,Tea\ny,Jam\n", "kind"), item("aisle")), want: "Jam=20 Tea=10"},
		{name: "a name in both", spec: specOf(csv(head+"1,A,10\n"), joining("p.csv", "item,total\nA,4\n", "item")), want: "A=10", warns: `write "line.total" or "lookup1.total"`},
		{name: "with qualifiers", spec: specOf(csv(head+"1,A,10\n"), joining("p.csv", "item,total\nA,4\n", "item"), utility(`line.total - lookup1."total"`)), want: "A=6"},
	})
	d := load(t, specOf(csv(lines+"2,9,5\n"), products("7;1;Tea\n8;1;Jam\n"), where("kind = 'Tea'")))
	if s := d.Summary; s.UnmatchedLines != 1 || s.Skipped.Filtered != 2 || s.Lines != 1 {
		t.Errorf("the summary is %+v", s)
	}
}
