package expr

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/format"
)

type function struct {
	// least and most bound the number of arguments.
	least, most int
	kind        kind
	// part is set for a part of a time, which it gives as a number. Where the kind is text, layout
	// writes that number out.
	part   func(time.Time) int
	layout func(part int) string
	// rises says that a later time never has an earlier part.
	rises bool
}

var functions = map[string]function{
	"coalesce": {least: 1, most: MaxLength},
	"upper":    {least: 1, most: 1, kind: textKind},
	"lower":    {least: 1, most: 1, kind: textKind},
	"substr":   {least: 2, most: 3, kind: textKind},
	"year":     {least: 1, most: 1, kind: numberKind, part: time.Time.Year, rises: true},
	"hour":     numberPart(time.Time.Hour),
	"weekday":  numberPart(func(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }),
	"quarter":  textPart("%04d-Q%d", func(t time.Time) (int, int) { return t.Year(), (int(t.Month()) + 2) / 3 }),
	"month":    textPart("%04d-%02d", func(t time.Time) (int, int) { return t.Year(), int(t.Month()) }),
	"week":     textPart("%04d-W%02d", time.Time.ISOWeek),
	"day": {
		least: 1, most: 1, kind: textKind, rises: true,
		part: func(t time.Time) int { return t.Year()*1000 + t.YearDay() },
		layout: func(part int) string {
			return time.Date(part/1000, 1, part%1000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		},
	},
}

func numberPart(part func(time.Time) int) function {
	return function{least: 1, most: 1, kind: numberKind, part: part}
}

func textPart(layout string, split func(time.Time) (year, period int)) function {
	return function{
		least: 1, most: 1, kind: textKind, rises: true,
		part: func(t time.Time) int {
			year, period := split(t)
			return year*100 + period
		},
		layout: func(part int) string { return fmt.Sprintf(layout, part/100, part%100) },
	}
}

func checkCall(n *node) error {
	switch f, known := functions[n.text]; {
	case n.op != "call":
	case !known:
		return fmt.Errorf("there is no function %s; the functions are %s", format.Quote(n.text), strings.Join(slices.Sorted(maps.Keys(functions)), ", "))
	case len(n.args) < f.least:
		return fmt.Errorf("%s takes at least %d arguments", n.text, f.least)
	case len(n.args) > f.most:
		return fmt.Errorf("%s has %d arguments, and takes at most %d", n.text, len(n.args), f.most)
	}
	return nil
}

func (c compiler) time(n *node) Func[*Time] {
	if chosen := choose(c, n, c.time); chosen != nil {
		return chosen
	}
	if n.op == "column" {
		at := c.bind(n, format.Column{Time: true})
		return c.timeCell(at.Row, at.Name, at.Get)
	}
	if n.kind() == conditionKind {
		c.reject(n, "a time is needed here, and this is a condition")
	}
	text, cell := c.text(n), new(format.Cell)
	return c.timeCell(c.Line, c.expr.source[n.offset:], func() *format.Cell {
		cell.Text, _ = text()
		return cell
	})
}

func (c compiler) timeCell(row *Row, name string, get func() *format.Cell) Func[*Time] {
	t := &Time{dates: row.Reader.Dates(name), row: row}
	return func() (*Time, bool) {
		cell := get()
		if cell.Empty() || c.Err != nil {
			return nil, false
		}
		t.Readings, c.Err = t.dates.Read(cell, row.Place)
		return t, c.Err == nil
	}
}

// part compiles a call for a part of a time. An open order of day and month does no harm where each
// gives the same part.
func (c compiler) part(n *node) Func[int] {
	value, part := c.time(n.args[0]), functions[n.text].part
	return func() (int, bool) {
		t, ok := value()
		if !ok {
			return 0, false
		}
		first := part(t.Readings[0])
		for _, other := range t.Readings[1:] {
			if part(other) != first {
				c.Fail(t.Doubt())
				return 0, false
			}
		}
		return first, true
	}
}

func (c compiler) partText(n *node) Func[[]byte] {
	part, layout := c.part(n), functions[n.text].layout
	texts, latest := make(map[int][]byte), 0
	var text []byte
	return func() ([]byte, bool) {
		value, ok := part()
		if !ok {
			return nil, false
		}
		if value != latest || text == nil {
			if latest, text = value, texts[value]; text == nil {
				text = []byte(layout(value))
				texts[value] = text
			}
		}
		return text, true
	}
}
