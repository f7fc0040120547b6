package parquet

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"

	"paydirt.dev/paydirt/miner/format"
)

var errNoValues = errors.New("it has fewer values than rows")

// A cursor goes through one column of one row group.
type cursor struct {
	convert converter
	// defined is the definition level of a value that is not null.
	defined   byte
	nullPages nullPages
	pages     parquet.Pages
	// skip counts the rows still to pass over before the first that is wanted.
	skip int
	// dictionary is converted once, so that most values cost only a look-up.
	dictionary, plain store
	// texts stands in for the dictionary's cells in a column that is read as text.
	texts texts

	page        parquet.Page
	number      int // of the page, from 1
	values      encoding.Values
	indexed     bool
	levels      []byte // of the rows left in the page, or nil if it has no nulls
	repetitions []byte // of the whole page, or nil outside of lists
	left        int    // rows
	next        int    // value
}

func (c *cursor) open(file *parquet.File, l leaf, column *format.Column, s span) {
	c.convert, c.defined = converterOf(l.Type()), byte(l.MaxDefinitionLevel())
	c.pages, c.skip = file.RowGroups()[s.group].ColumnChunks()[l.Index()].Pages(), int(s.from)
	c.nullPages = nullPages{leaf: l, file: file, chunk: &file.Metadata().RowGroups[s.group].Columns[l.Index()].MetaData}
	c.dictionary.column, c.plain.column = column, column
}

// nextLevel returns the repetition level of the next value, which is 0 where there is none.
func (c *cursor) nextLevel() (int, error) {
	for c.left == 0 {
		if err := c.nextPage(); errors.Is(err, errNoValues) {
			return 0, nil
		} else if err != nil {
			return 0, err
		}
	}
	if c.repetitions == nil {
		return 0, nil
	}
	return int(c.repetitions[len(c.repetitions)-c.left]), nil
}

// fill sets count cells, stride apart. They hold until the next call.
func (c *cursor) fill(cells []format.Cell, stride, count int) error {
	c.plain.reset()
	for done := 0; done < count; {
		if c.left == 0 {
			if err := c.nextPage(); err != nil {
				return err
			}
			continue
		}
		rows := min(count-done, c.left)
		c.fillFromPage(cells[done*stride:], stride, rows)
		c.left, done = c.left-rows, done+rows
	}
	return nil
}

func (c *cursor) fillFromPage(cells []format.Cell, stride, rows int) {
	present := c.present(rows)
	switch {
	case c.indexed && len(c.texts.ends) > 0:
		c.texts.fill(cells, stride, c.values.Int32()[c.next:c.next+present])
	case c.indexed:
		for i, index := range c.values.Int32()[c.next : c.next+present] {
			cells[i*stride] = c.dictionary.cells[index]
		}
	case present > 0:
		start := len(c.plain.cells)
		c.convert(&c.plain, &c.values, c.next, c.next+present)
		for i, cell := range c.plain.cells[start:] {
			cells[i*stride] = cell
		}
	}
	c.next += present
	if c.levels == nil {
		return
	}
	// The values stand at the start. Spread them from the last, to make room for the nulls.
	for row := rows - 1; row >= present; row-- {
		if c.levels[row] == c.defined {
			present--
			cells[row*stride] = cells[present*stride]
		} else {
			cells[row*stride] = format.Cell{}
		}
	}
	c.levels = c.levels[rows:]
}

// present counts the values that are not null in the page's next rows.
func (c *cursor) present(rows int) int {
	if c.levels == nil {
		return rows
	}
	return bytes.Count(c.levels[:rows], []byte{c.defined})
}

func (c *cursor) nextPage() (err error) {
	parquet.Release(c.page)
	c.page, err = c.pages.ReadPage()
	c.number, c.next, c.levels, c.indexed = c.number+1, 0, nil, false
	switch {
	case err == nil:
		c.startPage()
	case errors.Is(err, io.EOF):
		return errNoValues
	case !errors.Is(err, s2.ErrCorrupt):
		return err
	default:
		var ok bool
		if c.repetitions, c.levels, ok = c.nullPages.levels(c.number); !ok {
			return err
		}
		c.left = len(c.levels)
	}
	skipped := min(c.skip, c.left)
	c.skip, c.left, c.next = c.skip-skipped, c.left-skipped, c.present(skipped)
	if c.levels != nil {
		c.levels = c.levels[skipped:]
	}
	return nil
}

func (c *cursor) startPage() {
	c.values, c.left, c.repetitions = c.page.Data(), int(c.page.NumValues()), c.page.RepetitionLevels()
	if c.page.NumNulls() > 0 {
		c.levels = c.page.DefinitionLevels()
	}
	dictionary := c.page.Dictionary()
	if c.indexed = dictionary != nil; c.indexed && len(c.dictionary.cells)+len(c.texts.ends) == 0 && dictionary.Len() > 0 {
		c.readDictionary(dictionary.Page().Data(), dictionary.Len())
	}
}

func (c *cursor) readDictionary(values encoding.Values, count int) {
	d := &c.dictionary
	if d.column.Number || d.column.Time {
		c.convert(d, &values, 0, count)
		return
	}
	c.texts.ends = append(slices.Grow(c.texts.ends, count+1), 0)
	for from := 0; from < count; from += batchRows {
		c.convert(d, &values, from, min(from+batchRows, count))
		for _, cell := range d.cells {
			c.texts.bytes = append(c.texts.bytes, cell.Text...)
			c.texts.ends = append(c.texts.ends, uint32(len(c.texts.bytes)))
		}
		d.Reset()
		d.cells = d.cells[:0]
	}
}

// texts is a dictionary in a fraction of the room that cells take. With tens of thousands of items, that
// decides whether a look-up misses the cache.
type texts struct {
	bytes []byte
	// ends starts with 0.
	ends []uint32
}

func (t *texts) fill(cells []format.Cell, stride int, indexes []int32) {
	all, ends := t.bytes, t.ends
	for i, index := range indexes {
		cell := &cells[i*stride]
		cell.Text, cell.Number, cell.Time = all[ends[index]:ends[index+1]], nil, nil
	}
}

// close leaves the cursor as new, but for its buffers.
func (c *cursor) close() {
	if c.pages != nil {
		parquet.Release(c.page)
		_ = c.pages.Close() // it only frees buffers
	}
	c.dictionary.reset()
	*c = cursor{dictionary: c.dictionary, plain: c.plain, texts: texts{c.texts.bytes[:0], c.texts.ends[:0]}}
}
