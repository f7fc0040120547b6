package scan

import (
	"cmp"
	"context"
	"math"
	"sync"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// A Position orders the pieces of a data set, and the rows in them, as its files do.
type Position struct {
	File, Piece int
	Row         int64
}

// Compare returns -1, 0 or 1 where p is before, at or after q.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Piece, q.Piece), cmp.Compare(p.Row, q.Row))
}

// Before reports whether p comes first.
func (p Position) Before(q Position) bool {
	return p.File < q.File || p.File == q.File && (p.Piece < q.Piece || p.Piece == q.Piece && p.Row < q.Row)
}

// At returns the position of a row in this piece.
func (p Position) At(row *format.Place) Position { return Position{p.File, p.Piece, row.Number} }

// End is where the error that stops a piece counts: rows before it may have noted their own.
func (p Position) End() Position { return Position{p.File, p.Piece, math.MaxInt64} }

// FirstError keeps the error that comes first in the files, whichever goroutine meets it first.
type FirstError struct {
	mu  sync.Mutex
	at  Position
	err error
}

// Note keeps err unless an earlier error is known.
func (e *FirstError) Note(at Position, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.err == nil || !e.at.Before(at) {
		e.at, e.err = at, err
	}
}

// Precedes reports whether an error is known before a position.
func (e *FirstError) Precedes(at Position) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.err != nil && e.at.Before(at)
}

// Err returns the first error so far, or nil.
func (e *FirstError) Err() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.err
}

// InParallel runs n tasks, and returns the error of the first in their order that fails.
func InParallel(ctx context.Context, threads, n int, do func(thread, task int) error) error {
	var failure FirstError
	parallel.For(threads, n, func(thread, task int) {
		if at := (Position{Piece: task}); ctx.Err() == nil && !failure.Precedes(at) {
			if err := do(thread, task); err != nil {
				failure.Note(at, err)
			}
		}
	})
	return cmp.Or(context.Cause(ctx), failure.Err())
}
