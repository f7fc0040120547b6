package source

import (
	"bytes"
	"context"
	"io"
)

// Func makes a [Source] of a function.
type Func func(ctx context.Context, window Window) ([]File, error)

// Files calls f.
func (f Func) Files(ctx context.Context, window Window) ([]File, error) { return f(ctx, window) }

// Bytes reads data as one file called name.
func Bytes(name string, data []byte) Source {
	return one(name, int64(len(data)), func() io.ReadCloser { return bytesFile{bytes.NewReader(data)} })
}

// Reader reads r, which it does not close, as one file called name. It can be read only once.
func Reader(name string, r io.Reader) Source {
	return one(name, -1, func() io.ReadCloser { return io.NopCloser(r) })
}

// Join reads the files of all the sources as one data set.
func Join(sources ...Source) Source {
	return Func(func(ctx context.Context, window Window) ([]File, error) {
		var all []File
		for _, s := range sources {
			files, err := s.Files(ctx, window)
			if err != nil {
				return nil, err
			}
			all = append(all, files...)
		}
		return all, nil
	})
}

func one(name string, size int64, open func() io.ReadCloser) Source {
	file := File{Name: name, Size: size, Open: func(context.Context) (io.ReadCloser, error) { return open(), nil }}
	return Func(func(context.Context, Window) ([]File, error) { return []File{file}, nil })
}

// bytesFile keeps the reader's ReadAt, which [io.NopCloser] would hide.
type bytesFile struct{ *bytes.Reader }

func (bytesFile) Close() error { return nil }
