package dataset

import (
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/source"
)

// A layout says which cell of a row holds what. An index of -1 means that there is no such column.
type layout struct {
	columns []format.Column
	// The transaction's columns come first.
	keys int
	// amount is the line's total or its quantity.
	item, label, amount, unitProfit, date int
}

// add asks for a column if it has a name, and returns its index.
func (l *layout) add(c format.Column) int {
	if c.Name == "" {
		return -1
	}
	l.columns = append(l.columns, c)
	return len(l.columns) - 1
}

func layoutOf(spec Spec) *layout {
	c := spec.Columns
	l := &layout{keys: len(c.Transaction), date: -1}
	for _, name := range c.Transaction {
		l.add(format.Column{Name: name, Setting: "columns.transaction (--transaction)"})
	}
	l.item = l.add(format.Column{Name: c.Item, Setting: "columns.item (--item)", Item: true})
	l.label = l.add(format.Column{Name: c.Label, Setting: "columns.label (--label)", Sparse: true})
	l.amount = max(
		l.add(format.Column{Name: c.Utility, Setting: "columns.utility (--utility)", Number: true}),
		l.add(format.Column{Name: c.Quantity, Setting: "columns.quantity (--quantity)", Number: true}))
	l.unitProfit = l.add(format.Column{Name: c.UnitProfit, Setting: "columns.unitProfit (--unit-profit)", Number: true})
	if spec.Window != nil {
		l.date = l.add(format.Column{Name: spec.Window.Column, Setting: "window.column (--window-column)"})
	}
	return l
}

// orderLines is what the workers that read order lines share.
type orderLines struct {
	*layout
	listed *catalog
	// listPrices is set where unit profits come from the item table.
	listPrices           bool
	amounts, unitProfits *numberColumn
	dates                *dateColumn
	orders               *orders.Collector
	failure              scan.FirstError
	workers              []*lineWorker
}

// loadOrderLines is the one pipeline of all formats but SPMF. Workers turn rows into order lines, which
// a collector then groups into orders.
func loadOrderLines(ctx context.Context, spec Spec, files []source.File, listed *catalog) (*database.Database, error) {
	o := newOrderLines(spec, listed)
	work := make([]func(format.Piece, scan.Position) error, len(o.workers))
	for i, w := range o.workers {
		work[i] = w.takePiece
	}
	s := scan.Scan[format.Piece]{Files: files, Progress: spec.Progress, Failure: &o.failure}
	s.Open = func(ctx context.Context, in scan.Input) (scan.Cutter[format.Piece], error) {
		return spec.openRows(ctx, in, o.columns, max(spec.Threads/len(files), 1))
	}
	if err := s.Run(ctx, work); err != nil {
		return nil, err
	}
	// Dates go first: the rows that they let in may settle a decimal mark.
	if o.dates != nil {
		o.dates.complete = true
		if err := o.replay(ctx); err != nil {
			return nil, err
		}
	}
	o.amounts.complete, o.unitProfits.complete = true, true
	if err := o.replay(ctx); err != nil {
		return nil, err
	}
	d, err := o.finish(ctx)
	if err != nil {
		return nil, err
	}
	d.Warnings = append(d.Warnings, s.Warnings()...)
	return d, nil
}

func newOrderLines(spec Spec, listed *catalog) *orderLines {
	o := &orderLines{layout: layoutOf(spec), listed: listed, orders: orders.NewCollector(spec.ordersOptions())}
	o.listPrices = spec.Items != nil && spec.Items.UnitProfit != ""
	o.amounts = newNumberColumn(o.columns[o.amount].Name, spec.DecimalMark, &o.failure)
	o.unitProfits = newNumberColumn(spec.Columns.UnitProfit, spec.DecimalMark, &o.failure)
	if o.date >= 0 {
		o.dates = newDateColumn(*spec.Window, spec.DateOrder, &o.failure)
	}
	for range spec.Threads {
		o.workers = append(o.workers, newLineWorker(o, spec.Exclude))
	}
	return o
}

// replay reads the postponed rows again, in the order of the files.
func (o *orderLines) replay(ctx context.Context) error {
	var pieces []postponed
	for _, w := range o.workers {
		pieces, w.postponed = append(pieces, w.postponed...), nil
	}
	slices.SortFunc(pieces, func(a, b postponed) int { return a.at.Compare(b.at) })
	err := scan.InParallel(ctx, len(o.workers), len(pieces), func(worker, i int) error {
		piece := pieces[i]
		pieces[i].rows = nil
		if err := o.workers[worker].takePiece(piece.replay, piece.at); err != nil {
			o.failure.Note(piece.at.End(), err)
			return err
		}
		return nil
	})
	if ctx.Err() == nil && o.failure.Err() != nil {
		return o.failure.Err()
	}
	return err
}

func (o *orderLines) finish(ctx context.Context) (*database.Database, error) {
	names, labels := o.numberItems()
	var skipped database.Skipped
	for _, w := range o.workers {
		skipped.OutsideWindow += w.skipped.OutsideWindow
		skipped.Excluded += w.skipped.Excluded
		skipped.NoItem += w.skipped.NoItem
		skipped.NoTransaction += w.skipped.NoTransaction
	}
	o.workers = nil // their memory is needed
	d, err := o.orders.Database(ctx, names, labels)
	if err != nil {
		return nil, err
	}
	skipped.Copies = d.Summary.Skipped.Copies
	d.Summary.Skipped = skipped
	return d, nil
}
