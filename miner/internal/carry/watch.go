package carry

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

// A Watch notices where a filter or a group splits orders, because a column that it reads is filled on
// only one line of each. It ends at the first order with two lines that fill the column, which in most
// data is the first.
type Watch struct {
	ended atomic.Bool

	mu   sync.Mutex
	logs []*Log
}

// A Log is one goroutine's part of a watch. It knows an order by a hash of its file and id.
type Log struct {
	watch *Watch
	// filled holds, for each order, the fate of the line that fills the column.
	filled map[uint64]uint32
	empty  []line
	// last is the order of the line before.
	last uint64
	// late is set where the column is filled after an order's first line.
	late bool
}

type line struct {
	order uint64
	fate  uint32
}

var seed = maphash.MakeSeed()

// NewLog returns a log for one goroutine.
func (w *Watch) NewLog() *Log {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.logs = append(w.logs, &Log{watch: w, filled: make(map[uint64]uint32)})
	return w.logs[len(w.logs)-1]
}

// Open reports whether the watch still wants lines.
func (l *Log) Open() bool { return !l.watch.ended.Load() }

// Note takes a line, whether it fills the column, and what became of it: left out, or kept in a group.
func (l *Log) Note(file string, order []byte, filled, kept bool, group []byte) {
	this := line{order: maphash.Bytes(seed, order) + 3*maphash.String(seed, file)}
	if kept {
		this.fate = uint32(maphash.Bytes(seed, group)) | 1
	}
	last := l.last
	l.last = this.order
	if !filled {
		if len(l.empty) == 0 || l.empty[len(l.empty)-1] != this {
			l.empty = append(l.empty, this)
		}
		return
	}
	if _, twice := l.filled[this.order]; twice {
		l.watch.ended.Store(true)
	}
	l.filled[this.order], l.late = this.fate, l.late || last == this.order
}

// Split counts the orders whose other lines had another fate than the one that fills the column. It is
// 0 where the column looks like a line's own, such as the reason for a return.
func (w *Watch) Split() int {
	if w.ended.Load() || len(w.logs) == 0 {
		return 0
	}
	filled, late := make(map[uint64]uint32), false
	for _, l := range w.logs {
		for order, fate := range l.filled {
			if _, twice := filled[order]; twice {
				return 0
			}
			filled[order] = fate
		}
		late = late || l.late
	}
	split, unfilled := make(map[uint64]bool), 0
	for _, l := range w.logs {
		for _, line := range l.empty {
			if fate, ok := filled[line.order]; !ok {
				unfilled++
			} else if fate != line.fate {
				split[line.order] = true
			}
		}
	}
	// Sorting moves an order's first line, but leaves the column filled in most orders.
	const proof = 5
	if late && (len(split) < proof || len(filled) <= unfilled) {
		return 0
	}
	return len(split)
}
