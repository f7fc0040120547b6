package format

import (
	"errors"
	"io"
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/money"
)

// MaxLines is the most order lines in one data set.
const MaxLines = 2_000_000_000

// ErrTooManyLines is the error of a data set that passes [MaxLines].
var ErrTooManyLines = fault.InvalidData.Errorf("the data set has more order lines than the limit of %d; set `dataset.window`, or name fewer files", MaxLines)

// A Table is an open file, or the result of a query, whose rows are still to be read.
type Table interface {
	// Names lists the columns. It is nil for a file with nothing in it.
	Names() []string
	// Select starts reading these columns, and may be called once. It may be given a column twice.
	Select(columns []Column) (Cutter, error)
}

// A Cutter cuts the next piece off a table, or returns io.EOF. The piece may use *buffer. Calls never
// overlap.
type Cutter = func(buffer *[]byte) (Piece, error)

// A Piece is a run of rows that can be read beside others. It stops at take's first error.
type Piece func(take func(*Row) error) error

// Empty is the table of a file with nothing in it. Any columns may be selected.
type Empty struct{}

// Names returns nil.
func (Empty) Names() []string { return nil }

// Select gives no rows.
func (Empty) Select([]Column) (Cutter, error) {
	return func(*[]byte) (Piece, error) { return nil, io.EOF }, nil
}

// A Column is one that a table is asked for.
type Column struct {
	Name string
	// Setting is the field that names it, for messages.
	Setting string
	// Number and Time ask for values of that type as they are. Otherwise they come as text.
	Number, Time bool
	// Sparse marks a column that may have no value in any number of rows.
	Sparse bool
	// Item marks a column that tells a line's item. If it is in a list, each element is a row.
	Item bool
	// Sample marks a column that is only shown, so that its cell is empty where it can't be read.
	Sample bool
}

// TellsRows reports whether the lists that hold the i-th column have a row in each element: those of an
// item's columns do or, in a table with none, all.
func TellsRows(columns []Column, i int) bool {
	return columns[i].Item || !slices.ContainsFunc(columns, func(c Column) bool { return c.Item })
}

// ErrSeveralValues is about a column in any other list.
var ErrSeveralValues = errors.New("it has several values for one row, in a list other than the one that holds the item")

// A Cell is one value: text, a number or a time. It is empty where the file has none.
type Cell struct {
	// Text is valid UTF-8. It counts only where Number and Time are nil.
	Text []byte
	// Number is set where the source has numbers, so that the decimal mark is in no doubt.
	Number *money.Decimal
	Time   *Time
}

// Empty reports whether the cell has no value.
func (c *Cell) Empty() bool { return len(c.Text) == 0 && c.Number == nil && c.Time == nil }

// AppendText appends the cell as text: a number with no trailing zeros, and a time in ISO 8601.
func (c *Cell) AppendText(text []byte) []byte {
	switch {
	case c.Number != nil:
		return append(text, c.Number.String()...)
	case c.Time != nil:
		return c.Time.Append(text)
	default:
		return append(text, c.Text...)
	}
}

// A Row has a cell for each column that was asked for. Its taker may change the cells, but not what
// they point to, and must not keep them.
type Row struct {
	Cells []Cell
	Place Place
}

// Check returns an error for the first cell whose text is not valid.
func (r *Row) Check(columns []Column, valid func([]byte) bool) error {
	for i, cell := range r.Cells {
		if valid(cell.Text) {
			continue
		}
		if !columns[i].Sample {
			return r.Place.Errorf("column %s: %w", Quote(columns[i].Name), Undecodable(cell.Text))
		}
		r.Cells[i] = Cell{}
	}
	return nil
}
