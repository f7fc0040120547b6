package dataset_test

import (
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
)

// A reading is a spec with its transactions as show writes them or, after "error: ", a part of its error.
type reading struct {
	spec dataset.Spec
	want string
}

func checkReadings(t *testing.T, readings map[string]reading) {
	t.Helper()
	for name, r := range readings {
		t.Run(name, func(t *testing.T) {
			part, refused := strings.CutPrefix(r.want, "error: ")
			if !refused {
				if got := show(load(t, r.spec)); got != r.want {
					t.Errorf("got %s, want %s", got, r.want)
				}
			} else if _, err := dataset.Load(t.Context(), r.spec); err == nil || !strings.Contains(err.Error(), part) || fault.KindOf(err).Transient() {
				t.Errorf("got %v, want a lasting error with: %s", err, part)
			}
		})
	}
}

func quoting(q dataset.Quote) option { return func(s *dataset.Spec) { s.Quote = q } }
func headed(names ...string) option  { return func(s *dataset.Spec) { s.Header = names } }

func naming(order, item, total string) option {
	return func(s *dataset.Spec) {
		s.Columns = dataset.Columns{Transaction: []string{order}, Item: item, Utility: total}
	}
}

func TestQuotes(t *testing.T) {
	const (
		tabs      = "order\tname\titem\ttotal\tnote\n"
		unquoted  = tabs + "1\t\"Top apron\tA\t1\t\n1\tTea\tB\t2\t\n2\tPlate 12\"\tC\t4\t\n"
		swallowed = "error: line 2: a cell starts with a quote, and what stands before the next one looks like other cells and rows"
		spark     = head + `1,"7\", oak",1` + "\n" + `1,"a\\",2` + "\n" + `1,"\"b\" \c",4` + "\n"
	)
	checkReadings(t, map[string]reading{
		"two stray quotes":           {specOf(csv(unquoted)), swallowed},
		"in different columns":       {specOf(csv(tabs + "1\t\"Top\tA\t1\t\n2\tPlate\tC\t4\t12\"\n")), swallowed},
		"in short rows":              {specOf(csv(tabs + "1\t\"Top\tA\t1\n2\t12\"\tC\t4\n")), swallowed},
		"in one row":                 {specOf(csv(tabs + "1\t\"Top\tA\t1\t12\"\n")), swallowed},
		"None":                       {specOf(csv(unquoted), quoting(dataset.QuoteNone)), "A=1 B=2; C=4"},
		"Double":                     {specOf(csv(unquoted), quoting(dataset.QuoteDouble)), "C=4"},
		"an address over two lines":  {specOf(csv("order,to,item,total\n1,\"1 Main St, Flat 2, Hull\nUK, Europe\",A,1\n")), "A=1"},
		"a note over two lines":      {specOf(csv("order,item,total,note\n1,A,1,\"red\nlarge, soft, warm, new\"\n")), "A=1"},
		"a short row with a comma":   {specOf(csv("order,item,total,note\n1,\"A, B\",1\n")), "A, B=1"},
		"Backslash":                  {specOf(csv(spark), quoting(dataset.QuoteBackslash)), `"b" \c=4 7", oak=1 a\=2`},
		"backslashes before a comma": {specOf(csv(spark)), "error: set `dataset.quote` to Backslash"},
		"backslashes before text":    {specOf(csv(head + `1,"7\" oak",1`)), "error: set `dataset.quote` to Backslash"},
		"a folder in Double":         {specOf(csv(head + `1,"C:\",1`)), `C:\=1`},
		"in the item table":          {specOf(csv(clean), priceList("item,price,name\nA,1,\"x\n")), "error: set `dataset.items.quote` to None"},
		"an unknown way":             {specOf(csv(clean), quoting("Single")), "error: use Double, Backslash or None"},
	})
}

func TestHeaders(t *testing.T) {
	const bare, isData = "1,A,1\n1,B,2\n2,A,4\n", "looks like data and not like a header; if the file has no header, set `dataset.header`"
	checkReadings(t, map[string]reading{
		"none, and names given":      {specOf(csv(bare), headed("order", "item", "total")), "A=1 B=2; A=4"},
		"none, with semicolons":      {specOf(csv("1;A;1,5\n"), headed("order", "item", "total")), "A=1.5"},
		"given, and in the file too": {specOf(csv("Order,Item,Total\n"+bare), headed("order", "item", "total")), "A=1 B=2; A=4"},
		"too few names":              {specOf(csv("1,A,2,3\n"), headed("order", "item", "total")), "error: the row has 4 cells and the header has 3"},
		"none, and no names":         {specOf(csv(bare)), "error: set `dataset.header`"},
		"the first row's values":     {specOf(csv("a1,A,2\na2,B,3\n"), naming("a1", "A", "2")), "error: " + isData},
		"numbers meant as positions": {specOf(csv("7,8,9\n3,1,2\n4,5,6\n"), naming("1", "2", "3")), "error: " + isData},
		"values that come again":     {specOf(csv("a,A,x\na,B,1\nb,A,1\n"), naming("a", "A", "x")), "error: " + isData},
		"sorted into the middle":     {specOf(csv("1,A,1\n" + head + "2,A,4\n")), "error: line 1: this looks like data, and the header is only on line 2"},
		"sorted to the end":          {specOf(csv(bare + head)), "error: the header is only on line 4"},
		"a year as a name":           {specOf(csv("order,item,2026\n"+bare), naming("order", "item", "2026")), "A=1 B=2; A=4"},
		"numbered by pandas":         {specOf(csv(",0,1,2\n0,1,7,4\n1,0,1,2\n"), naming("0", "1", "2")), "1=2; 7=4"},
		"under a total":              {specOf(csv("2026,,7\n" + head + bare)), "A=1 B=2; A=4"},
		"repeated":                   {specOf(csv(head + "1,A,1\r\n\uFEFF\"Order\",\"Item\",\"Total\"\r\n1,B,2\n" + head)), "A=1 B=2"},
		"repeated in another order":  {specOf(csv(head + "1,A,1\nitem,order,total\nB,1,2\n")), `error: line 3: column "total": "total" is not a number`},
	})
}

func TestAFileWithNoBytesIsNoted(t *testing.T) {
	d := load(t, specOf(files("a.parquet", "", "b.csv", "", "c.csv.gz", gzipped(""), "d.csv.gz", "", "e.csv", clean, "f.zip", "", "g.zst", "", "h.pq", "")))
	want := []string{"a.parquet has no bytes", "d.csv.gz has no bytes", "f.zip has no bytes"}
	if len(d.Warnings) != len(want) || !strings.HasSuffix(d.Warnings[2], "(and 2 more such warnings)") {
		t.Fatalf("got %q", d.Warnings)
	}
	for i, start := range want {
		if !strings.HasPrefix(d.Warnings[i], start) {
			t.Errorf("got %q, want %s", d.Warnings[i], start)
		}
	}
	if d := load(t, specOf(files("a.txt.gz", "", "b.txt", "1:1:1"), asSPMF)); len(d.Warnings) != 1 {
		t.Errorf("SPMF gives %q", d.Warnings)
	}
}

func asBaskets(s *dataset.Spec) { s.Format, s.Columns = dataset.Baskets, dataset.Columns{} }

func TestBaskets(t *testing.T) {
	const want = "A=1 B=1; A=2"
	baskets := func(content string, options ...option) dataset.Spec {
		return specOf(csv(content), append(options, asBaskets)...)
	}
	checkReadings(t, map[string]reading{
		"commas":              {baskets("A,B\nA, A\n"), want},
		"from a spreadsheet":  {baskets("\uFEFFA;B;;\r\n;;;\r\n\"A\";A;;"), want},
		"a hint for Excel":    {baskets("sep=;\r\nA;B\r\nA;A"), want},
		"commas in names":     {baskets("A, red\tB\nB\n"), "A, red=1 B=1; B=1"},
		"one item each":       {baskets("Green tea\nB\n"), "B=1; Green tea=1"},
		"numbers and spaces":  {baskets("1 2 3 \n 4  1\n"), "1=1 2=1 3=1; 1=1 4=1"},
		"numbered columns":    {baskets("Item 1,Item 2\nA,B\nA,A\n"), want},
		"numbered by pandas":  {baskets("0,1\nA,B\nA,A\n"), want},
		"numbered items":      {baskets("p1,p2\np3\n"), "p1=1 p2=1; p3=1"},
		"a header that's set": {baskets("first,second\nA,B\nA,A\n", headed("first", "second")), want},
		"two files":           {specOf(files("a", "A,B\n", "b", "A,A\n"), asBaskets), want},
		"unit profits":        {baskets("A,B\nA,A\n", priceList("item,price,name\nA,1.5,\nB,4,\n")), "A=1.5 B=4; A=3"},
		"stray quotes":        {baskets("\"Top,B\nA,12\"\n"), "error: set `dataset.quote` to None"},
	})
}

func FuzzBaskets(f *testing.F) {
	f.Add("Item 1;Item 2\n\"A\";B\n")
	f.Add("1 2 3\n")
	fuzzLoad(f, "a", asBaskets)
}

func TestVariantsOfSPMF(t *testing.T) {
	spmf := func(content string, options ...option) dataset.Spec {
		return specOf(files("a", content), append(options, asSPMF)...)
	}
	checkReadings(t, map[string]reading{
		"names":              {spmf("Tea 85123A 007:6:1 2 3\n"), "7=3 85123A=2 Tea=1"},
		"names with spaces":  {spmf("Green tea\tBun:7:4\t3\nGreen tea:4:4\n"), "Bun=3 Green tea=4; Green tea=4"},
		"a name excluded":    {spmf("Tea Bun:7:4 3\n", func(s *dataset.Spec) { s.Exclude = []string{"Tea"} }), "Bun=3"},
		"a utility missing":  {spmf("Tea Bun:7:4\n"), "error: items and utilities differ in number"},
		"a fourth field":     {spmf("1 2:7:4 3:100\n1:1:1:0.5\n"), "1=1; 1=4 2=3"},
		"a fifth":            {spmf("1:4:4:1:1\n"), "error: expected items:total:utilities"},
		"a table with times": {spmf("SO1,tea,08:26:00\n"), "error: is neither a whole number"},
	})
}
