package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An export is a file of real order lines, with the ways in which users might read it.
type export struct {
	name, arguments string
	// keys are the values of --transaction.
	keys         []string
	money, units string
}

var exports = []export{
	{
		"retail", "{exports}/online-retail.parquet --item StockCode",
		[]string{"InvoiceNo", "CustomerID", "day(InvoiceDate)", "week(InvoiceDate)", "Country"}, "Quantity*UnitPrice", "Quantity",
	},
	{
		"journey", "{exports}/complete-journey/transactions_sample.csv.gz --item product_category " +
			"--lookup {exports}/complete-journey/products.csv.gz --lookup-on product_id",
		[]string{"basket_id", "store_id", "day(transaction_timestamp)"}, "sales_value", "quantity",
	},
	{"bakery", "{exports}/bakery.csv.zip --item article", []string{"ticket_number", "day(date)"}, "Quantity*unit_price", "Quantity"},
}

var questions = []string{
	"-k 10",
	"-k 10000",
	"-k 10 --algorithm TKU",
	"--algorithm SFU",
	"-k 10 --closed",
	"-k 100 --min-support 5",
	"-k 100 --min-items 5",
	"-k 10 --max-items 4",
	"-k 10 --disjoint",
	"-k 10 --min-affinity 2 --disjoint",
	"-k 10 --per-item --max-items 2",
	"-k 10 --per-item --min-affinity 2",
}

// A sweepCase is one question of one export, and what it cost.
type sweepCase struct {
	name, command string
	sample
	err error
}

// sweepCases crosses each export's keys and amounts with the questions.
func sweepCases(paydirt string, wanted *regexp.Regexp) (cases []sweepCase) {
	for _, e := range exports {
		for _, key := range e.keys {
			for _, amount := range []string{e.money, e.units, "1"} {
				for _, question := range questions {
					c := sweepCase{
						name:    fmt.Sprintf("%s by %s in %s: %s", e.name, key, amount, question),
						command: fmt.Sprintf("%s mine %s --transaction %s --utility %s %s -q -o spmf", paydirt, e.arguments, key, amount, question),
					}
					if wanted.MatchString(c.name) {
						cases = append(cases, c)
					}
				}
			}
		}
	}
	return cases
}

// sweep runs each case once, and lists them with the slowest first.
func (c comparison) sweep(ctx context.Context, folder string, wanted *regexp.Regexp, out io.Writer) error {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	cases := sweepCases(c.paydirt, wanted)
	for i := 0; i < len(cases) && ctx.Err() == nil; i++ {
		cases[i].sample, cases[i].err = measure(ctx, cases[i].command, strings.NewReplacer("{exports}", folder), filepath.Join(scratch, "result"), c.limit)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	slices.SortStableFunc(cases, func(a, b sweepCase) int { return cmp.Compare(b.wall, a.wall) })
	var list strings.Builder
	list.WriteString("| seconds | CPU s | peak MiB | case |\n|---|---|---|---|\n")
	for _, s := range cases {
		if s.err != nil {
			s.name, err = fmt.Sprintf("%s FAILED: %v", s.name, s.err), fmt.Errorf("%s: %w", s.name, s.err)
		}
		fmt.Fprintf(&list, "| %7s | %7s | %5d | %s |\n", number(s.wall.Seconds(), 2, s.stopped), number(s.cpu.Seconds(), 2, s.stopped), s.peakBytes>>20, s.name)
	}
	_, failed := io.WriteString(out, list.String())
	return cmp.Or(failed, err)
}
