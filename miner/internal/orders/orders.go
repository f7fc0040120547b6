// Package orders groups order lines into transactions. It hides that an order's lines may be anywhere
// in any file, and that many goroutines hand them over at once.
package orders

import (
	"context"
	"slices"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
)

// Options say how lines are grouped.
type Options struct {
	// Sharing says what an id in several files means.
	Sharing Sharing
	// Threads is the most goroutines that gather lines at once.
	Threads int
}

// An Order is what a line says of the order that it belongs to.
type Order struct {
	// ID tells the order from all others.
	ID []byte
	// Day is the line's date, as days since 1970 in the data's time zone, or 0 where none is known.
	Day int32
}

// A Collector takes lines from its writers, and builds one database.
type Collector struct {
	Options
	index   *index
	writers []*Writer
	lines   atomic.Int64
}

// NewCollector returns a collector with no lines.
func NewCollector(options Options) *Collector {
	return &Collector{Options: options, index: newIndex()}
}

// NewWriter returns a writer for one goroutine. Calls must not overlap.
func (c *Collector) NewWriter() *Writer {
	w := &Writer{collector: c}
	c.writers = append(c.writers, w)
	return w
}

// Database gathers the lines of all writers, which are flushed and renumbered to match names.
func (c *Collector) Database(ctx context.Context, names, labels []string) (*database.Database, error) {
	b := &batch{index: c.index, lines: c.lines.Load()}
	for _, w := range c.writers {
		b.parts = append(b.parts, w.parts...)
	}
	c.writers, c.index = nil, nil // their memory is needed
	slices.SortFunc(b.parts, func(p, q *part) int { return p.at.Compare(q.at) })
	if err := b.settlePlaces(); err != nil {
		return nil, err
	}

	files := numberFiles(b.parts)
	shared := files.countShared(b)
	var copies int64
	switch {
	case shared == 0:
	case c.Sharing == Separate:
		b.separateFiles()
	case c.Sharing == Once:
		copies = b.keepOneCopy()
	case c.Sharing == Unset:
		if err := files.checkOverlap(); err != nil {
			return nil, err
		}
	}
	var days daySpans
	days.count(b)

	blocks, err := b.gather(ctx, c.Threads)
	if err != nil {
		return nil, err
	}
	d, err := database.Assemble(names, labels, blocks)
	if err != nil {
		return nil, err
	}
	if copies > 0 {
		d.CountItems()
	}
	d.Summary.Files, d.Summary.SharedOrders, d.Summary.Skipped.Copies = int64(len(files)), shared, copies
	d.Warnings = days.warnings()
	return d, nil
}
