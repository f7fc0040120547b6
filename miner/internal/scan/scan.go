// Package scan reads the files of a data set on all cores. It hides which goroutine gets which piece
// of which file, and still reports the error that comes first in the files.
package scan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/archive"
	"paydirt.dev/paydirt/miner/source"
)

// A Cutter cuts the next piece off a file, using buffer, or returns io.EOF.
type Cutter[P any] func(buffer *[]byte) (P, error)

// An Input is one table: a file with its compression removed, or a source's own rows.
type Input struct {
	// Name is what messages call it.
	Name string
	// One of Member and Rows is set.
	Member *archive.Member
	Rows   format.Table
	// Warn adds to the scan's warnings.
	Warn func(sentence string)
}

// A Scan reads files on several goroutines. Each takes a file of its own while any is left, and
// then helps with an unfinished one. Pieces are cut off a file one at a time, and worked
// on side by side.
type Scan[P any] struct {
	Files    []source.File
	Open     func(context.Context, Input) (Cutter[P], error)
	Progress func(read, total int64) // under progressMu
	Failure  *FirstError

	mu       sync.Mutex
	started  int
	active   []*scannedFile[P]
	warnings []warning

	progressMu  sync.Mutex
	read, total int64
}

type warning struct {
	file     int
	sentence string
}

// Warnings returns, once Run has ended, the first few warnings in the order of the files.
func (s *Scan[P]) Warnings() []string {
	const most = 3
	slices.SortStableFunc(s.warnings, func(a, b warning) int { return a.file - b.file })
	var sentences []string
	for _, w := range s.warnings[:min(len(s.warnings), most)] {
		sentences = append(sentences, w.sentence)
	}
	if len(s.warnings) > most {
		sentences[most-1] += fmt.Sprintf(" (and %d more such warnings)", len(s.warnings)-most)
	}
	return sentences
}

type scannedFile[P any] struct {
	index  int
	ctx    context.Context
	cancel context.CancelFunc
	users  int   // under Scan.mu
	read   int64 // under Scan.progressMu

	mu      sync.Mutex
	stream  io.Closer
	members *archive.Reader // nil where the source has rows
	cut     Cutter[P]
	pieces  int
	ended   bool
}

// Run gives every piece to one of the workers. It returns the error that is first in the files, and
// so finishes all pieces before one that fails.
func (s *Scan[P]) Run(ctx context.Context, workers []func(P, Position) error) error {
	for _, f := range s.Files {
		if s.total += f.Size; f.Size < 0 {
			s.total = -1
			break
		}
	}
	var group sync.WaitGroup
	for _, work := range workers {
		group.Go(func() {
			var buffer []byte
			for f := s.join(ctx); f != nil; f = s.join(ctx) {
				for s.step(f, &buffer, work) {
				}
				s.leave(f)
			}
		})
	}
	// A read of a pipe can't be interrupted, so cancellation does not wait for the workers.
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	s.progressMu.Lock()
	s.Progress = nil
	s.progressMu.Unlock()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return s.Failure.Err()
}

func (s *Scan[P]) join(ctx context.Context) *scannedFile[P] {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.started < len(s.Files) && ctx.Err() == nil && !s.Failure.Precedes(Position{File: s.started}) {
		f := &scannedFile[P]{index: s.started, users: 1}
		f.ctx, f.cancel = context.WithCancel(ctx)
		s.started, s.active = s.started+1, append(s.active, f)
		return f
	}
	if len(s.active) == 0 {
		return nil
	}
	f := slices.MinFunc(s.active, func(a, b *scannedFile[P]) int { return cmp.Compare(a.users, b.users) })
	f.users++
	return f
}

// step works on the file's next piece, and reports whether there may be more.
func (s *Scan[P]) step(f *scannedFile[P], buffer *[]byte, work func(P, Position) error) bool {
	f.mu.Lock()
	at := Position{File: f.index, Piece: f.pieces}
	f.pieces++
	if f.ended || f.ctx.Err() != nil || s.Failure.Precedes(at) {
		f.mu.Unlock()
		return false
	}
	piece, err := s.nextPiece(f, buffer)
	f.ended = err != nil
	f.mu.Unlock()
	if err == nil {
		err = work(piece, at)
	} else if errors.Is(err, io.EOF) {
		return false
	}
	if err != nil {
		s.fail(at, err)
	}
	return err == nil
}

func (s *Scan[P]) nextPiece(f *scannedFile[P], buffer *[]byte) (piece P, err error) {
	for {
		if f.cut != nil {
			if piece, err = f.cut(buffer); !errors.Is(err, io.EOF) {
				return piece, err
			}
		}
		input, err := s.nextInput(f)
		if err != nil {
			return piece, err
		}
		input.Warn = func(sentence string) {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.warnings = append(s.warnings, warning{f.index, sentence})
		}
		if f.cut, err = s.Open(f.ctx, input); err != nil {
			return piece, notEOF(err)
		}
	}
}

// nextInput returns the file's next table, or io.EOF. Only a zip has several.
func (s *Scan[P]) nextInput(f *scannedFile[P]) (Input, error) {
	file := s.Files[f.index]
	switch {
	case file.OpenTable != nil && f.stream != nil:
		return Input{}, io.EOF
	case file.OpenTable != nil:
		rows, err := file.OpenTable(f.ctx)
		if err != nil {
			return Input{}, notEOF(err)
		}
		f.stream = rows
		return Input{Name: file.Name, Rows: rows}, nil
	case f.members == nil:
		stream, err := file.Open(f.ctx)
		if err != nil {
			return Input{}, notEOF(err)
		}
		f.stream = stream
		if f.members, err = archive.Open(file.Name, stream, file.Size, file.AllFiles, func(n int) { s.advance(f, int64(n)) }); err != nil {
			return Input{}, err
		}
	}
	member, err := f.members.Next()
	if err != nil {
		return Input{}, err
	}
	return Input{Name: member.Name, Member: member}, nil
}

// notEOF keeps a failure that wraps io.EOF, as a dropped connection's does, from passing for the end.
func notEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return fault.KindOf(err).Errorf("%v", err)
	}
	return err
}

// fail notes an error of the piece at a position, and stops the files after it.
func (s *Scan[P]) fail(at Position, err error) {
	s.Failure.Note(at.End(), err)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.active {
		if f.index > at.File {
			f.cancel()
		}
	}
}

// leave closes the file once no piece of it is being worked on.
func (s *Scan[P]) leave(f *scannedFile[P]) {
	s.mu.Lock()
	s.active = slices.DeleteFunc(s.active, func(other *scannedFile[P]) bool { return other == f })
	f.users--
	last := f.users == 0
	s.mu.Unlock()
	if !last {
		return
	}
	if f.members != nil {
		f.members.Close()
	}
	if f.stream != nil {
		_ = f.stream.Close() // it was only read
	}
	f.cancel()
	s.advance(f, s.Files[f.index].Size)
}

// advance reports progress. A file counts for its size, though Parquet reads less and zip more.
func (s *Scan[P]) advance(f *scannedFile[P], bytes int64) {
	s.progressMu.Lock()
	defer s.progressMu.Unlock()
	if s.Progress == nil || bytes <= 0 {
		return
	}
	if size := s.Files[f.index].Size; size >= 0 {
		bytes = min(bytes, size-f.read)
	}
	f.read, s.read = f.read+bytes, s.read+bytes
	s.Progress(s.read, s.total)
}
