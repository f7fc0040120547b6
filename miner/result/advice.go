package result

import (
	"fmt"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/query"
)

const (
	// fewTransactions is the support up to which an itemset is an anecdote rather than a pattern.
	fewTransactions = 2
	// manyItems is the size above which an itemset with more items than transactions is no bundle,
	// but what a few giant orders happen to share.
	manyItems = 10
	// enoughForAffinity is the number of transactions from which some pairs can be expected to show
	// that they sell together beyond chance.
	enoughForAffinity = 200
	// headSize is how much of a list people read.
	headSize = 10
)

// Advice returns one line that says why r is empty, or which constraint would make it more useful.
// It returns "" where there is nothing to say. A constraint that is already set is not advised.
func (r *Result) Advice() string {
	switch {
	case r.Scored():
		return ""
	case len(r.Itemsets) == 0 && len(r.Groups) == 0:
		return "no itemsets: " + r.whyEmpty(r.GroupAt(0))
	case r.Dataset.LargestTransaction == 1 && r.Query.Constraints.MaxItems != 1:
		return oneItemEach
	}
	return strings.Join(slices.Concat(r.emptyGroups(), r.remedies(), r.largeOrders()), "; ")
}

// A flaw is a reason why the itemsets would be of little use to a buyer.
type flaw struct {
	finding string
	// remedy is for where minAffinity, which mends every flaw, is no option. It may be empty.
	remedy string
}

func (r *Result) remedies() (advice []string) {
	flaws, limits := r.flaws(), r.Query.Constraints
	if limits.MinAffinity != "" || limits.MaxItems == 1 || r.Dataset.Transactions < enoughForAffinity*int64(max(len(r.Groups), 1)) {
		for _, f := range flaws {
			if f.remedy != "" {
				advice = append(advice, f.finding+": "+f.remedy)
			}
		}
		return advice
	}
	remedy := "set `constraints.minAffinity` to 2 for bundles that really sell together"
	if r.canBeDisjoint() {
		remedy += ", and `constraints.disjoint` for different ones"
	}
	if len(flaws) == 0 {
		return nil
	}
	return []string{flaws[0].finding + ": " + remedy}
}

func (r *Result) canBeDisjoint() bool {
	return !r.Query.Constraints.Disjoint && r.Query.Algorithm != query.SFU && !r.Query.PerItem
}

// flaws returns those that most itemsets have, the plainest first.
func (r *Result) flaws() (flaws []flaw) {
	var single, rare, giant, measured, byChance int
	for i := range r.Itemsets {
		set := &r.Itemsets[i]
		if len(set.Items) == 1 {
			single++
		}
		if set.Support <= fewTransactions {
			rare++
		} else if int64(len(set.Items)) > max(manyItems, set.Support) {
			giant++
		}
		if millionths, known := set.Measure(AffinityMillionths); known && len(set.Items) > 1 {
			if measured++; millionths <= 1e6 {
				byChance++
			}
		}
	}
	count, limits := len(r.Itemsets), r.Query.Constraints
	add := func(part, of int, unmended bool, singular, plural, remedy string) {
		if 2*part <= of || !unmended {
			return
		}
		finding := fmt.Sprintf("%d of %d itemsets %s", part, of, plural)
		if count == 1 {
			finding = "the only itemset " + singular
		}
		flaws = append(flaws, flaw{finding, remedy})
	}
	add(single, count, limits.MinItems == 0 && limits.MaxItems != 1,
		"is a single item", "are single items", "set `constraints.minItems` to 2 for bundles")
	add(rare, count, limits.MinSupport == 0 && r.Dataset.Transactions > fewTransactions,
		"rests on one or two transactions", "rest on one or two transactions", "set `constraints.minSupport` for bundles that recur")
	add(giant, count, limits.MaxItems == 0,
		"is what a few large orders share", "are what a few large orders share", "set `constraints.maxItems` for smaller bundles")
	flaws = append(flaws, r.bestSeller()...)
	add(byChance, measured, true, "may sell together only by chance", "of several items may sell together only by chance", "")
	return flaws
}

// heads returns the start of each list.
func (r *Result) heads() (heads [][]Itemset) {
	for list := range Lists(r.Itemsets) {
		heads = append(heads, list[:min(len(list), headSize)])
	}
	return heads
}

// bestSeller finds that one item is in most itemsets at the head of most lists.
func (r *Result) bestSeller() []flaw {
	if !r.canBeDisjoint() {
		return nil
	}
	var findings []string
	heads := r.heads()
	for _, head := range heads {
		holders, commonest := map[int32]int{}, int32(-1)
		for _, set := range head {
			for _, item := range set.Items {
				if holders[item]++; holders[item] > holders[commonest] && !slices.Contains(r.Query.Constraints.Include, r.Items[item].Name) {
					commonest = item
				}
			}
		}
		// In a very short list, two bundles that share an item are no pattern.
		if most := holders[commonest]; most > 2 && 2*most > len(head) {
			findings = append(findings, fmt.Sprintf("%s%.60q is in %d of the best %d itemsets", r.inGroup(&head[0]), r.Items[commonest].Called(), most, len(head)))
		}
	}
	if 2*len(findings) <= len(heads) {
		return nil
	}
	return []flaw{{findings[0], "set `constraints.disjoint` for different bundles"}}
}

// largeOrders names the first itemset that many orders hold, but whose money is from one or two. Two
// orders with over two thirds of the money have one with over a third.
func (r *Result) largeOrders() []string {
	for _, head := range r.heads() {
		for i := range head {
			set := &head[i]
			largest, known := set.Measure(LargestOrder)
			twiceMedian, _ := set.Measure(TwiceMedian)
			if known && set.Support > fewTransactions && largest > set.Utility/3 && largest/2 > twiceMedian && set.For == 0 {
				return []string{fmt.Sprintf("%sitemset %d owes %.0f%% of its utility to one of its %d transactions: paydirt score --orders lists them",
					r.inGroup(set), i+1, 100*float64(largest)/float64(set.Utility), set.Support)}
			}
		}
	}
	return nil
}

// inGroup starts a sentence about set.
func (r *Result) inGroup(set *Itemset) string {
	if len(r.Groups) == 0 {
		return ""
	}
	return "in " + nameGroups(r.Groups[set.Group:set.Group+1]) + ", "
}
