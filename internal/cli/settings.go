package cli

import (
	"paydirt.dev/paydirt/miner/query"
)

// A setting binds a flag to a field of a MiningJob's spec. The field's type decides what the flag
// takes, and a list's flag repeats.
type setting struct {
	flag string
	// field is the path in the spec, by which messages also name the setting.
	field string
	// usage has the name of the flag's value between backticks.
	usage string
	// choices, if set, are the only values. The flag takes them in any case.
	choices []string
}

// A section is a part of the help.
type section struct {
	title    string
	settings []setting
}

var tableFormats = []string{"CSV", "JSONL", "Parquet", "XLSX"}

var timeout = setting{"timeout", "timeout", "give up after this `duration`, such as 90s or 1h", nil}

// searchSections say what to find.
var searchSections = []section{
	{"Search", []setting{
		{"algorithm", "algorithm", "`name` of a top-k or, with SFU, a skyline search (default TKO)", []string{string(query.TKO), string(query.TKU), string(query.SFU)}},
		{"k", "k", "find `N` itemsets, and all that tie with the last; required for TKO and TKU", nil},
		{"per-item", "perItem", "one list for each item, with its best itemsets and their confidence", nil},
		timeout,
	}},
	{"Constraints", []setting{
		{"min-affinity", "constraints.minAffinity", "only items that sell together `X` times more often than chance, such as 2", nil},
		{"disjoint", "constraints.disjoint", "no item is in two itemsets", nil},
		{"min-items", "constraints.minItems", "at least `N` items in an itemset", nil},
		{"max-items", "constraints.maxItems", "at most `N` items in an itemset", nil},
		{"min-support", "constraints.minSupport", "at least `N` transactions hold an itemset", nil},
		{"include", "constraints.include", "every itemset holds the item with this `id`", nil},
		{"closed", "constraints.closed", "only itemsets that have no superset with the same support", nil},
	}},
}

// dataSections say what to read.
var dataSections = []section{
	{"Columns of order lines (each may be an SQL expression)", []setting{
		{"transaction", "dataset.columns.transaction", "`column` with the order's id, or with a part of it", nil},
		{"item", "dataset.columns.item", "`column` with the product's id", nil},
		{"label", "dataset.columns.label", "`column` with the product's name", nil},
		{"quantity", "dataset.columns.quantity", "`column` with the number of units", nil},
		{"unit-profit", "dataset.columns.unitProfit", "`column` with the profit or price of one unit", nil},
		{"utility", "dataset.columns.utility", "`column` with the line's total, in place of those two", nil},
	}},
	{"Reading", append(tableSettings("", "dataset", append([]string{"SPMF", "Baskets"}, tableFormats...)), []setting{
		{"min-transactions", "dataset.minTransactions", "fail where the data has fewer than `N` transactions", nil},
		{"shared-orders", "dataset.sharedOrders", "`meaning` of an order id that is in several files", []string{"Merge", "Separate", "Once"}},
	}...)},
	{"Table of items", append([]setting{
		{"items", "dataset.items.source", "`FILE` with each product's unit profit or name", nil},
		{"items-item", "dataset.items.columns.item", "its `column` with the product's id", nil},
		{"items-unit-profit", "dataset.items.columns.unitProfit", "its `column` with the profit or price of one unit", nil},
		{"items-label", "dataset.items.columns.label", "its `column` with the product's name", nil},
	}, tableSettings("items-", "dataset.items", tableFormats)...)},
	{"Lookups", append([]setting{
		{"lookup", "dataset.lookups.source", "`FILE` to join to the lines, which the next --lookup-* flags describe", nil},
		{"lookup-on", "dataset.lookups.match", "column that both have, or `COLUMN=ITS_COLUMN`", nil},
	}, tableSettings("lookup-", "dataset.lookups", tableFormats)...)},
	{"Choosing lines", []setting{
		{"where", "dataset.where", "keep the lines that meet this SQL `condition`; repeats", nil},
		{"exclude", "constraints.exclude", "drop the item with this `id` from the data", nil},
		{"order-column", "dataset.orderColumns", "`column` that only an order's first line fills", nil},
		{"window-column", "dataset.window.column", "`column` with the line's date or time; alone, it makes the result state its period", nil},
		{"from", "dataset.window.from", "first `time` to read, such as 2026-01-01 or 2026-01-01T09:00:00", nil},
		{"to", "dataset.window.to", "first `time` to leave out", nil},
		{"time-zone", "dataset.timeZone", "`zone` of times that state none, such as Europe/Paris (default UTC)", nil},
	}},
	{"Groups", []setting{
		{"group-by", "groupBy", "one result for each value of this `column`, such as store or month(sold_at)", nil},
	}},
}

// tableSettings say how to read the table at path.
func tableSettings(prefix, path string, formats []string) []setting {
	return []setting{
		{prefix + "format", path + ".format", "`format`, where the file's name leaves it open", formats},
		{prefix + "encoding", path + ".encoding", "`name` of the text encoding, such as windows-1252", nil},
		{prefix + "delimiter", path + ".delimiter", "`character` between cells (, ; | or tab), where the file leaves it open", nil},
		{prefix + "quote", path + ".quote", "`style` of quoting cells", []string{"Double", "Backslash", "None"}},
		{prefix + "header", path + ".header", "`name` of the next column, for a file that has no header", nil},
		{prefix + "sheet", path + ".sheet", "`name` of the sheet in a workbook, where several have the columns", nil},
		{prefix + "decimal-mark", path + ".decimalMark", "`mark` before decimals (. or ,)", nil},
		{prefix + "date-order", path + ".dateOrder", "`order` in dates such as 01/02/2026", []string{"DMY", "MDY", "YMD"}},
		{prefix + "all-files", path + ".allFiles", "read a Delta, Hudi or Iceberg table that was only appended to, as plain files", nil},
		{prefix + "query", path + ".source.postgres.query", "`SQL` to run on a postgres:// URL", nil},
	}
}

// wholes words the fields that messages name and that no one flag sets.
var wholes = map[string]string{
	"dataset.columns":         "the column flags",
	"dataset.items":           "--items",
	"dataset.items.columns":   "the --items-* flags",
	"dataset.lookups":         "--lookup",
	"dataset.window.timeZone": "--time-zone",
	"dataset.window":          "--from and --to",
}
