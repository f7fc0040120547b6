package report

import (
	"io"
	"strconv"
	"strings"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/result"
)

// Excel reads a file as UTF-8 only if it starts with a byte order mark.
const csvHeader = "\ufeffrank,utility,support,lift,size,labels,items\r\n"

// writeCSV gives each itemset twice: labels is for reading, and items is a JSON array of the exact
// ids, which a spreadsheet cannot take for a number, a date or a formula.
func writeCSV(out io.Writer, r *result.Result) error {
	labels := spell(r, func(item result.Item) string { return doubleQuotes(defuse(displayName(item))) })
	ids := spell(r, func(item result.Item) string {
		return doubleQuotes(strings.ReplaceAll(jsonString(item.Name), ";", `\u003b`))
	})
	return writeRows(out, csvHeader, r.Itemsets, "", func(row []byte, rank int, set result.Itemset) []byte {
		row = strconv.AppendInt(row, int64(rank), 10)
		row = money.Append(append(row, ','), set.Utility, r.Places)
		row = strconv.AppendInt(append(row, ','), set.Support, 10)
		row = result.Figures[2].Append(r, append(row, ','), &set)
		row = strconv.AppendInt(append(row, ','), int64(len(set.Items)), 10)
		row = labels.join(append(row, `,"`...), set.Items, plus)
		row = ids.join(append(row, `","[`...), set.Items, ",")
		return append(row, "]\"\r\n"...)
	})
}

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
