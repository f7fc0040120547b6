package parquet

import (
	"bytes"

	"github.com/parquet-go/parquet-go"
	schema "github.com/parquet-go/parquet-go/format"

	"paydirt.dev/paydirt/miner/format"
)

func (t *table) Prune(skip func(rows int64, bounds []format.Bounds) bool) { t.skip = skip }

// skips reports whether a row group is to be left unread.
func (t *table) skips(group *schema.RowGroup) bool {
	if t.skip == nil {
		return false
	}
	bounds := make([]format.Bounds, len(t.selected))
	// Statistics that can't be decoded are as good as none.
	broken := t.guard(func() error {
		for i, l := range t.selected {
			bounds[i] = t.boundsOf(l, &t.columns[i], &group.Columns[l.Index()].MetaData)
		}
		return nil
	})
	return broken == nil && t.skip(group.NumRows, bounds)
}

// boundsOf leaves the deprecated min and max alone: writers disagreed on their order. Those that write
// the newer pair also count nulls.
func (t *table) boundsOf(l leaf, column *format.Column, chunk *schema.ColumnMetaData) format.Bounds {
	low, high, nulls, kind := chunk.Statistics.MinValue, chunk.Statistics.MaxValue, chunk.Statistics.NullCount, l.Type().Kind()
	if low == nil || high == nil || len(t.file.Metadata().ColumnOrders) == 0 || kind == parquet.Int96 || kind == parquet.Boolean {
		return format.Bounds{Known: nulls > 0 && nulls == chunk.NumValues, Nulls: true}
	}
	s := store{column: column}
	for _, bound := range [][]byte{low, high} {
		values := l.Type().NewValues(bytes.Clone(bound), []uint32{0, uint32(len(bound))})
		converterOf(l.Type())(&s, &values, 0, 1)
	}
	_, isString := logicalType(l.Type()).(*schema.StringType)
	_, isFloat16 := logicalType(l.Type()).(*schema.Float16Type)
	b := format.Bounds{Min: s.cells[0], Max: s.cells[1]}
	typed := b.Min.Number != nil && b.Max.Number != nil || b.Min.Time != nil && b.Max.Time != nil
	// As text, other types are in another order. NaN is an empty cell that is not counted.
	b.Known = !b.Min.Empty() && !b.Max.Empty() && (typed || isString || bytes.Equal(low, high))
	b.Nulls = !b.Known || nulls > 0 || l.lists != nil || kind == parquet.Float || kind == parquet.Double || isFloat16
	return b
}
