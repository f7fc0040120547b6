// Package jsonl reads JSON Lines: an object on each line, whose keys are the columns. It hides a
// scanner that decodes only the values in use.
package jsonl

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

// maxNames bounds the keys that are remembered for a message.
const maxNames = 1000

// A Reader cuts a file into pieces.
type Reader struct {
	lines   *text.Reader
	columns []format.Column
	file    string
	// names holds the keys met while a column is missing. Writers leave out keys whose value is
	// null, so the first line need not have them all.
	names   []string
	missing []format.Column
	// exact is set for a column that the file spells as it was asked for: no other key then matches.
	exact []bool
}

// Open lists the keys at the start of a file, until it has met all the hints.
func Open(lines *text.Reader, hints format.Hints) (format.Table, error) {
	first, err := lines.Peek()
	if errors.Is(err, io.EOF) {
		return format.Empty{}, nil
	} else if err != nil {
		return nil, err
	}
	r := &Reader{lines: lines}
	for at := 0; at < len(first.Text) && !hints.All(hints.Count(r.names)); {
		line, _, _ := bytes.Cut(first.Text[at:], []byte("\n"))
		found, err := members(line, nil)
		if err != nil && len(skipSpace(line)) > 0 {
			return nil, first.Place(at).Errorf("%w", err)
		}
		for _, m := range found {
			r.meet(m.key)
		}
		at += len(line) + 1
	}
	return r, nil
}

// Names lists the keys met so far.
func (r *Reader) Names() []string { return r.names }

// Select starts reading.
func (r *Reader) Select(columns []format.Column) (format.Cutter, error) {
	r.columns, r.missing, r.exact = columns, slices.Clone(columns), nil
	return r.Next, nil
}

// Next returns the next piece, which uses *buffer, or io.EOF.
func (r *Reader) Next(buffer *[]byte) (format.Piece, error) {
	chunk, err := r.lines.Next(buffer)
	if errors.Is(err, io.EOF) && r.names != nil && len(r.missing) > 0 {
		return nil, r.missing[0].Missing(r.file, r.names)
	} else if err != nil {
		return nil, err
	}
	if err := r.survey(chunk); err != nil {
		return nil, err
	}
	p := parser{columns: r.columns, exact: r.exact}
	return func(take func(*format.Row) error) error { return p.parse(chunk, take) }, nil
}

// survey looks for the columns that are still missing.
func (r *Reader) survey(chunk text.Chunk) error {
	r.file = chunk.Start.File
	var found []member
	known := make(map[string]bool)
	for line := range bytes.Lines(chunk.Text) {
		if len(r.missing) == 0 {
			break
		}
		var err error
		if found, err = members(line, found[:0]); err != nil && len(skipSpace(line)) > 0 {
			return nil // the parser reports it
		}
		for _, m := range found {
			if !known[string(m.key)] {
				known[string(m.key)] = true
				r.meet(m.key)
			}
		}
	}
	for _, c := range r.missing {
		if !c.Sparse && r.names != nil {
			return c.Missing(r.file, r.names)
		}
	}
	return nil
}

func (r *Reader) meet(key []byte) {
	key, _ = unquote(key) // the parser reports it
	name := string(key)
	if len(r.names) < maxNames && !slices.Contains(r.names, name) {
		r.names = append(r.names, name)
	}
	r.missing = slices.DeleteFunc(r.missing, func(c format.Column) bool { return c.Matches([]string{name}) != nil })
	// Pieces that are already handed out keep the old list.
	exact := make([]bool, len(r.columns))
	for i, c := range r.columns {
		exact[i] = c.Name == name || r.exact != nil && r.exact[i]
	}
	r.exact = exact
}

type parser struct {
	columns []format.Column
	exact   []bool
	// layout holds the keys of the line before, which the next mostly repeats.
	layout  []key
	keys    map[string][]int
	numbers []money.Decimal
	filled  []bool
}

type key struct {
	spelling []byte
	columns  []int
}

func (p *parser) parse(chunk text.Chunk, take func(*format.Row) error) error {
	count := len(p.columns)
	p.keys, p.numbers, p.filled = make(map[string][]int), make([]money.Decimal, count), make([]bool, count)
	row := format.Row{Cells: make([]format.Cell, count), Place: chunk.Start}
	row.Place.Number--
	valid := chunk.Valid(chunk.Text)
	var found []member
	for line := range bytes.Lines(chunk.Text) {
		if row.Place.Number++; len(skipSpace(line)) == 0 {
			continue
		}
		var err error
		if found, err = members(line, found[:0]); err != nil {
			return row.Place.Errorf("%w", err)
		}
		clear(row.Cells)
		clear(p.filled)
		for i, m := range found {
			for _, column := range p.columnsOf(i, m.key) {
				if !valid && !chunk.Valid(m.value) {
					err = format.Undecodable(m.value)
				} else {
					err = p.fill(&row.Cells[column], column, m.value)
				}
				if err != nil && !p.columns[column].Sample {
					return row.Place.Errorf("column %s: %w", format.Quote(p.columns[column].Name), err)
				}
			}
		}
		if err := take(&row); err != nil {
			return err
		}
	}
	return nil
}

// columnsOf returns the columns that a line's i-th key stands for.
func (p *parser) columnsOf(i int, spelling []byte) []int {
	if i == len(p.layout) {
		p.layout = append(p.layout, key{})
	} else if bytes.Equal(p.layout[i].spelling, spelling) {
		return p.layout[i].columns
	}
	columns, ok := p.keys[string(spelling)]
	if !ok {
		name, _ := unquote(spelling) // a malformed key matches nothing
		for at, c := range p.columns {
			if c.Name == string(name) || (p.exact == nil || !p.exact[at]) && c.Matches([]string{string(name)}) != nil {
				columns = append(columns, at)
			}
		}
		p.keys[string(spelling)] = columns
	}
	p.layout[i] = key{spelling, columns}
	return columns
}

func (p *parser) fill(cell *format.Cell, column int, value []byte) (err error) {
	if p.filled[column] {
		return errors.New("the object has the key twice")
	}
	p.filled[column] = true
	if value[0] == '"' {
		cell.Text, err = unquote(value[1 : len(value)-1])
		return err
	}
	switch string(value) {
	case "null", "NaN": // Python writes a missing float as NaN
		return nil
	case "true", "false":
		cell.Text = value
		return nil
	}
	var ok bool
	if p.numbers[column], ok = money.Parse(value); !ok {
		return fmt.Errorf("%s is neither a string nor a number", format.Quote(value))
	}
	if cell.Text = value; p.columns[column].Number {
		cell.Number = &p.numbers[column]
	} else {
		cell.Text = bytes.TrimSuffix(value, []byte(".0")) // pandas writes a column of ids with a gap as floats
	}
	return nil
}
