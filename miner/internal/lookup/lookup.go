// Package lookup holds a table in memory by its key, for a left join. It hides a layout with no pointer
// for each row, so that an order table of millions of rows costs little more than its text.
package lookup

import (
	"bytes"
	"encoding/binary"
	"slices"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/record"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// A Table is filled by one goroutine, in the order of its files. After [Table.Finish], any number may
// look rows up.
type Table struct {
	// Columns are those of each row, without the key.
	Columns []format.Column
	// Conventions reads the rows' values.
	Conventions *convention.Table

	keys dictionary.Dictionary
	// starts holds where each key's row is in rows. A row is its record, its file's index and its number.
	starts []int
	rows   []byte
	files  []format.Place
	// repeats holds the later rows of a key that are not spelled as its first.
	repeats []repeat

	reader  *convention.Reader
	numbers []*convention.Numbers
	dates   []*convention.Dates
}

type repeat struct {
	key   int32
	start int
}

// New returns an empty table.
func New(columns []format.Column, conventions *convention.Table) *Table {
	t := &Table{Columns: columns, Conventions: conventions, reader: conventions.NewReader()}
	for _, c := range columns {
		t.numbers, t.dates = append(t.numbers, t.reader.Numbers(c.Name)), append(t.dates, t.reader.Dates(c.Name))
	}
	return t
}

// StartPiece says where the next rows stand in the files.
func (t *Table) StartPiece(at scan.Position) { t.reader.StartPiece(at) }

// Add keeps a row, whose key is as [orders.JoinID] makes it.
func (t *Table) Add(key []byte, cells []format.Cell, place *format.Place) {
	// Every value counts for its column's conventions. A bad one is an error only if a line uses it.
	for i := range cells {
		if cell := &cells[i]; !cell.Empty() && t.Columns[i].Number {
			_, _ = t.numbers[i].Read(cell, place)
		}
		if cell := &cells[i]; !cell.Empty() && t.Columns[i].Time {
			_, _ = t.dates[i].Read(cell, place)
		}
	}
	start, number := len(t.rows), t.keys.Add(key)
	t.rows = record.Append(t.rows, cells...)
	switch {
	case int(number) == len(t.starts):
		t.starts = append(t.starts, start)
	case bytes.HasPrefix(t.rows[t.starts[number]:], t.rows[start:]):
		t.rows = t.rows[:start]
		return
	default:
		t.repeats = append(t.repeats, repeat{number, start})
	}
	if len(t.files) == 0 || t.files[len(t.files)-1].File != place.File {
		t.files = append(t.files, *place)
	}
	t.rows = binary.AppendUvarint(binary.AppendUvarint(t.rows, uint64(len(t.files)-1)), uint64(place.Number))
}

// Finish checks that each key has one row, however often that is repeated and however it spells numbers.
func (t *Table) Finish() error {
	t.Conventions.EndDates()
	t.Conventions.EndNumbers()
	first, later := t.NewCursor(), t.NewCursor()
	for _, r := range t.repeats {
		first.decode(t.starts[r.key])
		later.decode(r.start)
		for i, c := range t.Columns {
			if !t.same(i, first, later) {
				return later.Place.Errorf("the key %s has two different rows: %s is %s here, and %s in %s; keep one",
					orders.QuoteID(t.keys.Key(r.key)), format.Quote(c.Name),
					format.Quote(later.Cells[i].AppendText(nil)), format.Quote(first.Cells[i].AppendText(nil)), first.Place)
			}
		}
	}
	t.repeats, t.rows = nil, slices.Clip(t.rows)
	return nil
}

func (t *Table) same(column int, a, b *Cursor) bool {
	x, y := &a.Cells[column], &b.Cells[column]
	if bytes.Equal(x.AppendText(nil), y.AppendText(nil)) {
		return true
	}
	first, xErr := t.numbers[column].Read(x, &a.Place)
	second, yErr := t.numbers[column].Read(y, &b.Place)
	return t.Columns[column].Number && xErr == nil && yErr == nil && first.Equal(second)
}

// A Cursor holds the row that one goroutine looked up last.
type Cursor struct {
	*record.Decoder
	// Place is where the row stands.
	Place format.Place

	table *Table
	file  uint64 // plus 1
}

// NewCursor returns a cursor with empty cells.
func (t *Table) NewCursor() *Cursor {
	return &Cursor{Decoder: record.NewDecoder(len(t.Columns)), table: t}
}

// Find goes to the key's row. Where there is none, it empties the cells and reports false.
func (c *Cursor) Find(key []byte) bool {
	number := c.table.keys.Find(key)
	if number < 0 {
		clear(c.Cells)
		return false
	}
	c.decode(c.table.starts[number])
	return true
}

func (c *Cursor) decode(start int) {
	rest := c.Decode(c.table.rows[start:])
	file, size := binary.Uvarint(rest)
	if file+1 != c.file {
		c.file, c.Place = file+1, c.table.files[file]
	}
	number, _ := binary.Uvarint(rest[size:])
	c.Place.Number = int64(number)
}
