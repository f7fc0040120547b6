package parquet

import (
	"bufio"
	"cmp"
	"io"
	"math/bits"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	schema "github.com/parquet-go/parquet-go/format"
)

// nullPages reads the one kind of valid page that the library refuses: a version 2 page of nulls only,
// whose writer left no bytes at all where Snappy expects some.
type nullPages struct {
	leaf
	file  io.ReaderAt
	chunk *schema.ColumnMetaData
	// offset is where in the chunk the data page with the number passed+1 starts, or a page before it.
	offset int64
	passed int
}

// levels returns those of the data page with this number, from 1, if it is such a page. Numbers must rise.
func (n *nullPages) levels(number int) (repetitions, definitions []byte, ok bool) {
	chunk := io.NewSectionReader(n.file, cmp.Or(n.chunk.DictionaryPageOffset, n.chunk.DataPageOffset), n.chunk.TotalCompressedSize)
	var header schema.PageHeader
	var body *bufio.Reader
	for n.passed < number {
		rest := io.NewSectionReader(chunk, n.offset, chunk.Size()-n.offset)
		header, body = schema.PageHeader{}, bufio.NewReader(rest)
		if thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(body)).Decode(&header) != nil || header.CompressedPageSize < 0 {
			return nil, nil, false
		}
		read, _ := rest.Seek(0, io.SeekCurrent)
		if n.offset += read - int64(body.Buffered()) + int64(header.CompressedPageSize); header.Type != schema.DictionaryPage {
			n.passed++
		}
	}
	page := header.DataPageHeaderV2.V
	if header.Type != schema.DataPageV2 || page.NumNulls != page.NumValues ||
		header.CompressedPageSize != page.RepetitionLevelsByteLength+page.DefinitionLevelsByteLength {
		return nil, nil, false
	}
	decode := func(size int32, highest int) []byte {
		encoded, _ := io.ReadAll(io.LimitReader(body, int64(size)))
		levels, err := (&rle.Encoding{BitWidth: bits.Len(uint(highest))}).DecodeLevels(nil, encoded)
		if err != nil || highest == 0 || len(levels) < int(page.NumValues) {
			return nil
		}
		return levels[:page.NumValues]
	}
	repetitions = decode(page.RepetitionLevelsByteLength, n.MaxRepetitionLevel())
	definitions = decode(page.DefinitionLevelsByteLength, n.MaxDefinitionLevel())
	return repetitions, definitions, definitions != nil && (repetitions != nil || n.lists == nil)
}
