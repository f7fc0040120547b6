package report

import (
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"paydirt.dev/paydirt/miner/result"
)

func writeTable(out io.Writer, r *result.Result, width int) error {
	if err := writeItemsetTable(out, "", listingOf(r, r.Listed(), nil), width); err != nil || r.Scored() {
		return err
	}
	return writeItemsetTable(out, "\nTracked:\n", listingOf(r, nil, r.Tracked), width)
}

func writeItemsetTable(out io.Writer, heading string, rows listing, width int) error {
	if rows.count == 0 {
		return nil
	}
	first := rows.at(0)
	columns := append(keyColumns(width, first), column{title: "#", cell: func(text []byte, row row) []byte { return appendInt(text, row.place) }})
	for i, figure := range rows.figuresIn() {
		title, _, _ := strings.Cut(strings.ToUpper(figure.Title), " ")
		columns = append(columns, column{title: title, amount: figure.Unit == result.Amount, cell: func(text []byte, row row) []byte {
			start := len(text)
			switch text = figure.Append(row.r, text, row.set); {
			case len(text) > start && figure.Unit == result.Fraction:
				return appendPercent(text[:start], parseFloat(text[start:]))
			case len(text) > start && figure.Unit == result.Amount && i > 0:
				return appendCents(text[:start], string(text[start:]))
			default:
				return text
			}
		}})
	}
	return writeGrid(out, heading, rows, columns, width, first.r)
}

// keyColumns returns the columns that say which list a row like one of these is in.
func keyColumns(width int, like ...row) (columns []column) {
	if slices.ContainsFunc(like, func(row row) bool { return len(row.r.Groups) > 0 }) {
		columns = append(columns, textColumn("GROUP", width, func(row row) string { return groupName(row.r.GroupAt(row.set.Group)) }))
	}
	if slices.ContainsFunc(like, func(row row) bool { return row.set.For > 0 }) {
		columns = append(columns, textColumn("FOR", width, func(row row) string {
			name, _ := forColumn.value(row, Run{}).(string)
			return name
		}))
	}
	return columns
}

func writeOrdersTable(out io.Writer, r *result.Result, width int) error {
	rows := orderRows(r)
	if rows.count == 0 {
		return nil
	}
	return writeGrid(out, "", rows, append(keyColumns(width, rows.at(0)),
		textColumn("ORDER", 0, func(row row) string { return row.order.ID }),
		textColumn("ITEM", width, func(row row) string { return row.item().Name }),
		column{title: "UTILITY", amount: true, cell: appendLineUtility},
	), width, r)
}

// appendCents rounds to two places, though never to nothing. Only the utility, the first figure, is
// worth more places on a terminal.
func appendCents(text []byte, decimal string) []byte {
	whole, fraction, _ := strings.Cut(decimal, ".")
	if len(fraction) <= 2 || strings.Trim(whole+fraction[:2], "-0") == "" {
		return append(text, decimal...)
	}
	exact, _ := new(big.Rat).SetString(decimal)
	return append(text, exact.FloatString(2)...)
}

func parseFloat(decimal []byte) float64 {
	value, _ := strconv.ParseFloat(string(decimal), 64) // This program wrote it.
	return value
}

// appendPercent never shows a part as nothing.
func appendPercent(text []byte, fraction float64) []byte {
	if fraction > 0 && fraction < 0.01 {
		return append(text, "<1%"...)
	}
	return append(strconv.AppendFloat(text, 100*fraction, 'f', 0, 64), '%')
}
