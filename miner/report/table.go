package report

import (
	"io"
	"strconv"

	"paydirt.dev/paydirt/miner/result"
)

func writeTable(out io.Writer, r *result.Result, options Options) error {
	if len(r.Itemsets) == 0 {
		return nil
	}
	amounts := amountsOf(r)
	var cell []byte
	var support int64
	var liftWidth int
	for _, set := range r.Itemsets {
		cell = result.Figures[2].Append(r, cell[:0], &set)
		support, liftWidth = max(support, set.Support), max(liftWidth, len(cell))
	}
	layout := newLayout(options.Width,
		column{"#", len(strconv.Itoa(len(r.Itemsets)))},
		column{"UTILITY", len(amounts.append(nil, r.Itemsets[0].Utility))},
		column{"SUPPORT", len(strconv.FormatInt(support, 10))},
		column{"LIFT", liftWidth})
	names := layout.names(r)
	return writeRows(out, layout.header(), r.Itemsets, "", func(row []byte, rank int, set result.Itemset) []byte {
		cell = strconv.AppendInt(cell[:0], int64(rank), 10)
		row = layout.appendCell(row, 0, cell)
		cell = amounts.append(cell[:0], set.Utility)
		row = layout.appendCell(row, 1, cell)
		cell = strconv.AppendInt(cell[:0], set.Support, 10)
		row = layout.appendCell(row, 2, cell)
		cell = result.Figures[2].Append(r, cell[:0], &set)
		row = layout.appendCell(row, 3, cell)
		return layout.appendItems(row, names, set.Items)
	})
}
