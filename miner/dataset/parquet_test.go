package dataset_test

import (
	"bytes"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/snappy"
	"github.com/parquet-go/parquet-go/deprecated"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
)

func TestParquetTypes(t *testing.T) {
	type row struct {
		Order  [16]byte         `parquet:"order,uuid"`
		Item   *float64         `parquet:"item"`
		Float  float32          `parquet:"float"`
		Cents  int32            `parquet:"cents,decimal(2:9)"`
		Fixed  [9]byte          `parquet:"fixed,decimal(2:20)"`
		Text   string           `parquet:"text"`
		Day    int32            `parquet:"day,date"`
		Micros int64            `parquet:"micros,timestamp(microsecond)"`
		Spark  deprecated.Int96 `parquet:"spark"`
	}
	const newYear = 20454 // 2026-01-01
	on := func(day int32, item *float64) row {
		return row{
			Item: item, Float: -2.55, Cents: -255, Fixed: [9]byte{255, 255, 255, 255, 255, 255, 255, 255, 1}, Text: "($2.55)",
			Day: day, Micros: int64(day) * 86400e6, Spark: deprecated.Int96{0, 0, uint32(2440588 + day)},
		}
	}
	from := files("a.parquet", writeParquet([]row{on(newYear, nil), on(newYear, new(7.0)), on(newYear-1, new(8.0))}))
	for _, utility := range []string{"float", "cents", "fixed", "text"} {
		for _, at := range []string{"day", "micros", "spark"} {
			spec := specOf(from, january)
			spec.Columns.Utility, spec.Window.Column = utility, at
			if got := show(load(t, spec)); got != "7=-2.55" {
				t.Errorf("%s and %s give %s", utility, at, got)
			}
		}
	}
}

func TestPartitionsAreColumns(t *testing.T) {
	type row struct {
		Order int64   `parquet:"order"`
		Item  string  `parquet:"item"`
		Total float64 `parquet:"total"`
	}
	part := func(item string) string { return writeParquet([]row{{1, item, 2}}) }
	spec := specOf(files(
		"item=lake/at=2026-01-05 08%3A00/store=a%2Fb/0.parquet", part("A"),
		"item=lake/at=2026-01-06/store=a%2fb/0.parquet", part("B"),
		"store=a%2Fb/at=2026-01-06/store=50%/0.parquet", part("C"),
		"at=2026-02-01/store=c/0.parquet", part("D"),
		"at=2026-01-06/store=__HIVE_DEFAULT_PARTITION__/0.parquet", part("E"),
	), january)
	spec.Columns.Transaction = []string{"Store", "order"}
	d := load(t, spec)
	if got := show(d); got != "A=2 B=2; C=2" || d.Summary.Skipped != (database.Skipped{NoTransaction: 1}) || d.Summary.UnreadRows != 1 {
		t.Errorf("got %s and %+v", got, d.Summary)
	}
}

func TestThreadsShareOneRowGroup(t *testing.T) {
	var file bytes.Buffer
	lines := sales(200_001, 300, false)
	if err := parquet.Write(&file, lines); err != nil {
		t.Fatal(err)
	}
	spec := specOf(files("a", file.String()), labelled)
	spec.Threads = 1
	want := load(t, spec).Digest()
	if spec.Threads = 2; load(t, spec).Digest() != want {
		t.Error("two threads read other data than one")
	}
}

func TestDamagedParquetIsAnError(t *testing.T) {
	whole := writeParquet(sales(10, 5, false))
	refused := 0
	for at := range len(whole) {
		damaged := []byte(whole)
		damaged[at] ^= 0x55
		if _, err := dataset.Load(t.Context(), specOf(files("a.parquet", string(damaged)), labelled)); err != nil {
			if refused++; fault.KindOf(err).Transient() {
				t.Errorf("byte %d: the error does not blame the file: %v", at, err)
			}
		}
	}
	if refused < len(whole)/4 {
		t.Errorf("only %d of %d damaged files were refused", refused, len(whole))
	}
}

func FuzzParquet(f *testing.F) {
	f.Add(writeParquet(sales(10, 5, false)))
	fuzzLoad(f, "a.parquet", labelled)
}

func TestParquetLists(t *testing.T) {
	type tax struct {
		Rate int `parquet:"rate"`
	}
	type line struct {
		SKU   *string `parquet:"sku,dict"`
		Price float64 `parquet:"price"`
		Tax   []tax   `parquet:"tax,list"`
	}
	type order struct {
		ID    int      `parquet:"id"`
		Lines []line   `parquet:"lines,list"`
		Tags  []string `parquet:"tags"`
	}
	a, b := new("A"), new("B")
	one := files("a", writeParquet([]order{{1, []line{{a, 1, []tax{{7}}}, {nil, 0, nil}, {b, 2, []tax{{8}}}}, []string{"x", "y"}}, {2, nil, nil}, {3, []line{{a, 4, []tax{{9}}}}, nil}}))
	two := files("a", writeParquet([]order{{1, []line{{a, 1, []tax{{7}}}}, nil}, {2, []line{{a, 1, []tax{{7}, {8}}}}, nil}}))
	checkReadings(t, map[string]reading{
		"a list of lines":     {specOf(one, naming("id", "lines.sku", "lines.price")), "A=1 B=2; A=4"},
		"one value in a list": {specOf(one, naming("id", "lines.sku", "lines.tax.rate")), "A=7 B=8; A=9"},
		"a list in a list":    {specOf(two, naming("id", "lines.tax.rate", "lines.price")), "7=1; 7=1 8=1"},
		"a list of items":     {specOf(one, naming("id", "tags", "id")), "x=1 y=1"},
		"several in a list":   {specOf(two, naming("id", "lines.sku", "lines.tax.rate")), `error: a, row 2: column "lines.tax.rate": it has several values`},
		"a list beside":       {specOf(one, naming("tags", "lines.sku", "lines.price")), `error: a, row 1: column "tags": it has several values`},
	})

	flat := sales(30_000, 300, false)
	var orders []order
	for _, l := range flat {
		if len(orders) == 0 || orders[len(orders)-1].ID != int(l.Order) {
			orders = append(orders, order{ID: int(l.Order)})
		}
		last := &orders[len(orders)-1]
		last.Lines = append(last.Lines, line{SKU: &l.Item, Price: l.Total})
	}
	if load(t, specOf(files("a", writeParquet(orders)), naming("id", "lines.sku", "lines.price"))).Digest() != load(t, specOf(files("a", writeParquet(flat)))).Digest() {
		t.Error("lists over many pages give other data than flat rows")
	}
}

func TestParquetBinaryIDs(t *testing.T) {
	type row struct {
		Order [4]byte `parquet:"order"`
		Item  []byte  `parquet:"item"`
		Total int     `parquet:"total"`
	}
	from := files("a", writeParquet([]row{{[4]byte{' ', 0, 0, 1}, []byte{0xff, 1}, 1}, {[4]byte{0, 0, 1, ' '}, []byte("tea"), 2}}))
	if got := show(load(t, specOf(from))); got != "0xff01=1; tea=2" {
		t.Errorf("got %s", got)
	}
}

func TestAnEmptyFrameHasNoRows(t *testing.T) {
	type index struct {
		Index int `parquet:"__index_level_0__"`
	}
	from := files("a.parquet", writeParquet([]index{}), "b.csv", "\"\"\n", "c.json", "{}", "d.csv", head+"1,A,1\n")
	if d := load(t, specOf(from)); show(d) != "A=1" || d.Warnings != nil {
		t.Errorf("got %s and %q", show(d), d.Warnings)
	}
}

// noBytesForNothing compresses as parquet-java does.
type noBytesForNothing struct{ *snappy.Codec }

func (c noBytesForNothing) Encode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst[:0], nil
	}
	return c.Codec.Encode(dst, src)
}

func TestParquetPagesOfNulls(t *testing.T) {
	type row struct {
		Order int    `parquet:"order"`
		Item  *int64 `parquet:"item,plain"`
		Total int    `parquet:"total"`
	}
	rows := make([]row, 20_000)
	rows[0], rows[10_000] = row{1, new(int64(7)), 1}, row{1, new(int64(8)), 2}
	var file bytes.Buffer
	err := parquet.Write(&file, rows, parquet.DataPageVersion(2), parquet.PageBufferSize(500), parquet.Compression(noBytesForNothing{&parquet.Snappy}))
	if err != nil {
		t.Fatal(err)
	}
	if got := show(load(t, specOf(files("a", file.String())))); got != "7=1 8=2" {
		t.Errorf("got %s", got)
	}
}
