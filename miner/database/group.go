package database

import (
	"slices"

	"github.com/cespare/xxhash/v2"
)

// MaxGroups is the most groups in one database.
const MaxGroups = 100_000

// A Group is a part of a database's transactions that is mined alone, such as one store's.
type Group struct {
	// Values runs parallel to [Selection.GroupBy].
	Values []string

	summary Summary
	blocks  []*Packed
}

// A Deal says that a shard read only the files of its own groups.
type Deal struct {
	// Listing is a digest of the names and sizes of all shards' files.
	Listing string
	// Lacks lists the items to exclude that the shard's files do not have.
	Lacks []string
}

// ShardOf returns which of so many shards has the group with these values, where each reads all files.
func ShardOf(values []string, shards int) int {
	var hash uint64
	for _, value := range values {
		hash = mix(hash + xxhash.Sum64String(value))
	}
	return int(hash % uint64(max(shards, 1)))
}

// AddGroup makes a group of some of the blocks that d was assembled from. So many of the group's
// lines were excluded.
func (d *Database) AddGroup(values []string, blocks []*Packed, excluded int64) {
	g := Group{Values: values}
	g.summary, g.blocks = summarize(blocks, d.Places)
	g.summary.Skipped.Excluded = excluded
	d.Groups = append(d.Groups, g)
}

// Lines returns the number of the group's lines.
func (g *Group) Lines() int64 { return g.summary.Lines }

// A Viewer shows one group after another. Many small groups so share one table over all items.
type Viewer struct {
	numbering []Item
	items     []Item
	buffer    Block
}

// View returns one of d's groups as a database of its own, which has only the items that the group
// has. It copies no lines, and holds until the next call.
func (v *Viewer) View(d *Database, g *Group) *Database {
	if v.numbering == nil {
		v.numbering = slices.Repeat([]Item{NoItem}, len(d.Names))
	}
	for _, item := range v.items {
		v.numbering[item] = NoItem
	}
	v.items = v.items[:0]
	own := &Database{Names: d.Names, Labels: d.Labels, Places: d.Places, Summary: g.summary, Selection: d.Selection, blocks: g.blocks, store: d.store}
	for i := range own.blocks {
		for _, item := range own.Block(i, &v.buffer).Items {
			if v.numbering[item] == NoItem {
				v.numbering[item], v.items = 0, append(v.items, item)
			}
		}
	}
	own.Summary.Items = int64(len(v.items))
	return own.view(v.items, v.numbering)
}
