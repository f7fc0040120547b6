// Package lookup holds a table in memory by its key, for a left join. It hides a layout with no pointer
// for each row, in which a line finds its numbers with one read of memory.
package lookup

import (
	"bytes"
	"slices"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/record"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// A Table is filled by one goroutine, in the order of its files. After [Table.Finish], any number may
// look rows up.
type Table struct {
	// Columns are those of each row, without the key.
	Columns []format.Column
	// Conventions reads the rows' values.
	Conventions *convention.Table

	keys dictionary.Dense
	// rows holds each key's first row, and repeats the later ones, whose keys are in repeated.
	rows, repeats rowList
	repeated      []int32
	// records holds the cells that are not packed numbers.
	records []byte
	files   []format.Place

	reader  *convention.Reader
	numbers []*convention.Numbers
	dates   []*convention.Dates
}

type rowList struct {
	// cells holds a word for each cell: twice a packed number plus 1, or twice the offset of a record.
	cells  []int64
	places []place
}

type place struct{ file, number uint32 }

// New returns an empty table.
func New(columns []format.Column, conventions *convention.Table) *Table {
	t := &Table{Columns: columns, Conventions: conventions, reader: conventions.NewReader()}
	for _, c := range columns {
		t.numbers, t.dates = append(t.numbers, t.reader.Numbers(c.Name)), append(t.dates, t.reader.Dates(c.Name))
	}
	return t
}

// Len returns the number of keys.
func (t *Table) Len() int { return t.keys.Len() }

// Size returns the bytes that a finished table takes.
func (t *Table) Size() int {
	return t.keys.Size() + 8*cap(t.rows.cells) + 8*cap(t.rows.places) + cap(t.records)
}

// StartPiece says where the next rows stand in the files.
func (t *Table) StartPiece(at scan.Position) { t.reader.StartPiece(at) }

// Add keeps a row, whose key is as [orders.JoinID] makes it.
func (t *Table) Add(key []byte, cells []format.Cell, at *format.Place) {
	list := &t.rows
	if number := t.keys.Add(key); int(number) < len(t.rows.places) {
		list, t.repeated = &t.repeats, append(t.repeated, number)
	}
	for i := range cells {
		list.cells = append(list.cells, t.pack(i, &cells[i], at))
	}
	if len(t.files) == 0 || t.files[len(t.files)-1].File != at.File {
		t.files = append(t.files, *at)
	}
	list.places = append(list.places, place{uint32(len(t.files) - 1), uint32(at.Number)})
}

// pack shows every value to its column's conventions. A bad one is an error only if a line uses it.
func (t *Table) pack(column int, cell *format.Cell, at *format.Place) int64 {
	c := &t.Columns[column]
	if c.Time && !cell.Empty() {
		_, _ = t.dates[column].Read(cell, at)
	}
	if c.Number && !cell.Empty() {
		value, err := t.numbers[column].Read(cell, at)
		if packed, fits := value.Pack(); err == nil && fits && !c.Time {
			return 2*packed + 1
		}
	}
	offset := len(t.records)
	t.records = record.Append(t.records, *cell)
	return 2 * int64(offset)
}

// Finish checks that each key has one row, however often that is repeated and however it spells numbers.
func (t *Table) Finish() error {
	t.Conventions.EndDates()
	t.Conventions.EndNumbers()
	first, later := t.NewCursor(), t.NewCursor()
	for repeat, key := range t.repeated {
		first.read(&t.rows, int(key))
		later.read(&t.repeats, repeat)
		for i, c := range t.Columns {
			if t.same(i, first, later) {
				continue
			}
			first.locate(t.rows.places[key])
			later.locate(t.repeats.places[repeat])
			return later.Place.Errorf("the key %s has two different rows: %s is %s here, and %s in %s; keep one",
				orders.QuoteID(t.keys.Key(key)), format.Quote(c.Name),
				format.Quote(later.Cells[i].AppendText(nil)), format.Quote(first.Cells[i].AppendText(nil)), first.Place)
		}
	}
	t.repeats, t.repeated, t.records = rowList{}, nil, slices.Clip(t.records)
	return nil
}

func (t *Table) same(column int, a, b *Cursor) bool {
	x, y := &a.Cells[column], &b.Cells[column]
	if t.Columns[column].Number && !x.Empty() && !y.Empty() {
		first, xErr := t.numbers[column].Read(x, &a.Place)
		if second, yErr := t.numbers[column].Read(y, &b.Place); xErr == nil && yErr == nil {
			return first.Equal(second)
		}
	}
	return bytes.Equal(x.AppendText(nil), y.AppendText(nil))
}

// A Cursor holds the row that one goroutine looked up last.
type Cursor struct {
	Cells []format.Cell
	// Place is where the row stands, unless all its cells are plain numbers, of which nothing can be said.
	Place format.Place

	table   *Table
	decoder *record.Decoder
}

// NewCursor returns a cursor with empty cells.
func (t *Table) NewCursor() *Cursor {
	decoder := record.NewDecoder(len(t.Columns))
	return &Cursor{Cells: decoder.Cells, table: t, decoder: decoder}
}

// Find goes to the key's row, and returns the key's number. Where there is none, it empties the cells
// and returns -1.
func (c *Cursor) Find(key []byte) int32 {
	number := c.table.keys.Find(key)
	if number < 0 {
		clear(c.Cells)
	} else {
		c.read(&c.table.rows, int(number))
	}
	return number
}

func (c *Cursor) read(list *rowList, row int) {
	width := len(c.Cells)
	for i, word := range list.cells[row*width:][:width] {
		if word&1 == 1 {
			c.decoder.SetNumber(i, money.Unpack(word>>1))
		} else {
			c.decoder.DecodeCell(i, c.table.records[word>>1:])
			c.locate(list.places[row])
		}
	}
}

func (c *Cursor) locate(at place) {
	c.Place = c.table.files[at.file]
	c.Place.Number = int64(at.number)
}
