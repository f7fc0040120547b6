package output

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/store"
)

// Store puts files under the folder that the URL's path names. Credentials are found as [store.New]
// finds them. Locations are URLs.
func Store(at store.Location, secret source.Secret) Destination {
	return &prefix{at: bucket.Location(at), secret: secret}
}

// A prefix is a folder in an object store.
type prefix struct {
	at     bucket.Location
	secret source.Secret
	mutex  sync.Mutex
	bucket *bucket.Bucket
}

// within runs act on the key of the file called name.
func (p *prefix) within(ctx context.Context, name string, act func(b *bucket.Bucket, key string) error) error {
	b, err := p.connect(ctx)
	if err != nil {
		return asOutput(err)
	}
	if b.Path != "" {
		name = strings.TrimSuffix(b.Path, "/") + "/" + name
	}
	return asOutput(act(b, name))
}

func (p *prefix) connect(ctx context.Context) (*bucket.Bucket, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bucket == nil {
		b, err := bucket.Connect(ctx, p.at, p.secret)
		if err != nil {
			return nil, err
		}
		p.bucket = b
	}
	return p.bucket, nil
}

func (p *prefix) Check(ctx context.Context, name string) error {
	return p.within(ctx, name, func(b *bucket.Bucket, key string) error { return b.Rehearse(ctx, key) })
}

func (p *prefix) Put(ctx context.Context, name, mediaType string, write func(io.Writer) error) (location string, err error) {
	err = p.within(ctx, name, func(b *bucket.Bucket, key string) error {
		location = b.URL(key)
		return b.Write(ctx, bucket.Upload{Key: key, MediaType: mediaType}, write)
	})
	return location, err
}

// Replace writes over the very version whose slot it has seen, and looks again if that is gone.
func (p *prefix) Replace(ctx context.Context, name, mediaType string, slot time.Time, write func(io.Writer) error) (location string, err error) {
	err = p.within(ctx, name, func(b *bucket.Bucket, key string) error {
		_, err := remote.Retry(ctx, func() (any, error) {
			present, err := statOrNone(ctx, b, key)
			if err != nil || slotOf(present.Stamp).After(slot) {
				return nil, err
			}
			err = b.Write(ctx, bucket.Upload{Key: key, MediaType: mediaType, Stamp: stamp(slot), Over: &present}, write)
			switch status := bucket.Status(err); {
			case status == http.StatusPreconditionFailed || status == http.StatusConflict || status == http.StatusNotFound:
				return nil, fault.OutputUnavailable.Errorf("other runs keep replacing %s: %w", b.URL(key), err)
			case err == nil:
				location = b.URL(key)
			}
			return nil, err
		})
		return err
	})
	return location, err
}

func (p *prefix) Slot(ctx context.Context, name string) (slot time.Time, err error) {
	err = p.within(ctx, name, func(b *bucket.Bucket, key string) error {
		present, err := statOrNone(ctx, b, key)
		slot = slotOf(present.Stamp)
		return err
	})
	return slot, err
}

// statOrNone returns the zero object where there is none.
func statOrNone(ctx context.Context, b *bucket.Bucket, key string) (bucket.Object, error) {
	object, err := b.Stat(ctx, key)
	if errors.Is(err, fs.ErrNotExist) {
		return bucket.Object{}, nil
	}
	return object, err
}

func (p *prefix) Get(ctx context.Context, name string) (data []byte, err error) {
	err = p.within(ctx, name, func(b *bucket.Bucket, key string) error {
		object, err := b.Stat(ctx, key)
		if err != nil {
			return err
		}
		body, err := b.Open(ctx, object)
		if err != nil {
			return err
		}
		defer body.Close()
		data = make([]byte, object.Size)
		_, err = io.ReadFull(body, data)
		return err
	})
	return data, err
}

func (p *prefix) Remove(ctx context.Context, name string) error {
	return p.within(ctx, name, func(b *bucket.Bucket, key string) error { return b.Remove(ctx, key) })
}

func (p *prefix) Hidden(ctx context.Context) (map[string]time.Time, error) {
	hidden := map[string]time.Time{}
	return hidden, p.within(ctx, ".", func(b *bucket.Bucket, dot string) error {
		listed, err := b.ListAll(ctx, bucket.Query{Prefix: dot, Delimiter: "/"})
		for _, o := range listed.Objects {
			hidden[path.Base(o.Key)] = o.Modified
		}
		return err
	})
}
