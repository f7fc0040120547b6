package report

import (
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"paydirt.dev/paydirt/miner/money"
)

const (
	// An amount is a DECIMAL(38, 6) whatever places the data has, so that all files of a schedule have
	// one schema.
	decimalDigits, decimalBytes = 38, 16
	// rowGroupRows bounds what the writer holds in memory.
	rowGroupRows = 100_000
)

func writeParquet(out io.Writer, columns []Column, rows iter.Seq[[]any]) error {
	schema := orderedGroup{parquet.Group{}, columns}
	for _, column := range columns {
		schema.Group[column.Name] = parquet.Optional(parquetNode(column.Type))
	}
	writer := parquet.NewWriter(out, parquet.NewSchema("itemsets", schema),
		parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowGroupRows), parquet.DataPageVersion(1))
	var record parquetRecord
	for cells := range rows {
		record.values, record.texts = record.values[:0], record.texts[:0]
		for c, cell := range cells {
			record.add(c, columns[c].Type, cell)
		}
		if _, err := writer.WriteRows([]parquet.Row{record.values}); err != nil {
			return err
		}
	}
	return writer.Close()
}

// orderedGroup keeps the columns in their order, where the library's own group sorts them by name.
type orderedGroup struct {
	parquet.Group
	columns []Column
}

func (g orderedGroup) Fields() []parquet.Field {
	place := func(field parquet.Field) int {
		return slices.IndexFunc(g.columns, func(column Column) bool { return column.Name == field.Name() })
	}
	return slices.SortedFunc(slices.Values(g.Group.Fields()), func(a, b parquet.Field) int { return place(a) - place(b) })
}

func parquetNode(kind Type) parquet.Node {
	// Every reader knows these two encodings, which is not so for the library's default.
	return map[Type]parquet.Node{
		Text:     parquet.Encoded(parquet.String(), &parquet.Plain),
		TextList: parquet.List(parquet.Encoded(parquet.String(), &parquet.RLEDictionary)),
		Integer:  parquet.Int(64),
		Amount:   parquet.Decimal(money.MaxPlaces, decimalDigits, parquet.FixedLenByteArrayType(decimalBytes)),
		Ratio:    parquet.Leaf(parquet.DoubleType),
		Time:     parquet.Timestamp(parquet.Microsecond),
	}[kind]
}

// A parquetRecord is one row, and the bytes of its lists' texts.
type parquetRecord struct {
	values parquet.Row
	texts  []byte
}

// add gives each value its levels. The definition level is 0 for null, 1 for a value and 2 for an
// element of a list, and the repetition level is 1 for all elements but the first.
func (r *parquetRecord) add(column int, kind Type, cell any) {
	switch value := cell.(type) {
	case []string:
		for i, text := range value {
			r.texts = append(r.texts, text...)
			r.values = append(r.values, parquet.ByteArrayValue(r.texts[len(r.texts)-len(text):]).Level(min(i, 1), 2, column))
		}
		return
	case nil:
		r.values = append(r.values, parquet.NullValue().Level(0, 0, column))
		return
	case time.Time:
		cell = value.UnixMicro()
	case string:
		if kind == Amount {
			cell = parquetDecimal(value)
		}
	}
	r.values = append(r.values, parquet.ValueOf(cell).Level(0, 1, column))
}

// parquetDecimal returns an amount in millionths, in big-endian two's complement.
func parquetDecimal(amount string) (encoded [decimalBytes]byte) {
	whole, fraction, _ := strings.Cut(amount, ".")
	millionths, _ := new(big.Int).SetString(whole+fraction+strings.Repeat("0", money.MaxPlaces-len(fraction)), 10)
	if millionths.Sign() < 0 {
		millionths.Add(millionths, new(big.Int).Lsh(big.NewInt(1), 8*decimalBytes))
	}
	millionths.FillBytes(encoded[:])
	return encoded
}
