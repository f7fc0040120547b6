package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// writeJSON puts each field, and each element of a long list, on a line of its own.
func writeJSON(out io.Writer, r *result.Result, options Options) error {
	var head strings.Builder
	field := func(name string, value any, present bool) {
		if present {
			fmt.Fprintf(&head, "  %q: %s,\n", name, marshal(value))
		}
	}
	advice, span := r.Advice(), window{r.Selection.From, r.Selection.To}
	field("query", queryOf(r), true)
	field("window", span, !span.From.IsZero() || !span.To.IsZero())
	field("slot", options.Run.Slot.UTC(), !options.Run.Slot.IsZero())
	field("dataset", r.Dataset, true)
	field("itemsetCount", options.count(r), true)
	field("truncated", true, options.count(r) > len(r.Listed()))
	field("advice", advice, advice != "")
	field("warnings", r.Warnings, len(r.Warnings) > 0)
	if len(r.Groups) > 0 {
		lines := make([]string, len(r.Groups))
		for i, group := range r.Groups {
			lines[i] = marshal(groupJSON{r.DescribeGroup(group), group.Dataset, group.Warnings})
		}
		fmt.Fprintf(&head, "  \"groups\": [\n    %s\n  ],\n", strings.Join(lines, ",\n    "))
	}
	itemsets, tail := newItemsetJSON(r), "\n}\n"
	if len(r.Tracked) == 0 || r.Scored() {
		return writeJSONList(out, "{\n"+head.String()+`  "itemsets"`, tail, allRows(r), itemsets.append)
	}
	if err := writeJSONList(out, "{\n"+head.String()+`  "itemsets"`, ",\n", listingOf(r, r.Itemsets, nil), itemsets.append); err != nil {
		return err
	}
	return writeJSONList(out, `  "tracked"`, tail, listingOf(r, nil, r.Tracked), itemsets.append)
}

// writeJSONList writes the value of the field whose name ends head.
func writeJSONList(out io.Writer, head, tail string, rows listing, appendElement func([]byte, row) []byte) error {
	return rows.write(out, head+": [", "\n  ]"+tail, func(text []byte, row row) []byte {
		if row.index > 0 {
			text = append(text, ',')
		}
		return appendElement(append(text, "\n    "...), row)
	})
}

type window struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

type groupJSON struct {
	result.DescribedGroup
	Dataset  database.Summary `json:"dataset"`
	Warnings []string         `json:"warnings,omitempty"`
}

// queryOf returns the question under the names that a spec gives its parts.
func queryOf(r *result.Result) any {
	type constraints struct {
		query.Constraints
		Exclude []string `json:"exclude,omitempty"`
	}
	stated := struct {
		// Algorithm is left out for the top k, where every algorithm gives the same bytes.
		Algorithm query.Algorithm `json:"algorithm,omitempty"`
		query.Query
		Constraints constraints `json:"constraints,omitzero"`
		GroupBy     []string    `json:"groupBy,omitempty"`
		Where       string      `json:"where,omitempty"`
	}{Query: r.Query, Constraints: constraints{r.Query.Constraints, r.Selection.Exclude}, GroupBy: r.Selection.GroupBy, Where: r.Selection.Where}
	if r.Query.Algorithm == query.SFU {
		stated.Algorithm = query.SFU
	}
	return stated
}

// itemsetJSON writes a result's itemsets as [result.Described] would marshal. It appends instead,
// because a million itemsets would take longer to marshal than to find.
type itemsetJSON struct {
	names, labels *joiner
	groups        []string
	// starts holds what precedes each figure.
	starts []string
}

func newItemsetJSON(r *result.Result) itemsetJSON {
	j := itemsetJSON{names: spell(r, func(item result.Item) string { return marshal(item.Name) }).joinedBy(",")}
	if slices.ContainsFunc(r.Items, func(item result.Item) bool { return item.Label != "" }) {
		j.labels = spell(r, func(item result.Item) string { return marshal(item.Label) }).joinedBy(",")
	}
	for _, group := range r.Groups {
		j.groups = append(j.groups, marshal(group.Values))
	}
	for _, figure := range result.Figures {
		j.starts = append(j.starts, fmt.Sprintf(",%q:", figure.Name))
	}
	return j
}

func (j itemsetJSON) append(text []byte, row row) []byte {
	set := row.set
	text = append(text, '{')
	if j.groups != nil {
		text = append(append(append(text, `"group":`...), j.groups[set.Group]...), ',')
	}
	if item, ok := set.ForItem(); ok {
		text = append(append(append(text, `"for":`...), j.names.spellings[item]...), ',')
	}
	text = j.names.join(append(text, `"items":[`...), set.Items)
	if j.labels != nil && row.r.Labeled(set) {
		text = j.labels.join(append(text, `],"labels":[`...), set.Items)
	}
	text = append(text, ']')
	for i := range result.Figures {
		figure, before := &result.Figures[i], len(text)
		quote := `"` // A decimal in a string stays exact for every reader.
		if figure.Unit == result.Count {
			quote = ""
		}
		text = append(append(text, j.starts[i]...), quote...)
		start := len(text)
		if text = figure.Append(row.r, text, set); len(text) == start {
			text = text[:before]
		} else {
			text = append(text, quote...)
		}
	}
	return append(text, '}')
}

func writeOrdersJSON(out io.Writer, r *result.Result) error {
	return writeJSONList(out, "{\n  \"orders\"", "\n}\n", orderRows(r), func(text []byte, row row) []byte {
		separator := '{'
		for _, column := range orderColumns {
			if value := column.typed(row, Run{}); value != nil {
				text, separator = fmt.Appendf(text, "%c%q:%s", separator, column.Name, marshal(value)), ','
			}
		}
		return append(text, '}')
	})
}

// marshal returns value as JSON. Beyond encoding/json it escapes DEL, the C1 controls and the
// bidirectional overrides, since JSON is read in terminals too.
func marshal(value any) string {
	var plain bytes.Buffer
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Strings, numbers and times that were parsed always encode.
	var safe strings.Builder
	for _, char := range strings.TrimSuffix(plain.String(), "\n") {
		if steers(char) {
			fmt.Fprintf(&safe, `\u%04x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}
