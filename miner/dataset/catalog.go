package dataset

import (
	"context"
	"errors"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/source"
)

// A catalog holds what is known of items apart from their lines.
type catalog struct {
	labels      labelList
	items       dictionary.Dictionary
	unitProfits []money.Decimal
}

func (c *catalog) unitProfit(item []byte, place *format.Place) (money.Decimal, error) {
	if number := c.items.Find(item); number >= 0 {
		return c.unitProfits[number], nil
	}
	return money.Decimal{}, place.Errorf(
		"the item %s has no unit profit in the item table; add it there, or to `constraints.exclude`", format.Quote(item))
}

// itemReader reads an item table on one goroutine, so that rows come in the order of the files.
type itemReader struct {
	catalog catalog
	layout
	reader      *convention.Reader
	unitProfits *convention.Numbers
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
	conventions := table.conventions("dataset.items", time.UTC, &failure)
	r := &itemReader{reader: conventions.NewReader()}
	r.unitProfits = r.reader.Numbers(table.UnitProfit)
	r.item = r.add(format.Column{Name: table.Item, Setting: "`dataset.items.columns.item`"})
	r.label = r.add(format.Column{Name: table.Label, Setting: "`dataset.items.columns.label`", Sparse: true})
	r.unitProfit = r.add(format.Column{
		Name: table.UnitProfit, Setting: "`dataset.items.columns.unitProfit`", Number: true, Sparse: true,
	})
	s := scan.Scan[format.Piece]{Files: files, Failure: &failure}
	s.Open = func(ctx context.Context, in scan.Input) (scan.Cutter[format.Piece], error) {
		return table.openRows(ctx, in, r.columns, 1)
	}
	if err := s.Run(ctx, []func(format.Piece, scan.Position) error{r.takePiece}); err != nil {
		return nil, err
	}
	conventions.EndNumbers()
	for _, p := range r.postponed {
		if err := r.takePiece(p.replay, p.at); err != nil {
			return nil, err
		}
	}
	return &r.catalog, nil
}

func (r *itemReader) takePiece(piece format.Piece, at scan.Position) error {
	r.piece = at
	r.reader.StartPiece(at)
	return piece(r.takeRow)
}

// takeRow leaves an empty unit profit alone: it matters only if the item is sold.
func (r *itemReader) takeRow(row *format.Row) error {
	trimCells(row.Cells)
	name := convention.CleanID(row.Cells[r.item].Text)
	if len(name) == 0 {
		return nil
	}
	if r.label >= 0 {
		r.catalog.labels.add(name, row.Cells[r.label].Text)
	}
	if r.unitProfit < 0 {
		return nil
	}
	cell := &row.Cells[r.unitProfit]
	if cell.Empty() {
		return nil
	}
	unitProfit, err := r.unitProfits.Read(cell, &row.Place)
	if errors.Is(err, convention.ErrUndecided) {
		r.postponed = postpone(r.postponed, r.piece, row)
		return nil
	} else if err != nil {
		return err
	}
	if number := r.catalog.items.Add(name); int(number) == len(r.catalog.unitProfits) {
		r.catalog.unitProfits = append(r.catalog.unitProfits, unitProfit)
	} else if known := r.catalog.unitProfits[number]; !known.Equal(unitProfit) {
		return row.Place.Errorf("the item %s has two unit profits, %s and %s; keep one", format.Quote(name), known, unitProfit)
	}
	return nil
}
