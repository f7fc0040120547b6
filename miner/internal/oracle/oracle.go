// Package oracle answers queries for tests by listing every itemset and applying the definitions,
// with no pruning and no code of the miners. It also makes the seeded data to ask them of.
package oracle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// An Itemset has its items in byte order.
type Itemset struct {
	Items            []string
	Utility, Support int64
	// For is the item whose list it is in, if any.
	For string
}

// Itemsets puts a miner's result in the form that [Census.Answer] has.
func Itemsets(r *result.Result) []Itemset {
	var itemsets []Itemset
	for _, s := range r.Itemsets {
		items := make([]string, len(s.Items))
		for i, item := range s.Items {
			items[i] = r.Items[item].Name
		}
		set := Itemset{Items: items, Utility: s.Utility, Support: s.Support}
		if item, ok := s.ForItem(); ok {
			set.For = r.Items[item].Name
		}
		itemsets = append(itemsets, set)
	}
	return itemsets
}

// Kept puts a goal's outcome in the same form. It is nil where there is none.
func Kept(ctx context.Context, g goal.Goal, names []string) (itemsets []Itemset) {
	outcome, _ := g.Outcome(ctx, 1)
	for _, s := range outcome.Itemsets {
		items := make([]string, len(s.Items))
		for i, item := range s.Items {
			items[i] = names[outcome.Items[item]]
		}
		itemsets = append(itemsets, Itemset{Items: items, Utility: s.Utility, Support: int64(s.Support)})
	}
	return itemsets
}

// A Census holds every itemset that occurs in some data, in the order of a result.
type Census struct {
	entries []*entry
	data    Data
}

type entry struct {
	Itemset
	closed bool
}

// Enumerate visits every subset of every transaction, so transactions have to be short.
func Enumerate(data Data) Census {
	census := Census{data: data}
	byKey := map[string]*entry{}
	for _, transaction := range data {
		lines := transaction.summed()
		var items []string
		for subset := 1; subset < 1<<len(lines); subset++ {
			items = items[:0]
			var utility int64
			for i, line := range lines {
				if subset>>i&1 == 1 {
					items, utility = append(items, line.Item), utility+line.Utility
				}
			}
			id := key(items)
			e := byKey[id]
			if e == nil {
				e = &entry{Itemset{Items: slices.Clone(items)}, true}
				byKey[id], census.entries = e, append(census.entries, e)
			}
			e.Utility += utility
			e.Support++
		}
	}
	// If any superset has the same support, then so does one with a single item more.
	for _, e := range census.entries {
		for i := range e.Items {
			subset := byKey[key(slices.Concat(e.Items[:i], e.Items[i+1:]))]
			if subset != nil && subset.Support == e.Support {
				subset.closed = false
			}
		}
	}
	slices.SortFunc(census.entries, func(a, b *entry) int {
		if order := cmp.Or(cmp.Compare(b.Utility, a.Utility), cmp.Compare(b.Support, a.Support), len(a.Items)-len(b.Items)); order != 0 {
			return order
		}
		return slices.Compare(a.Items, b.Items)
	})
	return census
}

func key(items []string) string { return strings.Join(items, "\x00") }

// Answer returns the right result for q.
func (c Census) Answer(q query.Query) []Itemset {
	if q.PerItem {
		return c.perItem(q)
	}
	all := c.AnswerWithAllTies(q)
	if q.Algorithm != query.SFU {
		if len(all) > q.K+query.MaxTies {
			return all[:q.K]
		}
		return all
	}
	ties := map[int64]int{} // a skyline has one point at a utility
	for _, s := range all {
		ties[s.Utility]++
	}
	return slices.CompactFunc(all, func(a, b Itemset) bool { return a.Utility == b.Utility && ties[a.Utility] > query.MaxTies })
}

// AnswerWithAllTies returns the result for q before any ties are cut.
func (c Census) AnswerWithAllTies(q query.Query) []Itemset {
	var candidates []Itemset
	affine := c.affine(q.Constraints.MinAffinity)
	for _, e := range c.entries {
		if e.Utility > 0 && e.meets(q.Constraints) && affine(e.Itemset) {
			candidates = append(candidates, e.Itemset)
		}
	}
	if q.Algorithm == query.SFU {
		return skyline(candidates)
	}
	if q.Constraints.Disjoint {
		return disjoint(candidates, q)
	}
	if len(candidates) <= q.K {
		return candidates
	}
	border := candidates[q.K-1].Utility
	return slices.DeleteFunc(candidates, func(s Itemset) bool { return s.Utility < border })
}

func (e *entry) meets(c query.Constraints) bool {
	lacks := func(item string) bool { return !slices.Contains(e.Items, item) }
	return len(e.Items) >= c.MinItems &&
		(c.MaxItems == 0 || len(e.Items) <= c.MaxItems) &&
		e.Support >= int64(c.MinSupport) &&
		!slices.ContainsFunc(c.Include, lacks) &&
		(e.closed || !c.Closed)
}

// skyline relies on the order of a result: whatever dominates a candidate comes before it, and
// dominance is transitive, so the points kept so far are all that need asking.
func skyline(candidates []Itemset) []Itemset {
	var kept, points []Itemset
	for _, y := range candidates {
		dominates := func(x Itemset) bool {
			return x.Support >= y.Support && x.Utility >= y.Utility && (x.Support > y.Support || x.Utility > y.Utility)
		}
		if slices.ContainsFunc(points, dominates) {
			continue
		}
		if kept = append(kept, y); len(points) == 0 || points[len(points)-1].Utility != y.Utility {
			points = append(points, y)
		}
	}
	return kept
}
