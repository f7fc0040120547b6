// Package scratch keeps bytes on disk for as long as a run needs them. It hides where they are, how
// much room there is, and that nothing is left behind, even by a process that is killed.
package scratch

import (
	"fmt"
	"os"
	"strconv"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/fault"
)

// LimitVariable names the environment variable that bounds the bytes of all scratch files together.
// A pod needs it because the kubelet does not count files that have no name.
const LimitVariable = "PAYDIRT_SCRATCH_BYTES"

// used counts the bytes of this process's scratch files.
var used atomic.Int64

// A File grows at its end. Any number of goroutines may use it at once.
type File struct {
	file  *os.File
	limit int64
	size  atomic.Int64
}

// An Extent is where some bytes are in a [File].
type Extent struct{ Offset, Size int64 }

// New returns an empty file in the folder for temporary files, which TMPDIR sets.
func New() (*File, error) {
	limit, err := strconv.ParseInt(os.Getenv(LimitVariable), 10, 64)
	if err != nil && os.Getenv(LimitVariable) != "" {
		return nil, fault.InvalidSpec.Errorf("%s must be a number of bytes", LimitVariable)
	}
	file, err := os.CreateTemp("", "paydirt-")
	if err != nil {
		return nil, failure(err)
	}
	// A file with no name goes when its process does. Windows refuses this, and there Close removes it.
	_ = os.Remove(file.Name())
	return &File{file: file, limit: limit}, nil
}

// Append writes data at the end, and returns where it is.
func (f *File) Append(data []byte) (Extent, error) {
	size := int64(len(data))
	at := Extent{f.size.Add(size) - size, size}
	if total := used.Add(size); f.limit > 0 && total > f.limit {
		return at, fault.OutOfScratch.Errorf("the data does not fit in memory, and needs more scratch disk than the limit of %d MiB: "+
			"allow more memory, or raise ephemeral-storage in `pod.resources.limits`", f.limit>>20)
	}
	if _, err := f.file.WriteAt(data, at.Offset); err != nil {
		return at, failure(err)
	}
	return at, nil
}

// Write is [File.Append] as an [io.Writer].
func (f *File) Write(data []byte) (int, error) {
	if _, err := f.Append(data); err != nil {
		return 0, err
	}
	return len(data), nil
}

// Size returns the number of bytes written.
func (f *File) Size() int64 { return f.size.Load() }

// ReadAt implements [io.ReaderAt].
func (f *File) ReadAt(data []byte, offset int64) (int, error) { return f.file.ReadAt(data, offset) }

// Read returns the bytes of an extent, in buffer's memory if they fit there.
func (f *File) Read(at Extent, buffer []byte) ([]byte, error) {
	if int64(cap(buffer)) < at.Size {
		buffer = make([]byte, at.Size+at.Size/4)
	}
	if _, err := f.file.ReadAt(buffer[:at.Size], at.Offset); err != nil {
		return nil, fmt.Errorf("cannot read scratch disk: %w", err)
	}
	return buffer[:at.Size], nil
}

// ReadInTurn is [File.Read] for extent i of a list that is read in order. The system can't foresee such
// scattered reads, so this tells it of the next ones.
func (f *File) ReadInTurn(list []Extent, i int, buffer []byte) ([]byte, error) {
	const ahead = 32
	from := i + ahead
	if i == 0 {
		from = 0
	}
	for _, next := range list[min(from, len(list)):min(i+ahead+1, len(list))] {
		f.expect(next)
	}
	return f.Read(list[i], buffer)
}

// Close frees the file's space.
func (f *File) Close() error {
	used.Add(-f.size.Swap(0))
	err := f.file.Close()
	_ = os.Remove(f.file.Name())
	return err
}

func failure(err error) error {
	_, cause := fault.OfFile(err)
	return fault.OutOfScratch.Errorf("the data does not fit in memory, and scratch disk in %s can't take it: %w; "+
		"allow more memory, or set TMPDIR to a folder with room", os.TempDir(), cause)
}
