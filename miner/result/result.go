// Package result holds what a search found, in the one order that every algorithm gives.
package result

import (
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
)

// A Result is the answer to a query, or one shard's part of it. Apart from Stats, the same data
// and query give the same whole Result for every thread count and shard count.
type Result struct {
	Query     query.Query
	Selection database.Selection
	Dataset   database.Summary
	// Places is the number of decimal places in every utility.
	Places int
	// Items holds the items that the itemsets use, in byte order of their names.
	Items []Item
	// Itemsets are ordered by utility descending, support descending, fewer items first, and then
	// items by bytes.
	Itemsets []Itemset
	// Absent lists the items of Query.Constraints.Include that the data does not have.
	Absent []string
	// Warnings says what in the data or the result may be a mistake, though it may well be meant.
	Warnings []string
	// Part is set on one shard's result, which is no answer until it is merged with the others.
	Part *Part
	// Stats counts the search's work.
	Stats Stats
}

// An Item is one product.
type Item struct {
	Name string
	// Label is empty where the data gives none.
	Label string
	// Support is the number of transactions that hold the item.
	Support int64
}

// An Itemset is a bundle of products.
type Itemset struct {
	// Items holds ascending indexes into [Result.Items].
	Items []int32
	// Utility has [Result.Places] decimal places.
	Utility int64
	// Support is the number of transactions that hold all the items.
	Support int64
	// Shares holds each item's part of Utility. It is set only on request, and then for the first
	// [MaxShares] itemsets.
	Shares []int64
}

// MaxShares is the number of leading itemsets that can have [Itemset.Shares].
const MaxShares = 1000

// Part says which shard a result is from.
type Part struct {
	Shard query.Shard `json:"shard"`
	// Digest tells the data that the shard read from any other.
	Digest string `json:"digest"`
	// Floods lists the places where the shard met more ties than it could keep.
	Floods []Flood `json:"floods,omitempty"`
}

// A Flood is a utility (and, on a skyline, a support) that too many itemsets share.
type Flood struct {
	Utility int64 `json:"utility"`
	Support int64 `json:"support"`
	// Items names some of the items that come and go among the ties.
	Items []string `json:"items"`
}

// Stats counts a search's work. It varies with the thread count and from run to run.
type Stats struct {
	// Nodes counts the prefixes that were extended.
	Nodes int64 `json:"nodes"`
	// Candidates counts the itemsets that reached the border when they were met: by exact utility
	// for TKO and SFU, by estimate for TKU.
	Candidates int64 `json:"candidates"`
	// Verified counts the candidates whose exact utility TKU's second phase computed.
	Verified int64 `json:"verified,omitempty"`
	// Cells counts the lines that TKO or SFU visited at all nodes, and LargestTask those at the
	// largest node, which is the most that one thread has to do alone.
	Cells       int64 `json:"cells,omitempty"`
	LargestTask int64 `json:"largestTask,omitempty"`
	// Borders holds the border after each strategy, in the order that they ran.
	Borders []StrategyBorder `json:"borders,omitempty"`
}

// StrategyBorder is the border after one of the papers' strategies, such as PE.
type StrategyBorder struct {
	Strategy string `json:"strategy"`
	Utility  int64  `json:"utility"`
}
