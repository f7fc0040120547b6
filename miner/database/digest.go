package database

import (
	"fmt"

	"github.com/cespare/xxhash/v2"
)

// Digest tells this data from any other: its transactions, labels and summary. It does not depend
// on the order of transactions or lines, or on how items are numbered. It guards against a source
// that changes, not against an adversary, and takes one pass over the lines.
func (d *Database) Digest() string {
	// Sums make order immaterial; mixing each term first keeps what belongs together apart.
	var transactions uint64
	items, catalog := d.hashItems()
	var buffer Block
	for i := range d.blocks {
		b, from := d.Block(i, &buffer), int32(0)
		for _, to := range b.Ends {
			var lines uint64
			for line := from; line < to; line++ {
				lines += mix(items[b.Items[line]] + uint64(b.Utilities[line]))
			}
			transactions, from = transactions+mix(lines), to
		}
	}
	rest := xxhash.Sum64(fmt.Append(nil, catalog, d.Places, d.Summary))
	return fmt.Sprintf("%016x%016x", transactions, rest)
}

// GroupsDigest is like [Database.Digest], but the same for all shards that hold groups of one data
// set. It covers only the items and the counts of rows, since each has its own lines.
func (d *Database) GroupsDigest() string {
	skipped := d.Summary.Skipped
	skipped.Copies = 0
	_, catalog := d.hashItems()
	return fmt.Sprintf("%016x", xxhash.Sum64(fmt.Append(nil, catalog, d.Rows, d.Summary.Files, skipped)))
}

// hashItems returns a hash of each item's name, and one of all names and labels in any order.
func (d *Database) hashItems() (items []uint64, catalog uint64) {
	items = make([]uint64, len(d.Names))
	for i, name := range d.Names {
		items[i] = xxhash.Sum64String(name)
		catalog += mix(items[i])
	}
	for i, label := range d.Labels {
		catalog += mix(mix(items[i]) + xxhash.Sum64String(label))
	}
	return items, catalog
}

// mix is a bijection in which each bit of x affects every bit of the result.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
