package suggest

import (
	"path"
	"slices"
	"strings"
)

// An export is the layout of a well-known system's file.
type export struct {
	name string
	// columns name columns that the file must have.
	columns []Flag
	// extras apply where the file has their column.
	extras []extra
	// unquoted marks a report whose quotes are plain text, unless someone saved it again as CSV.
	unquoted bool
}

type extra struct {
	column string
	flags  []Flag
}

// amazonExtras leave out cancelled lines, which have no price.
var amazonExtras = []extra{
	{"product-name", []Flag{{"label", "product-name"}}},
	{"item-price", []Flag{{"where", `"item-price" is not null`}}},
}

var exports = []export{
	{
		// Many shops leave Lineitem sku empty.
		name:    "Shopify's orders",
		columns: []Flag{{"transaction", "Name"}, {"item", "Lineitem name"}, {"quantity", "Lineitem quantity"}, {"unit-profit", "Lineitem price"}},
		extras: []extra{{"Financial Status", []Flag{
			{"order-column", "Financial Status"}, {"where", `"Financial Status" not in ('voided', 'refunded')`},
		}}},
	},
	{
		name:    "Square's item details",
		columns: []Flag{{"transaction", "Transaction ID"}, {"item", "Item"}, {"utility", "Net Sales"}},
	},
	{
		// Transaction ID tells a line here, and not an order.
		name:    "Etsy's sold order items",
		columns: []Flag{{"transaction", "Order ID"}, {"item", "Listing ID"}, {"label", "Item Name"}, {"utility", "Item Total"}},
	},
	{
		// In both reports, item-price is the line's total.
		name:    "Amazon's report of all orders",
		columns: []Flag{{"transaction", "amazon-order-id"}, {"item", "sku"}, {"utility", "item-price"}},
		extras:  amazonExtras, unquoted: true,
	},
	{
		name:    "Amazon's order report",
		columns: []Flag{{"transaction", "order-id"}, {"item", "sku"}, {"utility", "item-price"}},
		extras:  amazonExtras, unquoted: true,
	},
	{
		// Each row has one figure, and the others are empty.
		name:    "Amazon's settlement report",
		columns: []Flag{{"transaction", "order-id"}, {"item", "sku"}, {"", "price-amount"}, {"", "item-related-fee-amount"}},
		extras: []extra{{"sku", []Flag{
			{"utility", `coalesce("price-amount", 0) + coalesce("item-related-fee-amount", 0)`}, {"where", "sku is not null"},
		}}},
		unquoted: true,
	},
	{
		name:    "Amazon's transaction report",
		columns: []Flag{{"transaction", "order id"}, {"item", "sku"}, {"label", "description"}, {"utility", "product sales"}},
		extras:  []extra{{"sku", []Flag{{"where", "sku is not null"}}}},
	},
}

// flagsFor reports false if t is no such export.
func (e export) flagsFor(t *table) (flags []Flag, ok bool) {
	has := func(name string) bool {
		return slices.ContainsFunc(t.free, func(c *column) bool { return strings.EqualFold(c.name, name) })
	}
	for _, flag := range e.columns {
		if !has(flag.Value) {
			return nil, false
		} else if flag.Name != "" {
			flags = append(flags, flag)
		}
	}
	for _, extra := range e.extras {
		if has(extra.column) {
			flags = append(flags, extra.flags...)
		}
	}
	if ending := strings.ToLower(path.Ext(t.file)); e.unquoted && (ending == ".txt" || ending == ".tsv") {
		flags = append(flags, Flag{"quote", "None"})
	}
	return flags, true
}
