// Package carry handles columns that only one line of each order fills, as Shopify does with an order's
// status. A [Table] carries their values to the other lines, wherever those are, and a [Watch] notices a
// column that needs that and does not get it.
package carry

import (
	"bytes"
	"errors"
	"sync"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/record"
)

// ErrNotYet says that a row's value may still come. The caller keeps the row until [Table.End].
var ErrNotYet = errors.New("the order's value is not known yet")

// A Table holds one column's value for each order.
type Table struct {
	// Column is the column's name, for messages.
	Column string
	// Separate says that an id in two files is two orders.
	Separate bool

	mu     sync.Mutex
	ended  bool
	orders dictionary.Dictionary
	// latest holds the index of each order's last entry.
	latest  []int32
	entries []entry
	// values numbers the records of the cells, and files the names of the files.
	values, files dictionary.Dictionary
}

// An entry is an order's value in one file. Downloads that overlap may differ, as a status changes.
type entry struct{ file, value, previous int32 }

// End says that every row was seen.
func (t *Table) End() { t.ended = true }

func (t *Table) put(order []byte, file string, value []byte) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	number := t.orders.Add(order)
	if int(number) == len(t.latest) {
		t.latest = append(t.latest, -1)
	}
	added := entry{t.files.Add([]byte(file)), t.values.Add(value), t.latest[number]}
	for at := added.previous; at >= 0; at = t.entries[at].previous {
		if known := t.entries[at]; known.file == added.file && known.value == added.value {
			return nil
		} else if known.file == added.file {
			a, b := quote(value), quote(t.values.Key(known.value))
			return fault.InvalidData.Errorf("%s: the order %s has both %s and %s in %s, so that column can't be in `dataset.orderColumns`",
				file, orders.QuoteID(order), min(a, b), max(a, b), format.Quote(t.Column))
		}
	}
	t.latest[number], t.entries = int32(len(t.entries)), append(t.entries, added)
	return nil
}

func quote(value []byte) string {
	d := record.NewDecoder(1)
	d.Decode(value)
	return format.Quote(d.Cells[0].AppendText(nil))
}

// get returns the order's value in this file, or else in the first by name that has one, or nil.
func (t *Table) get(order []byte, file string) []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	number := t.orders.Find(order)
	if number < 0 {
		return nil
	}
	var value, from []byte
	for at := t.latest[number]; at >= 0; at = t.entries[at].previous {
		e := t.entries[at]
		if name := t.files.Key(e.file); string(name) == file {
			return t.values.Key(e.value)
		} else if !t.Separate && (value == nil || bytes.Compare(name, from) < 0) {
			value, from = t.values.Key(e.value), name
		}
	}
	return value
}

// A Filler fills one goroutine's cells of the column.
type Filler struct {
	table *Table
	// An order's lines mostly follow each other, so the latest order's value is kept at hand.
	order, value, scratch []byte
	file                  string
	decoder               *record.Decoder
}

// NewFiller returns a filler for one goroutine.
func (t *Table) NewFiller() *Filler { return &Filler{table: t, decoder: record.NewDecoder(1)} }

// StartPiece forgets the latest order, so that what waits does not depend on who reads which piece.
func (f *Filler) StartPiece(file string) { f.order, f.file = f.order[:0], file }

// Fill gives an empty cell its order's value, and notes that of any other. Its error may be [ErrNotYet].
func (f *Filler) Fill(order []byte, cell *format.Cell) error {
	known := bytes.Equal(order, f.order)
	if !convention.IsNull(cell) {
		if f.scratch = record.Append(f.scratch[:0], *cell); known && bytes.Equal(f.scratch, f.value) {
			return nil
		}
		f.order, f.value, f.scratch = append(f.order[:0], order...), f.scratch, f.value
		return f.table.put(order, f.file, f.value)
	}
	if !known {
		if !f.table.ended {
			return ErrNotYet
		}
		f.order, f.value = append(f.order[:0], order...), append(f.value[:0], f.table.get(order, f.file)...)
	}
	if len(f.value) > 0 {
		f.decoder.Decode(f.value)
		*cell = f.decoder.Cells[0]
	}
	return nil
}
