package store

import (
	"context"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/pick"
)

const (
	// maxExplored is the most folders of one depth that are listed one by one, in the hope of
	// skipping what is in them, when none of them was skipped itself.
	maxExplored = 64
	listsAtOnce = 16
)

// list returns the objects that start with prefix and that glob takes, counted from base. One flat
// listing is cheapest, so it goes folder by folder only while that may skip some.
func (f *finder) list(ctx context.Context, prefix, base, glob string) (objects []bucket.Object, err error) {
	f.listed = append(f.listed, prefix)
	prefixes, delimiter := []string{prefix}, "/"
	if f.skip == nil {
		delimiter = ""
	}
	for len(prefixes) > 0 {
		listed, err := f.listEach(ctx, prefixes, delimiter)
		if err != nil {
			return nil, err
		}
		var kept []string
		anySkipped := false
		for _, folder := range listed.Folders {
			if f.tables.Note(folder); pick.Skips(glob, path.Base(folder)) {
				continue
			}
			if f.skips(folder, len(folder)-1) {
				anySkipped = true
			} else {
				kept = append(kept, folder)
			}
		}
		if !anySkipped && len(kept) > maxExplored {
			delimiter = ""
			continue
		}
		for _, o := range listed.Objects {
			f.tables.Note(o.Key)
			if holdsData(o) && pick.Takes(glob, strings.TrimPrefix(o.Key, base)) && !f.skips(o.Key, len(base)) {
				objects = append(objects, o)
			}
		}
		prefixes = kept
	}
	return objects, nil
}

// listEach joins the listings of all the prefixes.
func (f *finder) listEach(ctx context.Context, prefixes []string, delimiter string) (all bucket.Page, err error) {
	pages := make([]bucket.Page, len(prefixes))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(listsAtOnce)
	for i, prefix := range prefixes {
		group.Go(func() (err error) {
			pages[i], err = f.ListAll(ctx, bucket.Query{Prefix: prefix, Delimiter: delimiter})
			return err
		})
	}
	err = group.Wait()
	for _, page := range pages {
		all.Objects, all.Folders = append(all.Objects, page.Objects...), append(all.Folders, page.Folders...)
	}
	// Some stores name a folder on each page that it reaches into.
	all.Folders = slices.Compact(all.Folders)
	return all, err
}

// skips reports whether key is in a folder to skip. The first so many bytes of key are known not to be.
func (f *finder) skips(key string, known int) bool {
	if f.skip == nil {
		return false
	}
	for folder := range pick.Parents(key) {
		if len(folder) > known && f.skip(f.URL(folder)) {
			f.skipped = true
			return true
		}
	}
	return false
}

// holdsData passes over the empty objects with which tools mark a folder. An empty object that is
// named like a file is taken, so that its format can say what it makes of it.
func holdsData(o bucket.Object) bool {
	return !strings.HasSuffix(o.Key, "/") && (o.Size > 0 || path.Ext(o.Key) != "" && !strings.Contains(path.Base(o.Key), "="))
}
