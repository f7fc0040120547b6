package result

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/query"
)

// Merge returns the whole result from those of all shards, in any order. It is the same as that of
// an unsharded search. A whole result alone is returned as it is.
func Merge(parts []*Result) (*Result, error) {
	if len(parts) == 1 && parts[0].Part == nil {
		return parts[0], nil
	}
	if err := checkParts(parts); err != nil {
		return nil, err
	}
	if parts[0].Part.WholeGroups {
		return mergeGroups(parts)
	}
	whole := *parts[0]
	whole.Part, whole.Items, whole.Itemsets, whole.Tracked, whole.Stats = nil, nil, nil, nil, Stats{}
	for _, part := range parts {
		whole.Stats.Add(part.Stats)
		whole.add(part, 0)
	}
	whole.Tracked = whole.Tracked[:len(parts[0].Tracked)] // Every shard scores them all.
	whole.Renumber()
	if whole.Query.PerItem {
		whole.joinLists(parts)
	} else if err := whole.keepWinners(parts); err != nil {
		return nil, err
	}
	for list := range Lists(whole.Itemsets) {
		for i := MaxEvidence; i < len(list); i++ {
			list[i].Evidence = nil
		}
	}
	whole.Renumber() // drops the items that only losers used
	return &whole, nil
}

// joinLists orders r's itemsets, which are the parts' whole lists for different items.
func (r *Result) joinLists(parts []*Result) {
	slices.SortFunc(r.Itemsets, Compare)
	var cuts []goal.Point
	for _, part := range parts {
		for _, at := range part.Part.Cuts {
			cuts = append(cuts, goal.Point(at))
		}
	}
	r.NoteCuts(cuts)
}

// keepWinners lets r's itemsets, which are those of the parts, compete for the query's goal.
func (r *Result) keepWinners(parts []*Result) error {
	names := make([]string, len(r.Items))
	for i, item := range r.Items {
		names[i] = item.Name
	}
	g := goal.New(r.Query, names, goal.Limits{Ties: int64(cmp.Or(parts[0].Part.MaxTies, allTies))})
	for i, set := range r.Itemsets {
		g.Offer(goal.Family{Items: set.Items, Point: goal.Point{Utility: set.Utility, Support: int32(set.Support)}, Tag: int32(i)})
	}
	for _, part := range parts {
		for _, at := range part.Part.Cuts {
			g.Cut(goal.Point(at))
		}
	}
	outcome, err := g.Outcome(context.Background(), 1)
	var winners []Itemset
	for _, set := range outcome.Itemsets {
		winners = append(winners, r.Itemsets[set.Tag])
	}
	r.Itemsets = winners
	r.NoteCuts(outcome.Cuts)
	return err
}

// allTies is more ties than any shards can hold.
const allTies = query.MaxResultItems

func checkParts(parts []*Result) error {
	seen := map[int]bool{}
	for _, r := range parts {
		if r.Part == nil || r.Part.Shard.Count != len(parts) || r.Part.Shard.Index < 0 || r.Part.Shard.Index >= len(parts) {
			break
		}
		first, index := parts[0], r.Part.Shard.Index
		switch {
		case !r.Query.Equal(first.Query) || !sameSelection(r, first):
			return fault.InvalidSpec.Errorf("shards %d and %d answer different queries", first.Part.Shard.Index, index)
		case r.Part.Digest != first.Part.Digest || r.Places != first.Places && !r.Part.WholeGroups:
			return fault.SourceChanged.Errorf("shards %d and %d read different data, or with different memory limits: the source or the limit changed during the run", first.Part.Shard.Index, index)
		}
		seen[index] = true
	}
	if len(parts) == 0 || len(seen) != len(parts) {
		return fault.Internal.Errorf("the %d results are not one of each shard of a search", len(parts))
	}
	return parts[0].Query.Validate()
}

// sameSelection compares what the digest can miss: a selection that happens to leave the same data.
func sameSelection(a, b *Result) bool {
	excluded := func(r *Result) []string { return slices.Compact(slices.Sorted(slices.Values(r.Selection.Exclude))) }
	return (a.Part.OwnFiles || slices.Equal(excluded(a), excluded(b))) && slices.Equal(a.Selection.GroupBy, b.Selection.GroupBy) &&
		a.Selection.From.Equal(b.Selection.From) && a.Selection.To.Equal(b.Selection.To)
}

// Add sums the counts of two searches. Their borders do not add up, so a merged result has none.
func (s *Stats) Add(other Stats) {
	s.Nodes += other.Nodes
	s.Candidates += other.Candidates
	s.Verified += other.Verified
	s.Cells += other.Cells
	s.LargestTask = max(s.LargestTask, other.LargestTask)
}
