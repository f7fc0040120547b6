package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format/csv"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/source"
)

// Format is a file format. Any of them may be compressed with gzip, zstd or zip.
type Format string

// The formats. All but SPMF hold order lines.
const (
	SPMF    Format = "SPMF"
	CSV     Format = "CSV"
	JSONL   Format = "JSONL"
	Parquet Format = "Parquet"
	XLSX    Format = "XLSX"
	// Baskets is delimited text with an order on each line and an item in each cell. It needs no columns.
	Baskets Format = "Baskets"
)

// Quote is a way to quote the cells of delimited text.
type Quote = csv.Quote

// The ways to quote: a quote inside quotes is doubled, or follows a backslash, or no cell is quoted.
const (
	QuoteDouble    = csv.Double
	QuoteBackslash = csv.Backslash
	QuoteNone      = csv.None
)

// A Table is a source and how to read it. Only Source is required.
type Table struct {
	Source source.Source
	// Format, if unset, follows from each file's name and the columns.
	Format Format
	// Encoding is a name such as windows-1252. Unset means UTF-8. A byte order mark overrides it.
	Encoding string
	// Delimiter is a comma, semicolon, tab or bar. If unset, it follows from the header.
	Delimiter string
	// Quote is how delimited text quotes its cells. Unset means Double, but refuses a cell whose quotes
	// may be plain text.
	Quote Quote
	// Sheet names the sheet of a workbook. It is needed only where several have the columns.
	Sheet string
	// Header names the columns of files that have no header.
	Header []string
	// DecimalMark is "." or ",". If unset, it follows from each column's values in each file.
	DecimalMark string
	// DateOrder, if unset, follows from the dates.
	DateOrder DateOrder
	// AllFiles reads a Delta Lake, Hudi or Iceberg table as plain files. That is right only for a
	// table that was never changed but by appending.
	AllFiles bool
}

func (t Table) validate() error {
	switch {
	case t.Source == nil:
		return errors.New("there is no source")
	case !slices.Contains([]Format{"", SPMF, CSV, JSONL, Parquet, XLSX, Baskets}, t.Format):
		return fmt.Errorf("`dataset.format` is %q; use SPMF, CSV, JSONL, Parquet, XLSX or Baskets", t.Format)
	case !slices.Contains([]string{"", ",", ";", "\t", "|"}, t.Delimiter):
		return fmt.Errorf("`dataset.delimiter` is %q; use a comma, semicolon, tab or bar", t.Delimiter)
	case !slices.Contains([]Quote{"", QuoteDouble, QuoteBackslash, QuoteNone}, t.Quote):
		return fmt.Errorf("`dataset.quote` is %q; use Double, Backslash or None", t.Quote)
	case !slices.Contains([]string{"", ".", ","}, t.DecimalMark):
		return fmt.Errorf("`dataset.decimalMark` is %q; use a point or a comma", t.DecimalMark)
	case !slices.Contains([]DateOrder{"", DMY, MDY, YMD}, t.DateOrder):
		return fmt.Errorf("`dataset.dateOrder` is %q; use DMY, MDY or YMD", t.DateOrder)
	}
	if _, err := text.Encoding(t.Encoding); err != nil {
		return fmt.Errorf("`dataset.encoding`: %w", err)
	}
	return nil
}

// withBasketColumns fills in the columns that baskets leave unset. An item is worth 1, or its unit profit.
func (s Spec) withBasketColumns() Spec {
	if s.Format == Baskets {
		s.Columns = s.Columns.OfBaskets(s.Items != nil && s.Items.UnitProfit != "")
	}
	return s
}

// OfBaskets fills in what is unset with the columns of [Baskets]. Listed says that an item table has the
// unit profits.
func (c Columns) OfBaskets(listed bool) Columns {
	if c.Item = cmp.Or(c.Item, csv.ItemColumn); len(c.Transaction) == 0 {
		c.Transaction = []string{csv.BasketColumn}
	}
	if c.UnitProfit != "" || listed {
		c.Quantity = cmp.Or(c.Quantity, csv.QuantityColumn)
	} else {
		c.Utility = cmp.Or(c.Utility, csv.QuantityColumn)
	}
	return c
}

// inTable makes an error about the item table or a lookup, at this path in the spec, name that table's
// settings. Readers know no path, and name those of the order lines.
func inTable(path string, err error) error {
	if err == nil || !tableSetting.MatchString(err.Error()) {
		return err
	}
	return fault.KindOf(err).Errorf("%s", tableSetting.ReplaceAllString(err.Error(), "`"+path+".$1`"))
}

var tableSetting = regexp.MustCompile("`dataset\\.(format|encoding|delimiter|quote|header|sheet|decimalMark|allFiles)`")
