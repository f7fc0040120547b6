package csv

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/header"
	"paydirt.dev/paydirt/miner/format/text"
)

// The columns of a file of baskets, which has a row for each cell.
const (
	// BasketColumn is the file and the line, as in "a.csv:12".
	BasketColumn = "basket"
	ItemColumn   = "item"
	// QuantityColumn is always 1.
	QuantityColumn = "quantity"
)

// excelHint matches the line that some programs write first, to tell Excel the delimiter.
var excelHint = regexp.MustCompile(`^sep=([,;\t|])\r?\n`)

type baskets struct {
	lines *text.Reader
	file  string
	dialect
	// header is that of the options, which rows may repeat.
	header []string

	columns []format.Column
	indexes []int
}

// OpenBaskets starts on a file that has an order on each line, and an item in each cell.
func OpenBaskets(lines *text.Reader, options Options) (format.Table, error) {
	first, err := lines.Peek(blanks)
	if errors.Is(err, io.EOF) {
		return format.Empty{}, nil
	} else if err != nil {
		return nil, err
	}
	if hint := excelHint.FindSubmatch(first.Text); hint != nil {
		options.Delimiter = cmp.Or(options.Delimiter, hint[1][0])
		lines.Skip(first, len(hint[0]))
		first.Text = first.Text[len(hint[0]):]
	}
	b := &baskets{lines: lines, file: first.Start.File, dialect: basketDialect(first, options), header: options.Header}
	if rows := b.rows(first, 0, len(first.Text), header.Compared); len(b.header) == 0 && numbersColumns(rows) {
		b.header = rows[0].Cells
	}
	return b, nil
}

// basketDialect takes the delimiter that splits the most rows, and of two such the one that is rarer in
// names. The field's benchmark files have numbers with spaces between them.
func basketDialect(chunk text.Chunk, options Options) dialect {
	if options.Delimiter == 0 && len(bytes.Trim(chunk.Text, "0123456789 \r\n")) == 0 {
		return dialect{' ', None}
	}
	splits := func(d dialect) int {
		rows := d.rows(chunk, 0, len(chunk.Text), header.MaxAbove)
		return len(slices.DeleteFunc(rows, func(row header.Row) bool { return len(row.Cells) < 2 }))
	}
	dialects := options.dialects()
	best, most := dialects[0], 1
	for _, d := range dialects {
		if count := splits(d); count >= most {
			best, most = d, count
		}
	}
	return best
}

// numbersColumns reports whether the first row has names such as "Item 1, Item 2", or "0, 1, 2",
// and no other row has a cell of that form.
func numbersColumns(rows []header.Row) bool {
	if len(rows) < 2 || len(rows[0].Cells) < 2 {
		return false
	}
	names := rows[0].Cells
	prefix := strings.TrimRight(names[len(names)-1], "0123456789")
	number := func(cell string) (int, bool) {
		digits, found := strings.CutPrefix(cell, prefix)
		n, err := strconv.Atoi(digits)
		return n, found && err == nil
	}
	first, _ := number(names[0])
	for i, name := range names {
		if n, ok := number(name); !ok || first > 1 || n != first+i {
			return false
		}
	}
	return !slices.ContainsFunc(rows[1:], func(row header.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool { _, ok := number(cell); return ok })
	})
}

func (*baskets) Names() []string { return []string{BasketColumn, ItemColumn, QuantityColumn} }

func (b *baskets) Select(columns []format.Column) (_ format.Cutter, err error) {
	b.columns = columns
	b.indexes, err = format.Locate(b.file, columns, b.Names())
	b.lines.Cut, b.lines.Advice = b.wholeRecords, setNone
	return b.lines.Cutter(b.parse), err
}

func (b *baskets) parse(chunk text.Chunk, take func(*format.Row) error) error {
	s := splitter{dialect: b.dialect}
	row := format.Row{Cells: make([]format.Cell, len(b.columns)), Place: chunk.Start}
	one, id, valid := []byte("1"), []byte(b.file+":"), chunk.Valid(chunk.Text)
	for at := 0; at < len(chunk.Text); row.Place.Number += int64(1 + s.breaks) {
		var err error
		if at, err = s.split(chunk.Text, at); err == nil && s.breaks > 0 && b.quote == Unset {
			err = errSwallowed
		}
		if err != nil {
			return row.Place.Errorf("%w", err)
		}
		if b.isHeader(s.fields) {
			continue
		}
		id = strconv.AppendInt(id[:len(b.file)+1], row.Place.Number, 10)
		for _, field := range s.fields {
			if field = bytes.TrimSpace(field); len(field) == 0 {
				continue
			}
			cells := [...][]byte{id, field, one}
			for i, index := range b.indexes {
				row.Cells[i] = format.Cell{Text: cells[index]}
			}
			if !valid {
				err = row.Check(b.columns, chunk.Valid)
			}
			if err == nil {
				err = take(&row)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *baskets) isHeader(fields [][]byte) bool {
	return slices.EqualFunc(fields, b.header, func(field []byte, name string) bool { return string(bytes.TrimSpace(field)) == name })
}
