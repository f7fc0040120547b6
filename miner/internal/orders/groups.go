package orders

import (
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/query"
)

// JoinGroup appends the values that tell a line's group. An empty value is one like any other.
func JoinGroup(key []byte, cells []format.Cell) []byte {
	for _, cell := range cells {
		key = append(append(key, cell.Text...), keySeparator)
	}
	return key[:len(key)-1]
}

// splitKey returns the cells that [JoinID] or [JoinGroup] joined.
func splitKey(key string) []string { return strings.Split(key, string([]byte{keySeparator})) }

// A group holds the finished blocks of one group's orders.
type group struct {
	values   []string
	excluded int64
	blocks   []*database.Packed
}

// A groupTable numbers the groups that one writer meets.
type groupTable struct {
	keys    dictionary.Dictionary
	entries []groupEntry
	// latest is the number of the latest line's group, which the next line mostly shares.
	latest int32
}

type groupEntry struct {
	// own is set for a group of this shard.
	own      bool
	excluded int64
}

// enter makes the group with this key the latest.
func (t *groupTable) enter(key []byte, shard query.Shard) error {
	if len(t.entries) > 0 && string(key) == string(t.keys.Key(t.latest)) {
		return nil
	}
	if t.latest = t.keys.Add(key); int(t.latest) == len(t.entries) {
		t.entries = append(t.entries, groupEntry{own: database.ShardOf(splitKey(string(key)), shard.Count) == shard.Index})
	}
	return checkGroupCount(len(t.entries))
}

func checkGroupCount(count int) error {
	if count > database.MaxGroups {
		return fault.InvalidSpec.Errorf("`groupBy` gives more groups than the limit of %d: name a column with fewer values", database.MaxGroups)
	}
	return nil
}

// numberGroups gives the writers' groups one numbering, and tells each part.
func numberGroups(writers []*Writer) ([]group, error) {
	if len(writers) == 0 || !writers[0].collector.Grouped {
		return make([]group, 1), nil
	}
	dictionaries := make([]*dictionary.Dictionary, len(writers))
	for i, w := range writers {
		dictionaries[i] = &w.groups.keys
	}
	keys, numberings := dictionary.Union(dictionaries, func(int, int32) bool { return true })
	groups := make([]group, keys.Len())
	for i, key := range keys.Strings() {
		groups[i].values = splitKey(key)
	}
	for i, w := range writers {
		for own, entry := range w.groups.entries {
			groups[numberings[i][own]].excluded += entry.excluded
		}
		w.numberings.groups = numberings[i]
	}
	return groups, checkGroupCount(len(groups))
}

// separateGroups makes an id in each group an order of its own.
func (b *batch) separateGroups() {
	var groups []int32
	b.groupOf = b.split(func(p *part) []int32 {
		groups = narrow.Lookup(&p.groups, p.numberings.groups, groups)
		return groups
	})
}
