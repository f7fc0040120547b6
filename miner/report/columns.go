package report

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/result"
)

// A Column is one of those that CSV, Parquet and a database's table share.
type Column struct {
	Name string
	Type Type
	// A number is appended as text, or not at all where the row has none.
	number func(text []byte, row row) []byte
	// value gives anything else. Where it is the same for a whole list, perList is set.
	value   func(row row, run Run) any
	perList bool
}

// A Type says what a column holds. Any value may also be nil.
type Type int

const (
	// Text is a string.
	Text Type = iota
	// TextList is a []string.
	TextList
	// Integer is an int64.
	Integer
	// Amount is an exact decimal in a string, with at most [money.MaxPlaces] places.
	Amount
	// Ratio is a float64.
	Ratio
	// Time is a [time.Time] in UTC.
	Time
)

// Columns returns the columns of a result's rows. Programs may rely on their places: a new one goes last.
func Columns() []Column {
	var figures []Column
	for _, figure := range result.Figures {
		figures = append(figures, Column{
			Name:   snakeCase(figure.Name),
			Type:   [...]Type{result.Amount: Amount, result.Count: Integer, result.Ratio: Ratio, result.Fraction: Ratio}[figure.Unit],
			number: func(text []byte, row row) []byte { return figure.Append(row.r, text, row.set) },
		})
	}
	// The first three figures had their places before a row stated its run.
	const leading = 3
	return slices.Concat([]Column{rankColumn}, figures[:leading], []Column{
		{Name: "size", Type: Integer, number: func(text []byte, row row) []byte { return appendInt(text, len(row.set.Items)) }},
		labelsColumn,
		itemsColumn,
		listColumn("job", Text, func(_ row, run Run) any { return orNil(run.Job) }),
		listColumn("slot", Time, func(_ row, run Run) any { return orNil(run.Slot.UTC()) }),
		listColumn("window_from", Time, func(row row, _ Run) any { return orNil(row.r.Selection.From.UTC()) }),
		listColumn("window_to", Time, func(row row, _ Run) any { return orNil(row.r.Selection.To.UTC()) }),
		groupColumn,
		forColumn,
		listColumn("schedule", Text, func(_ row, run Run) any { return orNil(run.Schedule) }),
		listColumn("namespace", Text, func(_ row, run Run) any { return orNil(run.Namespace) }),
	}, figures[leading:])
}

var (
	rankColumn = Column{Name: "rank", Type: Integer, number: func(text []byte, row row) []byte {
		if row.tracked {
			return text
		}
		return appendInt(text, row.place)
	}}
	// labelsColumn has no function, because each writer spells the items once in advance.
	labelsColumn = Column{Name: "labels", Type: Text}
	itemsColumn  = Column{Name: "items", Type: TextList, value: func(row row, _ Run) any { return row.r.Names(row.set) }}
	groupColumn  = listColumn("group", TextList, func(row row, _ Run) any {
		if len(row.r.Groups) == 0 {
			return nil
		}
		return row.r.Groups[row.set.Group].Values
	})
	forColumn = listColumn("for", Text, func(row row, _ Run) any {
		if item, ok := row.set.ForItem(); ok {
			return row.r.Items[item].Name
		}
		return nil
	})
)

// orderColumns are those of the orders behind the itemsets.
var orderColumns = []Column{
	groupColumn,
	itemsColumn,
	{Name: "order", Type: Text, value: func(row row, _ Run) any { return row.order.ID }},
	{Name: "item", Type: Text, value: func(row row, _ Run) any { return row.item().Name }},
	{Name: "label", Type: Text, value: func(row row, _ Run) any { return orNil(row.item().Label) }},
	{Name: "utility", Type: Amount, number: appendLineUtility},
}

func appendLineUtility(text []byte, row row) []byte {
	return money.Append(text, row.order.Utilities[row.member], row.r.Places)
}

func listColumn(name string, kind Type, value func(row, Run) any) Column {
	return Column{Name: name, Type: kind, value: value, perList: true}
}

// Rows yields the values of [Columns] for each itemset and then each tracked one, which has no rank.
func Rows(r *result.Result, options Options) iter.Seq[[]any] {
	return values(r, allRows(r), Columns(), options.Run)
}

func values(r *result.Result, rows listing, columns []Column, run Run) iter.Seq[[]any] {
	return func(yield func([]any) bool) {
		labels := spell(r, displayName).joinedBy(plus)
		var text []byte
		for i := range rows.count {
			row, cells := rows.at(i), make([]any, len(columns))
			for c, column := range columns {
				if column.Name == labelsColumn.Name {
					text = labels.join(text[:0], row.set.Items)
					cells[c] = string(text)
				} else {
					cells[c] = column.typed(row, run)
				}
			}
			if !yield(cells) {
				return
			}
		}
	}
}

func (c Column) typed(row row, run Run) any {
	if c.value != nil {
		return c.value(row, run)
	}
	// The text is a number that this program wrote, so it parses.
	switch text := string(c.number(nil, row)); {
	case text == "":
		return nil
	case c.Type == Integer:
		whole, _ := strconv.ParseInt(text, 10, 64)
		return whole
	case c.Type == Ratio:
		ratio, _ := strconv.ParseFloat(text, 64)
		return min(ratio, math.MaxFloat64) // The lift of a long itemset can be past any float.
	default:
		return text
	}
}

// item returns the item of an order's row.
func (row row) item() result.Item { return row.r.Items[row.set.Items[row.member]] }

func orNil[T comparable](value T) any {
	if at, isTime := any(value).(time.Time); isTime && at.IsZero() || value == *new(T) {
		return nil
	}
	return value
}

func appendInt(text []byte, number int) []byte { return strconv.AppendInt(text, int64(number), 10) }

// snakeCase gives a figure's name in the form that SQL needs no quotes for.
func snakeCase(name string) string {
	var snake strings.Builder
	for _, letter := range name {
		if unicode.IsUpper(letter) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(letter))
	}
	return snake.String()
}
