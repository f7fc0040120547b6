package dataset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// A lineWorker turns rows into order lines.
type lineWorker struct {
	*layout
	shared               *orderLines
	reader               *convention.Reader
	amounts, unitProfits *convention.Numbers
	dates                *convention.Dates
	ids                  []*convention.IDs

	items workerItems

	piece     scan.Position
	key       []byte
	order     orders.Order
	lines     *orders.Writer
	postponed []postponed
	skipped   database.Skipped
	whole     int64
	gaps      tally
}

func newLineWorker(o *orderLines) *lineWorker {
	w := &lineWorker{layout: o.layout, shared: o, lines: o.orders.NewWriter(), reader: o.conventions.NewReader(), items: newWorkerItems(o.spec.Exclude)}
	w.amounts, w.unitProfits = w.reader.Numbers(o.columns[o.amount].Name), w.reader.Numbers(o.spec.Columns.UnitProfit)
	if o.date >= 0 {
		w.dates = w.reader.Dates(o.columns[o.date].Name)
	}
	for _, c := range o.columns[:o.keys] {
		w.ids = append(w.ids, w.reader.IDs(c.Name, o.spec.Columns.noOrder()...))
	}
	w.ids = append(w.ids, w.reader.IDs(o.columns[o.item].Name))
	return w
}

func (w *lineWorker) takePiece(piece format.Piece, at scan.Position) error {
	w.piece = at
	w.lines.StartPiece(at)
	w.reader.StartPiece(at)
	if err := piece(w.takeRow); err != nil {
		return err
	}
	return w.lines.Flush()
}

func (w *lineWorker) takeRow(row *format.Row) (err error) {
	trimCells(row.Cells)
	for i, ids := range w.ids {
		if cell := &row.Cells[i]; !convention.Ordinary(cell.Text) {
			if cell.Text, err = ids.Read(cell.Text, &row.Place); err != nil {
				return err
			}
		}
	}
	name, key := row.Cells[w.item].Text, row.Cells[0].Text
	if w.keys > 1 {
		w.key = orders.JoinID(w.key[:0], row.Cells[:w.keys])
		key = w.key
	}
	switch {
	case len(name) == 0:
		return w.skipGap(row, &w.skipped.NoItem)
	case len(key) == 0:
		return w.skipGap(row, &w.skipped.NoTransaction)
	}
	if w.date >= 0 {
		inside, at, err := w.shared.spec.Window.judge(w.dates, &row.Cells[w.date], &row.Place)
		if err != nil {
			return w.postponeOr(err, row)
		} else if !inside {
			return w.skip(row, &w.skipped.OutsideWindow)
		}
		w.order.Day = dayOf(at)
	}
	if w.order.ID = key; w.group < len(row.Cells) {
		w.order.Group = orders.JoinGroup(w.order.Group[:0], row.Cells[w.group:])
	}
	item := w.items.names.Add(name)
	if int(item) < len(w.items.excluded) {
		w.items.excluded[item] = true
		err = cmp.Or(w.lines.Exclude(&w.order, &row.Place), w.skip(row, &w.skipped.Excluded))
	} else {
		err = w.takeLine(row, item)
	}
	if err != nil {
		return w.postponeOr(err, row)
	}
	if w.whole++; w.label >= 0 {
		w.items.labels.add(item, row.Cells[w.label].Text, 1)
	}
	return nil
}

func (w *lineWorker) number(numbers *convention.Numbers, row *format.Row, cell int) (money.Decimal, error) {
	if row.Cells[cell].Empty() {
		return money.Decimal{}, convention.Errorf(&row.Place, w.columns[cell].Name, "the cell is empty, and a number is needed")
	}
	return numbers.Read(&row.Cells[cell], &row.Place)
}

func (w *lineWorker) takeLine(row *format.Row, item int32) error {
	amount, err := w.number(w.amounts, row, w.amount)
	unitProfit := money.New(1, 0)
	var priceErr error
	if w.unitProfit >= 0 {
		unitProfit, priceErr = w.number(w.unitProfits, row, w.unitProfit)
	} else if w.shared.listPrices {
		unitProfit, priceErr = w.shared.listed.unitProfit(row.Cells[w.item].Text, &row.Place)
	}
	if err != nil || priceErr != nil {
		if err == nil || errors.Is(err, convention.ErrUndecided) && priceErr != nil {
			err = priceErr
		}
		return err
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
	w.amounts.Skip(&row.Cells[w.amount], &row.Place)
	if w.unitProfit >= 0 {
		w.unitProfits.Skip(&row.Cells[w.unitProfit], &row.Place)
	}
	return nil
}

// skipGap leaves out a row with no order or no item.
func (w *lineWorker) skipGap(row *format.Row, count *int64) error {
	if w.date >= 0 {
		if inside, _, err := w.shared.spec.Window.judge(w.dates, &row.Cells[w.date], &row.Place); errors.Is(err, convention.ErrUndecided) {
			return w.postponeOr(err, row)
		} else if err == nil && !inside {
			return w.skip(row, count)
		}
	}
	if nonzero(&row.Cells[w.amount]) && w.gaps.add(w.piece, &row.Place) {
		c := w.columns[slices.IndexFunc(row.Cells, func(c format.Cell) bool { return c.Empty() })]
		w.gaps.detail = fmt.Sprintf("%s, which %s names", format.Quote(c.Name), c.Setting)
	}
	return w.skip(row, count)
}

func nonzero(cell *format.Cell) bool {
	if cell.Number != nil {
		return !cell.Number.Equal(money.Decimal{})
	}
	written := money.ParseWritten(cell.Text)
	return written.Marks != 0 && !written.Value.Equal(money.Decimal{})
}

func (w *lineWorker) postponeOr(err error, row *format.Row) error {
	if !errors.Is(err, convention.ErrUndecided) {
		return err
	}
	w.postponed = postpone(w.postponed, w.piece, row)
	return nil
}
