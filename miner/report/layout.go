package report

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/rivo/uniseg"

	"paydirt.dev/paydirt/miner/result"
)

const (
	// gutter stands between columns.
	gutter = "  "
	// minItemsWidth is the least room that items get beside the figures. With less they go below.
	minItemsWidth = 28
	// maxItemsLines keeps one giant itemset from filling the screen.
	maxItemsLines = 8
)

// A column is one of those that precede the items in a table.
type column struct {
	title string
	// cell appends nothing where the row has no value.
	cell func(text []byte, row row) []byte
	// isText marks left-aligned text. All other cells are right-aligned ASCII.
	isText bool
	// amount marks decimals whose points line up.
	amount bool
	extent
}

// An extent is the room that a column's cells need before an amount's point, and after it.
type extent struct{ whole, places int }

func (e *extent) widen(to extent) {
	e.whole, e.places = max(e.whole, to.whole), max(e.places, to.places)
}

// textColumn cuts long texts on a terminal, whose width is not 0.
func textColumn(title string, width int, value func(row) string) column {
	return column{title: title, isText: true, cell: func(text []byte, row row) []byte {
		if width == 0 {
			return append(text, Printable(value(row))...)
		}
		return append(text, Shorten(Printable(value(row)), width/4)...)
	}}
}

func (c *column) extentOf(cell []byte) extent {
	if c.isText {
		return extent{whole: uniseg.StringWidth(string(cell))}
	}
	if point := bytes.IndexByte(cell, '.'); c.amount && point >= 0 {
		return extent{point, len(cell) - point - 1}
	}
	return extent{whole: len(cell)}
}

// measure gives each column the extent of its widest cell.
func measure(columns []column, rows listing) {
	var merging sync.Mutex
	rows.spread(rows.workers(), func(_, from, to int) bool {
		var cell []byte
		extents := make([]extent, len(columns))
		for i := from; i < to; i++ {
			row := rows.at(i)
			for c := range columns {
				cell = columns[c].cell(cell[:0], row)
				extents[c].widen(columns[c].extentOf(cell))
			}
		}
		merging.Lock()
		defer merging.Unlock()
		for c := range columns {
			columns[c].widen(extents[c])
		}
		return true
	})
}

func (c *column) width() int { return max(len(c.title), c.whole+c.places+min(c.places, 1)) }

// appendCell appends the row's cell, aligned in the column.
func (c *column) appendCell(text []byte, row row) []byte {
	start := len(text)
	switch text = c.cell(text, row); {
	case len(text) == start:
		text = append(text, '-')
	case c.amount:
		text = padPlaces(text, start, c.places)
	}
	return c.align(text, start)
}

// align pads the cell that runs from start to the end of text.
func (c *column) align(text []byte, start int) []byte {
	if c.isText {
		return appendSpaces(text, c.width()-c.extentOf(text[start:]).whole)
	}
	end := len(text)
	text = appendSpaces(text, c.width()-(end-start))
	spaces := len(text) - end
	copy(text[start+spaces:], text[start:end])
	appendSpaces(text[:start], spaces)
	return text
}

// padPlaces adds zeros to the decimal that runs from start to the end of text.
func padPlaces(text []byte, start, places int) []byte {
	if places == 0 {
		return text
	}
	point := bytes.IndexByte(text[start:], '.')
	if point < 0 {
		point, text = len(text)-start, append(text, '.')
	}
	for len(text)-start-point <= places {
		text = append(text, '0')
	}
	return text
}

// writeGrid writes rows of these results in columns, each row followed by its itemset.
func writeGrid(out io.Writer, heading string, rows listing, columns []column, width int, results ...*result.Result) error {
	measure(columns, rows)
	header, indent := []byte(heading), 0
	for c := range columns {
		column := &columns[c]
		if column.places == 1 && slices.ContainsFunc(results, func(r *result.Result) bool { return r.Places > 1 }) {
			column.places = 2 // Cents have both their digits.
		}
		header = append(column.align(append(header, column.title...), len(header)), gutter...)
		indent += column.width() + len(gutter)
	}
	l := newLayout(width, indent)
	if l.below {
		header = bytes.TrimRight(header, " ")
	} else {
		header = append(header, "ITEMS"...)
	}
	names := make([]fitted, len(results))
	for i, r := range results {
		names[i] = l.names(r)
	}
	return rows.write(out, string(header)+"\n", "", func(text []byte, row row) []byte {
		for c := range columns {
			if c > 0 {
				text = append(text, gutter...)
			}
			text = columns[c].appendCell(text, row)
		}
		return l.appendItems(text, names[slices.Index(results, row.r)], row.set.Items)
	})
}

// A layout wraps the items that end a row, to fit the terminal.
type layout struct {
	// below is set where items start on the line under their figures.
	below bool
	// indent and room place the items. Without a terminal, room is 0.
	indent, room int
}

func newLayout(width, indent int) layout {
	l := layout{indent: indent}
	if width <= 0 {
		return l
	}
	if width-l.indent < minItemsWidth {
		l.below, l.indent = true, len(gutter)
	}
	l.room = max(width-l.indent, len("+ 1000000 more"))
	return l
}

func appendSpaces(text []byte, count int) []byte {
	for range count {
		text = append(text, ' ')
	}
	return text
}

// fitted holds names that each fit a line of a layout, and their widths in terminal columns.
type fitted struct {
	*joiner
	widths []int
}

func (l layout) names(r *result.Result) fitted {
	if l.room == 0 {
		return fitted{joiner: spell(r, fullName).joinedBy(plus)}
	}
	names := fitted{joiner: spell(r, func(item result.Item) string { return fullNameWithin(l.room-len("+ "), item) }).joinedBy(plus)}
	for _, name := range names.spellings {
		names.widths = append(names.widths, uniseg.StringWidth(name))
	}
	return names
}

// appendItems ends a row. Lines break between items, and what is past the last line is counted.
func (l layout) appendItems(row []byte, names fitted, items []int32) []byte {
	if l.below {
		row = l.appendBreak(row)
	} else {
		row = append(row, gutter...)
	}
	if l.room == 0 {
		return append(names.join(row, items), '\n')
	}
	row = append(row, names.spellings[items[0]]...)
	lines, used := 1, names.widths[items[0]]
	for i := 1; i < len(items); i++ {
		name, width := names.spellings[items[i]], names.widths[items[i]]
		if used+len(plus)+width <= l.room {
			row, used = append(append(row, plus...), name...), used+len(plus)+width
			continue
		}
		row = append(l.appendBreak(row), "+ "...)
		if lines++; lines == maxItemsLines && !l.fitOneLine(names, items[i:]) {
			return append(strconv.AppendInt(row, int64(len(items)-i), 10), " more\n"...)
		}
		row, used = append(row, name...), len("+ ")+width
	}
	return append(row, '\n')
}

func (l layout) fitOneLine(names fitted, items []int32) bool {
	// A line that goes on from the last starts with its plus, not with the space before it.
	used := -1
	for _, item := range items {
		if used += len(plus) + names.widths[item]; used > l.room {
			return false
		}
	}
	return true
}

func (l layout) appendBreak(row []byte) []byte { return appendSpaces(append(row, '\n'), l.indent) }
