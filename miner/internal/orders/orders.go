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
	var parts []*part
	for _, w := range c.writers {
		parts = append(parts, w.parts...)
	}
	slices.SortFunc(parts, func(a, b *part) int { return a.at.Compare(b.at) })
	index := c.index
	c.writers, c.index = nil, nil // their memory is needed
	blocks, err := gather(ctx, c.Threads, parts, index, c.lines.Load())
	if err != nil {
		return nil, err
	}
	return database.Assemble(names, labels, blocks)
}
