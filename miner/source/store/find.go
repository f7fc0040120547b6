package store

import (
	"cmp"
	"context"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/pick"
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
func (f *finder) find(ctx context.Context) ([]bucket.Object, error) {
	var denied error
	folder := f.Path
	if folder != "" && !strings.HasSuffix(folder, "/") {
		// Asking for the object itself needs no right to list.
		o, err := f.Stat(ctx, f.Path)
		if err == nil && o.Size > 0 {
			return []bucket.Object{o}, nil
		}
		// Such a refusal has no body, so the listing is left to say why.
		if err != nil && (fault.KindOf(err) != fault.SourceRefused || bucket.Status(err) == 0) {
			return nil, err
		}
		if folder += "/"; bucket.Status(err) != http.StatusNotFound {
			denied = err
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
func (f *finder) findGlob(ctx context.Context) ([]bucket.Object, error) {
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
func (f *finder) list(ctx context.Context, prefix, base, glob string) ([]bucket.Object, error) {
	f.listed = append(f.listed, prefix)
	objects, err := f.ListAll(ctx, prefix)
	return slices.DeleteFunc(objects, func(o bucket.Object) bool {
		f.tables.Note(o.Key)
		return !holdsData(o) || !pick.Takes(glob, strings.TrimPrefix(o.Key, base))
	}), err
}

// holdsData passes over the empty objects with which tools mark a folder. An empty object that is
// named like a file is taken, so that its format can say what it makes of it.
func holdsData(o bucket.Object) bool {
	return !strings.HasSuffix(o.Key, "/") && (o.Size > 0 || path.Ext(o.Key) != "" && !strings.Contains(path.Base(o.Key), "="))
}

// refuseTables looks for a lake table's log beside every folder above the objects. It has to ask
// the store only about those that no listing covered.
func (f *finder) refuseTables(ctx context.Context, objects []bucket.Object) error {
	var logs []string
	for folder := range pick.Parents(objects[0].Key) {
		for _, log := range pick.LogFolders() {
			if !slices.ContainsFunc(f.listed, func(prefix string) bool { return strings.HasPrefix(folder+log, prefix) }) {
				logs = append(logs, folder+log)
			}
		}
	}
	found := make([][]bucket.Object, len(logs))
	var group errgroup.Group
	for i, log := range logs {
		group.Go(func() error {
			page, err := f.List(ctx, bucket.Query{Prefix: log, Limit: 20})
			if found[i] = page.Objects; fault.KindOf(err) == fault.SourceRefused {
				return nil // The right to one object or one folder does not reach this far.
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, o := range slices.Concat(found...) {
		f.tables.Note(o.Key)
	}
	for _, o := range objects {
		if err := f.tables.Check(o.Key, f.URL(o.Key)); err != nil {
			return err
		}
	}
	return nil
}
