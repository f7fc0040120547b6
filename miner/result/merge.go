package result

import (
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
)

// Merge returns the whole result from those of all shards, in any order. It is the same as that of
// an unsharded search, and fails where that fails. A whole result alone is returned as it is.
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
	var floods []Flood
	for _, part := range parts {
		floods = append(floods, part.Part.Floods...)
		whole.Stats.add(part.Stats)
		whole.add(part, 0)
	}
	whole.Tracked = whole.Tracked[:len(parts[0].Tracked)] // Every shard scores them all.
	whole.Renumber()
	slices.SortFunc(whole.Itemsets, Compare)
	if whole.Query.Algorithm == query.SFU {
		whole.Itemsets = undominated(whole.Itemsets)
	} else {
		whole.Itemsets = leading(whole.Itemsets, whole.Query.K)
	}
	if err := whole.Settle(append(floods, whole.floods()...)); err != nil {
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

func checkParts(parts []*Result) error {
	seen := map[int]bool{}
	for _, r := range parts {
		if r.Part == nil || r.Part.Shard.Count != len(parts) {
			break
		}
		if r.Part.Digest != parts[0].Part.Digest || r.Places != parts[0].Places && !r.Part.WholeGroups {
			return fault.SourceChanged.Errorf("shards %d and %d read different data: the source changed during the run",
				parts[0].Part.Shard.Index, r.Part.Shard.Index)
		}
		seen[r.Part.Shard.Index] = true
	}
	if len(parts) == 0 || len(seen) != len(parts) {
		return fault.Internal.Errorf("the %d results are not one of each shard of a search", len(parts))
	}
	return nil
}

// leading returns the first k sorted itemsets, and those that tie with the last.
func leading(sorted []Itemset, k int) []Itemset {
	end := min(k, len(sorted))
	for end < len(sorted) && sorted[end].Utility == sorted[k-1].Utility {
		end++
	}
	return sorted[:end]
}

// undominated returns the skyline of sorted itemsets: as utility falls, support has to rise.
func undominated(sorted []Itemset) []Itemset {
	var last Itemset
	return slices.DeleteFunc(sorted, func(s Itemset) bool {
		if s.Support > last.Support {
			last = s
		}
		return s.Support != last.Support || s.Utility != last.Utility
	})
}

// floods finds the ties that pass the limit only when the shards are added up.
func (r *Result) floods() []Flood {
	skyline := r.Query.Algorithm == query.SFU
	var floods []Flood
	for rest := r.Itemsets; len(rest) > query.MaxTies; {
		ties := slices.IndexFunc(rest, func(s Itemset) bool { return s.Utility != rest[0].Utility })
		if ties < 0 {
			ties = len(rest)
		}
		if ties > query.MaxTies {
			flood := Flood{Utility: rest[0].Utility, Items: r.varying(rest[:ties])}
			if skyline {
				flood.Support = rest[0].Support
			}
			floods = append(floods, flood)
		}
		rest = rest[ties:]
	}
	return floods
}

// varying names some items that are in some of the itemsets and not in all.
func (r *Result) varying(itemsets []Itemset) []string {
	holders := make([]int, len(r.Items))
	for _, set := range itemsets {
		for _, i := range set.Items {
			holders[i]++
		}
	}
	var names []string
	for i, n := range holders {
		if n > 0 && n < len(itemsets) && len(names) < MaxFloodItems {
			names = append(names, r.Items[i].Name)
		}
	}
	return names
}

// add sums the counts of two shards. Their borders do not add up, so a merged result has none.
func (s *Stats) add(other Stats) {
	s.Nodes += other.Nodes
	s.Candidates += other.Candidates
	s.Verified += other.Verified
	s.Cells += other.Cells
	s.LargestTask = max(s.LargestTask, other.LargestTask)
}
