// Package csv reads delimited text as people save it. It hides the delimiter, quoting, title rows
// above the header and blank rows, and where a file can be cut for parsing on several cores.
package csv

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/money"
)

// Options says what is known of a file.
type Options struct {
	// Delimiter is 0 where the header has to tell it.
	Delimiter byte
	// Canonical says that numbers have a decimal point and no digit grouping.
	Canonical bool
}

type table struct {
	lines   *text.Reader
	options Options
	// first is the chunk that has the header.
	first text.Chunk
	header

	columns []format.Column
	// indexes holds where each selected column is.
	indexes []int
}

// Open reads a file as far as its header, which is the line that has the most hints.
func Open(lines *text.Reader, hints format.Hints, options Options) (format.Table, error) {
	first, err := lines.Peek()
	if errors.Is(err, io.EOF) {
		return format.Empty{}, nil
	} else if err != nil {
		return nil, err
	}
	h, err := findHeader(first, hints, options.Delimiter)
	return &table{lines: lines, options: options, first: first, header: h}, err
}

func (t *table) Names() []string { return t.names }

func (t *table) Select(columns []format.Column) (format.Cutter, error) {
	indexes, err := format.Locate(t.first.Start.File, columns, t.names)
	if err != nil {
		return nil, err
	}
	t.columns, t.indexes = columns, indexes
	t.lines.Skip(t.first, t.end)
	t.lines.Cut = func(text []byte) int { return wholeRecords(text, t.delimiter) }
	return func(buffer *[]byte) (format.Piece, error) {
		chunk, err := t.lines.Next(buffer)
		return func(take func(*format.Row) error) error { return t.parse(chunk, take) }, err
	}, nil
}

func (t *table) parse(chunk text.Chunk, take func(*format.Row) error) error {
	s := splitter{delimiter: t.delimiter}
	row := format.Row{Cells: make([]format.Cell, len(t.columns)), Place: chunk.Start}
	numbers := make([]money.Decimal, len(t.columns))
	valid := chunk.Valid(chunk.Text)
	for at := 0; at < len(chunk.Text); row.Place.Number += int64(1 + s.breaks) {
		var err error
		if at, err = s.split(chunk.Text, at); err != nil {
			return row.Place.Errorf("%w", err)
		}
		if allBlank(s.fields) {
			continue
		}
		if len(s.fields) != t.width {
			if s.fields, err = t.fit(s.fields, chunk.Unterminated && at == len(chunk.Text)); err != nil {
				return row.Place.Errorf("%w", err)
			}
		}
		for i, index := range t.indexes {
			row.Cells[i].Text = s.fields[index]
		}
		if !valid {
			if err := row.Check(t.columns, chunk.Valid); err != nil {
				return err
			}
		}
		if t.options.Canonical {
			t.typeNumbers(row.Cells, numbers)
		}
		if err := take(&row); err != nil {
			return err
		}
	}
	return nil
}

func allBlank(fields [][]byte) bool {
	if len(fields) > 0 && len(fields[0]) > 0 && fields[0][0]-'!' <= '~'-'!' {
		return false
	}
	return !slices.ContainsFunc(fields, func(field []byte) bool { return len(bytes.TrimSpace(field)) > 0 })
}

// fit gives a row the header's width. A short row is a footer or lacks its empty cells, but one
// that is too long may have its values under the wrong names.
func (t *table) fit(fields [][]byte, unterminated bool) ([][]byte, error) {
	count := len(fields)
	if count > t.width && (count > t.widest || !allBlank(fields[t.width:])) {
		return nil, fmt.Errorf("the row has %d cells and the header has %d; a value with %q in it needs quotes around it",
			count, t.width, t.delimiter)
	}
	if count < t.width && unterminated && count == slices.Max(t.indexes)+1 && !slices.ContainsFunc(fields, func(f []byte) bool { return len(f) == 0 }) {
		return nil, fmt.Errorf("the file ends after %d of the row's %d cells, so it may be cut short", count, t.width)
	}
	for len(fields) < t.width {
		fields = append(fields, nil)
	}
	return fields, nil
}

func (t *table) typeNumbers(cells []format.Cell, numbers []money.Decimal) {
	for i := range cells {
		if !t.columns[i].Number {
			continue
		}
		var ok bool
		if numbers[i], ok = money.Parse(cells[i].Text); ok {
			cells[i].Number = &numbers[i]
		} else {
			cells[i].Number = nil
		}
	}
}
