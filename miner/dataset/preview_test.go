package dataset_test

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/source"
)

// query is a source of typed rows, which has one.
type query struct{ read, closed bool }

func (q *query) Files(context.Context, source.Window) ([]source.File, error) {
	return []source.File{{Name: "query", Size: -1, OpenTable: func(context.Context) (source.Table, error) { return q, nil }}}, nil
}

func (*query) Names() []string { return []string{"order", "item", "total", "at"} }

func (q *query) Close() error {
	q.closed = true
	return nil
}

func (q *query) Select(columns []format.Column) (format.Cutter, error) {
	indexes, err := format.Locate("query", columns, q.Names())
	var v format.Values
	var row format.Row
	for i, index := range indexes {
		c, at := &columns[i], format.Time{Clock: time.Date(2026, 1, 31, 8, 0, 0, 0, time.UTC), Kind: format.Local}
		row.Cells = append(row.Cells, []format.Cell{v.Integer(c, 1), v.Number(c, money.New(70, -1)), v.Number(c, money.New(1234, -3)), v.Time(c, at)}[index])
	}
	return func(*[]byte) (format.Piece, error) {
		if q.read {
			return nil, io.EOF
		}
		q.read = true
		return func(take func(*format.Row) error) error { return take(&row) }, nil
	}, err
}

func TestASourceOfRows(t *testing.T) {
	q := new(query)
	if got := show(load(t, specOf(q, january))); got != "7=1.234" || !q.closed {
		t.Errorf("got %s, and closed is %t", got, q.closed)
	}
}

func TestPreview(t *testing.T) {
	type row struct {
		Item  string  `parquet:"item"`
		Total float64 `parquet:"total"`
	}
	two, rows := []string{"item", "total"}, [][]string{{"A", "1.5"}, {"B", "2"}}
	for _, c := range []struct {
		from source.Source
		want dataset.Sample
	}{
		{files("empty.csv", "", "a.txt", "Sales\n;item;total\r\n0;A;1.5\r\n1;B;2\r\n2;C;3\r\n"), dataset.Sample{File: "a.txt", Format: dataset.CSV, Columns: two, Rows: rows}},
		{files("a", `{"item":"A","total":1.5}`+"\n"+`{"item":"B","total":2}`), dataset.Sample{File: "a", Format: dataset.JSONL, Columns: two, Rows: rows}},
		{files("a", writeParquet([]row{{"A", 1.5}, {"B", 2}})), dataset.Sample{File: "a", Format: dataset.Parquet, Columns: two, Rows: rows}},
		{files("total=2/a.csv", "item\n\xff\n", "b.csv", clean), dataset.Sample{File: "total=2/a.csv", Format: dataset.CSV, Columns: two, Rows: [][]string{{"", "2"}}}},
		{files("a.txt", "# c\n1 2:3:1 2\n"), dataset.Sample{File: "a.txt", Format: dataset.SPMF}},
		{new(query), dataset.Sample{File: "query", Columns: new(query).Names(), Rows: [][]string{{"1", "7", "1.234", "2026-01-31T08:00:00"}}}},
	} {
		got, err := dataset.Preview(t.Context(), dataset.Table{Source: c.from}, 2)
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}
