package store

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/pick"
)

// A finder turns a bucket's path into objects.
type finder struct {
	*bucket.Bucket
	// tables holds the lake tables whose logs were listed.
	tables pick.Tables
	// listed holds the prefixes below which no table's log can have been missed.
	listed []string
	// skip is the request's, and skipped says that it has picked a folder.
	skip    func(folder string) bool
	skipped bool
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
	if err == nil && len(objects) == 0 && !f.skipped {
		objects, err = f.findGlob(ctx)
	}
	if err == nil && len(objects) == 0 && !f.skipped {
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
		if err != nil || len(objects) > 0 || f.skipped || !deeper {
			return objects, err
		}
		literal = len(base) + len(folder)
	}
}
