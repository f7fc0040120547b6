package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"paydirt.dev/paydirt/miner/result"
)

const (
	chartBars = 10
	// barParts is the number of items that a bar names. The style sheet has a shade for each, and
	// one for all the others together.
	barParts = 5
)

// A bar is one itemset in the chart of the top itemsets.
type bar struct {
	Rank             int
	Utility, Support string
	// Length is in percent of the longest bar.
	Length float64
	Parts  []part
}

// A part is one item of a bar, or all those past the first few.
type part struct {
	Name string
	// Share is the part's percentage of the itemset's utility, or "" where that is not known.
	Share string
	// Length is in percent of the bar. An item that loses money has none.
	Length float64
}

func newChart(r *result.Result, names spellings) []bar {
	amounts := amountsOf(r)
	bars := make([]bar, min(len(r.Itemsets), chartBars))
	for i := range bars {
		set := r.Itemsets[i]
		bars[i] = bar{
			Rank:    i + 1,
			Utility: grouped(string(amounts.append(nil, set.Utility))),
			Support: counted(set.Support, "transaction"),
			Length:  hundredths(float64(set.Utility) / float64(r.Itemsets[0].Utility)),
			Parts:   partsOf(set, names),
		}
	}
	return bars
}

func partsOf(set result.Itemset, names spellings) []part {
	order := byShare(set)
	var parts []part
	// The places in set that each part stands for.
	var groups [][]int
	for i, at := range order {
		if i == barParts && len(order) > barParts+1 {
			parts, groups = append(parts, part{Name: counted(len(order)-i, "more item")}), append(groups, order[i:])
			break
		}
		parts, groups = append(parts, part{Name: names[set.Items[at]]}), append(groups, order[i:i+1])
	}
	if set.Shares() == nil {
		return parts
	}
	shares, gains := make([]int64, len(parts)), int64(0)
	for i, group := range groups {
		for _, at := range group {
			shares[i] += set.Shares()[at]
		}
		gains += max(shares[i], 0)
	}
	for i, share := range shares {
		parts[i].Share = percent(share, set.Utility)
		parts[i].Length = hundredths(float64(max(share, 0)) / float64(gains))
	}
	return parts
}

// byShare returns the places of set's items, the largest share first.
func byShare(set result.Itemset) []int {
	order := make([]int, len(set.Items))
	for i := range order {
		order[i] = i
	}
	if set.Shares() != nil {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(set.Shares()[b], set.Shares()[a]) })
	}
	return order
}

func percent(share, whole int64) string {
	// Adding zero turns the negative zero of a tiny loss into a plain one.
	return fmt.Sprintf("%.0f%%", math.Round(100*float64(share)/float64(whole))+0)
}

// hundredths turns a fraction into a percentage that is precise enough to draw with.
func hundredths(fraction float64) float64 { return math.Round(1e4*fraction) / 100 }
