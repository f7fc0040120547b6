package s3

import (
	"cmp"
	"context"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/pick"
	"paydirt.dev/paydirt/miner/internal/remote"
)

// A finder turns a bucket's path into objects.
type finder struct {
	*bucket.Bucket
	// tables holds the lake tables whose logs were listed.
	tables pick.Tables
	// listed holds the prefixes that were listed whole.
	listed []string
}

// find takes the path for an object, else for a folder, else for a glob.
func (f *finder) find(ctx context.Context) ([]object, error) {
	var denied error
	folder := f.Path
	if folder != "" && !strings.HasSuffix(folder, "/") {
		// Asking for the object itself needs no right to list.
		head, err := f.Client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &f.Name, Key: &f.Path})
		if err == nil && aws.ToInt64(head.ContentLength) > 0 {
			return []object{{key: f.Path, etag: aws.ToString(head.ETag), size: *head.ContentLength}}, nil
		}
		// A refusal of HEAD has no body, so the listing is left to say why.
		if status := bucket.Status(err); err != nil && (status < http.StatusBadRequest || remote.TransientStatus(status)) {
			return nil, f.Explain(ctx, f.Path, err)
		}
		if folder += "/"; bucket.Status(err) == http.StatusForbidden {
			denied = f.Explain(ctx, f.Path, err)
		}
	}
	objects, err := f.list(ctx, folder, folder, "")
	if err == nil && len(objects) == 0 {
		objects, err = f.findGlob(ctx)
	}
	if err == nil && len(objects) == 0 {
		return nil, cmp.Or(denied, fault.SourceRefused.Errorf("no data file is found at %s", f.URL(f.Path)))
	}
	return objects, err
}

// findGlob reads the path from its first wildcard on as a glob. While that takes nothing, it reads
// one more folder literally, since a folder's name may hold glob characters.
func (f *finder) findGlob(ctx context.Context) ([]object, error) {
	for literal := 0; ; {
		wildcard := strings.IndexAny(f.Path[literal:], `*?[{\`)
		if wildcard < 0 {
			return nil, nil
		}
		prefix := f.Path[:literal+wildcard]
		base := prefix[:strings.LastIndexByte(prefix, '/')+1]
		glob := strings.TrimSuffix(f.Path[len(base):], "/")
		folder, _, deeper := strings.Cut(glob, "/")
		if !deeper && !doublestar.ValidatePattern(glob) {
			return nil, fault.InvalidSpec.Errorf("%s is neither an object nor a valid glob", f.URL(f.Path))
		}
		objects, err := f.list(ctx, prefix, base, glob)
		if err != nil || len(objects) > 0 || !deeper {
			return objects, err
		}
		literal = len(base) + len(folder)
	}
}

// list returns the objects that start with prefix and that glob takes, counted from base.
func (f *finder) list(ctx context.Context, prefix, base, glob string) ([]object, error) {
	f.listed = append(f.listed, prefix)
	var objects []object
	for pages := s3.NewListObjectsV2Paginator(f.Client, &s3.ListObjectsV2Input{Bucket: &f.Name, Prefix: &prefix}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, f.Explain(ctx, f.Path, err)
		}
		for _, entry := range page.Contents {
			o := object{key: aws.ToString(entry.Key), etag: aws.ToString(entry.ETag), size: aws.ToInt64(entry.Size)}
			f.tables.Note(o.key)
			if o.holdsData() && pick.Takes(glob, strings.TrimPrefix(o.key, base)) {
				objects = append(objects, o)
			}
		}
	}
	return objects, nil
}

// holdsData passes over the empty objects with which tools mark a folder. An empty object that is
// named like a file is taken, so that its format can say what it makes of it.
func (o object) holdsData() bool {
	return !strings.HasSuffix(o.key, "/") && (o.size > 0 || path.Ext(o.key) != "" && !strings.Contains(path.Base(o.key), "="))
}

// refuseTables looks for a lake table's log beside every folder above the objects. It has to ask
// the store only about those that no listing covered.
func (f *finder) refuseTables(ctx context.Context, objects []object) error {
	var logs []string
	for folder := range pick.Parents(objects[0].key) {
		for _, log := range pick.LogFolders() {
			if !slices.ContainsFunc(f.listed, func(prefix string) bool { return strings.HasPrefix(folder+log, prefix) }) {
				logs = append(logs, folder+log)
			}
		}
	}
	found := make([][]string, len(logs))
	var group errgroup.Group
	for i, log := range logs {
		group.Go(func() (err error) {
			found[i], err = f.firstKeys(ctx, log)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, key := range slices.Concat(found...) {
		f.tables.Note(key)
	}
	for _, o := range objects {
		if err := f.tables.Check(o.key, f.URL(o.key)); err != nil {
			return err
		}
	}
	return nil
}

// firstKeys takes a refusal for an empty folder: keys for one object or one folder may not list another.
func (f *finder) firstKeys(ctx context.Context, folder string) (keys []string, err error) {
	page, err := f.Client.ListObjectsV2(ctx, &s3.ListObjectsV2Input{Bucket: &f.Name, Prefix: &folder, MaxKeys: new(int32(20))})
	if err != nil {
		if err = f.Explain(ctx, folder, err); fault.KindOf(err) == fault.SourceRefused {
			return nil, nil
		}
		return nil, err
	}
	for _, entry := range page.Contents {
		keys = append(keys, aws.ToString(entry.Key))
	}
	return keys, nil
}
