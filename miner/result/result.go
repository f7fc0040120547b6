// Package result holds what a search found, in the one order that every algorithm gives.
package result

import (
	"cmp"
	"fmt"
	"iter"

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
	// Groups is in byte order of the groups' values. It is empty where the data is mined as a whole.
	Groups []Group
	// Items holds the items that the itemsets use, by group and then in byte order of their names.
	Items []Item
	// Itemsets holds one list for each [Key], one after the other. A list is ordered by utility
	// descending, support descending, fewer items first, and then items by bytes.
	Itemsets []Itemset
	// Tracked holds the itemsets that were asked for by name, by group and then as they were given.
	// Their support may be zero, and their utility zero or negative.
	Tracked []Itemset
	// Absent lists the items of Query.Constraints.Include that the data does not have.
	Absent []string
	// Warnings says what in the data or the result may be a mistake, though it may well be meant.
	Warnings []string
	// Part is set on one shard's result, which is no answer until it is merged with the others.
	Part *Part
	// Stats counts the search's work.
	Stats Stats
}

// An Item is one product in one group.
type Item struct {
	Name string
	// Label is empty where the data gives none.
	Label string
	// Support is the number of the group's transactions that hold the item.
	Support int64
	// Group is an index into [Result.Groups], or 0 where there are none.
	Group int32
}

// Called returns what people call the item.
func (i Item) Called() string { return cmp.Or(i.Label, i.Name) }

// An Itemset is a bundle of products.
type Itemset struct {
	Key
	// Items holds ascending indexes into [Result.Items].
	Items []int32
	// Utility has [Result.Places] decimal places.
	Utility int64
	// Support is the number of transactions that hold all the items.
	Support int64
	// Evidence is set only on request, and then for at least the first [MaxEvidence] itemsets.
	Evidence *Evidence
}

// MaxEvidence is the most itemsets of one list that have [Itemset.Evidence].
const MaxEvidence = 1000

// A Key says which of a result's lists an itemset is in. A result with one list has the zero Key.
type Key struct {
	// Group is an index into [Result.Groups], or 0 where there are none.
	Group int32
	// For is 1 plus the index in [Result.Items] of the item whose list this is, or 0 for no item.
	For int32
}

// ForItem returns the index in [Result.Items] of the item whose list this is.
func (k Key) ForItem() (item int32, ok bool) { return k.For - 1, k.For > 0 }

// Lists yields each run of itemsets that have one key.
func Lists(itemsets []Itemset) iter.Seq[[]Itemset] {
	return func(yield func([]Itemset) bool) {
		for start, end := 0, 1; end <= len(itemsets); end++ {
			if end < len(itemsets) && itemsets[end].Key == itemsets[start].Key {
				continue
			}
			if !yield(itemsets[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// All yields the itemsets, and then the tracked ones.
func (r *Result) All() iter.Seq[*Itemset] {
	return func(yield func(*Itemset) bool) {
		for _, itemsets := range [][]Itemset{r.Itemsets, r.Tracked} {
			for i := range itemsets {
				if !yield(&itemsets[i]) {
					return
				}
			}
		}
	}
}

// Scored reports whether r is from no search, and only gives the figures of tracked itemsets.
func (r *Result) Scored() bool {
	return r.Query.K == 0 && r.Query.Algorithm != query.SFU && len(r.Itemsets) == 0 && len(r.Tracked) > 0
}

// Listed returns the itemsets that r is about: those that were found, or else those that were scored.
func (r *Result) Listed() []Itemset {
	if r.Scored() {
		return r.Tracked
	}
	return r.Itemsets
}

// Bundles returns the items' names of each itemset, tracked or not, once however many lists have it.
func (r *Result) Bundles() (bundles [][]string) {
	seen := map[string]bool{}
	for set := range r.All() {
		names := r.Names(set)
		if key := fmt.Sprintf("%q", names); !seen[key] {
			seen[key], bundles = true, append(bundles, names)
		}
	}
	return bundles
}

// Names returns the names of set's items, in byte order.
func (r *Result) Names(set *Itemset) []string {
	names := make([]string, len(set.Items))
	for i, item := range set.Items {
		names[i] = r.Items[item].Name
	}
	return names
}

// Labeled reports whether any item of set has a label.
func (r *Result) Labeled(set *Itemset) bool {
	for _, index := range set.Items {
		if r.Items[index].Label != "" {
			return true
		}
	}
	return false
}

// Part says which shard a result is from.
type Part struct {
	Shard query.Shard `json:"shard"`
	// Digest tells the data that the shard read from any other.
	Digest string `json:"digest"`
	// WholeGroups is set where the shard searched some of the groups, and not a part of one search.
	WholeGroups bool `json:"wholeGroups,omitempty"`
	// OwnFiles is set where the shard read only the files of its groups. Lacks then lists the excluded
	// and tracked items that those files do not have.
	OwnFiles bool     `json:"ownFiles,omitempty"`
	Lacks    []string `json:"lacks,omitempty"`
	// MaxTies is the [query.MaxTies] that the shard searched with. Version 1 payloads have none, and
	// all their ties are kept.
	MaxTies int `json:"maxTies,omitempty"`
	// Cuts lists the places where the shard kept only the first ties.
	Cuts []Cut `json:"floods,omitempty"`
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
