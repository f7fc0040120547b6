package dataset_test

import (
	"bytes"
	"testing"

	"github.com/parquet-go/parquet-go"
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
	if got := show(d); got != "A=2 B=2; C=2" || d.Summary.Skipped != (database.Skipped{OutsideWindow: 1, NoTransaction: 1}) {
		t.Errorf("got %s and %+v", got, d.Summary.Skipped)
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
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := dataset.Load(t.Context(), specOf(files("a.parquet", content), labelled)); err != nil && fault.KindOf(err).Transient() {
			t.Errorf("%q gives an error that does not blame it: %v", content, err)
		}
	})
}
