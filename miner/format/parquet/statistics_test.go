package parquet_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	library "github.com/parquet-go/parquet-go"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/parquet"
)

type row struct {
	Text     *string `parquet:"text"`
	Signed   int32   `parquet:"signed"`
	Unsigned uint32  `parquet:"unsigned"`
	Float    float64 `parquet:"float"`
	Cents    int64   `parquet:"cents,decimal(2:18)"`
	At       *int64  `parquet:"at,timestamp(millisecond)"`
}

func randomRow(random *rand.Rand) row {
	r := row{Signed: random.Int32N(30) - 15, Unsigned: random.Uint32(), Float: random.NormFloat64(), Cents: random.Int64N(2000) - 1000}
	if random.IntN(10) == 0 {
		r.Float = math.NaN()
		return r
	}
	text := ""
	for range random.IntN(4) {
		text += []string{"a", "a", "a", "b", "b", "é", " ", "\u00a0"}[random.IntN(8)]
	}
	r.Text, r.At = &text, new(random.Int64N(2e12)-1e12)
	return r
}

func compare(a, b format.Cell) int {
	switch {
	case a.Time != nil:
		return a.Time.Clock.Compare(b.Time.Clock)
	case a.Number != nil:
		x, _ := new(big.Rat).SetString(a.Number.String())
		y, _ := new(big.Rat).SetString(b.Number.String())
		return x.Cmp(y)
	default:
		return bytes.Compare(a.Text, b.Text)
	}
}

// TestBoundsHoldEveryCell also drops every third row group, whose rows must then be the ones missing.
func TestBoundsHoldEveryCell(t *testing.T) {
	const groups, size = 900, 2
	random, rows := rand.New(rand.NewPCG(1, 2)), make([]row, groups*size)
	for i := range rows {
		rows[i] = randomRow(random)
	}
	var file bytes.Buffer
	if err := library.Write(&file, rows, library.MaxRowsPerRowGroup(size)); err != nil {
		t.Fatal(err)
	}
	table, err := parquet.Open(t.Context(), "a", io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len())), 1)
	if err != nil {
		t.Fatal(err)
	}
	table = format.WithPartitions("store=7/a", table)
	var columns []format.Column
	for _, name := range table.Names() {
		columns = append(columns, format.Column{Name: name, Number: true, Time: true}, format.Column{Name: name})
	}
	var bounds [][]format.Bounds
	table.(format.Pruner).Prune(func(rows int64, b []format.Bounds) bool {
		bounds = append(bounds, b)
		return rows == size && len(bounds)%3 == 0
	})
	cut, err := table.Select(columns)
	if err != nil {
		t.Fatal(err)
	}
	read, known := 0, make([]int, len(columns))
	check := func(row *format.Row) error {
		group := (row.Place.Number - 1) / size
		if read++; (group+1)%3 == 0 {
			t.Errorf("row %d was read", row.Place.Number)
		}
		for i, cell := range row.Cells {
			b := bounds[group][i]
			if cell.Empty() && !b.Nulls || !cell.Empty() && b.Known && (b.Min.Empty() || compare(cell, b.Min) < 0 || compare(cell, b.Max) > 0) {
				t.Errorf("row %d, %+v: %q is not within %q and %q", row.Place.Number, columns[i], cell.AppendText(nil), b.Min.AppendText(nil), b.Max.AppendText(nil))
			}
			if b.Known {
				known[i]++
			}
		}
		return nil
	}
	for piece, err := cut(nil); !errors.Is(err, io.EOF); piece, err = cut(nil) {
		if err := piece(check); err != nil {
			t.Fatal(err)
		}
	}
	if read != groups*size*2/3 {
		t.Errorf("%d rows were read", read)
	}
	for i, c := range columns {
		if c.Number && known[i] < read/10 {
			t.Errorf("%s has bounds in only %d rows", c.Name, known[i])
		}
	}
}
