package database

import (
	"sync"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/internal/scratch"
)

// ErrDoesNotFit says that data needs scratch disk, which [Store.InMemory] forbids.
var ErrDoesNotFit = fault.OutOfMemory.Errorf("the data does not fit in memory")

// A Store keeps a database's blocks in memory up to a budget, and the rest on scratch disk. The zero
// value keeps all in memory. Any number of goroutines may use it at once.
type Store struct {
	// Memory is the most bytes that the whole run may use, or 0 for no limit.
	Memory int64
	// InMemory refuses data that does not fit.
	InMemory bool

	held atomic.Int64

	mu   sync.Mutex
	file *scratch.File
	// failure is the first error of the disk that no caller was told of.
	failure atomic.Pointer[error]
}

// blockShare is the part of the memory that blocks may take: one in so many bytes. The search needs the rest.
const blockShare = 3

// buffers holds the bytes of blocks on their way to or from disk.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// NewFile returns a scratch file for data that is needed only for a while. The caller closes it.
func (s *Store) NewFile() (*scratch.File, error) {
	if s.InMemory {
		return nil, ErrDoesNotFit
	}
	return scratch.New()
}

// Keep takes a block, and moves its lines to disk if the budget is spent.
func (s *Store) Keep(p *Packed) error {
	if p.store = s; s.Memory == 0 || p.lists == nil || s.held.Add(int64(p.lists.size())) <= s.Memory/blockShare {
		return nil
	}
	file, err := s.open()
	if err != nil {
		return err
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = p.lists.utilities.Append(p.lists.items.Append(p.lists.ends.Append((*buffer)[:0])))
	p.lists = nil
	p.extent, err = file.Append(*buffer)
	return err
}

func (s *Store) open() (_ *scratch.File, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil {
		s.file, err = s.NewFile()
	}
	return s.file, err
}

// read returns the lists of a block on disk, which share buffer's memory. They are empty where
// reading fails, so that a search has no errors to handle: [Database.Err] tells afterwards.
func (s *Store) read(p *Packed, buffer *[]byte) (l lists) {
	data, err := s.file.Read(p.extent, *buffer)
	if s.Fail(err); err != nil {
		return l
	}
	*buffer = data
	l.ends, data = narrow.Decode(data)
	l.items, data = narrow.Decode(data)
	l.utilities, _ = narrow.Decode(data)
	return l
}

// Fail makes [Store.Err] return err, unless that is nil or there is an earlier one.
func (s *Store) Fail(err error) {
	if err != nil {
		s.failure.CompareAndSwap(nil, new(err))
	}
}

// Err returns the first failure of scratch disk in work that has no error of its own to return.
func (s *Store) Err() error {
	if s.failure.Load() == nil {
		return nil
	}
	return *s.failure.Load()
}

// Spare returns the memory that is left for a search of so many lines, or 0 where there is no limit. A
// fifth stays free for the names of items and for garbage. It does not go by the blocks' real size,
// which varies from run to run, because all shards have to plan their search alike.
func (s *Store) Spare(lines int64) int64 {
	const lineBytes = 6
	if s.Memory == 0 {
		return 0
	}
	return max(s.Memory-s.Memory/5-min(lines*lineBytes, s.Memory/blockShare), 1)
}

// Close frees the store's scratch disk.
func (s *Store) Close() error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}

// Err returns an error if scratch disk has failed since d was built. What was worked out from d is then wrong.
func (d *Database) Err() error { return d.store.Err() }

// Store returns the store that has d's blocks.
func (d *Database) Store() *Store { return d.store }

// Close frees the scratch disk of a database that did not fit in memory.
func (d *Database) Close() error { return d.store.Close() }
