package report

import (
	"fmt"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/result"
)

// Notes returns the lines that belong beside r in any format: what was read, which rows were left
// out, and any advice.
func Notes(r *result.Result, options Options) []string {
	data := r.Dataset
	found := counted(options.count(r), "itemset")
	if len(r.Groups) > 0 {
		found += " in " + counted(len(r.Groups), "group")
	}
	// Cents have both their digits.
	total := Printable(data.TotalUtility)
	if r.Places > 1 && strings.Contains(total, ".") {
		total = string(padPlaces([]byte(total), 0, 2))
	}
	notes := []string{fmt.Sprintf("%s from %s (%s, %s, total utility %s)",
		found, counted(data.Transactions, "transaction"), counted(data.Lines, "line"), counted(data.Items, "item"), grouped(total))}
	if data.FirstDate != "" {
		notes[0] += fmt.Sprintf(", dated %s to %s", Printable(data.FirstDate), Printable(data.LastDate))
	}
	if read := whatWasRead(data); read != "" {
		notes = append(notes, "read: "+read)
	}
	if reasons := skippedRows(data.Skipped); reasons != "" {
		notes = append(notes, "left out: "+reasons)
	}
	if advice := r.Advice(); advice != "" {
		notes = append(notes, advice)
	}
	return notes
}

// counts lists the numbers that are not zero.
type counts []string

func (c *counts) add(count int64, noun, rest string) {
	if count > 0 {
		*c = append(*c, strings.TrimSpace(counted(count, noun)+" "+rest))
	}
}

func whatWasRead(data database.Summary) string {
	var list counts
	if data.Files > 1 {
		list.add(data.Files, "file", "")
	}
	list.add(data.UnreadFolders, "folder", "skipped unread")
	list.add(data.UnreadRows, "row", "skipped unread")
	list.add(data.UnmatchedLines, "line", "with no match in a lookup")
	list.add(data.SharedOrders, "order", "in more than one file")
	list.add(data.RepeatedLines, "repeated line", "added to the same item and order")
	return strings.Join(list, ", ")
}

func skippedRows(skipped database.Skipped) string {
	var list counts
	list.add(skipped.OutsideWindow, "row", "outside the window")
	list.add(skipped.Filtered, "row", "by the filter")
	list.add(skipped.Excluded, "row", "of excluded items")
	list.add(skipped.Copies, "row", "of orders that were taken from another file")
	list.add(skipped.NoItem, "row", "with no item")
	list.add(skipped.NoTransaction, "row", "with no transaction id")
	return strings.Join(list, ", ")
}
