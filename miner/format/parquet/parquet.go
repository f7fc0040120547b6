// Package parquet reads the named columns of a Parquet file. It hides pages, dictionaries, nulls and
// physical types, and turns the library's panics over a damaged file into errors.
package parquet

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
)

const (
	// readSize is large because each read of an object store is a request.
	readSize = 1 << 20
	// batchRows keeps a batch's cells in the first-level cache.
	batchRows = 256
	// A row group is split only into a few large pieces, since each decodes the pages before it.
	maxSplit, minSplitRows = 4, 100_000
)

// A table cuts a file into pieces: its row groups, split if they are fewer than the threads.
type table struct {
	ctx     context.Context
	name    string
	file    *parquet.File
	names   []string
	columns []format.Column
	leaves  []leaf
	spans   []span // not yet handed out
	// cursors keeps the buffers of finished pieces. Their garbage would keep the collector running,
	// which slows every write of a cell.
	cursors sync.Pool
}

// A span is some rows of a group.
type span struct {
	group    parquet.RowGroup
	before   int64 // the rows in earlier groups
	from, to int64
}

// A leaf is a selected column.
type leaf struct {
	index int
	// defined is the definition level of a value that is not null.
	defined byte
	convert converter
}

// Open reads the footer. A field of a group is named by its path, as in "product.id". So many
// threads may share the file.
func Open(ctx context.Context, name string, file *io.SectionReader, threads int) (format.Table, error) {
	if file.Size() == 0 {
		return format.Empty{}, nil
	}
	r := &table{ctx: ctx, name: name}
	var f *parquet.File
	err := r.guard(func() (err error) {
		f, err = parquet.OpenFile(file, file.Size(), parquet.SkipMagicBytes(true), parquet.SkipPageIndex(true),
			parquet.SkipBloomFilters(true), parquet.ReadBufferSize(readSize), parquet.OptimisticRead(true))
		if err != nil {
			return err
		}
		r.file = f
		for _, path := range f.Schema().Columns() {
			r.names = append(r.names, strings.Join(path, "."))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var rows int64
	for _, group := range f.RowGroups() {
		if group.NumRows() < 0 || group.NumRows() > format.MaxLines-rows {
			return nil, fault.InvalidData.Errorf("%s has more rows than the limit of %d", name, format.MaxLines)
		}
		size := group.NumRows()
		split := max(1, min(maxSplit, int64(threads/len(f.RowGroups())), size/minSplitRows))
		for i := range split {
			r.spans = append(r.spans, span{group, rows, size * i / split, size * (i + 1) / split})
		}
		rows += size
	}
	if rows != f.NumRows() {
		return nil, r.damaged(fmt.Errorf("it states %d rows, and its row groups %d", f.NumRows(), rows))
	}
	return r, nil
}

func (r *table) Names() []string { return r.names }

func (r *table) Select(columns []format.Column) (format.Cutter, error) {
	indexes, err := format.Locate(r.name, columns, r.names)
	if err != nil {
		return nil, err
	}
	r.columns = columns
	r.cursors.New = func() any { return new(make([]cursor, len(columns))) }
	return r.next, r.guard(func() error {
		paths := r.file.Schema().Columns()
		for _, index := range indexes {
			column, _ := r.file.Schema().Lookup(paths[index]...)
			if column.MaxRepetitionLevel > 0 {
				return fault.InvalidData.Errorf("%s: column %s is a list; each order line has to be a row", r.name, format.Quote(r.names[index]))
			}
			r.leaves = append(r.leaves, leaf{index: index, defined: byte(column.MaxDefinitionLevel), convert: converterOf(column.Node.Type())})
		}
		return nil
	})
}

func (r *table) next(*[]byte) (format.Piece, error) {
	if len(r.spans) == 0 {
		return nil, io.EOF
	}
	s := r.spans[0]
	r.spans = r.spans[1:]
	return func(take func(*format.Row) error) error { return r.read(s, take) }, nil
}

func (r *table) read(s span, take func(*format.Row) error) error {
	width := len(r.leaves)
	used := r.cursors.Get().(*[]cursor)
	cursors := *used
	defer func() {
		for i := range cursors {
			cursors[i].close()
		}
		r.cursors.Put(used)
	}()
	cells := make([]format.Cell, batchRows*width)
	row := format.Row{Place: format.Place{File: r.name, Unit: "row", Number: s.before + s.from}}
	for left := s.to - s.from; left > 0; left -= batchRows {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		count, suspect := int(min(left, batchRows)), false
		err := r.guard(func() error {
			for i := range cursors {
				c := &cursors[i]
				if c.pages == nil {
					c.leaf, c.pages, c.skip = r.leaves[i], s.group.ColumnChunks()[r.leaves[i].index].Pages(), int(s.from)
					c.dictionary.column, c.plain.column = &r.columns[i], &r.columns[i]
				}
				if err := c.fill(cells[i:], width, count); err != nil {
					return fmt.Errorf("column %s: %w", format.Quote(r.columns[i].Name), err)
				}
				suspect = suspect || c.dictionary.suspect || c.plain.suspect
			}
			return nil
		})
		for i := 0; i < count && err == nil; i++ {
			row.Cells = cells[i*width : (i+1)*width]
			if row.Place.Number++; suspect {
				err = r.checkText(&row)
			}
			if err == nil {
				err = take(&row)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *table) checkText(row *format.Row) error {
	for i, cell := range row.Cells {
		if !utf8.Valid(cell.Text) && !r.columns[i].Sample {
			return row.Place.Errorf("column %s: %s has bytes that are not valid in UTF-8, the encoding of Parquet; "+
				"cast a binary column to a string",
				format.Quote(r.columns[i].Name), format.Quote(cell.Text))
		}
	}
	return nil
}

// guard runs code that trusts the file. An error of the source, which has a kind, stays as it is.
func (r *table) guard(decode func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = r.damaged(fmt.Errorf("%v", cause))
		}
	}()
	if err = decode(); err != nil && fault.KindOf(err) == fault.Internal {
		return r.damaged(err)
	}
	return err
}

// damaged does not wrap its cause, which may be an io.EOF.
func (r *table) damaged(cause error) error {
	return fault.InvalidData.Errorf("%s is not Parquet, or is damaged or cut short: %s", r.name, cause.Error())
}
