// Package header tells the row that names a table's columns from the titles above it and the data
// below it, for the formats that don't mark it: delimited text and spreadsheets.
package header

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/date"
	"paydirt.dev/paydirt/miner/money"
)

// MaxAbove is the most rows that may stand above a header, and Compared how many below it are looked at.
const MaxAbove, Compared = 100, 20

// A Search picks the header among the first rows: the first that has the most hints.
type Search struct {
	Hints format.Hints
	// Found counts the hints in the best row so far.
	Found int
	width int
}

// Offer reports whether a row that is not blank is the best so far.
func (s *Search) Offer(cells []string) bool {
	found := s.Hints.Count(cells)
	// Where the hints don't tell, a title has fewer cells than the header, and data seldom twice as many.
	better := found > s.Found || found == s.Found && len(cells) >= 2*s.width
	if better {
		s.Found, s.width = found, len(cells)
	}
	return better
}

// Done reports whether no later row can be better.
func (s *Search) Done() bool { return s.Hints.All(s.Found) }

// A Row is one of a file's first rows that is not blank, with no spaces around its cells.
type Row struct {
	Cells []string
	Place format.Place
}

// A Header is the row of names, with the rows near it. Names that a setting gives have none.
type Header struct {
	Row
	Above, Below []Row
}

// A Selection is the columns that are read.
type Selection struct {
	Columns []format.Column
	// Indexes holds where in a row each column is.
	Indexes []int

	names [][]byte
}

const noHeader = "if the file has no header, set `dataset.header` to the names of its columns"

// Select finds the columns. It refuses a header that may be a row of data or have some above it,
// since those rows would be lost.
func (h *Header) Select(columns []format.Column) (*Selection, error) {
	indexes, err := format.Locate(h.Place.File, columns, h.Cells)
	if err != nil && h.hasFigures() {
		return nil, fmt.Errorf("%w; %s", err, noHeader)
	} else if err != nil {
		return nil, err
	}
	s := &Selection{Columns: columns, Indexes: indexes}
	// Where all names are numbers, a row that repeats them may well be data.
	if slices.ContainsFunc(indexes, func(index int) bool { return !isFigure(h.Cells[index]) }) {
		for _, index := range indexes {
			s.names = append(s.names, []byte(h.Cells[index]))
		}
	}
	if len(columns) == 0 || columns[0].Sample {
		return s, nil
	}
	if (h.hasFigures() || h.recursAsValues(s)) && !countsFromZero(h.Cells) {
		return nil, h.Place.Errorf("the names in use are on this %s, which looks like data and not like a header; %s", h.Place.Unit, noHeader)
	}
	for _, row := range h.Above {
		if h.isData(row, s) {
			return nil, row.Place.Errorf("this looks like data, and the header is only on %s %d; move the header to the top or, %s",
				h.Place.Unit, h.Place.Number, noHeader)
		}
	}
	return s, nil
}

// hasFigures reports whether the header has numbers and dates just where the next row has.
func (h *Header) hasFigures() bool {
	return len(h.Below) > 0 && alike(h.Cells, h.Below[0].Cells)
}

// recursAsValues reports whether the name of each column of text, of two or more, is also a value in it.
func (h *Header) recursAsValues(s *Selection) bool {
	var recurring []int
	for i, index := range s.Indexes {
		if s.Columns[i].Number || slices.Contains(recurring, index) {
			continue
		}
		if !slices.ContainsFunc(h.Below, func(row Row) bool {
			return row.Cell(index) == h.Cells[index] && !s.Repeats(func(i int) []byte { return []byte(row.Cell(i)) })
		}) {
			return false
		}
		recurring = append(recurring, index)
	}
	return len(recurring) > 1
}

// isData reports whether a row above the header would pass for one below it. A title leaves some of the
// columns in use empty.
func (h *Header) isData(row Row, s *Selection) bool {
	for i, index := range s.Indexes {
		if row.Cell(index) == "" && !s.Columns[i].Sparse {
			return false
		}
	}
	if len(h.Below) == 0 {
		return len(row.Cells) == len(h.Cells) && slices.ContainsFunc(row.Cells, isFigure)
	}
	return alike(row.Cells, h.Below[0].Cells)
}

// Cell returns a cell, which is empty past the row's end.
func (r Row) Cell(index int) string {
	if index < len(r.Cells) {
		return r.Cells[index]
	}
	return ""
}

// alike reports whether two rows are as wide, and have numbers or dates in the same places, one at least.
func alike(a, b []string) bool {
	return slices.ContainsFunc(a, isFigure) &&
		slices.EqualFunc(a, b, func(a, b string) bool { return a == "" || b == "" || isFigure(a) == isFigure(b) })
}

func isFigure(cell string) bool {
	return money.ParseWritten([]byte(cell)).Marks != 0 || date.Parse([]byte(cell), time.UTC).Orders != 0
}

// countsFromZero reports whether the cells are the names that pandas gives to columns that have none.
func countsFromZero(cells []string) bool {
	if cells[0] == "" {
		cells = cells[1:] // the frame's index
	}
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// Repeats reports whether a row, whose cells are given by their index, is the header again, as it is
// where files were joined. Such a header may follow a byte order mark, which hides its first quote.
func (s *Selection) Repeats(cell func(index int) []byte) bool {
	for i, name := range s.names {
		if !bytes.EqualFold(bytes.Trim(cell(s.Indexes[i]), "\uFEFF\" \t\r"), name) {
			return false
		}
	}
	return len(s.names) > 0
}
