package source

import (
	"io"
	"io/fs"
	"os"

	"paydirt.dev/paydirt/miner/fault"
)

// A steadyFile fails once its file differs from the one that was listed. A file that is cut or
// rewritten under a reader gives no error by itself, only an early end or a mix of two versions.
type steadyFile struct {
	file   *os.File
	name   string
	listed fs.FileInfo
}

func (f *steadyFile) Read(p []byte) (int, error) { return f.checked(f.file.Read(p)) }

func (f *steadyFile) ReadAt(p []byte, offset int64) (int, error) {
	return f.checked(f.file.ReadAt(p, offset))
}

func (f *steadyFile) Close() error { return f.file.Close() }

// checked follows every read, so that bytes of another version never reach a format, which would
// blame the data.
func (f *steadyFile) checked(n int, readErr error) (int, error) {
	if readErr != nil && readErr != io.EOF { //nolint:errorlint // A file gives io.EOF itself.
		return 0, fileError(f.name, readErr)
	}
	now, err := f.file.Stat()
	if err != nil {
		return 0, fileError(f.name, err)
	}
	if now.Size() != f.listed.Size() || !now.ModTime().Equal(f.listed.ModTime()) {
		return 0, fault.SourceUnavailable.Errorf("%q changed while it was being read", f.name)
	}
	return n, readErr
}
