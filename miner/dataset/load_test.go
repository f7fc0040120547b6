package dataset_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
)

const (
	head  = "order,item,total\n"
	dated = "order,item,total,at\n"
	clean = head + "1,A,1234.5\n2,A,-40\n1,B,2\n"
)

func csv(content string) source.Source { return files("a.csv", content) }

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, content)
	_ = w.Close()
	return out.String()
}

func zipped(pairs ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(pairs); i += 2 {
		member, _ := w.Create(pairs[i])
		_, _ = io.WriteString(member, pairs[i+1])
	}
	_ = w.Close()
	return out.String()
}

func tarred(content string) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	_ = w.WriteHeader(&tar.Header{Name: "a.csv", Size: int64(len(content))})
	_, _ = io.WriteString(w, content)
	_ = w.Close()
	return out.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encoder, _ := zstd.NewWriter(nil)
	for name, from := range map[string]source.Source{
		"BOM and CRLF": csv("\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n")),
		"CR":           csv(strings.ReplaceAll(clean, "\n", "\r")),
		"UTF-16":       csv("\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"),
		"title":        csv("Sales, \"2026\n\n,,\n" + clean + "\n,,\nTotal,,1196.5"),
		"European":     csv(" ORDER ;Item;To tal\n1; A ;1.234,50 €\n2;A;(40,00)\n1;B;2"),
		"quotes":       csv("note|order|item|total\n\"a\n\"\"b\"\"|\"|1| \"A\" |\"$1,234.50\"\n7\" \xff|2|A|-$40\n\"Big\" mug|1|B|2e0\n"),
		"trailing tab": csv("order\titem\ttotal\n1\tA\t1234.5\t\n2\tA\t-40\t\n1\tB\t2\t\n"),
		"gzip":         files("a.csv.gz", gzipped(clean)),
		"zstd":         files("a", string(encoder.EncodeAll([]byte(clean), nil))),
		"zip":          files("a.zip", zipped("a.csv", head+"1,A,1234.5\n", "__MACOSX/._a.csv", "\x00", "b.csv", head+"2,A,-40\n1,B,2")),
		"a zipped folder": files("a.zip", zipped("../s/a.csv.gz", gzipped(clean), `s\.ipynb_checkpoints\a.csv`, clean,
			"s/_temporary/0/a.csv", clean, "s/_committed_1", "{}", "s/Thumbs.db", "\xd0\xcf\x11\xe0")),
		"empty files": files("a.parquet", "", "b.jsonl", "", "c.csv.gz", gzipped(""), "d.csv", head, "e.csv", clean),
		"mixed files": files("a.csv", "total,item,order\n1000,A,1\n", "empty.csv", "", "b.jsonl",
			`{"order":1,"item":"\u0041","total":234.500,"x":[{}]}`+"\n\n"+`{"item":"A","total":"-$40","order":"2"}`, "c.csv", head+"1,B,2"),
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := show(load(t, specOf(from))), "A=-40; A=1234.5 B=2"; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestLoad(t *testing.T) {
	comma := func(s *dataset.Spec) { s.DecimalMark = "," }
	for name, c := range map[string]struct {
		spec dataset.Spec
		want string
	}{
		"ids are text":                   {specOf(csv(head + "01,007,1\n1,7,2\n")), "007=1; 7=2"},
		"ids as floats":                  {specOf(files("a", head+"1,7,1\n", "b", `{"order":1.0,"item":7.0,"total":2.0}`)), "7=3"},
		"a skipped row settles":          {specOf(csv(head + "1,A,1.234\n,,2.5\n")), "A=1.234"},
		"the setting settles":            {specOf(csv(head+"1,A,1.234\n"), comma), "A=1234"},
		"day first":                      {specOf(csv(dated+"1,A,1.234,02/01/2026\n2,B,1,01/02/2026\n3,C,0.5,13/01/2026\n"), january), "A=1.234; C=0.5"},
		"a harmless open order":          {specOf(csv(dated+"1,A,1,01/01/2026\n2,B,1,03/04/2026\n"), january), "A=1"},
		"the window's two ends":          {specOf(csv(dated+"1,A,1,2026-01-01\n1,B,1,2026-02-01\n1,C,1,2026-02-01T00:30+01:00\n"), january), "A=1 C=1"},
		"an item table":                  {specOf(csv(head+"1,A,3\n"), priceList("item,price,name\nA,1.250,\nA,1.25,Ale\nB,,Bun\n")), "A(Ale)=3.75"},
		"an encoding":                    {specOf(csv(head+"1,\xe9,1\n"), func(s *dataset.Spec) { s.Encoding = "latin1" }), "é=1"},
		"an encoding as Python names it": {specOf(csv(head+"1,\xe9,1\n"), func(s *dataset.Spec) { s.Encoding = "Latin-1" }), "é=1"},
		"a large currency":               {specOf(csv(head + "1,A,4000000000000000000.00\n")), "A=4000000000000000000"},
		"a key of two columns":           {specOf(csv("a,b,item,total\n1,23,A,1\n12,3,A,2\n1,,A,4\n"), func(s *dataset.Spec) { s.Columns.Transaction = []string{"a", "b"} }), "A=1; A=2"},
		"SPMF":                           {specOf(files("a.txt", "# c\r\n@ITEM=0=Tea\r\n7 0 07:9:1 2.5 3\r\n99999999999999999999 500000:0:-1 0"), asSPMF), "0(Tea)=2.5 7=4; 500000=0 99999999999999999999=-1"},
		"SPMF with an exclusion":         {specOf(files("a.txt", "1 500000:3:1 2.5\n"), asSPMF, func(s *dataset.Spec) { s.Exclude = []string{"500000"} }), "1=1"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := show(load(t, c.spec)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestEveryRowIsCounted(t *testing.T) {
	content := dated + "1,A,5,2026-01-05\n1,A,-1,2026-01-05\n1,B,0.5,2026-01-05\n2,POST,x,2026-01-06\n3,C,x,2025-01-01\n,A,1,\nTotal,,9,\n"
	var read, total int64
	d := load(t, specOf(csv(content), january, func(s *dataset.Spec) {
		s.Exclude, s.Progress = []string{"POST"}, func(r, t int64) { read, total = r, t }
	}))
	want := database.Summary{
		Transactions: 2, Items: 2, Lines: 3, TotalUtility: "4.5", NegativeLines: 1, RepeatedLines: 1, Files: 1, LargestTransaction: 2,
		FirstDate: "2026-01-05", LastDate: "2026-01-06",
		Skipped: database.Skipped{OutsideWindow: 1, Excluded: 1, NoItem: 1, NoTransaction: 1},
	}
	if diff := cmp.Diff(want, d.Summary); diff != "" {
		t.Error(diff)
	}
	if size := int64(len(content)); read != size || total != size {
		t.Errorf("progress ends at %d of %d, want %d", read, total, size)
	}
}

func TestRefusals(t *testing.T) {
	giant := []byte(head)
	for item := range database.MaxTransactionItems + 1 {
		giant = fmt.Appendf(giant, "x,%d,1\n", item)
	}
	for want, spec := range map[string]dataset.Spec{
		`a.csv, line 4: column "total": "n/a" is not a number`:                        specOf(csv(head + "1,\"A\nB\",1\n1,A,n/a\n")),
		`line 2: column "total": the cell is empty`:                                   specOf(csv(head + "1,A\n")),
		`line 2: the row has 4 cells and the header has 3`:                            specOf(csv(head + "1,A,1,5\n")),
		`line 2: a cell starts with a quote that is never closed`:                     specOf(csv(head + "1,\"A,1\n2,B,1\n")),
		`line 2: a cell starts with a quote, and text follows`:                        specOf(csv(head + "1,\"A,1\n2,\"B\",1\n")),
		`line 2: the file ends after 3 of the row's 4 cells`:                          specOf(csv(dated + "1,A,12")),
		`line 2: column "item": "\xe9" has bytes that are not`:                        specOf(csv(head + "1,\xe9,1\n")),
		"`dataset.columns.utility` names; its columns are \"order\", \"item\", \"x\"": specOf(csv("Title\norder;item;x\n")),
		`columns 3 and 4 both match "total"`:                                          specOf(csv("order,item,Total,TOTAL\n")),
		"tells which; set `dataset.decimalMark`":                                      specOf(csv(head + "1,A,1.234\n")),
		`line 3: column "total": "2,5" and "1.5" (a.csv, line 2)`:                     specOf(csv(head + "1,A,1.5\n1,A,\"2,5\"\n1,A,x\n")),
		"tells which; set `dataset.dateOrder`":                                        specOf(csv(dated+"1,A,1,01/02/2026\n"), january),
		`in different orders`:                                                         specOf(csv(dated+"1,A,1,13/01/2026\n1,A,1,01/13/2026\n"), january),
		`is not a date in the order MDY`:                                              specOf(csv(dated+"1,A,1,13/01/2026\n"), january, func(s *dataset.Spec) { s.DateOrder = dataset.MDY }),
		`"46053" is a number, not a date`:                                             specOf(csv(dated+"1,A,1,46053\n"), january),
		"set `dataset.window.column`":                                                 specOf(csv(clean), january, func(s *dataset.Spec) { s.Window.Column = "" }),
		`line 2: the item "A" has no unit profit`:                                     specOf(csv(clean), priceList("item,price,name\nB,1,\n")),
		`line 3: the key "A" has two different rows: "price" is "2"`:                  specOf(csv(clean), priceList("item,price,name\nA,1,\nA,2,\n")),
		`too large to add up exactly`:                                                 specOf(files("a", head+"1,A,4e18\n", "b", head+"2,A,0.01\n")),
		`order "x": the transaction has 100001 different items`:                       specOf(csv(string(giant))),
		`line 2: the line is longer than the limit of 16 MiB`:                         specOf(csv(head + strings.Repeat("x", 17<<20))),
		`a.gz: the compressed data is damaged or cut short`:                           specOf(files("a.gz", gzipped(clean)[:30])),
		`save the sheet as xlsx or CSV`:                                               specOf(files("a.xlsx", zipped("[Content_Types].xml", ""))),
		`a.tgz: tar, bzip2, xz and 7z are not read`:                                   specOf(files("a.tgz", gzipped(tarred(clean)))),
		`a.zip/b.zip: this is a compressed file inside`:                               specOf(files("a.zip", zipped("b.zip", zipped("a.csv", clean)))),
		`a.zip: the compressed data is damaged or cut short`:                          specOf(files("a.zip", zipped("a.csv.gz", gzipped(clean)[:30]))),
		`a.zip/t/a.csv" is part of a table of Delta Lake`:                             specOf(files("a.zip", zipped("t/a.csv", clean, "t/_delta_log/0.json", ""))),
		`a.zip: the zip file holds no data file`:                                      specOf(files("a.zip", zipped("_SUCCESS", ""))),
		`column "item": "\xe8" has bytes that are not`:                                specOf(csv("\uFEFF"+head+"1,\xe8,1\n"), func(s *dataset.Spec) { s.Encoding = "latin1" }),
		"set `dataset.quote` to Backslash":                                            specOf(csv("order,name,item,note,total,tax\n" + `1,"7\"",A,"a, b",2,3`)),
		`found "order,item,total"; for order lines, set`:                              specOf(files("a.txt", clean), asSPMF),
		`a.jsonl has no column "name"`:                                                specOf(files("a.jsonl", `{"order":1,"item":1,"total":1}`), labelled),
		`a.jsonl, line 1: expected a JSON object, found "1]"`:                         specOf(files("a.jsonl", `[1]`)),
		`a.txt, line 2: items and utilities differ in number`:                         specOf(files("a.txt", "1:1:1\n1 2:1:1\n"), asSPMF),
		`a.csv holds order lines`:                                                     specOf(csv(clean), asSPMF),
		`can't be set with a quantity`:                                                specOf(csv(clean), func(s *dataset.Spec) { s.Columns.Quantity = "q" }),
		`"klingon" is not a known encoding`:                                           specOf(csv(clean), func(s *dataset.Spec) { s.Encoding = "klingon" }),
	} {
		if _, err := dataset.Load(t.Context(), spec); err == nil || !strings.Contains(err.Error(), want) || fault.KindOf(err).Transient() {
			t.Errorf("got %v, want a lasting error with: %s", err, want)
		}
	}
}

func TestATableWithNoColumnsSetListsItsOwn(t *testing.T) {
	for name, write := range writers {
		_, err := dataset.Load(t.Context(), specOf(files("a."+name, write(sales(3, 3, false))), asSPMF))
		if err == nil || !strings.HasSuffix(err.Error(), `; its columns are "order", "item", "name", "total"`) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestABrokenStreamIsNotBadData(t *testing.T) {
	for _, start := range []string{"", clean + "3,A", gzipped(clean)[:30], "PAR1\x15", "PK\x03\x04"} {
		for _, cause := range []error{io.ErrUnexpectedEOF, fault.SourceUnavailable.Errorf("dropped: %w", io.EOF)} {
			stream := io.MultiReader(strings.NewReader(start), iotest.ErrReader(cause))
			if _, err := dataset.Load(t.Context(), specOf(source.Reader("a", stream))); fault.KindOf(err) != fault.SourceUnavailable {
				t.Errorf("%q, then %v: got %v", start, cause, err)
			}
		}
	}
}

// endless repeats its text.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(into []byte) (int, error) {
	n := copy(into, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	spec := specOf(source.Reader("a", io.MultiReader(strings.NewReader(head), &endless{text: strings.Repeat("1,A,1\n", 1000)})))
	spec.Progress = func(read, _ int64) {
		if read > 1<<18 {
			cancel()
		}
	}
	if _, err := dataset.Load(ctx, spec); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCancellationWhileAPipeIsSilent(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	t.Cleanup(func() { _ = writer.Close() })
	go func() {
		_, _ = io.WriteString(writer, clean)
		cancel()
	}()
	if _, err := dataset.Load(ctx, specOf(source.Reader("a", reader))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("Title\norder;item;total;at\n1;\"A\";1.234,5;13/01/2026\n")
	f.Add(`{"order":1,"item":"A","total":"1,234","at":"01/02/26"}`)
	f.Add(gzipped(dated + "1,A,1,2026-01-01"))
	f.Add(zipped("a.csv", dated+"1,A,1,2026-01-01"))
	f.Add("\xff\xfe" + strings.Join(strings.Split(dated+"1,A,1,1 Jan 26\r", ""), "\x00"))
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := dataset.Load(t.Context(), specOf(files("a", content), january)); err != nil && fault.KindOf(err).Transient() {
			t.Errorf("%q gives an error that does not blame it: %v", content, err)
		}
	})
}
