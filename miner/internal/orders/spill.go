package orders

import (
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"sync"

	"paydirt.dev/paydirt/miner/internal/scratch"
)

// Lines that do not fit in memory are grouped as a Grace hash join does it. Each run goes to one of
// many partitions on disk, by a hash of its order's id. A partition then holds whole orders, and is
// small enough to be gathered in memory like any other batch.

const (
	partitionBits = 8
	partitions    = 1 << partitionBits
)

// A spill holds runs on scratch disk. A partition is a list of chunks, and a chunk a list of runs in
// varints. A run has 1 + its origin, or 0 for that of the run before; its id after its length; its group,
// day and number of lines; and each line's item and utility.
type spill struct {
	file  *scratch.File
	mixer uint64
	// chunkSize is the size from which a writer's runs of one partition are written.
	chunkSize int
	spillers  []*spiller

	mu      sync.Mutex
	origins []origin
}

// A spiller writes the runs of one goroutine.
type spiller struct {
	*spill
	partitions [partitions]partition
}

// A partition holds one spiller's runs of some orders.
type partition struct {
	chunks []scratch.Extent
	// pending is the chunk that is being filled, and origin 1 + that of its last run.
	pending []byte
	origin  int
	file    *file
	// parts counts the parts that its runs will need at least.
	runs, lines, parts int64
}

// startSpilling moves all parts to disk, and has the writers put their next lines there too.
func (c *Collector) startSpilling() error {
	c.inMemory.Lock()
	defer c.inMemory.Unlock()
	if c.spill != nil {
		return nil
	}
	file, err := c.Store.NewFile()
	if err != nil {
		return err
	}
	// The pending chunks of all writers together take a sixteenth of the memory.
	chunkSize := min(max(int(c.Store.Memory/16)/partitions/len(c.writers), 1<<10), 256<<10)
	c.spill = &spill{file: file, mixer: rand.Uint64(), chunkSize: chunkSize}
	for _, w := range c.writers {
		w.spiller = &spiller{spill: c.spill}
		c.spill.spillers = append(c.spill.spillers, w.spiller)
	}
	b := c.takeParts()
	var d draft
	for i, p := range b.parts {
		d.refill(p, b.index)
		if err := c.spill.spillers[0].add(&d, p.origin); err != nil {
			return err
		}
		b.parts[i] = nil
	}
	runtime.GC()
	return nil
}

// add deals a draft's runs out to the partitions, and empties it.
func (s *spiller) add(d *draft, from origin) error {
	defer d.reset()
	s.mu.Lock()
	s.origins = append(s.origins, from)
	number := len(s.origins)
	s.mu.Unlock()
	d.starts = append(d.starts, int32(len(d.items)))
	for run, print := range d.keys.prints {
		p := &s.partitions[spread(print, s.mixer, partitionBits)]
		data, id, start, end := p.pending, d.keys.key(run), d.starts[run], d.starts[run+1]
		if data == nil {
			data = make([]byte, 0, s.chunkSize+s.chunkSize/8)
		}
		if p.origin == number {
			data = append(data, 0)
		} else {
			data, p.origin = binary.AppendUvarint(data, uint64(number)), number
		}
		data = append(binary.AppendUvarint(data, uint64(len(id))), id...)
		data = binary.AppendVarint(binary.AppendUvarint(data, uint64(d.groups[run])), int64(d.days[run]))
		data = binary.AppendUvarint(data, uint64(end-start))
		for line := start; line < end; line++ {
			data = binary.AppendVarint(binary.AppendUvarint(data, uint64(d.items[line])), d.utilities.Values[line])
		}
		if p.pending, p.runs, p.lines = data, p.runs+1, p.lines+int64(end-start); p.file != from.file {
			p.file, p.parts = from.file, p.parts+1
		}
		if len(data) >= s.chunkSize {
			if err := s.write(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *spiller) write(p *partition) error {
	chunk, err := s.file.Append(p.pending)
	p.chunks, p.pending, p.origin = append(p.chunks, chunk), p.pending[:0], 0
	return err
}
