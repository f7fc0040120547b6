// Package s3 reads a data set from S3 or a compatible store. It hides listing, ranged reads and
// picking up a download that breaks off.
package s3

import (
	"cmp"
	"context"
	"io"
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/pick"
	"paydirt.dev/paydirt/miner/source"
)

// A Location is a place in a store.
type Location struct {
	// URL is s3://bucket/path.
	URL string
	// Endpoint is the address of a store other than AWS, such as https://minio.storage:9000.
	Endpoint string
	// Region is asked of the bucket where it is empty.
	Region string
}

// New reads the object, the folder or the glob that the URL's path names, by the rules of
// [source.Paths]. Without keys in the secret, which may be nil, it uses the SDK's default chain.
func New(at Location, secret source.Secret) source.Source {
	return source.Func(func(ctx context.Context, request source.Request) ([]source.File, error) {
		use := bucket.Use{Verb: "read", Refused: fault.SourceRefused, Unavailable: fault.SourceUnavailable}
		b, err := bucket.Connect(ctx, bucket.Location(at), secret, use)
		if err != nil {
			return nil, err
		}
		f := finder{Bucket: b, tables: pick.Tables{}}
		objects, err := f.find(ctx)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(objects, func(x, y object) int { return cmp.Compare(x.key, y.key) })
		if !request.AllFiles {
			if err := f.refuseTables(ctx, objects); err != nil {
				return nil, err
			}
		}
		files := make([]source.File, len(objects))
		for i, o := range objects {
			files[i] = source.File{Name: b.URL(o.key), Size: o.size, Open: func(ctx context.Context) (io.ReadCloser, error) {
				return o.open(ctx, b)
			}}
		}
		return files, nil
	})
}

// An object is one version of a key.
type object struct {
	key, etag string
	size      int64
}
