// Package database holds transactions, with no string or pointer for each line. It hides whether
// they are in memory or on scratch disk.
package database

import (
	"slices"

	"paydirt.dev/paydirt/miner/internal/narrow"
)

// An Item is an index into [Database.Names].
type Item = int32

// A Database is a set of transactions. It does not change once built, so any number of searches
// may read it at once. The sum of its absolute utilities fits in 62 bits, which lets a search add
// two bounds without checking for overflow.
type Database struct {
	// Names holds each item's id as the data spells it.
	Names []string
	// Labels holds each item's label, or is nil where no item has one.
	Labels []string
	// Places is the number of decimal places in every utility.
	Places int
	// Summary says what was read.
	Summary Summary
	// Selection says what was left out.
	Selection Selection
	// Groups divides the transactions, or is nil where they are not grouped. A shard holds only its own.
	Groups []Group
	// Deal is set where a shard read only some of the files.
	Deal *Deal
	// Rows counts the order lines that were read, those of other shards' groups too.
	Rows int64
	// SpareMemory is the bytes that a search may take beside the database, or 0 for no limit.
	SpareMemory int64
	// Warnings says what in the data may be a mistake, though it may well be meant.
	Warnings []string

	blocks []*Packed
	store  *Store
	// A view has the lines of the database that it views, with other numbers for their items.
	viewed    *Database
	numbering []Item
	masks     bool
}

// A Block is a run of whole transactions, small enough for a processor's cache. Transaction t has
// the lines from Ends[t-1] (or 0) up to Ends[t], in no order and with no item twice.
type Block struct {
	Ends      []int32
	Items     []Item
	Utilities []int64
	// IDs holds each transaction's id, or is empty where ids are not kept.
	IDs []string
}

// KeepsIDs reports whether every block has [Block.IDs].
func (d *Database) KeepsIDs() bool {
	return !slices.ContainsFunc(d.blocks, func(p *Packed) bool { return p.ids == nil })
}

// Blocks returns the number of blocks.
func (d *Database) Blocks() int { return len(d.blocks) }

// Block returns block i, which the caller must not change. It may be unpacked into buffer, and so
// holds only until buffer's next use. None of its transactions is empty.
func (d *Database) Block(i int, buffer *Block) Block {
	if d.viewed != nil {
		d.viewed.Block(i, buffer)
		d.renumber(buffer)
		return *buffer
	}
	p := d.blocks[i]
	l := p.lists
	if l == nil {
		bytes := buffers.Get().(*[]byte)
		defer buffers.Put(bytes)
		l = new(p.store.read(p, bytes))
	}
	buffer.IDs = append(buffer.IDs[:0], p.ids...)
	buffer.Ends = narrow.Unpack(&l.ends, 1, buffer.Ends)
	buffer.Utilities = narrow.Unpack(&l.utilities, p.scale, buffer.Utilities)
	if p.numbering == nil {
		buffer.Items = narrow.Unpack(&l.items, 1, buffer.Items)
	} else {
		buffer.Items = narrow.Lookup(&l.items, p.numbering, buffer.Items)
	}
	return *buffer
}
