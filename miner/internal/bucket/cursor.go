package bucket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
)

// A cursor's requests start small, since a look at a file's first bytes may be all that is wanted,
// and grow while reading goes on.
const (
	minSpan    = 64 << 10
	spanGrowth = 16
)

// A cursor reads one version of an object onward from an offset.
type cursor struct {
	ctx    context.Context
	bucket *Bucket
	Object
	offset int64
	// body is the open download, which goes from offset to end. It was span bytes long at first.
	body      io.ReadCloser
	end, span int64
	// failure is an error that puts the bytes before offset in doubt, so that reading cannot go on.
	failure error
}

func (c *cursor) name() string { return c.bucket.URL(c.Key) }

// Read picks up a download that breaks off, unless several in a row do so with nothing read.
func (c *cursor) Read(p []byte) (int, error) {
	if c.failure != nil || c.offset >= c.Size {
		return 0, cmp.Or(c.failure, io.EOF)
	}
	n, err := remote.Retry(c.ctx, func() (int, error) { return c.readOnce(p) })
	return n, cmp.Or(c.failure, err)
}

func (c *cursor) readOnce(p []byte) (n int, err error) {
	if c.body == nil {
		c.span = min(max(minSpan, spanGrowth*c.span, int64(len(p))), c.Size-c.offset)
		c.end = c.offset + c.span
		if c.body, err = remote.Download(c.ctx, c.name(), c.request); err != nil {
			return 0, err
		}
	}
	n, err = c.body.Read(p[:min(int64(len(p)), c.end-c.offset)])
	if c.offset += int64(n); c.offset == c.end {
		return c.finish(n, err), nil
	}
	if err != nil {
		c.drop()
	}
	if n > 0 {
		return n, nil
	} else if errors.Is(err, io.EOF) {
		err = fault.SourceUnavailable.Errorf("%s ended after %d of its %d bytes", c.name(), c.offset, c.Size)
	}
	return 0, err
}

// finish reads a download's end, which is when its checksum is compared. On an error it withholds
// the last n bytes, since [io.ReadFull] drops an error that comes with all the bytes it wants.
func (c *cursor) finish(n int, err error) int {
	defer c.drop()
	if err == nil {
		_, err = io.CopyN(io.Discard, c.body, 1)
	}
	if errors.Is(err, io.EOF) {
		return n
	}
	c.failure = cmp.Or(err, fault.SourceUnavailable.Errorf("%s has more bytes than the store said", c.name()))
	return 0
}

func (c *cursor) drop() {
	if c.body != nil {
		_ = c.body.Close() // It was only read.
		c.body = nil
	}
}

// request asks for the version that was listed, so that two are never mixed. It takes only the span
// that it asked for, or else the whole object as it is stored.
func (c *cursor) request(ctx context.Context) (io.ReadCloser, error) {
	changed := fault.SourceUnavailable.Errorf("%s changed while it was being read", c.name())
	got, err := c.bucket.driver.read(ctx, c.Object, c.offset, c.end)
	err = c.bucket.explain("read", c.Key, err)
	switch status := Status(err); {
	case status == http.StatusPreconditionFailed || status == http.StatusNotFound || status == http.StatusRequestedRangeNotSatisfiable:
		return nil, changed
	case err != nil:
		return nil, err
	case got.version != "" && c.Version != "" && strings.Trim(got.version, `W/"`) != strings.Trim(c.Version, `W/"`):
		err = changed
	case got.contentRange == fmt.Sprintf("bytes %d-%d/%d", c.offset, c.end-1, c.Size):
		return got, nil
	case got.contentRange == "" && c.offset == 0 && got.length == c.Size:
		c.end = c.Size
		return got, nil
	}
	got.Close()
	return nil, cmp.Or(err, fault.SourceRefused.Errorf("cannot read %s: the store does not serve byte ranges of the object as it is stored; "+
		"if it has a Content-Encoding, store it without one or, in GCS, use a gs:// URL", c.name()))
}
