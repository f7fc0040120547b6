package result

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// mergeGroups joins the results of shards that each hold whole groups.
func mergeGroups(parts []*Result) (*Result, error) {
	parts = slices.SortedFunc(slices.Values(parts), func(a, b *Result) int { return a.Part.Shard.Index - b.Part.Shard.Index })
	whole := *parts[0]
	whole.Part, whole.Stats, whole.Warnings = nil, Stats{}, nil
	whole.Dataset.SharedOrders, whole.Dataset.Skipped.Copies = 0, 0
	var members []member
	for _, part := range parts {
		for i, group := range part.Groups {
			members = append(members, member{group, part, i})
		}
		whole.Stats.Add(part.Stats)
		whole.Dataset.Items = max(whole.Dataset.Items, part.Dataset.Items)
		// A shard compares only its own orders.
		whole.Dataset.SharedOrders += part.Dataset.SharedOrders
		whole.Dataset.Skipped.Copies += part.Dataset.Skipped.Copies
		for _, warning := range part.Warnings {
			if !slices.Contains(whole.Warnings, warning) {
				whole.Warnings = append(whole.Warnings, warning)
			}
		}
	}
	if parts[0].Part.OwnFiles {
		whole.addRowCounts(parts[1:])
		whole.joinNamedItems(parts)
	}
	merged, err := join(whole, members)
	if err == nil {
		err = merged.Selection.CheckEnough(merged.Dataset)
	}
	if err != nil {
		return nil, err
	}
	return merged, nil
}

// addRowCounts adds what other shards counted in files of their own.
func (r *Result) addRowCounts(others []*Result) {
	sum := &r.Dataset
	for _, other := range others {
		more := other.Dataset
		sum.Files += more.Files
		sum.UnmatchedLines += more.UnmatchedLines
		sum.UnreadRows += more.UnreadRows
		sum.Skipped.OutsideWindow += more.Skipped.OutsideWindow
		sum.Skipped.Excluded += more.Skipped.Excluded
		sum.Skipped.NoItem += more.Skipped.NoItem
		sum.Skipped.NoTransaction += more.Skipped.NoTransaction
		sum.Skipped.Filtered += more.Skipped.Filtered
		sum.FirstDate = min(cmp.Or(sum.FirstDate, more.FirstDate), cmp.Or(more.FirstDate, sum.FirstDate))
		sum.LastDate = max(sum.LastDate, more.LastDate)
	}
}

// joinNamedItems lists the items that any shard excluded, and warns of a named item that no shard has.
func (r *Result) joinNamedItems(parts []*Result) {
	labels, lacking, labelled := map[string]string{}, slices.Clone(parts[0].Part.Lacks), false
	for _, part := range parts {
		for i, id := range part.Selection.Exclude {
			label := ""
			if part.Selection.ExcludeLabels != nil {
				label, labelled = part.Selection.ExcludeLabels[i], true
			}
			labels[id] = cmp.Or(labels[id], label)
		}
		lacking = slices.DeleteFunc(lacking, func(id string) bool { return !slices.Contains(part.Part.Lacks, id) })
	}
	r.Selection.Exclude, r.Selection.ExcludeLabels = slices.Sorted(maps.Keys(labels)), nil
	for i := 0; labelled && i < len(labels); i++ {
		r.Selection.ExcludeLabels = append(r.Selection.ExcludeLabels, labels[r.Selection.Exclude[i]])
	}
	if len(lacking) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("no line has %d of the ids that `constraints.exclude` and `track` name, such as %.60q", len(lacking), lacking[0]))
	}
}
