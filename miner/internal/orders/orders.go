// Package orders groups order lines into transactions. It hides that an order's lines may be anywhere
// in any file, and that many goroutines hand them over at once.
package orders

import (
	"context"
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
	// Store keeps the blocks, and says how much memory there is.
	Store *database.Store
	// Reserved is the bytes of that memory which the caller needs while it adds lines.
	Reserved int64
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
	writers []*Writer
	lines   atomic.Int64

	// inMemory is held for reading while a writer adds a part, and for writing while all parts move to disk.
	inMemory  sync.RWMutex
	index     *index
	partBytes atomic.Int64
	spill     *spill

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

// Gather groups the lines of all writers, which are flushed and renumbered.
func (c *Collector) Gather(ctx context.Context) (_ *Assembly, err error) {
	a := &Assembly{options: c.Options, files: sortFiles(c.files)}
	if a.groups, err = numberGroups(c.writers); err != nil {
		return nil, err
	}
	if c.spill != nil {
		return a, c.spill.readBack(ctx, a)
	}
	return a, a.add(ctx, c.takeParts(), c.Threads)
}

// takeParts returns all that is in memory, and lets go of it.
func (c *Collector) takeParts() *batch {
	b := &batch{index: c.index}
	for _, w := range c.writers {
		b.parts, w.parts = append(b.parts, w.parts...), nil
	}
	c.index = nil
	return b
}

// Close frees the scratch disk of lines that were not gathered yet.
func (c *Collector) Close() error {
	c.inMemory.Lock()
	defer c.inMemory.Unlock()
	if c.spill == nil {
		return nil
	}
	return c.spill.file.Close()
}
