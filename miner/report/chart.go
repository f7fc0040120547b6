package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/result"
)

const (
	chartBars = 10
	// barParts is the number of gaining items that a bar names. The style sheet has a shade for each,
	// and one for all the others together.
	barParts = 5
)

// A bar is one itemset in the chart. Its items' gains make up its length, and their losses cover its end.
type bar struct {
	Rank                    int
	Group, Utility, Support string
	Loses                   bool
	// Length is in percent of the longest bar, and Lost in percent of this one.
	Length, Lost float64
	Parts        []part
}

// A part is one item of a bar, or all the gaining ones past the first few.
type part struct {
	Name string
	// Share is the part's percentage of the gains, or what it loses. It is "" where that is not known.
	Share string
	Loses bool
	// Length is in percent of the bar.
	Length float64
}

func (w wording) chart() []bar {
	sets, longest := w.charted(), int64(1)
	for _, set := range sets {
		longest = max(longest, gainsOf(set))
	}
	bars := make([]bar, len(sets))
	for i, set := range sets {
		gains := gainsOf(set)
		bars[i] = bar{
			Rank: i + 1, Group: groupName(w.r.GroupAt(set.Group)), Utility: strings.Replace(grouped(w.money(set.Utility)), "-", "−", 1),
			Loses: set.Utility < 0, Support: counted(set.Support, "order"),
			Length: hundredths(gains, longest), Lost: min(100, hundredths(gains-set.Utility, gains)), Parts: w.parts(set),
		}
	}
	return bars
}

// charted returns the first itemsets of one list, or the best of several lists' first ones.
func (w wording) charted() (sets []*result.Itemset) {
	listed := w.r.Listed()
	if len(w.r.Groups) <= 1 && !w.r.Query.PerItem {
		for i := range listed[:min(len(listed), chartBars)] {
			sets = append(sets, &listed[i])
		}
		return sets
	}
	for list := range result.Lists(listed) {
		// A list of scored itemsets is in no order of utility.
		sets = append(sets, new(slices.MinFunc(list, result.Compare)))
	}
	slices.SortStableFunc(sets, func(a, b *result.Itemset) int {
		return cmp.Or(cmp.Compare(b.Utility, a.Utility), slices.Compare(a.Items, b.Items))
	})
	// A pair heads the lists of both its items.
	sets = slices.CompactFunc(sets, func(a, b *result.Itemset) bool { return slices.Equal(a.Items, b.Items) })
	return sets[:min(len(sets), chartBars)]
}

// parts never folds a losing item away.
func (w wording) parts(set *result.Itemset) (parts []part) {
	order, shares, gains := byShare(set), set.Shares(), gainsOf(set)
	gaining := len(order)
	for shares != nil && gaining > 0 && shares[order[gaining-1]] < 0 {
		gaining--
	}
	for i := 0; i < len(order); {
		places, name := order[i:i+1], w.names[set.Items[order[i]]]
		if i == barParts && gaining > barParts+1 {
			places, name = order[i:gaining], counted(gaining-i, "more item")
		}
		p := part{Name: name, Loses: i >= gaining}
		if i += len(places); shares != nil {
			var share int64
			for _, at := range places {
				share += shares[at]
			}
			p.Share, p.Length = w.share(share, gains), hundredths(max(share, 0), gains)
		}
		parts = append(parts, p)
	}
	return parts
}

// share words an item's part in an itemset whose items gain so much in all.
func (w wording) share(share, gains int64) string {
	if share < 0 {
		return "loses " + grouped(w.money(-share))
	}
	return string(appendPercent(nil, float64(share)/float64(max(gains, 1))))
}

// gainsOf returns what set brings in before its losing items.
func gainsOf(set *result.Itemset) (gains int64) {
	for _, share := range set.Shares() {
		gains += max(share, 0)
	}
	return max(gains, set.Utility)
}

// byShare returns the places of set's items, the largest share first.
func byShare(set *result.Itemset) []int {
	order := make([]int, len(set.Items))
	for i := range order {
		order[i] = i
	}
	if shares := set.Shares(); shares != nil {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	}
	return order
}

// hundredths returns a percentage that is precise enough to draw with.
func hundredths(part, whole int64) float64 {
	return math.Round(1e4*float64(part)/float64(max(whole, 1))) / 100
}
