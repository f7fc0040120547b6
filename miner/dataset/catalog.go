package dataset

import (
	"context"
	"errors"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/source"
)

// A catalog holds what is known of items apart from their lines.
type catalog struct {
	items   dictionary.Dictionary
	entries []catalogEntry
}

type catalogEntry struct {
	label      string
	unitProfit *money.Decimal
}

func (c *catalog) entry(item []byte) *catalogEntry {
	number := c.items.Add(item)
	if int(number) == len(c.entries) {
		c.entries = append(c.entries, catalogEntry{})
	}
	return &c.entries[number]
}

// label gives the item a label unless it has one.
func (c *catalog) label(item []byte, label string) {
	if e := c.entry(item); e.label == "" {
		e.label = label
	}
}

// unitProfit returns the item's unit profit, or nil.
func (c *catalog) unitProfit(item []byte) *money.Decimal {
	if number := c.items.Find(item); number >= 0 {
		return c.entries[number].unitProfit
	}
	return nil
}

// labels returns the label of each name, or nil.
func (c *catalog) labels(names []string) []string {
	if len(c.entries) == 0 {
		return nil
	}
	labels := make([]string, len(names))
	for i, name := range names {
		if number := c.items.Find([]byte(name)); number >= 0 {
			labels[i] = c.entries[number].label
		}
	}
	return labels
}

// itemReader reads an item table on one goroutine, so that rows come in the order of the files.
type itemReader struct {
	catalog catalog
	layout
	unitProfits numberReader
	piece       scan.Position
	postponed   []postponed
}

// loadCatalog reads the item table, which may be nil.
func loadCatalog(ctx context.Context, table *ItemTable) (*catalog, error) {
	if table == nil {
		return new(catalog), nil
	}
	files, err := table.files(ctx, source.Window{})
	if err != nil {
		return nil, err
	}
	var failure scan.FirstError
	r := &itemReader{unitProfits: numberReader{numberColumn: newNumberColumn(table.UnitProfit, table.DecimalMark, &failure)}}
	r.item = r.add(format.Column{Name: table.Item, Setting: "items.columns.item (--items-item)"})
	r.label = r.add(format.Column{Name: table.Label, Setting: "items.columns.label (--items-label)", Sparse: true})
	r.unitProfit = r.add(format.Column{
		Name: table.UnitProfit, Setting: "items.columns.unitProfit (--items-unit-profit)", Number: true, Sparse: true,
	})
	s := scan.Scan[format.Piece]{Files: files, Failure: &failure}
	s.Open = func(ctx context.Context, in scan.Input) (scan.Cutter[format.Piece], error) {
		return table.openRows(ctx, in, r.columns, 1)
	}
	if err := s.Run(ctx, []func(format.Piece, scan.Position) error{r.takePiece}); err != nil {
		return nil, err
	}
	r.unitProfits.complete = true
	for _, p := range r.postponed {
		if err := r.takePiece(p.replay, p.at); err != nil {
			return nil, err
		}
	}
	return &r.catalog, nil
}

func (r *itemReader) takePiece(piece format.Piece, at scan.Position) error {
	r.piece = at
	r.unitProfits.startPiece()
	return piece(r.takeRow)
}

// takeRow leaves an empty unit profit alone: it matters only if the item is sold.
func (r *itemReader) takeRow(row *format.Row) error {
	trimCells(row.Cells)
	name := row.Cells[r.item].Text
	if len(name) == 0 {
		return nil
	}
	if r.label >= 0 {
		r.catalog.label(name, string(row.Cells[r.label].Text))
	}
	if r.unitProfit < 0 {
		return nil
	}
	cell := &row.Cells[r.unitProfit]
	if len(cell.Text) == 0 && cell.Number == nil {
		return nil
	}
	unitProfit, err := r.unitProfits.read(cell, &row.Place, &r.piece)
	if errors.Is(err, errUndecided) {
		r.postponed = postpone(r.postponed, r.piece, row)
		return nil
	} else if err != nil {
		return err
	}
	e := r.catalog.entry(name)
	if e.unitProfit != nil && !e.unitProfit.Equal(unitProfit) {
		return row.Place.Errorf("the item %s has two unit profits, %s and %s; keep one", format.Quote(name), e.unitProfit, unitProfit)
	}
	e.unitProfit = &unitProfit
	return nil
}
