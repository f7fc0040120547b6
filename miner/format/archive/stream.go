package archive

import (
	"bufio"
	"errors"
	"io"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/fault"
)

// rawFile counts a file's bytes and remembers its failure, which a decompressor may disguise and
// a look ahead may swallow.
type rawFile struct {
	name    string
	file    io.Reader
	read    func(bytes int)
	count   atomic.Int64
	failure atomic.Pointer[error]
}

func (f *rawFile) Read(into []byte) (int, error) {
	if failed := f.failure.Load(); failed != nil {
		return 0, *failed
	}
	return f.note(f.file.Read(into))
}

func (f *rawFile) ReadAt(into []byte, offset int64) (int, error) {
	return f.note(f.file.(io.ReaderAt).ReadAt(into, offset))
}

func (f *rawFile) note(n int, err error) (int, error) {
	f.count.Add(int64(n))
	f.read(n)
	if err == nil || err == io.EOF { //nolint:errorlint // a wrapped EOF is a stream that broke off
		return n, err
	}
	failure := err
	if kind := fault.KindOf(err); kind == fault.Internal {
		failure = fault.SourceUnavailable.Errorf("reading %s: %v", f.name, err)
	} else if errors.Is(err, io.EOF) {
		failure = kind.Errorf("%v", err)
	}
	f.failure.Store(&failure)
	return n, failure
}

// expansion reads decompressed bytes. Its first error stands.
type expansion struct {
	of   *Reader
	from io.Reader
	err  error
}

func (r *Reader) expand(name string, from io.ReadCloser) *Member {
	r.opened = append(r.opened, from)
	return &Member{Name: name, Reader: bufio.NewReader(&expansion{of: r, from: from}), of: r}
}

func (e *expansion) Read(into []byte) (n int, err error) {
	if e.err != nil {
		return 0, e.err
	}
	r := e.of
	n, e.err = e.from.Read(into)
	if r.expanded += int64(n); r.expanded > max(freeSize, maxRatio*r.raw.count.Load()) {
		e.err = fault.InvalidData.Errorf("%s: past %d MiB, a file may expand to at most %d times its compressed size; "+
			"if the data is real, decompress it first", r.name, freeSize>>20, maxRatio)
	} else if e.err != nil && !errors.Is(e.err, io.EOF) {
		e.err = r.damaged(e.err)
	}
	return n, e.err
}
