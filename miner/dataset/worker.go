package dataset

import (
	"bytes"
	"errors"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// A lineWorker turns rows into order lines. It numbers items on its own, so that a line takes no lock.
type lineWorker struct {
	*layout
	shared               *orderLines
	amounts, unitProfits numberReader
	dates                dateReader

	// items starts with the excluded ones.
	items      dictionary.Dictionary
	excluded   int32
	labels     []firstLabel
	listPrices []*money.Decimal

	piece     scan.Position
	key       []byte
	order     orders.Order
	lines     *orders.Writer
	postponed []postponed
	skipped   database.Skipped
}

type firstLabel struct {
	text string
	at   scan.Position
}

func newLineWorker(o *orderLines, exclude []string) *lineWorker {
	w := &lineWorker{layout: o.layout, shared: o, lines: o.orders.NewWriter()}
	w.amounts.numberColumn, w.unitProfits.numberColumn, w.dates.dateColumn = o.amounts, o.unitProfits, o.dates
	for _, item := range exclude {
		w.items.Add([]byte(strings.TrimSpace(item)))
	}
	w.excluded = int32(w.items.Len())
	w.labels = make([]firstLabel, w.excluded)
	return w
}

func (w *lineWorker) takePiece(piece format.Piece, at scan.Position) error {
	w.piece = at
	w.lines.StartPiece(at)
	w.amounts.startPiece()
	w.unitProfits.startPiece()
	w.dates.startPiece()
	if err := piece(w.takeRow); err != nil {
		return err
	}
	return w.lines.Flush()
}

func (w *lineWorker) takeRow(row *format.Row) error {
	trimCells(row.Cells)
	name, key := row.Cells[w.item].Text, row.Cells[0].Text
	if w.keys > 1 {
		w.key = orders.JoinID(w.key[:0], row.Cells[:w.keys])
		key = w.key
	}
	switch {
	case len(name) == 0:
		return w.skip(row, &w.skipped.NoItem)
	case len(key) == 0:
		return w.skip(row, &w.skipped.NoTransaction)
	}
	if w.date >= 0 {
		if inside, err := w.dates.inWindow(row.Cells[w.date].Text, &row.Place, &w.piece); err != nil {
			return w.postponeOr(err, row)
		} else if !inside {
			return w.skip(row, &w.skipped.OutsideWindow)
		}
	}
	w.order.ID = key
	item := w.items.Add(name)
	if item < w.excluded {
		if err := w.lines.Exclude(&w.order, &row.Place); err != nil {
			return err
		}
		return w.skip(row, &w.skipped.Excluded)
	}
	if w.label >= 0 {
		w.noteLabel(item, row)
	}
	return w.takeLine(row, item)
}

func (w *lineWorker) takeLine(row *format.Row, item int32) error {
	amount, err := w.amounts.read(&row.Cells[w.amount], &row.Place, &w.piece)
	unitProfit := money.New(1, 0)
	var priceErr error
	if w.unitProfit >= 0 {
		unitProfit, priceErr = w.unitProfits.read(&row.Cells[w.unitProfit], &row.Place, &w.piece)
	} else if w.shared.listPrices {
		unitProfit, priceErr = w.listPrice(item, row)
	}
	if err != nil || priceErr != nil {
		if err == nil || errors.Is(err, errUndecided) && priceErr != nil {
			err = priceErr
		}
		return w.postponeOr(err, row)
	}
	return w.lines.Add(&w.order, &row.Place, item, amount, unitProfit)
}

// trimCells drops the spaces around values, and the carriage return after the last.
func trimCells(cells []format.Cell) {
	for i := range cells {
		if text := cells[i].Text; len(text) > 0 && (text[0]-'!' > '~'-'!' || text[len(text)-1]-'!' > '~'-'!') {
			cells[i].Text = bytes.TrimSpace(text)
		}
	}
}

func (w *lineWorker) skip(row *format.Row, count *int64) error {
	*count++
	w.amounts.glance(&row.Cells[w.amount])
	if w.unitProfit >= 0 {
		w.unitProfits.glance(&row.Cells[w.unitProfit])
	}
	return nil
}

func (w *lineWorker) postponeOr(err error, row *format.Row) error {
	if !errors.Is(err, errUndecided) {
		return err
	}
	w.postponed = postpone(w.postponed, w.piece, row)
	return nil
}

// noteLabel keeps the label that is first in the files, which this worker may not meet first.
func (w *lineWorker) noteLabel(item int32, row *format.Row) {
	if int(item) == len(w.labels) {
		w.labels = append(w.labels, firstLabel{})
	}
	text, first := row.Cells[w.label].Text, &w.labels[item]
	if at := w.piece.At(&row.Place); len(text) > 0 && (first.text == "" || at.Before(first.at)) {
		*first = firstLabel{string(text), at}
	}
}

func (w *lineWorker) listPrice(item int32, row *format.Row) (money.Decimal, error) {
	for int(item) >= len(w.listPrices) {
		w.listPrices = append(w.listPrices, nil)
	}
	if w.listPrices[item] == nil {
		name := row.Cells[w.item].Text
		if w.listPrices[item] = w.shared.listed.unitProfit(name); w.listPrices[item] == nil {
			return money.Decimal{}, row.Place.Errorf(
				"the item %s has no unit profit in the item table; add it there, or to constraints.exclude (--exclude)", format.Quote(name))
		}
	}
	return *w.listPrices[item], nil
}
