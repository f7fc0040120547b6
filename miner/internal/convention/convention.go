// Package convention reads cells as numbers, times and ids. It hides how a column's conventions (its
// decimal mark, its currency and its order of day and month) are settled from values that many
// goroutines meet in no fixed order.
package convention

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/date"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// ErrUndecided says that a value can be read only once more of its column is known. The caller keeps
// the row, and reads it again after [Table.EndDates] and [Table.EndNumbers].
var ErrUndecided = errors.New("the column's conventions are not settled yet")

// A Table holds the conventions of all columns of one table, over all its files.
type Table struct {
	// DecimalMark and DateOrder are the user's settings, or 0. A value that contradicts one is an error.
	DecimalMark money.Marks
	DateOrder   date.Orders
	// Location is the zone of times that name none, and of all times that are read.
	Location *time.Location
	// Field is the table's path in the spec, for messages.
	Field string
	// Failure is told where a column's values contradict each other.
	Failure *scan.FirstError

	numbers                  registry[string, numberColumn]
	dates                    registry[spelling, dateColumn]
	ids                      registry[string, idColumn]
	datesEnded, numbersEnded bool
}

// EndDates says that every date was seen, so that one that is still in doubt is an error.
func (t *Table) EndDates() { t.datesEnded = true }

// EndNumbers says the same of numbers.
func (t *Table) EndNumbers() { t.numbersEnded = true }

// A Reader reads a table's values for one goroutine.
type Reader struct {
	table   *Table
	piece   scan.Position
	numbers []*Numbers
	dates   []*Dates
}

// NewReader returns a reader for one goroutine.
func (t *Table) NewReader() *Reader { return &Reader{table: t} }

// Location returns the table's.
func (r *Reader) Location() *time.Location { return r.table.Location }

// StartPiece says where the next rows stand in the files.
func (r *Reader) StartPiece(at scan.Position) {
	r.piece = at
	for _, n := range r.numbers {
		n.startPiece()
	}
	for _, d := range r.dates {
		d.startPiece()
	}
}

func (r *Reader) witness(text []byte, place *format.Place) witness {
	return witness{r.piece.At(place), *place, string(text)}
}

// A registry makes one value for each key, for any number of goroutines.
type registry[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]*V
}

func (r *registry[K, V]) get(key K) *V {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.values == nil {
		r.values = make(map[K]*V)
	}
	if r.values[key] == nil {
		r.values[key] = new(V)
	}
	return r.values[key]
}

// A witness is a value that shows how its column is written.
type witness struct {
	at    scan.Position
	place format.Place
	value string
}

// Evidence checks that one way of writing fits all values of a column. The ways are the bits of a set.
type evidence struct {
	mu sync.Mutex
	// first holds, for each set of ways, the first value that just these fit.
	first map[uint64]witness
}

// add notes a value that only some ways fit. Once no way fits all values, it notes an error at the
// first row that proves it. An earlier row may still come in, and its error then takes that one's place.
func (e *evidence) add(fits uint64, w witness, failure *scan.FirstError, column, conflict string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if known, ok := e.first[fits]; ok && known.at.Before(w.at) {
		return
	}
	if e.first == nil {
		e.first = make(map[uint64]witness)
	}
	e.first[fits] = w
	left, earlier := ^uint64(0), w
	for _, set := range slices.SortedFunc(maps.Keys(e.first), func(a, b uint64) int { return e.first[a].at.Compare(e.first[b].at) }) {
		next := e.first[set]
		if left&set == 0 {
			failure.Note(next.at, Errorf(&next.place, column, "%s and %s (%s) %s",
				format.Quote(next.value), format.Quote(earlier.value), earlier.place, conflict))
			return
		}
		if left&set != left {
			left, earlier = left&set, next
		}
	}
}

// Errorf returns an error about a column's cell at a place.
func Errorf(place *format.Place, column, message string, args ...any) error {
	return place.Errorf("column %s: %w", format.Quote(column), fmt.Errorf(message, args...))
}
