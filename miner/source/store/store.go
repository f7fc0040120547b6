// Package store reads a data set from an object store: S3 or a compatible one, Google Cloud Storage
// or Azure Blob Storage. It hides how a path becomes a list of objects.
package store

import (
	"cmp"
	"context"
	"io"
	"slices"

	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/pick"
	"paydirt.dev/paydirt/miner/source"
)

// A Location is a place in a store.
type Location struct {
	// URL is s3://bucket/path, gs://bucket/path or az://container/path.
	URL string
	// Endpoint is the address of a store other than the cloud's own, such as https://minio.storage:9000.
	Endpoint string
	// Region is for S3. It is asked of the bucket where it is empty.
	Region string
	// Account is the storage account, for Azure.
	Account string
}

// New reads the object, the folder or the glob that the URL's path names, by the rules of
// [source.Paths]. Without credentials in the secret, which may be nil, it takes the environment's.
func New(at Location, secret source.Secret) source.Source {
	return source.Func(func(ctx context.Context, window source.Window) ([]source.File, error) {
		b, err := bucket.Connect(ctx, bucket.Location(at), secret)
		if err != nil {
			return nil, err
		}
		f := finder{Bucket: b, tables: pick.Tables{}, skip: window.Skip}
		objects, err := f.find(ctx)
		if err != nil {
			return nil, err
		}
		slices.SortFunc(objects, func(x, y bucket.Object) int { return cmp.Compare(x.Key, y.Key) })
		if !window.AllFiles && len(objects) > 0 {
			if err := f.refuseTables(ctx, objects); err != nil {
				return nil, err
			}
		}
		files := make([]source.File, len(objects))
		for i, o := range objects {
			open := func(ctx context.Context) (io.ReadCloser, error) { return b.Open(ctx, o) }
			files[i] = source.File{Name: b.URL(o.Key), Size: o.Size, Open: open}
		}
		return files, nil
	})
}
