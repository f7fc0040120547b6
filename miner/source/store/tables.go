package store

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/bucket"
	"paydirt.dev/paydirt/miner/internal/pick"
)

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
