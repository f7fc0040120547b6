package database

import (
	"time"

	"paydirt.dev/paydirt/miner/fault"
)

// Summary describes a data set as it was read. Its JSON form is status.dataset of a MiningJob.
type Summary struct {
	// Transactions counts all transactions in the window, even those that exclusion empties.
	Transactions int64 `json:"transactions"`
	// Items counts the distinct items in use.
	Items int64 `json:"items"`
	// Lines counts the order lines in use, before repeated ones are summed.
	Lines int64 `json:"lines"`
	// TotalUtility is the exact sum over the lines in use.
	TotalUtility string `json:"totalUtility"`
	// NegativeLines counts the lines in use whose utility is below zero.
	NegativeLines int64 `json:"negativeLines,omitempty"`
	// RepeatedLines counts the lines that were added to an earlier one of the same item and order.
	RepeatedLines int64 `json:"repeatedLines,omitempty"`
	// Files counts the files that gave lines. Each member of a zip file is one.
	Files int64 `json:"files,omitempty"`
	// SharedOrders counts the order ids that are in more than one file.
	SharedOrders int64 `json:"sharedOrders,omitempty"`
	// LargestTransaction is the most distinct items in one transaction.
	LargestTransaction int64 `json:"largestTransaction,omitempty"`
	// UnmatchedLines counts the rows that a lookup had no match for.
	UnmatchedLines int64 `json:"unmatchedLines,omitempty"`
	// UnreadFolders counts the partitions, and UnreadRows the rows of Parquet's row groups, that were not
	// read since none of their rows could meet the window and the filter.
	UnreadFolders int64 `json:"unreadFolders,omitempty"`
	UnreadRows    int64 `json:"unreadRows,omitempty"`
	// FirstDate and LastDate, such as 2026-01-31, bound the lines in use where a time column is known.
	FirstDate string `json:"firstDate,omitempty"`
	LastDate  string `json:"lastDate,omitempty"`
	// Skipped counts the rows that were left out on purpose.
	Skipped Skipped `json:"skipped,omitzero"`
}

// Skipped counts rows by the reason that they were left out. A row counts under one reason.
type Skipped struct {
	OutsideWindow int64 `json:"outsideWindow,omitempty"`
	Excluded      int64 `json:"excluded,omitempty"`
	NoItem        int64 `json:"noItem,omitempty"`
	NoTransaction int64 `json:"noTransaction,omitempty"`
	// Filtered counts the rows for which the condition is not true.
	Filtered int64 `json:"filtered,omitempty"`
	// Copies counts the lines of orders that were taken from another file.
	Copies int64 `json:"copies,omitempty"`
}

// Selection says which part of the source a database holds.
type Selection struct {
	// Exclude lists the items that were left out, without those that no line had.
	Exclude []string `json:"exclude,omitempty"`
	// ExcludeLabels holds the label of each of those, or is nil where none has one.
	ExcludeLabels []string `json:"excludeLabels,omitempty"`
	// GroupBy lists the columns that divide the lines into groups.
	GroupBy []string `json:"groupBy,omitempty"`
	// Where is the condition that lines had to meet.
	Where string `json:"where,omitempty"`
	// UtilityName is the money column as the user wrote it, such as "Quantity × UnitPrice".
	UtilityName string `json:"utilityName,omitempty"`
	// From is the window's inclusive start, or zero where it has none.
	From time.Time `json:"from,omitzero"`
	// To is the window's exclusive end, or zero where it has none.
	To time.Time `json:"to,omitzero"`
	// MinTransactions is the fewest transactions that the whole data set must have.
	MinTransactions int64 `json:"minTransactions,omitempty"`
}

// CheckEnough returns an error of kind [fault.TooFewTransactions] where the whole data set is too small.
func (s *Selection) CheckEnough(whole Summary) error {
	if whole.Transactions >= s.MinTransactions {
		return nil
	}
	return fault.TooFewTransactions.Errorf("`dataset.minTransactions` is %d, and the data has only %d: it may be late, or outside the window",
		s.MinTransactions, whole.Transactions)
}
