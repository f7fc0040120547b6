// Package suggest proposes the flags that read a table as order lines, from its columns' names and
// first values. It only proposes: nothing is mined until a user has seen the flags and passed them.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/dataset"
)

// Unknown is the value of a flag for which no column seems right.
const Unknown = "COLUMN"

// A Suggestion is a way to read a table.
type Suggestion struct {
	// Export names the system that wrote the table, where its columns tell.
	Export string
	Flags  []Flag
}

// A Flag is one argument of paydirt mine, with its value.
type Flag struct{ Name, Value string }

// For returns the likeliest way to read the table that sample is from.
func For(sample dataset.Sample) Suggestion {
	t := newTable(sample)
	for _, e := range exports {
		if flags, ok := e.flagsFor(t); ok {
			return Suggestion{e.name, flags}
		}
	}

	order := t.take(orderNames, column.filled)
	item := t.take(itemNames, column.filled)
	label := t.take(labelNames, func(c column) bool { return !c.numeric() })
	amount := t.amountFlags(order)
	// Names in another language leave the values to go by.
	if order == nil {
		order = t.takeBest(func(c column) bool { return c.filled() && c.inRuns() && !c.dated() })
	}
	if item == nil {
		item = t.takeBest(func(c column) bool { return c.filled() && !c.numeric() && !c.dated() })
	}
	if amount == nil {
		amount = t.anyAmount()
	}
	flags := []Flag{{"transaction", nameOf(order)}, {"item", nameOf(item)}}
	if label != nil {
		flags = append(flags, Flag{"label", label.name})
	}
	return Suggestion{Flags: append(flags, amount...)}
}

func nameOf(c *column) string {
	if c == nil {
		return Unknown
	}
	return c.name
}

// amountFlags prefers profit to sales, and a line's own total to a product of two columns. It
// returns nil where no name tells an amount.
func (t *table) amountFlags(order *column) []Flag {
	ofLine := func(c column) bool { return c.numeric() && !c.sameThroughout(order) }
	if profit := t.take(profitNames, ofLine); profit != nil {
		return amounts(Flag{"utility", profit.name}, profit)
	}
	quantity := t.take(quantityNames, column.numeric)
	unit := t.take(marginNames, column.numeric)
	if unit == nil {
		if total := t.take(totalNames, ofLine); total != nil {
			return amounts(Flag{"utility", total.name}, total)
		}
		unit = t.take(priceNames, column.numeric)
	}
	if quantity == nil || unit == nil {
		if only := cmp.Or(unit, quantity); only != nil {
			return amounts(Flag{"utility", only.name}, only)
		}
		return nil
	}
	if discount := t.take(discountNames, column.fractions); discount != nil {
		formula := quantity.inSQL() + " * " + unit.inSQL() + " * (1 - " + discount.inSQL() + ")"
		return amounts(Flag{"utility", formula}, quantity, unit)
	}
	return append([]Flag{{"quantity", quantity.name}}, amounts(Flag{"unit-profit", unit.name}, quantity, unit)...)
}

// anyAmount takes a column of decimals, and else counts lines.
func (t *table) anyAmount() []Flag {
	if c := t.takeBest(column.decimals); c != nil {
		return amounts(Flag{"utility", c.name}, c)
	}
	return []Flag{{"utility", "1"}}
}

// amounts returns flag and, where its columns have gaps that would stop a run, a filter for those rows.
func amounts(flag Flag, columns ...*column) []Flag {
	var tests []string
	for _, c := range columns {
		if slices.Contains(c.values, "") {
			tests = append(tests, c.inSQL()+" is not null")
		}
	}
	if tests == nil {
		return []Flag{flag}
	}
	return []Flag{flag, {"where", strings.Join(tests, " and ")}}
}
