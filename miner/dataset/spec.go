package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
)

// DateOrder is the order of day, month and year in a date such as 01/02/03.
type DateOrder string

// The date orders.
const (
	DMY DateOrder = "DMY"
	MDY DateOrder = "MDY"
	YMD DateOrder = "YMD"
)

// Spec says what to load.
type Spec struct {
	Table
	// Columns is needed for every format but SPMF.
	Columns Columns
	// Items, if set, gives unit profits, labels or both.
	Items *ItemTable
	// Lookups are joined to the lines, each after those before it.
	Lookups []Lookup
	// OrderColumns names the columns that only one line of an order fills. The others take its value.
	OrderColumns []string
	// Where, if set, is an SQL condition. Only the lines for which it is true are kept.
	Where string
	// Location is the zone of times that name none, and of the parts of all times. Nil means UTC, and
	// the window's own wins.
	Location *time.Location
	// Window, if set, keeps only the lines in a span of time.
	Window *Window
	// SharedOrders says what an order id in several files means. Unset, such files are merged where
	// they look like parts of one export, and refused otherwise.
	SharedOrders SharedOrders
	// GroupBy lists the columns or expressions whose values divide the lines into groups, each mined alone.
	GroupBy []string
	// Shard keeps only the groups that are dealt to it. Without GroupBy it does nothing.
	Shard query.Shard
	// KeepOrderIDs keeps each order's id in the database.
	KeepOrderIDs bool
	// Exclude lists items whose lines are left out.
	Exclude []string
	// MinTransactions makes data with fewer transactions an error of kind [fault.TooFewTransactions].
	MinTransactions int64
	// Memory is the most bytes that the data set and its search may take, or 0 for no limit. Lines that
	// do not fit go to scratch disk, unless InMemory is set: the error is then [database.ErrDoesNotFit].
	Memory   int64
	InMemory bool
	// Threads is the most goroutines that read at once. Zero means GOMAXPROCS.
	Threads int
	// Progress, if set, is told the bytes read so far and their total, which is -1 where unknown.
	// Calls never overlap, and must not block.
	Progress func(read, total int64)
}

// Columns names the columns of order lines. Text that is no column's name is an SQL expression. A line's
// utility is Utility, or else Quantity times a unit profit, which is in UnitProfit or in the item table.
type Columns struct {
	// Transaction holds one or more columns that together tell an order.
	Transaction []string
	Item        string
	Label       string
	Quantity    string
	UnitProfit  string
	Utility     string
}

func (c Columns) empty() bool {
	return len(c.Transaction) == 0 && c.Item+c.Label+c.Quantity+c.UnitProfit+c.Utility == ""
}

// noOrder lists the words for a missing value that may name a product, but not an order. Among several
// columns, NA may be a region.
func (c Columns) noOrder() []string {
	if len(c.Transaction) > 1 {
		return []string{"nan", "None", "N/A", "n/a", "Null"}
	}
	return []string{"nan", "None", "N/A", "n/a", "Null", "NA"}
}

// utilityName is the money column as the user wrote it.
func (s Spec) utilityName() string {
	c := s.Columns
	if c.Quantity == "" {
		return c.Utility
	} else if s.Items != nil {
		c.UnitProfit = cmp.Or(c.UnitProfit, s.Items.UnitProfit)
	}
	return c.Quantity + " × " + c.UnitProfit
}

// A Window is a span of time from From, inclusive, to To, exclusive. A zero end is open. With both open,
// the column only gives the data its first and last date, and may have gaps.
type Window struct {
	// Column holds each line's time. It may be empty where the source applies the window itself.
	Column   string
	From, To time.Time
	// Location is the zone of times that name none. Nil means the spec's.
	Location *time.Location
}

func (s Spec) location() *time.Location {
	if s.Window != nil && s.Window.Location != nil {
		return s.Window.Location
	}
	return cmp.Or(s.Location, time.UTC)
}

// Validate checks what can be checked without reading. Its error is a [fault.InvalidSpec].
func (s Spec) Validate() error {
	s = s.withBasketColumns()
	for _, check := range []func() error{
		s.validate, s.validateColumns, s.validateItems, s.validateWindow, s.validateLines, s.validateWhere, s.validateLookups, s.validateOrders,
	} {
		if err := check(); err != nil {
			return fault.InvalidSpec.Errorf("%w", err)
		}
	}
	return nil
}

const needColumns = "set `dataset.columns.transaction`, `dataset.columns.item`, and either " +
	"`dataset.columns.utility` or `dataset.columns.quantity` with `dataset.columns.unitProfit`"

func (s Spec) validateColumns() error {
	c := s.Columns
	listed := s.Items != nil && s.Items.UnitProfit != ""
	switch {
	case c.empty() && (s.Format == "" || s.Format == SPMF):
		return nil
	case s.Format == SPMF:
		return errors.New("SPMF has no columns: remove them, or set `dataset.format` to CSV, JSONL or Parquet")
	case c.empty():
		return fmt.Errorf("%s holds order lines: %s", s.Format, needColumns)
	case len(c.Transaction) == 0 || slices.ContainsFunc(c.Transaction, blank):
		return errors.New("set `dataset.columns.transaction` to the column or columns that tell an order")
	case blank(c.Item):
		return errors.New("set `dataset.columns.item` to the column that tells a product")
	case c.Utility != "" && (c.Quantity != "" || c.UnitProfit != "" || listed):
		return errors.New("`dataset.columns.utility` is the line's total: it can't be set with a quantity or a unit profit")
	case c.Utility != "":
		return nil
	case c.Quantity == "":
		return errors.New("set `dataset.columns.utility` to the line's total, or `dataset.columns.quantity` to go with a unit profit")
	case (c.UnitProfit != "") == listed:
		return errors.New("`dataset.columns.quantity` needs exactly one of `dataset.columns.unitProfit` " +
			"and `dataset.items.columns.unitProfit`")
	}
	return nil
}

func (s Spec) validateItems() error {
	switch t := s.Items; {
	case t == nil:
		return nil
	case t.Format == SPMF:
		return errors.New("`dataset.items.format` is SPMF; an item table is CSV, JSONL or Parquet")
	case blank(t.Item):
		return errors.New("set `dataset.items.columns.item` to the item table's column of ids")
	case t.UnitProfit == "" && t.Label == "":
		return errors.New("set `dataset.items.columns.unitProfit`, `dataset.items.columns.label` or both")
	case t.UnitProfit != "" && s.Columns.empty():
		return errors.New("`dataset.items.columns.unitProfit` needs order lines with `dataset.columns.quantity`")
	}
	if err := s.Items.validate(); err != nil {
		return fmt.Errorf("item table: %w", inTable("dataset.items", err))
	}
	return nil
}

func (s Spec) validateLines() error {
	switch {
	case s.Columns.empty() && (s.Where != "" || len(s.Lookups)+len(s.OrderColumns) > 0):
		return fmt.Errorf("filters, lookups and order columns need order lines, and SPMF has no columns: %s", needColumns)
	case slices.ContainsFunc(s.OrderColumns, blank):
		return errors.New("`dataset.orderColumns` has an empty name")
	}
	return nil
}

func (s Spec) validateWindow() error {
	switch w := s.Window; {
	case w == nil:
		return nil
	case s.Columns.empty():
		return fmt.Errorf("a window needs order lines, and SPMF has no dates: %s", needColumns)
	case !w.bounded() && w.Column == "":
		return errors.New("a window needs `dataset.window.from`, `dataset.window.to` or both")
	case !w.To.IsZero() && !w.From.Before(w.To):
		return errors.New("`dataset.window.from` must be before `dataset.window.to`, which is exclusive")
	}
	return nil
}

func blank(name string) bool { return strings.TrimSpace(name) == "" }
