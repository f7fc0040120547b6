// Package parquet reads the named columns of a Parquet file. It hides pages, dictionaries, nulls, lists
// and physical types, and turns the library's panics over a damaged file into errors.
package parquet

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/parquet-go/parquet-go"
	schema "github.com/parquet-go/parquet-go/format"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
)

const (
	// readSize is large because each read of an object store is a request.
	readSize = 1 << 20
	// A row group is split only into a few large pieces, since each decodes the pages before it.
	maxSplit, minSplitRows = 4, 100_000
)

// A table cuts a file into pieces: its row groups, split if they are fewer than the threads.
type table struct {
	ctx     context.Context
	name    string
	file    *parquet.File
	threads int
	rows    int64
	leaves  []leaf
	names   []string

	skip     func(rows int64, bounds []format.Bounds) bool
	columns  []format.Column
	selected []leaf
	spans    []span // not yet handed out
	// cursors keeps the buffers of finished pieces. Their garbage would keep the collector running,
	// which slows every write of a cell.
	cursors sync.Pool
}

// A span is some rows of a group.
type span struct {
	group    int
	before   int64 // the rows in earlier groups
	from, to int64
}

// Open reads the footer. A field of a group is named by its path, as in "product.id". So many
// threads may share the file.
func Open(ctx context.Context, name string, file *io.SectionReader, threads int) (format.Table, error) {
	if file.Size() == 0 {
		return format.Empty{}, nil
	}
	t := &table{ctx: ctx, name: name, threads: threads}
	err := t.guard(func() (err error) {
		t.file, err = parquet.OpenFile(file, file.Size(), parquet.SkipMagicBytes(true), parquet.SkipPageIndex(true),
			parquet.SkipBloomFilters(true), parquet.ReadBufferSize(readSize), parquet.OptimisticRead(true))
		if err != nil && isEncrypted(file, err) {
			return t.unsupported("is encrypted")
		} else if err != nil {
			return err
		}
		t.leaves = leavesOf(t.file.Root(), nil, nil)
		return t.checkRows()
	})
	if err != nil {
		return nil, err
	}
	// pandas writes an empty frame with no columns, or with ones that have no type.
	if t.rows == 0 {
		return format.Empty{}, nil
	}
	for _, l := range t.leaves {
		t.names = append(t.names, l.name)
	}
	return t, nil
}

// isEncrypted tells why a footer could not be read. The library has no error of its own for this.
func isEncrypted(file *io.SectionReader, cause error) bool {
	var magic [4]byte
	_, _ = file.ReadAt(magic[:], 0) // if this fails, the cause stands
	return string(magic[:]) == "PARE" || strings.Contains(cause.Error(), "DecryptionConfig")
}

func (t *table) checkRows() error {
	var rows int64
	for _, group := range t.file.RowGroups() {
		if group.NumRows() < 0 || group.NumRows() > format.MaxLines-rows {
			return fault.InvalidData.Errorf("%s has more rows than the limit of %d", t.name, format.MaxLines)
		}
		rows += group.NumRows()
	}
	// Early writers in Rust state no total.
	if t.rows = rows; rows != t.file.NumRows() && t.file.NumRows() != 0 {
		return fmt.Errorf("it states %d rows, and its row groups %d", t.file.NumRows(), rows)
	}
	return nil
}

func (t *table) Names() []string { return t.names }

func (t *table) Select(columns []format.Column) (format.Cutter, error) {
	indexes, err := format.Locate(t.name, columns, t.names)
	if err != nil {
		return nil, err
	}
	for _, index := range indexes {
		l := t.leaves[index]
		if l.Compression().CompressionCodec() == schema.LZO {
			return nil, t.unsupported("is compressed with LZO")
		}
		t.selected = append(t.selected, l)
	}
	t.columns = columns
	t.cursors.New = func() any { return new(make([]cursor, len(columns))) }
	var rows int64
	for number, group := range t.file.RowGroups() {
		size, split := group.NumRows(), int64(1)
		if !t.nested() {
			split = max(1, min(maxSplit, int64(t.threads/len(t.file.RowGroups())), size/minSplitRows))
		}
		if t.skips(&t.file.Metadata().RowGroups[number]) {
			split = 0
		}
		for i := range split {
			t.spans = append(t.spans, span{number, rows, size * i / split, size * (i + 1) / split})
		}
		rows += size
	}
	return t.next, nil
}

func (t *table) next(*[]byte) (format.Piece, error) {
	if len(t.spans) == 0 {
		return nil, io.EOF
	}
	s := t.spans[0]
	t.spans = t.spans[1:]
	return func(take func(*format.Row) error) error { return t.read(s, take) }, nil
}

func (t *table) unsupported(what string) error {
	return fault.InvalidData.Errorf("%s %s, and such Parquet files are not read; write it again without that", t.name, what)
}

func (t *table) guard(decode func() error) error { return format.Guard(t.name, "Parquet", decode) }
