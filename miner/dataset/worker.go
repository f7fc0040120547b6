package dataset

import (
	"bytes"
	"cmp"
	"errors"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/carry"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// A lineWorker turns rows into order lines.
type lineWorker struct {
	shared   *orderLines
	programs map[*header]*program
	fillers  []*carry.Filler
	items    workerItems
	prices   *priceList
	lines    *orders.Writer

	// The piece at hand stands at this position, and is read by this program.
	piece linePiece
	at    scan.Position
	*program
	current orders.Order

	postponed []postponed
	counts    counts
}

func newLineWorker(o *orderLines) *lineWorker {
	w := &lineWorker{
		shared: o, programs: make(map[*header]*program), lines: o.orders.NewWriter(),
		items: newWorkerItems(o.spec.Exclude), prices: newPriceList(o.listed.prices),
	}
	w.counts.unmatched = make([]tally, len(o.lookups))
	for _, table := range o.carried {
		w.fillers = append(w.fillers, table.NewFiller())
	}
	return w
}

func (w *lineWorker) takePiece(piece linePiece, at scan.Position) error {
	if w.programs[piece.header] == nil {
		w.programs[piece.header] = w.shared.compile(piece.file, piece.header.names)
	}
	w.piece, w.at, w.program = piece, at, w.programs[piece.header]
	w.lines.StartPiece(at)
	w.line.Reader.StartPiece(at)
	for _, f := range w.fillers {
		f.StartPiece(piece.file)
	}
	if err := piece.rows(w.takeRow); err != nil {
		return err
	}
	if last := len(w.postponed) - 1; last >= 0 && w.postponed[last].at == at {
		if err := w.postponed[last].keep(w.shared.store, &w.shared.postponedBytes); err != nil {
			return err
		}
	}
	return w.lines.Flush()
}

// takeRow puts off a row that can't be judged until more of the data is known.
func (w *lineWorker) takeRow(row *format.Row) error {
	trimCells(row.Cells)
	if w.plain {
		if taken, err := w.takePlain(row); taken {
			return err
		}
	}
	w.start(row)
	err := w.judge(row)
	if err == nil || !undecided(err) {
		return err
	}
	w.postponed = postpone(w.postponed, w.piece, w.at, row)
	w.learnMarks(row)
	for i, c := range w.columns {
		if cell := &row.Cells[i]; c.Time && !c.Number && !cell.Empty() {
			_, _ = w.dates[i].Read(cell, &row.Place) // it may be what another row waits for
		}
	}
	return nil
}

// takePlain is a short way for nearly all rows of a program that only names columns. It leaves anything
// unusual to [lineWorker.judge], which would give the same lines with more calls.
func (w *lineWorker) takePlain(row *format.Row) (taken bool, err error) {
	cells := row.Cells
	order, name := cells[w.order.cell].Text, cells[w.item.cell].Text
	if !convention.Ordinary(order) || !convention.Ordinary(name) {
		return false, nil
	}
	amount, ok := w.amount.numbers.Plain(&cells[w.amount.cell])
	unitProfit := money.New(1, 0)
	if ok && w.unitProfit != nil {
		unitProfit, ok = w.unitProfit.numbers.Plain(&cells[w.unitProfit.cell])
	}
	if !ok {
		return false, nil
	}
	item := w.items.names.Add(name)
	if int(item) < len(w.items.excluded) {
		return false, nil
	}
	w.current.ID = order
	w.counts.whole++
	return true, w.lines.Add(&w.current, &row.Place, item, amount, unitProfit)
}

func undecided(err error) bool {
	return errors.Is(err, convention.ErrUndecided) || errors.Is(err, carry.ErrNotYet)
}

// judge keeps a row or leaves it out. A bad value is an error only if nothing else leaves its row out.
func (w *lineWorker) judge(row *format.Row) error {
	var err error
	if w.fillers != nil {
		if err = w.fillOrderColumns(row); err != nil {
			return err
		}
	}
	if w.where != nil {
		holds, known := w.where()
		if err = w.takeErr(); err == nil && (!holds || !known) {
			w.noteFate(false)
			w.noteUnmatched(false)
			return w.skip(row, &w.counts.skipped.Filtered)
		}
	}
	item := w.item.id()
	noItem := len(item) == 0 && w.scope.Err == nil
	w.current.ID = w.order.id()
	noOrder := len(w.current.ID) == 0 && w.scope.Err == nil
	if w.scope.Err != nil {
		err = cmp.Or(err, w.takeErr())
	}
	if err != nil && undecided(err) {
		return err
	}
	if noItem || noOrder {
		return w.skipGap(row, noItem)
	}
	if w.time != nil {
		inside, timeErr := w.readTime()
		if timeErr == nil && !inside {
			return w.skip(row, &w.counts.skipped.OutsideWindow)
		}
		err = cmp.Or(err, timeErr)
	}
	if err != nil {
		return err
	}
	return w.keep(row, item)
}

func (w *lineWorker) fillOrderColumns(row *format.Row) (waiting error) {
	order := w.order.id()
	if err := w.takeErr(); undecided(err) {
		return err
	} else if err != nil || len(order) == 0 {
		return nil // the row is judged as it is
	}
	for i, f := range w.fillers {
		if err := f.Fill(order, &row.Cells[i]); undecided(err) {
			waiting = err
		} else if err != nil {
			return err
		}
	}
	return waiting
}

// keep hands over a row that has an order and an item, and that the filter and the window let pass.
func (w *lineWorker) keep(row *format.Row, name []byte) error {
	var label []byte
	if w.label != nil {
		if text, ok := w.label(); ok {
			label = text
		}
	}
	if w.group.parts != nil {
		w.group.evaluate()
		w.current.Group = orders.JoinGroup(w.current.Group[:0], w.group.cells)
	}
	missed := false
	for _, j := range w.joins {
		j.row.Refresh()
		missed = missed || j.found < 0
	}
	if w.scope.Err != nil {
		return w.takeErr()
	}
	var item database.Item
	if w.byItem >= 0 && w.joins[w.byItem].found >= 0 {
		item = w.items.addFound(name, w.joins[w.byItem])
	} else {
		item = w.items.names.Add(name)
	}
	if err := w.write(row, item, name); err != nil {
		return err
	}
	if label != nil {
		w.items.labels.add(item, label, 1)
	}
	w.counts.whole++
	if w.time != nil {
		w.counts.period.add(w.current.Day)
	}
	if w.watched != nil {
		w.noteFate(true)
	}
	if missed {
		w.noteUnmatched(true)
	}
	return nil
}

func (w *lineWorker) write(row *format.Row, item database.Item, name []byte) error {
	if int(item) < len(w.items.excluded) {
		w.items.excluded[item] = true
		return cmp.Or(w.lines.Exclude(&w.current, &row.Place), w.skip(row, &w.counts.skipped.Excluded))
	}
	amount, err := w.read(w.amount)
	unitProfit, priceErr := money.New(1, 0), error(nil)
	if w.unitProfit != nil {
		unitProfit, priceErr = w.read(w.unitProfit)
	} else if w.prices != nil {
		unitProfit, priceErr = w.prices.of(item, name, &row.Place)
	}
	if priceErr != nil && (err == nil || undecided(err)) {
		return priceErr
	} else if err != nil {
		return err
	}
	return w.lines.Add(&w.current, &row.Place, item, amount, unitProfit)
}

func (w *lineWorker) skip(row *format.Row, count *int64) error {
	*count++
	w.learnMarks(row)
	return nil
}

// learnMarks shows the numbers of a row that is not in use to those that may be in doubt.
func (w *lineWorker) learnMarks(row *format.Row) {
	for i := range w.columns {
		if w.columns[i].Number {
			w.numbers[i].Skip(&row.Cells[i], &row.Place)
		}
	}
}

// noteFate tells the watches what became of the row.
func (w *lineWorker) noteFate(kept bool) {
	for _, cell := range w.watched {
		if !cell.Open() {
			continue
		}
		if order := w.order.id(); w.takeErr() == nil && len(order) > 0 {
			cell.Note(w.piece.file, order, !convention.IsNull(cell.Get()), kept, w.current.Group)
		}
	}
}

// trimCells drops the spaces around values, and the carriage return after the last.
func trimCells(cells []format.Cell) {
	for i := range cells {
		if text := cells[i].Text; len(text) > 0 && (text[0]-'!' > '~'-'!' || text[len(text)-1]-'!' > '~'-'!') {
			cells[i].Text = bytes.TrimSpace(text)
		}
	}
}
