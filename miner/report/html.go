package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/table.js
	tableScript string
)

// A page is what the template shows. All of it is plain markup, so it also shows in a mail
// program's preview. Only the table, which may have a million rows, is left to a script.
type page struct {
	Title, Goal string
	Style       template.CSS
	Constraints []string
	Figures     []figure
	Remarks     string
	Advice      string
	Warnings    []string
	// Head says so where the page has only the start of a longer result.
	Head    string
	Chart   []bar
	Stacked bool
	Skyline bool
	Plot    *plot
}

type figure struct{ Name, Value string }

func writeHTML(out io.Writer, r *result.Result, options Options) error {
	// Parsing here keeps the cost out of the start of every program that imports this package.
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	names := distinctNames(r)
	if err := layout.Execute(out, newPage(r, names, options)); err != nil {
		return err
	}
	return writeTableData(out, r, names)
}

func newPage(r *result.Result, names spellings, options Options) page {
	p := page{
		Title:       Printable(cmp.Or(options.Title, "Most valuable itemsets")),
		Goal:        fmt.Sprintf("The top %s by utility.", counted(r.Query.K, "itemset")),
		Style:       template.CSS(pageStyle),
		Constraints: constraintPhrases(r),
		Figures: []figure{
			{"Transactions", groupedInt(r.Dataset.Transactions)},
			{"Order lines", groupedInt(r.Dataset.Lines)},
			{"Distinct items", groupedInt(r.Dataset.Items)},
			{"Total utility", totalUtility(r)},
		},
		Remarks: remarks(r),
		Advice:  Printable(r.Advice()),
		Chart:   newChart(r, names),
		Stacked: len(r.Itemsets) > 0 && r.Itemsets[0].Shares() != nil,
		Skyline: r.Query.Algorithm == query.SFU,
		Plot:    newPlot(r, names),
	}
	for _, warning := range r.Warnings {
		p.Warnings = append(p.Warnings, Printable(warning))
	}
	switch count := options.count(r); {
	case p.Skyline:
		p.Goal = fmt.Sprintf("The skyline: %s that no other beats on both utility and support.", counted(count, "itemset"))
	case count > r.Query.K:
		p.Goal += fmt.Sprintf(" Ties for last place bring the count to %s.", groupedInt(count))
	case count > 0 && count < r.Query.K:
		p.Goal += fmt.Sprintf(" The data has only %s.", groupedInt(count))
	}
	if options.count(r) > len(r.Itemsets) {
		p.Head = fmt.Sprintf("This page has only the first %s of %s.", groupedInt(len(r.Itemsets)), counted(options.count(r), "itemset"))
	}
	return p
}

func constraintPhrases(r *result.Result) []string {
	var phrases []string
	add := func(inForce bool, phrase string) {
		if inForce {
			phrases = append(phrases, Printable(phrase))
		}
	}
	limits, selection := r.Query.Constraints, r.Selection
	included := slices.Clone(limits.Include)
	for _, item := range r.Items {
		if i := slices.Index(limits.Include, item.Name); i >= 0 {
			included[i] = fullName(item)
		}
	}
	add(!selection.From.IsZero(), "From "+instant(selection.From))
	add(!selection.To.IsZero(), "Before "+instant(selection.To))
	add(limits.MinItems > 0, "At least "+counted(limits.MinItems, "item"))
	add(limits.MaxItems > 0, "At most "+counted(limits.MaxItems, "item"))
	add(limits.MinSupport > 0, "In at least "+counted(limits.MinSupport, "transaction"))
	add(len(included) > 0, "With "+strings.Join(included, plus))
	add(r.Dataset.Skipped.Excluded > 0, "Without "+strings.Join(selection.Exclude, ", "))
	add(limits.Closed, "Closed itemsets only")
	return phrases
}

func instant(t time.Time) string {
	if hour, minute, second := t.Clock(); hour+minute+second == 0 {
		return t.Format("2 Jan 2006")
	}
	return t.Format("2 Jan 2006, 15:04 MST")
}

func remarks(r *result.Result) string {
	var sentences []string
	add := func(count int64, format, noun string) {
		if count > 0 {
			sentences = append(sentences, fmt.Sprintf(format, counted(count, noun)))
		}
	}
	add(r.Dataset.LargestTransaction, "The largest transaction has %s.", "item")
	add(r.Dataset.NegativeLines, "Returns and losses: %s.", "line")
	add(r.Dataset.RepeatedLines, "Repeats of an item within an order, summed: %s.", "line")
	add(r.Dataset.SharedOrders, "In more than one file: %s.", "order")
	if reasons := skippedRows(r.Dataset.Skipped); reasons != "" {
		sentences = append(sentences, "Left out: "+reasons+".")
	}
	return strings.Join(sentences, " ")
}

// writeTableData ends the page with what page/table.js reads, and that script.
func writeTableData(out io.Writer, r *result.Result, names spellings) error {
	// Without a "<", no name can end the script element.
	quote := func(text string) string { return strings.ReplaceAll(marshal(text), "<", `\u003c`) }
	items := make([]string, len(r.Items))
	for i, item := range r.Items {
		items[i] = "[" + quote(names[i]) + "," + quote(Printable(item.Name)) + "]"
	}
	head := `<script id="data" type="application/json">{"items":[` + strings.Join(items, ",") + `],"itemsets":[`
	tail := "]}</script>\n<script>\n" + tableScript + "</script>\n</body>\n</html>\n"
	amounts := amountsOf(r)
	return listingOf(r, r.Itemsets, nil).write(out, head, tail, func(row []byte, at row) []byte {
		set := *at.set
		if at.index > 0 {
			row = append(row, ',')
		}
		row = amounts.append(append(row, "\n[\""...), set.Utility)
		row = strconv.AppendInt(append(row, `",`...), set.Support, 10)
		row = append(result.Figures[2].Append(r, append(row, `,"`...), &set), `",[`...)
		var shares []string
		for i, at := range byShare(set) {
			if i > 0 {
				row = append(row, ',')
			}
			row = strconv.AppendInt(row, int64(set.Items[at]), 10)
			if set.Shares() != nil {
				shares = append(shares, `["`+percent(set.Shares()[at], set.Utility)+`","`+grouped(money.Format(set.Shares()[at], r.Places))+`"]`)
			}
		}
		if shares != nil {
			row = append(append(row, "],["...), strings.Join(shares, ",")...)
		}
		return append(row, "]]"...)
	})
}
