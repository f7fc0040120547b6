package dataset

import (
	"cmp"
	"context"
	"slices"
	"time"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/date"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/source"
)

// A layout says which cell of a row holds what. An index of -1 means that there is no such column.
type layout struct {
	columns []format.Column
	// The transaction's columns come first.
	keys int
	// amount is the line's total or its quantity.
	item, label, amount, unitProfit, date int
	// The cells from this one on tell the line's group.
	group int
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
		l.add(format.Column{Name: name, Setting: "`dataset.columns.transaction`"})
	}
	l.item = l.add(format.Column{Name: c.Item, Setting: "`dataset.columns.item`", Item: true})
	l.label = l.add(format.Column{Name: c.Label, Setting: "`dataset.columns.label`", Sparse: true})
	l.amount = max(
		l.add(format.Column{Name: c.Utility, Setting: "`dataset.columns.utility`", Number: true}),
		l.add(format.Column{Name: c.Quantity, Setting: "`dataset.columns.quantity`", Number: true}))
	l.unitProfit = l.add(format.Column{Name: c.UnitProfit, Setting: "`dataset.columns.unitProfit`", Number: true})
	if spec.Window != nil {
		l.date = l.add(format.Column{Name: spec.Window.Column, Setting: "`dataset.window.column`", Time: true})
	}
	l.group = len(l.columns)
	for _, name := range spec.GroupBy {
		l.add(format.Column{Name: name, Setting: "`groupBy`", Sparse: true})
	}
	return l
}

// orderLines is what the workers that read order lines share.
type orderLines struct {
	*layout
	spec   Spec
	listed *catalog
	// listPrices is set where unit profits come from the item table.
	listPrices  bool
	conventions *convention.Table
	orders      *orders.Collector
	failure     scan.FirstError
	workers     []*lineWorker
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
	for _, end := range []func(){o.conventions.EndDates, o.conventions.EndNumbers} {
		end()
		if err := o.replay(ctx); err != nil {
			return nil, err
		}
	}
	d, err := o.finish(ctx)
	if err != nil {
		return nil, err
	}
	d.Warnings = append(d.Warnings, s.Warnings()...)
	return d, nil
}

func newOrderLines(spec Spec, listed *catalog) *orderLines {
	o := &orderLines{layout: layoutOf(spec), spec: spec, listed: listed, orders: orders.NewCollector(spec.ordersOptions())}
	o.listPrices = spec.Items != nil && spec.Items.UnitProfit != ""
	o.conventions = spec.conventions("dataset", spec.location(), &o.failure)
	for range spec.Threads {
		o.workers = append(o.workers, newLineWorker(o))
	}
	return o
}

// conventions returns what reads the table's values, with the settings at this field.
func (t Table) conventions(field string, location *time.Location, failure *scan.FirstError) *convention.Table {
	return &convention.Table{
		DecimalMark: map[string]money.Marks{".": money.Point, ",": money.Comma}[t.DecimalMark],
		DateOrder:   map[DateOrder]date.Orders{DMY: date.DMY, MDY: date.MDY, YMD: date.YMD}[t.DateOrder],
		Location:    location, Field: field, Failure: failure,
	}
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
	var skipped database.Skipped
	var gaps tally
	var whole int64
	var own []*workerItems
	for _, w := range o.workers {
		skipped.OutsideWindow += w.skipped.OutsideWindow
		skipped.Excluded += w.skipped.Excluded
		skipped.NoItem += w.skipped.NoItem
		skipped.NoTransaction += w.skipped.NoTransaction
		gaps.merge(w.gaps)
		whole, own = whole+w.whole, append(own, &w.items)
	}
	warnings, err := checkGaps(gaps, whole)
	if err = cmp.Or(err, o.conventions.CheckIDs()); err != nil {
		return nil, err
	}
	items := mergeItems(own, o.spec.Exclude)
	for i, w := range o.workers {
		w.lines.Renumber(items.numberings[i])
	}
	o.workers = nil // their memory is needed
	d, err := o.orders.Database(ctx, items.names, o.listed.labels.replace(items.names, items.labels))
	if err != nil {
		return nil, err
	}
	skipped.Copies = d.Summary.Skipped.Copies
	d.Summary.Skipped = skipped
	d.Selection.Exclude, d.Selection.ExcludeLabels = items.excluded, o.listed.labels.replace(items.excluded, items.excludedLabels)
	d.Warnings = slices.Concat(d.Warnings, warnings, o.conventions.Warnings())
	return d, nil
}
