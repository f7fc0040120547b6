package report

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

//go:embed page
var pageFiles embed.FS

// scripts run in this order, and each uses those before it.
var scripts = []string{"data.js", "details.js", "table.js", "plot.js", "lists.js"}

// A page is what the template shows. That is plain markup, so it also shows in a mail program's
// preview. Scripts add the tables, which may have a million rows, the plot and the choice of a list.
type page struct {
	Title, Goal, Period, Made, Measure string
	Style                              template.CSS
	Constraints                        []string
	Totals, Legend                     []term
	Remarks                            string
	Warnings                           []sentence
	Advice                             sentence
	// Head says so where the page has only the start of a longer result.
	Head  string
	Chart []bar
	// Lists says what the result has a list for each of, if it has several.
	Lists      string
	WithShares bool
}

type term struct{ Name, Text string }

// A sentence is one of the program's own, in pieces so that the name of a setting can stand out.
type sentence []piece

type piece struct {
	Text      string
	IsSetting bool
}

func sentenceOf(text string) (pieces sentence) {
	for i, text := range strings.Split(plainWords(text), "`") {
		pieces = append(pieces, piece{text, i%2 == 1})
	}
	return pieces
}

func writeHTML(out io.Writer, r *result.Result, options Options) error {
	// Parsing here keeps the cost out of the start of every program that imports this package.
	layout, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return err
	}
	w, figures := newWording(r), allRows(r).figuresIn()
	if err := layout.Execute(out, w.page(figures, options)); err != nil {
		return err
	}
	return w.writeData(out, figures)
}

func pageFile(name string) string {
	content, _ := fs.ReadFile(pageFiles, "page/"+name) // It is embedded.
	return string(content)
}

func (w wording) page(figures []result.Figure, options Options) page {
	r, count := w.r, options.count(w.r)
	made := options.Made
	if made.IsZero() {
		made = time.Now()
	}
	p := page{
		Title: Printable(cmp.Or(options.Title, "Most valuable bundles")), Goal: w.goal(count), Period: w.period(),
		Made: made.UTC().Format(dayLayout + ", 15:04 MST"), Measure: w.measure, Style: template.CSS(pageFile("page.css")),
		Constraints: w.constraints(), Remarks: w.remarks(), Chart: w.chart(), Lists: w.lists(),
		Totals: []term{
			{"Orders", groupedInt(r.Dataset.Transactions)},
			{"Order lines", groupedInt(r.Dataset.Lines)},
			{"Products", groupedInt(r.Dataset.Items)},
			{w.measure + ", all lines", grouped(w.round([]byte(r.Dataset.TotalUtility)))},
		},
	}
	if len(r.Groups) == 1 && !r.Query.PerItem {
		p.Lists = ""
	}
	p.WithShares = len(p.Chart) > 0 && p.Chart[0].Parts[0].Share != ""
	for _, figure := range figures {
		p.Legend = append(p.Legend, term{w.title(figure), figure.Meaning})
	}
	for _, warning := range r.Warnings {
		p.Warnings = append(p.Warnings, sentenceOf(warning))
	}
	if advice := r.Advice(); advice != "" {
		p.Advice = sentenceOf(advice)
	}
	if count > len(r.Listed()) {
		p.Head = fmt.Sprintf("This page has only the first %s of %s.", groupedInt(len(r.Itemsets)), counted(count, "bundle"))
	}
	return p
}

// pageData is what page/data.js reads, but for the rows.
type pageData struct {
	Skyline bool `json:"skyline"`
	Scored  bool `json:"scored"`
	// Figures holds titles. The first two are the utility's and the support's.
	Figures []string    `json:"figures"`
	GroupBy []string    `json:"groupBy"`
	Groups  []pageGroup `json:"groups"`
	// Items holds each product's name and id, once for all groups.
	Items [][2]string `json:"items"`
}

type pageGroup struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	Orders int64    `json:"orders"`
	Total  string   `json:"total"`
	Reason string   `json:"reason,omitempty"`
}

// writeData ends the page with the result and the scripts. A row is its rank or 0 if it is tracked,
// its group, its product or -1, its figures, its items, and their shares and amounts if known.
func (w wording) writeData(out io.Writer, figures []result.Figure) error {
	data, products := w.data(figures)
	// Without a "<", no name can end the script element. Only a figure such as "<1%" has one in a row.
	head := `<script id="data" type="application/json">[` + strings.ReplaceAll(marshal(data), "<", `\u003c`)
	var tail strings.Builder
	tail.WriteString("]</script>\n<script>\n\"use strict\";\n")
	for _, name := range scripts {
		tail.WriteString(pageFile(name))
	}
	tail.WriteString("</script>\n</body>\n</html>\n")
	return allRows(w.r).write(out, head, tail.String(), func(text []byte, row row) []byte {
		set, rank, product := row.set, row.place, -1
		if row.tracked {
			rank = 0
		}
		if item, ok := set.ForItem(); ok {
			product = products[item]
		}
		text = fmt.Appendf(text, ",\n[%d,%d,%d,[", rank, set.Group, product)
		for i := range figures {
			text = append(append(append(text, '"'), w.figure(&figures[i], set)...), `",`...)
		}
		text, order := append(text[:len(text)-1], "],["...), byShare(set)
		for _, at := range order {
			text = append(appendInt(text, products[set.Items[at]]), ',')
		}
		if shares, gains := set.Shares(), gainsOf(set); shares != nil {
			text = append(text[:len(text)-1], "],["...)
			for _, at := range order {
				text = fmt.Appendf(text, "[%q,%q],", w.share(shares[at], gains), w.money(shares[at]))
			}
		}
		return append(text[:len(text)-1], "]]"...)
	})
}

// data also returns the place in its Items of each of the result's items.
func (w wording) data(figures []result.Figure) (data pageData, products []int) {
	r := w.r
	data = pageData{Skyline: r.Query.Algorithm == query.SFU, Scored: r.Scored(), GroupBy: w.groupBy()}
	for _, figure := range figures {
		data.Figures = append(data.Figures, w.title(figure))
	}
	reasons := map[string]string{"": ""}
	for _, group := range r.Groups {
		reason := r.DescribeGroup(group).Reason
		if _, known := reasons[reason]; !known {
			reasons[reason] = strings.ReplaceAll(plainWords(reason), "`", "")
		}
		data.Groups = append(data.Groups, pageGroup{
			groupName(group), group.Values, group.Dataset.Transactions, w.round([]byte(group.Dataset.TotalUtility)), reasons[reason],
		})
	}
	places := map[string]int{}
	for i, item := range r.Items {
		if _, known := places[item.Name]; !known {
			places[item.Name], data.Items = len(data.Items), append(data.Items, [2]string{w.names[i], Printable(item.Name)})
		}
		products = append(products, places[item.Name])
	}
	return data, products
}
