package bucket

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
)

const (
	// smallObject is the size up to which one request for all costs less than several for parts.
	smallObject = 2 << 20
	// maxIdle is the most runs of reads that are kept to be continued, such as one for each column.
	maxIdle = 16
)

// Open reads one version of an object. The reader is also an [io.ReaderAt].
func (b *Bucket) Open(ctx context.Context, o Object) (io.ReadCloser, error) {
	r := &reader{inOrder: cursor{ctx: ctx, bucket: b, Object: o}}
	if o.Size > smallObject {
		return r, nil
	}
	defer r.Close()
	whole := make([]byte, o.Size)
	if _, err := io.ReadFull(r, whole); err != nil {
		return nil, err
	}
	return held{bytes.NewReader(whole)}, nil
}

type held struct{ *bytes.Reader }

func (held) Close() error { return nil }

// A reader reads an object in order, or by ranges from any number of goroutines.
type reader struct {
	inOrder cursor
	mutex   sync.Mutex
	// idle holds the cursors of recent ranges, the oldest first. A range that starts where another
	// ended goes on with its download, so the small reads of a zip file do not cost a request each.
	idle []*cursor
}

func (r *reader) Read(p []byte) (int, error) { return r.inOrder.Read(p) }

func (r *reader) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, fmt.Errorf("%s has no offset %d", r.inOrder.name(), offset)
	}
	c := r.take(offset)
	defer r.keep(c)
	if len(p) >= minSpan {
		c.span = 0 // Who reads this much at once knows what is needed.
	}
	n, err := io.ReadFull(c, p[:max(0, min(int64(len(p)), c.Size-offset))])
	if err == nil && n < len(p) {
		err = io.EOF
	}
	return n, err
}

func (r *reader) take(offset int64) *cursor {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for i, c := range r.idle {
		if c.offset == offset {
			r.idle = slices.Delete(r.idle, i, i+1)
			return c
		}
	}
	return &cursor{ctx: r.inOrder.ctx, bucket: r.inOrder.bucket, Object: r.inOrder.Object, offset: offset}
}

func (r *reader) keep(c *cursor) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.idle = append(r.idle, c); len(r.idle) > maxIdle {
		r.idle[0].drop()
		r.idle = slices.Delete(r.idle, 0, 1)
	}
}

func (r *reader) Close() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.inOrder.drop()
	for _, c := range r.idle {
		c.drop()
	}
	return nil
}
