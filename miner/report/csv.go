package report

import (
	"io"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/result"
)

func writeCSV(out io.Writer, r *result.Result, rows listing, columns []Column, run Run) error {
	names, cells := make([]string, len(columns)), make([]func([]byte, row) []byte, len(columns))
	for c, column := range columns {
		names[c], cells[c] = column.Name, csvCells(r, column, run)
	}
	// Excel reads a file as UTF-8 only if it starts with a byte order mark.
	return rows.write(out, "\ufeff"+strings.Join(names, ",")+"\r\n", "", func(text []byte, row row) []byte {
		for _, cell := range cells {
			text = append(cell(text, row), ',')
		}
		return append(text[:len(text)-1], "\r\n"...)
	})
}

// csvCells returns a function that appends a column's cells. It escapes in advance what rows share.
func csvCells(r *result.Result, column Column, run Run) func(text []byte, row row) []byte {
	switch {
	case column.number != nil:
		return column.number
	case column.Name == labelsColumn.Name:
		labels := spell(r, func(item result.Item) string { return doubleQuotes(defuse(displayName(item))) }).joinedBy(plus)
		return func(text []byte, row row) []byte {
			return append(labels.join(append(text, '"'), row.set.Items), '"')
		}
	case column.Name == itemsColumn.Name:
		ids := spell(r, func(item result.Item) string { return csvJSON(item.Name) }).joinedBy(",")
		return func(text []byte, row row) []byte {
			return append(ids.join(append(text, `"[`...), row.set.Items), `]"`...)
		}
	case column.perList:
		cells, last := map[result.Key]string{}, result.Key{Group: -1}
		for set := range r.All() {
			if set.Key != last {
				cells[set.Key], last = csvCell(column.value(row{r: r, set: set}, run)), set.Key
			}
		}
		if only := cells[last]; len(cells) == 1 {
			return func(text []byte, _ row) []byte { return append(text, only...) }
		}
		return func(text []byte, row row) []byte { return append(text, cells[row.set.Key]...) }
	default:
		return func(text []byte, row row) []byte { return append(text, csvCell(column.value(row, run))...) }
	}
}

func csvCell(value any) string {
	switch value := value.(type) {
	case string:
		return `"` + doubleQuotes(csvText(value)) + `"`
	case []string:
		return `"` + csvJSON(value) + `"`
	case time.Time:
		return value.Format(time.RFC3339Nano)
	default:
		return ""
	}
}

// csvJSON keeps ids exact: a spreadsheet cannot take a JSON array for a number, a date or a formula.
func csvJSON(value any) string {
	return doubleQuotes(strings.ReplaceAll(marshal(value), ";", `\u003b`))
}

func csvText(text string) string { return defuse(Printable(text)) }

// defuse puts an apostrophe before whatever a spreadsheet could take for a formula. A cell may also
// start after a semicolon, at which spreadsheets in much of Europe split a row whatever its quotes,
// and a name that is blank or ends in a semicolon would let the plus after it start one.
func defuse(name string) string {
	cells := strings.Split(name, ";")
	for i, cell := range cells {
		start := strings.TrimLeft(cell, " \u00a0\u3000\"")
		if start == "" || strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			cells[i] = "'" + cell
		}
	}
	return strings.Join(cells, ";")
}

func doubleQuotes(text string) string { return strings.ReplaceAll(text, `"`, `""`) }
