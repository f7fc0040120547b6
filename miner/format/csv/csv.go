// Package csv reads delimited text as people save it. It hides the delimiter, quoting, title rows
// above the header, repeated headers and blank rows, and where a file can be cut for parsing on
// several cores.
package csv

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/header"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/money"
)

// blanks is all that a file with no cells has besides spaces: pandas writes an empty frame as "".
const blanks = `",;|`

// Options says what is known of a file.
type Options struct {
	// Delimiter is 0 where the file has to tell it.
	Delimiter byte
	Quote     Quote
	// Header names the columns of a file that has no header.
	Header []string
}

type table struct {
	lines *text.Reader
	// first is the chunk that has the header.
	first text.Chunk
	layout
	*header.Selection
}

// Open reads a file as far as its header, which is the line that has the most hints.
func Open(lines *text.Reader, hints format.Hints, options Options) (format.Table, error) {
	first, err := lines.Peek(blanks)
	if errors.Is(err, io.EOF) {
		return format.Empty{}, nil
	} else if err != nil {
		return nil, err
	}
	t := &table{lines: lines, first: first}
	if len(options.Header) > 0 {
		t.layout = givenHeader(first, options)
	} else {
		t.layout, err = findHeader(first, hints, options)
	}
	return t, err
}

func (t *table) Names() []string { return t.header.Cells }

func (t *table) Select(columns []format.Column) (_ format.Cutter, err error) {
	if t.Selection, err = t.header.Select(columns); err != nil {
		return nil, err
	}
	t.lines.Skip(t.first, t.start)
	t.lines.Cut, t.lines.Advice = t.wholeRecords, setNone
	return t.lines.Cutter(t.parse), nil
}

func (t *table) parse(chunk text.Chunk, take func(*format.Row) error) error {
	s := splitter{dialect: t.dialect}
	row := format.Row{Cells: make([]format.Cell, len(t.Columns)), Place: chunk.Start}
	valid, width := chunk.Valid(chunk.Text), len(t.header.Cells)
	probe, initial := t.probe()
	for end := 0; end < len(chunk.Text); row.Place.Number += int64(1 + s.breaks) {
		var err error
		at := end
		if end, err = s.split(chunk.Text, at); err != nil {
			return row.Place.Errorf("%w", err)
		}
		if allBlank(s.fields) {
			continue
		}
		if field := s.field(probe); len(field) > 0 && (field[0]|0x20 == initial || field[0] >= 0x80) && t.Repeats(s.field) {
			continue
		}
		if len(s.fields) != width || s.breaks > 0 {
			if s.fields, err = t.fit(s.fields, chunk.Text[at:end], chunk.Unterminated && end == len(chunk.Text)); err != nil {
				return row.Place.Errorf("%w", err)
			}
		}
		for i, index := range t.Indexes {
			row.Cells[i].Text = s.fields[index]
		}
		if !valid {
			if err := row.Check(t.Columns, chunk.Valid); err != nil {
				return err
			}
		}
		if err := take(&row); err != nil {
			return err
		}
	}
	return nil
}

// probe picks a column, and the first byte of its name in lower case, that tell nearly every row from
// a repeated header at once. A column of numbers does that best.
func (t *table) probe() (index int, initial byte) {
	if len(t.Indexes) == 0 {
		return 0, 0
	}
	index = t.Indexes[max(0, slices.IndexFunc(t.Columns, func(c format.Column) bool { return c.Number }))]
	return index, (t.header.Cells[index] + " ")[0] | 0x20
}

func allBlank(fields [][]byte) bool {
	if len(fields) > 0 && len(fields[0]) > 0 && fields[0][0]-'!' <= '~'-'!' {
		return false
	}
	return !slices.ContainsFunc(fields, func(field []byte) bool { return len(bytes.TrimSpace(field)) > 0 })
}

// fit gives a record's fields the header's width. A short row is a footer or lacks its empty cells, but
// one that is too long may have its values under the wrong names.
func (t *table) fit(fields [][]byte, record []byte, unterminated bool) ([][]byte, error) {
	count, width := len(fields), len(t.header.Cells)
	if t.quote == Unset && t.swallows(record, count) {
		return nil, errSwallowed
	}
	if count > width && (count > t.widest || !allBlank(fields[width:])) {
		advice := fmt.Sprintf("a value with %q in it needs quotes around it", t.delimiter)
		if t.quote != Backslash && bytes.Contains(record, []byte(`\"`)) {
			advice = setBackslash
		}
		return nil, fmt.Errorf("the row has %d cells and the header has %d; %s", count, width, advice)
	}
	if count < width && unterminated && count == t.needed() && !slices.ContainsFunc(fields, func(f []byte) bool { return len(f) == 0 }) {
		return nil, fmt.Errorf("the file ends after %d of the row's %d cells, so it may be cut short", count, width)
	}
	for len(fields) < width {
		fields = append(fields, nil)
	}
	return fields, nil
}

// needed returns how many cells a row has up to the last column in use.
func (t *table) needed() int { return slices.Max(append([]int{-1}, t.Indexes...)) + 1 }

// swallows reports whether a record's quotes may be plain text that happens to pair up, as in
// `"Top Chef apron` and a later `Plate 12"`. Without them, its first line is then a whole row, and so
// is another if it has more.
func (t *table) swallows(record []byte, count int) bool {
	if bytes.IndexByte(record, '"') < 0 {
		return false
	}
	first, rest, _ := bytes.Cut(record, []byte{'\n'})
	if !t.isRow(first) {
		return false
	}
	if len(rest) == 0 {
		return count < len(t.header.Cells) && bytes.Count(first, []byte{t.delimiter})+1 == len(t.header.Cells)
	}
	return slices.ContainsFunc(bytes.Split(rest, []byte{'\n'}), t.isRow)
}

// isRow reports whether a line, cut at every delimiter, has the header's width or else reaches a number,
// and has nothing but numbers where they are wanted.
func (t *table) isRow(line []byte) bool {
	count, width := bytes.Count(line, []byte{t.delimiter})+1, len(t.header.Cells)
	if count < t.needed() || count > max(width, t.widest) {
		return false
	}
	cells, numbers := bytes.Split(line, []byte{t.delimiter}), 0
	for i, index := range t.Indexes {
		if cell := bytes.TrimSpace(cells[index]); t.Columns[i].Number && len(cell) > 0 {
			if numbers++; money.ParseWritten(cell).Marks == 0 {
				return false
			}
		}
	}
	return count >= width || numbers > 0
}
