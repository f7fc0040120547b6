package parquet

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"paydirt.dev/paydirt/miner/format"
)

// batchRows keeps a batch's cells in the first-level cache.
const batchRows = 256

// read hands over the rows of a span.
func (t *table) read(s span, take func(*format.Row) error) error {
	pooled := t.cursors.Get().(*[]cursor)
	cursors := *pooled
	defer func() {
		for i := range cursors {
			cursors[i].close()
		}
		t.cursors.Put(pooled)
	}()
	err := t.guard(func() error {
		for i, l := range t.selected {
			cursors[i].open(t.file, l, &t.columns[i], s)
		}
		return nil
	})
	if err != nil {
		return err
	}
	row := format.Row{Place: format.Place{File: t.name, Unit: "row", Number: s.before + s.from}}
	if t.nested() {
		return t.readLists(cursors, s.to-s.from, &row, take)
	}
	return t.readFlat(cursors, s.to-s.from, &row, take)
}

func (t *table) nested() bool {
	return slices.ContainsFunc(t.selected, func(l leaf) bool { return l.lists != nil })
}

// readFlat reads a batch of rows at a time, column by column.
func (t *table) readFlat(cursors []cursor, rows int64, row *format.Row, take func(*format.Row) error) error {
	width := len(cursors)
	cells := make([]format.Cell, batchRows*width)
	for ; rows > 0; rows -= batchRows {
		if err := t.ctx.Err(); err != nil {
			return err
		}
		count := int(min(rows, batchRows))
		err := t.guard(func() error {
			for i := range cursors {
				if err := cursors[i].fill(cells[i:], width, count); err != nil {
					return fmt.Errorf("column %s: %w", format.Quote(t.columns[i].Name), err)
				}
			}
			return nil
		})
		suspect := anySuspect(cursors)
		for i := 0; i < count && err == nil; i++ {
			row.Cells = cells[i*width : (i+1)*width]
			if row.Place.Number++; suspect {
				err = t.checkText(row)
			}
			if err == nil {
				err = take(row)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readLists makes a row of each value of the leading column, which is the item's. A value's repetition
// level says in which of its lists it starts a new element, or is 0 for a new record. The other columns
// that are in that list then move on too, and the rest keep their value.
func (t *table) readLists(cursors []cursor, records int64, row *format.Row, take func(*format.Row) error) error {
	leader, cells := t.leader(), make([]format.Cell, len(cursors))
	for level := 0; records > 0; {
		if level == 0 {
			if row.Place.Number++; row.Place.Number%batchRows == 0 && t.ctx.Err() != nil {
				return t.ctx.Err()
			}
		}
		err := t.guard(func() (err error) {
			for i := range cursors {
				if shared := t.selected[i].sharedLists(t.selected[leader]); shared >= level {
					if err := t.advance(&cursors[i], cells[i:], shared, row.Place); err != nil {
						return err
					}
				}
			}
			level, err = cursors[leader].nextLevel()
			return err
		})
		if row.Cells = append(row.Cells[:0], cells...); err == nil && anySuspect(cursors) {
			err = t.checkText(row)
		}
		if err == nil {
			err = take(row)
		}
		if err != nil {
			return err
		}
		if level == 0 {
			records--
		}
	}
	return nil
}

// leader returns the column, among those that tell rows, that is in the most lists.
func (t *table) leader() int {
	leader := -1
	for i, l := range t.selected {
		if format.TellsRows(t.columns, i) && (leader < 0 || len(l.lists) > len(t.selected[leader].lists)) {
			leader = i
		}
	}
	return leader
}

// advance reads a column's next value. Past the lists that it shares with the leader, it may have only one.
func (t *table) advance(c *cursor, cell []format.Cell, shared int, place format.Place) error {
	for {
		if err := c.fill(cell, 1, 1); err != nil {
			return fmt.Errorf("column %s: %w", format.Quote(c.plain.column.Name), err)
		}
		if level, err := c.nextLevel(); err != nil || level <= shared {
			return err
		}
		if !c.plain.column.Sample {
			return place.Errorf("column %s: %w", format.Quote(c.plain.column.Name), format.ErrSeveralValues)
		}
	}
}

func anySuspect(cursors []cursor) bool {
	for i := range cursors {
		if cursors[i].dictionary.suspect || cursors[i].plain.suspect {
			return true
		}
	}
	return false
}

func (t *table) checkText(row *format.Row) error {
	for i, cell := range row.Cells {
		if utf8.Valid(cell.Text) {
			continue
		}
		if row.Cells[i] = (format.Cell{}); !t.columns[i].Sample {
			return row.Place.Errorf("column %s: the string %s has bytes that are not valid in UTF-8, the encoding of Parquet",
				format.Quote(t.columns[i].Name), format.Quote(cell.Text))
		}
	}
	return nil
}
