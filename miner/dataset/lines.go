package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/date"
	"paydirt.dev/paydirt/miner/internal/carry"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/source"
)

// lineInput is what is known before the order lines are read.
type lineInput struct {
	spec    Spec
	terms   lineTerms
	pruner  *pruner
	store   *database.Store
	listed  *catalog
	lookups []*joined
	// hints holds what may be the names of the lines' columns.
	hints []string
}

// orderLines is what the workers that read order lines share.
type orderLines struct {
	lineInput
	carried     []*carry.Table
	conventions *convention.Table
	orders      *orders.Collector
	failure     scan.FirstError
	workers     []*lineWorker
	// postponedBytes counts the bytes of all rows that have had to wait.
	postponedBytes atomic.Int64

	mu      sync.Mutex
	headers map[string]*header
	watches map[string]*carry.Watch
}

// A header stands for all the files that have the same names, and so are read by the same program.
type header struct {
	names    []string
	columns  []format.Column
	warnings []string
}

// A linePiece is a run of a file's rows.
type linePiece struct {
	rows   format.Piece
	file   string
	header *header
}

// load reads the lookups, and then the order lines.
func (in lineInput) load(ctx context.Context, files []source.File, window source.Window) (d *database.Database, err error) {
	used := in.terms.columns()
	in.hints = slices.Clone(in.spec.OrderColumns)
	for _, c := range used {
		in.hints = append(in.hints, strings.TrimPrefix(c.Name, ownQualifier), c.Name)
	}
	if in.lookups, err = in.spec.loadLookups(ctx, used); err != nil {
		return nil, err
	}
	if d, err = in.read(ctx, files); !errors.Is(err, errNotAPartition) {
		return d, err
	}
	if files, err = in.pruner.allFiles(ctx, window); err != nil {
		return nil, err
	}
	return in.read(ctx, files)
}

// read is the one pipeline of all formats but SPMF. Workers turn rows into order lines, which a collector
// then groups into orders.
func (in lineInput) read(ctx context.Context, files []source.File) (*database.Database, error) {
	spec := in.spec
	files, deal := spec.deal(files)
	if deal != nil {
		spec.Shard = query.Shard{} // All lines of its files are its own.
	}
	o := &orderLines{
		lineInput: in, orders: orders.NewCollector(spec.ordersOptions(in.store, in.tableBytes())),
		headers: make(map[string]*header), watches: make(map[string]*carry.Watch),
	}
	defer o.orders.Close()
	o.conventions = spec.conventions("dataset", spec.location(), &o.failure)
	for _, name := range spec.OrderColumns {
		o.carried = append(o.carried, &carry.Table{Column: name, Separate: spec.SharedOrders == Separate})
	}
	var work []func(linePiece, scan.Position) error
	for range spec.Threads {
		w := newLineWorker(o)
		o.workers, work = append(o.workers, w), append(work, w.takePiece)
	}
	s := scan.Scan[linePiece]{Files: files, Progress: spec.Progress, Failure: &o.failure}
	s.Open = func(ctx context.Context, in scan.Input) (scan.Cutter[linePiece], error) {
		table, err := spec.openTable(ctx, in, o.hints, max(spec.Threads/len(files), 1))
		if err != nil {
			return nil, err
		}
		return o.selectRows(in.Name, table)
	}
	if err := s.Run(ctx, work); err != nil {
		return nil, err
	}
	// Dates go first: the rows that they let in may settle a decimal mark. An order's id may need both.
	for _, end := range []func(){o.conventions.EndDates, o.conventions.EndNumbers, o.endOrderColumns} {
		end()
		if err := o.replay(ctx); err != nil {
			return nil, err
		}
	}
	d, err := o.finish(ctx)
	if err != nil {
		return nil, err
	}
	d.Deal, d.Warnings = deal, append(d.Warnings, s.Warnings()...)
	return d, nil
}

// tableBytes returns the memory that the lookups and the item table take.
func (in lineInput) tableBytes() (bytes int64) {
	for _, j := range append(slices.Clip(in.lookups), in.listed.prices) {
		if j != nil {
			bytes += int64(j.Size())
		}
	}
	return bytes
}

func (o *orderLines) selectRows(file string, table format.Table) (scan.Cutter[linePiece], error) {
	h, err := o.headerOf(file, table.Names())
	if err != nil {
		return nil, err
	}
	if err := o.pruner.prepare(file, table, h.columns); err != nil {
		return nil, err
	}
	cut, err := table.Select(h.columns)
	if err != nil {
		for _, j := range o.lookups {
			err = fmt.Errorf("%w; as for the lookup %s, %s", err, j.file, format.ListColumns(j.names))
		}
		return nil, err
	}
	return func(buffer *[]byte) (linePiece, error) {
		rows, err := cut(buffer)
		return linePiece{rows, file, h}, err
	}, nil
}

func (o *orderLines) headerOf(file string, names []string) (*header, error) {
	if names == nil {
		return new(header), nil // there are no rows
	}
	all := strings.Join(names, "\x00")
	o.mu.Lock()
	h := o.headers[all]
	o.mu.Unlock()
	if h != nil {
		return h, nil
	}
	p := o.compile(file, names)
	if p.scope.Invalid != nil {
		return nil, p.scope.Invalid
	}
	h = &header{names, p.columns, p.warnings}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.headers[all] = h
	return h, nil
}

func (o *orderLines) watch(column string) *carry.Watch {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.watches[column] == nil {
		o.watches[column] = new(carry.Watch)
	}
	return o.watches[column]
}

func (o *orderLines) endOrderColumns() {
	for _, table := range o.carried {
		table.End()
	}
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
		piece.rows, pieces[i] = piece.replay(o.store), postponed{}
		if err := o.workers[worker].takePiece(piece.linePiece, piece.at); err != nil {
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

// check judges what only all rows together show.
func (o *orderLines) check(all *counts) ([]string, error) {
	for _, column := range slices.Sorted(maps.Keys(o.watches)) {
		if split := o.watches[column].Split(); split > 0 {
			return nil, fault.InvalidData.Errorf("the column %s is filled on only one line of an order, so choosing lines by it would split %d of the orders; "+
				"add it to `dataset.orderColumns` to carry its value to the other lines, or write %s if it is each line's own",
				format.Quote(column), split, format.Quote(ownQualifier+column))
		}
	}
	warnings, err := checkGaps(all.gaps, all.whole)
	for i, j := range o.lookups {
		if missed := all.unmatched[i]; missed.count > 0 {
			warnings = append(warnings, fmt.Sprintf("the lookup %s has no match for %d of the rows; the first (%s) has the key %s",
				j.file, missed.count, missed.place, missed.detail))
			if err != nil {
				err = fmt.Errorf("%w; %s", err, warnings[len(warnings)-1])
			}
		}
		warnings = append(warnings, j.warnings...)
	}
	var hidden []string
	for _, h := range o.headers {
		hidden = append(hidden, h.warnings...)
	}
	slices.Sort(hidden)
	return slices.Concat(warnings, slices.Compact(hidden), o.conventions.Warnings()), cmp.Or(err, o.conventions.CheckIDs())
}

func (o *orderLines) finish(ctx context.Context) (*database.Database, error) {
	all := counts{unmatched: make([]tally, len(o.lookups))}
	var own []*workerItems
	for _, w := range o.workers {
		all.merge(&w.counts)
		own = append(own, &w.items)
	}
	warnings, err := o.check(&all)
	if err != nil {
		return nil, err
	}
	items := mergeItems(own, o.spec.Exclude)
	for i, w := range o.workers {
		w.lines.Renumber(items.numberings[i])
	}
	o.workers, o.carried, o.watches = nil, nil, nil // their memory is needed
	clear(o.lookups)
	gathered, err := o.orders.Gather(ctx)
	if err != nil {
		return nil, err
	}
	names := items.names.Strings()
	d, err := gathered.Database(names, o.listed.labels.replace(names, items.labels))
	if err != nil {
		return nil, err
	}
	s := &d.Summary
	all.skipped.Copies = s.Skipped.Copies
	s.Skipped, s.UnmatchedLines = all.skipped, all.anyUnmatched
	s.UnreadFolders, s.UnreadRows = int64(len(o.pruner.folders)), o.pruner.rows.Load()
	s.FirstDate, s.LastDate = all.period.dates()
	d.Selection.Exclude, d.Selection.ExcludeLabels = items.excluded, o.listed.labels.replace(items.excluded, items.excludedLabels)
	d.Warnings = append(d.Warnings, warnings...)
	return d, nil
}
