package csv

import (
	"bytes"
	"slices"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/header"
	"paydirt.dev/paydirt/miner/format/text"
)

// A layout is what the start of a file tells about its rows.
type layout struct {
	dialect
	header header.Header
	// widest is more than the header's width where rows end with a delimiter that the header lacks.
	widest int
	// start is the offset of the first row in the chunk.
	start int
}

// dialects returns those that the options leave open, the likeliest first.
func (o Options) dialects() []dialect {
	if o.Delimiter != 0 {
		return []dialect{{o.Delimiter, o.Quote}}
	}
	return []dialect{{',', o.Quote}, {';', o.Quote}, {'\t', o.Quote}, {'|', o.Quote}}
}

// findHeader tries each line with each delimiter.
func findHeader(chunk text.Chunk, hints format.Hints, options Options) (layout, error) {
	var l layout
	search, dialects, headerAt := header.Search{Hints: hints}, options.dialects(), -1
	for at, line := 0, 0; at < len(chunk.Text) && line <= header.MaxAbove && !search.Done(); line++ {
		for _, d := range dialects {
			if row, end := d.rowAt(chunk, at); row.Cells != nil && search.Offer(row.Cells) {
				l.dialect, l.header.Row, l.start, headerAt = d, row, end, at
			}
		}
		at += bytes.IndexByte(chunk.Text[at:], '\n') + 1
	}
	if headerAt < 0 {
		return layout{}, chunk.Start.Errorf("there is no header in the first %d lines", header.MaxAbove)
	}
	l.header.Above, l.header.Below = l.rows(chunk, 0, headerAt, header.MaxAbove), l.rows(chunk, l.start, len(chunk.Text), header.Compared)
	l.widest = leastWidth(l.header.Below)
	return l, nil
}

// givenHeader takes the delimiter with which the first row is nearest to the header's width.
func givenHeader(chunk text.Chunk, options Options) layout {
	l := layout{header: header.Header{Row: header.Row{Cells: options.Header, Place: chunk.Start}}}
	distance := func(d dialect) int {
		width := leastWidth(d.rows(chunk, 0, len(chunk.Text), 1))
		if width <= 1 && len(options.Header) > 1 {
			return len(chunk.Text)
		}
		return max(width-len(options.Header), len(options.Header)-width)
	}
	l.dialect = slices.MinFunc(options.dialects(), func(a, b dialect) int { return distance(a) - distance(b) })
	l.widest = leastWidth(l.rows(chunk, 0, len(chunk.Text), header.Compared))
	return l
}

// rowAt returns the row at an offset, and the offset of the next. One that is blank or has a stray quote
// has no cells.
func (d dialect) rowAt(chunk text.Chunk, at int) (header.Row, int) {
	s := splitter{dialect: d}
	end, err := s.split(chunk.Text, at)
	if err != nil || allBlank(s.fields) {
		return header.Row{}, at + bytes.IndexByte(chunk.Text[at:], '\n') + 1
	}
	row := header.Row{Cells: make([]string, len(s.fields)), Place: chunk.Place(at)}
	for i, field := range s.fields {
		row.Cells[i] = string(bytes.TrimSpace(field))
	}
	return row, end
}

// rows returns up to so many of the rows between two offsets.
func (d dialect) rows(chunk text.Chunk, from, to, most int) []header.Row {
	var rows []header.Row
	for tries := 0; from < to && len(rows) < most && tries < 2*header.MaxAbove; tries++ {
		var row header.Row
		if row, from = d.rowAt(chunk, from); row.Cells != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// leastWidth looks at the first few rows, so that one bad row sets no example.
func leastWidth(rows []header.Row) int {
	if len(rows) == 0 {
		return 0
	}
	return len(slices.MinFunc(rows[:min(len(rows), 3)], func(a, b header.Row) int { return len(a.Cells) - len(b.Cells) }).Cells)
}
