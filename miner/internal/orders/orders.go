// Package orders groups order lines into transactions. It hides that an order's lines may be anywhere
// in any file, and that many goroutines hand them over at once.
package orders

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
)

// Options say how lines are grouped.
type Options struct {
	// Sharing says what an id in several files means.
	Sharing Sharing
	// Grouped is set where each line has an [Order.Group]. Only the groups of Shard are then kept.
	Grouped bool
	Shard   query.Shard
	// KeepIDs asks for [database.Block.IDs].
	KeepIDs bool
	// Threads is the most goroutines that gather lines at once.
	Threads int
}

// An Order is what a line says of the order that it belongs to.
type Order struct {
	// ID tells the order from all others in its group.
	ID []byte
	// Group holds the values of the line's group, as [JoinGroup] joins them.
	Group []byte
	// Day is the line's date, as days since 1970 in the data's time zone, or 0 where none is known.
	Day int32
}

// A Collector takes lines from its writers, and builds one database.
type Collector struct {
	Options
	index   *index
	writers []*Writer
	lines   atomic.Int64

	mu    sync.Mutex
	files map[fileKey]*file
}

// NewCollector returns a collector with no lines.
func NewCollector(options Options) *Collector {
	return &Collector{Options: options, index: newIndex(), files: map[fileKey]*file{}}
}

// NewWriter returns a writer for one goroutine. Calls must not overlap.
func (c *Collector) NewWriter() *Writer {
	w := &Writer{collector: c, numberings: new(numberings)}
	c.writers = append(c.writers, w)
	return w
}

// Database gathers the lines of all writers, which are flushed and renumbered to match names.
func (c *Collector) Database(ctx context.Context, names, labels []string) (*database.Database, error) {
	a := assembly{Options: c.Options, files: sortFiles(c.files)}
	var err error
	if a.groups, err = numberGroups(c.writers); err != nil {
		return nil, err
	}
	b := &batch{index: c.index}
	for _, w := range c.writers {
		b.parts = append(b.parts, w.parts...)
	}
	c.writers, c.index = nil, nil // their memory is needed
	if err := a.add(ctx, b); err != nil {
		return nil, err
	}
	return a.database(names, labels)
}

// An assembly holds what the batches so far gave.
type assembly struct {
	Options
	files files
	// groups has a single one, with no values, where the lines are not grouped.
	groups []group
	days   daySpans
	// shared counts the orders in several files, and copies the lines that were dropped of them.
	shared, copies int64
}

// add turns a batch's orders into blocks.
func (a *assembly) add(ctx context.Context, b *batch) error {
	slices.SortFunc(b.parts, func(p, q *part) int { return p.at.Compare(q.at) })
	if err := b.settlePlaces(); err != nil {
		return err
	}
	if a.Grouped {
		b.separateGroups()
	}
	shared := a.files.countShared(b)
	switch a.shared += shared; {
	case a.Sharing == Separate:
		b.separateFiles(a.files)
	case a.Sharing == Once && shared > 0:
		a.copies += b.keepOneCopy()
	}
	a.days.count(b)
	return b.gather(ctx, a.Options, a.groups)
}

func (a *assembly) database(names, labels []string) (*database.Database, error) {
	if a.Sharing == Unset {
		if err := a.files.checkOverlap(); err != nil {
			return nil, err
		}
	}
	var blocks []*database.Packed
	for _, g := range a.groups {
		blocks = append(blocks, g.blocks...)
	}
	d, err := database.Assemble(names, labels, blocks)
	if err != nil {
		return nil, err
	}
	if a.Grouped {
		d.Groups = []database.Group{}
		for _, g := range a.groups {
			if g.blocks != nil {
				d.AddGroup(g.values, g.blocks, g.excluded)
			}
		}
	} else if a.copies > 0 {
		d.CountItems()
	}
	d.Summary.Files, d.Summary.SharedOrders, d.Summary.Skipped.Copies = int64(len(a.files)), a.shared, a.copies
	d.Warnings = a.days.warnings()
	for _, f := range a.files {
		d.Rows += f.rows
	}
	return d, nil
}
