package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/source"
)

// deal returns the shard's own files, where folders tell which group each file belongs to. Otherwise
// it returns all files and no deal, and the shard picks its groups line by line.
//
// Every shard lists the same files and so deals alike: the largest partition first, each to the shard
// that has the fewest bytes so far.
func (s Spec) deal(files []source.File) ([]source.File, *database.Deal) {
	// A line in one shard's files may hold an order column's value for a line in another's.
	if s.Shard.Count <= 1 || len(s.OrderColumns) > 0 {
		return files, nil
	}
	partitions := make([]string, len(files))
	for _, column := range s.GroupBy {
		if values := partitionValues(files, column); values != nil {
			for i, value := range values {
				partitions[i] += "/" + value
			}
		}
	}
	sizes, listing := map[string]int64{}, xxhash.New()
	for i, f := range files {
		sizes[partitions[i]] += max(f.Size, 1)
		fmt.Fprintln(listing, f.Name, f.Size)
	}
	if len(sizes) < s.Shard.Count {
		return files, nil
	}
	loads, own := make([]int64, s.Shard.Count), map[string]bool{}
	bySize := func(a, b string) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) }
	for _, partition := range slices.SortedFunc(maps.Keys(sizes), bySize) {
		shard := slices.Index(loads, slices.Min(loads))
		loads[shard], own[partition] = loads[shard]+sizes[partition], shard == s.Shard.Index
	}
	var dealt []source.File
	for i, f := range files {
		if own[partitions[i]] {
			dealt = append(dealt, f)
		}
	}
	return dealt, &database.Deal{Listing: fmt.Sprintf("%016x", listing.Sum64())}
}

// partitionValues returns the value that each file's folders give a column, or nil unless all do.
func partitionValues(files []source.File, column string) (values []string) {
	for i, f := range files {
		for name, value := range format.Partitions(f.Name) {
			if hasColumn([]string{name}, column) {
				values = append(values, string(convention.CleanID(bytes.TrimSpace([]byte(value)))))
				break
			}
		}
		if len(values) == i {
			return nil
		}
	}
	return values
}
