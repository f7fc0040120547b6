package xlsx

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/header"
	"paydirt.dev/paydirt/miner/money"
)

const pieceRows = 1000

type sheet struct {
	book *workbook
	name string
	rows *excelize.Rows
	// place is that of the latest row.
	place format.Place
	// first holds the rows that were read to find the header, and not yet handed out.
	first  []header.Row
	header header.Header
	found  int

	*header.Selection
	// pointed is set for each column that has shown a decimal point beyond doubt.
	pointed []bool
	// stored goes through the same rows as they are stored, and is at the row storedAt.
	stored      *excelize.Rows
	storedAt    int64
	storedCells []string
}

func (w *workbook) openSheet(name string, hints format.Hints, given []string) (*sheet, error) {
	rows, err := w.Rows(name)
	if err != nil {
		return nil, err
	}
	s := &sheet{book: w, name: name, rows: rows, place: format.Place{File: fmt.Sprintf("%s, sheet %s", w.name, format.Quote(name)), Unit: "row"}}
	if s.first, err = s.read(header.MaxAbove + 1 + header.Compared); err != nil || len(s.first) == 0 {
		return s, err
	}
	if len(given) > 0 {
		s.header.Row, s.found = header.Row{Cells: given, Place: s.first[0].Place}, 1
		return s, nil
	}
	search, at := header.Search{Hints: hints}, 0
	for i := 0; i < min(len(s.first), header.MaxAbove+1) && !search.Done(); i++ {
		if search.Offer(s.first[i].Cells) {
			at = i
		}
	}
	// A row ends at its last value. Only rows of one width can be compared.
	width := len(s.first[at].Cells)
	for i := range s.first {
		s.first[i].Cells = append(s.first[i].Cells, make([]string, width)...)[:width]
	}
	s.header, s.found = header.Header{Row: s.first[at], Above: s.first[:at], Below: s.first[at+1:]}, search.Found
	s.first = s.header.Below
	return s, nil
}

// read returns up to so many rows that are not blank.
func (s *sheet) read(most int) ([]header.Row, error) {
	var rows []header.Row
	for len(rows) < most && s.rows.Next() {
		cells, err := s.rows.Columns()
		if s.place.Number++; err != nil {
			return nil, err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			rows = append(rows, header.Row{Cells: cells, Place: s.place})
		}
	}
	return rows, s.rows.Error()
}

func (s *sheet) Names() []string { return s.header.Cells }

func (s *sheet) Select(columns []format.Column) (_ format.Cutter, err error) {
	if s.Selection, err = s.header.Select(columns); err != nil {
		return nil, err
	}
	s.pointed = make([]bool, len(columns))
	checked := len(columns) > 0 && columns[0].Sample
	return func(*[]byte) (piece format.Piece, err error) {
		// The check is a piece with no rows, so that it runs beside the others.
		if !checked {
			checked = true
			return func(func(*format.Row) error) error { return s.book.guard(s.book.checkSheets) }, nil
		}
		if err = s.book.guard(func() (err error) { piece, err = s.cut(); return err }); piece == nil && err == nil {
			err = io.EOF
		}
		return piece, err
	}, nil
}

// cut returns the next piece, or nil. The library allows one reader at a time, so all the work is done here.
func (s *sheet) cut() (_ format.Piece, err error) {
	batch := s.first
	if s.first = nil; len(batch) == 0 {
		if batch, err = s.read(pieceRows); len(batch) == 0 {
			return nil, err
		}
	}
	var rows []format.Row
	for _, from := range batch {
		if s.Repeats(func(index int) []byte { return []byte(from.Cell(index)) }) {
			continue
		}
		row := format.Row{Cells: make([]format.Cell, len(s.Columns)), Place: from.Place}
		for i := range row.Cells {
			if row.Cells[i], err = s.cell(from, i); err != nil {
				return nil, err
			}
		}
		rows = append(rows, row)
	}
	return func(take func(*format.Row) error) error {
		for i := range rows {
			if err := take(&rows[i]); err != nil {
				return err
			}
		}
		return nil
	}, err
}

var midnight = regexp.MustCompile(`^\d{4}-\d\d-\d\d 00:00:00$`)

// cell returns a row's cell in the i-th column in use.
func (s *sheet) cell(row header.Row, i int) (cell format.Cell, err error) {
	text := row.Cell(s.Indexes[i])
	if strings.Contains(text, "E+") { // the library rounds to 15 digits, and an id may have more
		text, err = s.storedText(row.Place.Number, s.Indexes[i])
	} else if day, ok := strings.CutSuffix(text, " 00:00:00"); ok && midnight.MatchString(text) {
		text = day
	}
	cell.Text = []byte(text)
	number, ok := money.Parse(cell.Text)
	if !ok || !s.Columns[i].Number || err != nil {
		return cell, err
	}
	// Rows don't tell numbers from text, and only in one such as 1.234 do the two differ. Asking makes
	// the library load the whole sheet, which another value of the column mostly spares.
	if written := money.ParseWritten(cell.Text); !written.Ambiguous() {
		s.pointed[i] = s.pointed[i] || written.Marks == money.Point
	} else if !s.pointed[i] {
		address, _ := excelize.CoordinatesToCellName(s.Indexes[i]+1, int(row.Place.Number)) // the cell exists
		if kind, err := s.book.GetCellType(s.name, address); kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber || err != nil {
			return cell, err
		}
	}
	cell.Number = &number
	return cell, nil
}

// storedText returns a cell as the file has it. Rows must not be asked for out of order.
func (s *sheet) storedText(row int64, index int) (_ string, err error) {
	if s.stored == nil {
		if s.stored, err = s.book.Rows(s.name); err != nil {
			return "", err
		}
	}
	for s.storedAt < row && s.stored.Next() {
		if s.storedAt++; s.storedAt == row {
			s.storedCells, err = s.stored.Columns(excelize.Options{RawCellValue: true})
		}
	}
	return strings.TrimSpace(header.Row{Cells: s.storedCells}.Cell(index)), err
}
