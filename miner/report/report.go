// Package report writes a result for people and for programs. It hides each format's layout and
// escaping: whatever an item is called, its name stays text in a terminal, a spreadsheet and a page.
package report

import (
	"fmt"
	"io"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/result"
)

// Format names a way to write a result.
type Format string

const (
	// Table is aligned text for a terminal.
	Table Format = "Table"
	// JSON is one object with the result fields of a MiningJob's status.
	JSON Format = "JSON"
	// CSV has a row for each itemset and opens in a spreadsheet.
	CSV Format = "CSV"
	// Parquet has the rows of CSV, with typed columns.
	Parquet Format = "Parquet"
	// SPMF is the output format of the SPMF library.
	SPMF Format = "SPMF"
	// HTML is one page that needs no network.
	HTML Format = "HTML"
)

// Formats lists every format.
func Formats() []Format { return []Format{Table, JSON, CSV, Parquet, SPMF, HTML} }

// Extension returns the ending of a file in this format, with its dot.
func (f Format) Extension() string {
	if f == Table || f == SPMF {
		return ".txt"
	}
	return "." + strings.ToLower(string(f))
}

// MediaType returns the Content-Type of a file in this format.
func (f Format) MediaType() string {
	switch f {
	case JSON:
		return "application/json"
	case CSV:
		return "text/csv; charset=utf-8"
	case Parquet:
		return "application/vnd.apache.parquet"
	case HTML:
		return "text/html; charset=utf-8"
	default:
		return "text/plain; charset=utf-8"
	}
}

// Options adjust a report. The zero value writes all of a result.
type Options struct {
	// Title heads an HTML report, as a job's or a file's name would.
	Title string
	// Made is when the result was found, for an HTML report. Zero means now.
	Made time.Time
	// Run is stated in each row of CSV and Parquet.
	Run Run
	// Width is the number of terminal columns that a table has to fit. Zero means that each
	// itemset is written whole on one line.
	Width int
	// Count is the number of itemsets in the whole result, where the given one is only its head.
	Count int
	// Orders writes a row for each item of each of [result.Evidence.Orders], in place of the itemsets.
	Orders bool
}

// A Run says which run of a job a result is from. Any field may be zero.
type Run struct {
	Namespace, Job, Schedule string
	// Slot is the time that the schedule planned the job for.
	Slot time.Time
}

// count returns the number of itemsets in the result that r is, or is the head of.
func (o Options) count(r *result.Result) int { return max(o.Count, len(r.Listed())) }

// Write streams r to w. It stops at the first error of w, which it returns.
func Write(w io.Writer, format Format, r *result.Result, options Options) error {
	rows, columns := allRows(r), Columns()
	if options.Orders {
		rows, columns = orderRows(r), orderColumns
	}
	switch {
	case format == CSV:
		return writeCSV(w, r, rows, columns, options.Run)
	case format == Parquet:
		return writeParquet(w, columns, values(r, rows, columns, options.Run))
	case format == Table && options.Orders:
		return writeOrdersTable(w, r, options.Width)
	case format == JSON && options.Orders:
		return writeOrdersJSON(w, r)
	case options.Orders:
		return fault.InvalidSpec.Errorf("orders are written as a table, JSON, CSV or Parquet, not as %s", format)
	case format == Table:
		return writeTable(w, r, options.Width)
	case format == JSON:
		return writeJSON(w, r, options)
	case format == SPMF:
		return writeSPMF(w, r)
	case format == HTML:
		return writeHTML(w, r, options)
	default:
		return fmt.Errorf("unknown report format %q", format)
	}
}
