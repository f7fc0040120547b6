package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/lookup"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/source"
)

// A Lookup is a smaller table whose columns serve as the order lines' own. A line that matches none of
// its rows has them empty.
type Lookup struct {
	Table
	// Match holds one or more pairs of columns, which must all be equal.
	Match []Match
}

// A Match pairs a column of the order lines, or an expression, with a column of a lookup.
type Match struct {
	Column string
	// Equals is the lookup's column. Unset, it has the same name.
	Equals string
}

// An ItemTable has a row for each item, and names its columns.
type ItemTable struct {
	Table
	Item       string
	UnitProfit string
	Label      string
}

func (s Spec) validateLookups() error {
	for _, l := range s.Lookups {
		switch {
		case l.Format == SPMF:
			return errors.New("`dataset.lookups.format` is SPMF, which has no columns")
		case len(l.Match) == 0 || slices.ContainsFunc(l.Match, func(m Match) bool { return blank(m.Column) }):
			return errors.New("set `dataset.lookups.match` to the column that a lookup shares with the order lines")
		}
		if err := l.validate(); err != nil {
			return fmt.Errorf("lookup: %w", inTable("dataset.lookups", err))
		}
	}
	return nil
}

// A joined is a lookup in memory.
type joined struct {
	// Table is nil where no file has a header.
	*lookup.Table
	// file and names are those of its first file.
	file  string
	names []string
	// keys names the columns that lines are matched with.
	keys     []string
	warnings []string
}

// A sideTable says how to read a lookup or the item table.
type sideTable struct {
	Table
	field string
	keys  []format.Column
	// hints holds what may be the names of the other columns, and choose picks those to keep.
	hints  []string
	choose func(names []string) []format.Column
	// keep, if set, is shown each row that has a key, and says whether lines can match it.
	keep func(key []byte, cells []format.Cell) bool
}

// load reads on one goroutine, so that rows come in the order of the files.
func (t sideTable) load(ctx context.Context, location *time.Location) (*joined, error) {
	files, err := t.files(ctx, source.Window{})
	if err != nil {
		return nil, err
	}
	j, failure := new(joined), new(scan.FirstError)
	for _, key := range t.keys {
		j.keys = append(j.keys, key.Name)
	}
	conventions := t.conventions(t.field, location, failure)
	s := scan.Scan[format.Piece]{Files: files, Failure: failure}
	s.Open = func(ctx context.Context, in scan.Input) (scan.Cutter[format.Piece], error) {
		table, err := t.openTable(ctx, in, slices.Concat(j.keys, t.hints), 1)
		if err != nil {
			return nil, err
		}
		if j.names == nil {
			j.file, j.names, j.Table = in.Name, table.Names(), lookup.New(t.choose(table.Names()), conventions)
		}
		return table.Select(slices.Concat(t.keys, j.Columns))
	}
	var key []byte
	err = s.Run(ctx, []func(format.Piece, scan.Position) error{func(piece format.Piece, at scan.Position) error {
		j.StartPiece(at)
		return piece(func(row *format.Row) error {
			trimCells(row.Cells)
			ids, cells := row.Cells[:len(t.keys)], row.Cells[len(t.keys):]
			for i := range ids {
				ids[i].Text = convention.CleanID(ids[i].Text)
			}
			if key = orders.JoinID(key[:0], ids); len(key) > 0 && (t.keep == nil || t.keep(key, cells)) {
				j.Add(key, cells, &row.Place)
			}
			return nil
		})
	}})
	if err != nil {
		return nil, inTable(t.field, err)
	}
	if j.Table == nil {
		j.Table = lookup.New(t.choose(nil), conventions)
	}
	j.warnings = append(s.Warnings(), conventions.Warnings()...)
	return j, j.Finish()
}

// qualifier returns what a name starts with to mean the column of the lookup with this index.
func qualifier(index int) string { return fmt.Sprintf("lookup%d.", index+1) }

// loadLookups keeps of each lookup only the columns that may be used.
func (s Spec) loadLookups(ctx context.Context, used []format.Column) ([]*joined, error) {
	var all []*joined
	for i, l := range s.Lookups {
		t := sideTable{Table: l.Table, field: "dataset.lookups"}
		for _, m := range l.Match {
			t.keys = append(t.keys, format.Column{Name: cmp.Or(m.Equals, m.Column), Setting: "`dataset.lookups.match`", Item: true})
		}
		// The lines have their own copy of the key.
		wanted := slices.DeleteFunc(slices.Clone(used), func(c format.Column) bool {
			return slices.ContainsFunc(l.Match, func(m Match) bool { return m.Column == c.Name })
		})
		for at := range wanted {
			wanted[at].Name = strings.TrimPrefix(wanted[at].Name, qualifier(i))
			t.hints = append(t.hints, wanted[at].Name)
		}
		t.choose = func(names []string) []format.Column { return among(wanted, names) }
		j, err := t.load(ctx, s.location())
		if err != nil {
			return nil, fmt.Errorf("lookup: %w", err)
		}
		all = append(all, j)
	}
	return all, nil
}

// among returns each wanted column that is among the names, once for each type that is asked of it.
func among(wanted []format.Column, names []string) []format.Column {
	var columns []format.Column
	for _, c := range wanted {
		if c.Sparse = true; hasColumn(names, c.Name) && indexOf(columns, c, names) < 0 {
			columns = append(columns, c)
		}
	}
	return columns
}

// A catalog is the item table in memory: a lookup of unit profits by item, and the labels.
type catalog struct {
	// prices is nil unless the table has unit profits, which are then its first column.
	prices   *joined
	labels   labelList
	warnings []string
}

// loadCatalog reads the item table, if there is one. An item may have several rows, as long as they give
// it at most one unit profit.
func (s Spec) loadCatalog(ctx context.Context) (*catalog, error) {
	c, items := new(catalog), s.Items
	if items == nil {
		return c, nil
	}
	columns := slices.DeleteFunc([]format.Column{
		{Name: items.UnitProfit, Setting: "`dataset.items.columns.unitProfit`", Number: true, Sparse: true},
		{Name: items.Label, Setting: "`dataset.items.columns.label`", Sparse: true},
	}, func(c format.Column) bool { return c.Name == "" })
	j, err := sideTable{
		Table: items.Table, field: "dataset.items", hints: []string{items.UnitProfit, items.Label},
		keys:   []format.Column{{Name: items.Item, Setting: "`dataset.items.columns.item`", Item: true}},
		choose: func([]string) []format.Column { return columns },
		keep: func(item []byte, cells []format.Cell) bool {
			if label := &cells[len(cells)-1]; items.Label != "" {
				c.labels.add(item, label.Text)
				*label = format.Cell{}
			}
			return !cells[0].Empty()
		},
	}.load(ctx, s.location())
	if err != nil {
		return nil, fmt.Errorf("item table: %w", err)
	}
	if c.warnings = j.warnings; items.UnitProfit != "" {
		c.prices = j
	}
	return c, nil
}
