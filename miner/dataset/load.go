// Package dataset turns files into a database. It hides their formats and compression, how people
// spell numbers and dates, and the work of gathering each order's lines on all cores.
package dataset

import (
	"context"
	"runtime"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
)

// Load reads a data set. Its transactions and its error, which is the first in the files, are the same
// for any number of threads. The numbering of its items is not.
//
// With Spec.Memory, close the database to free its scratch disk.
func Load(ctx context.Context, spec Spec) (*database.Database, error) {
	store := &database.Store{Memory: spec.Memory, InMemory: spec.InMemory}
	d, err := loadInto(ctx, store, spec)
	if err != nil {
		_ = store.Close() // It holds nothing of use.
		return nil, err
	}
	d.SpareMemory = store.Spare(d.Summary.Lines)
	return d, nil
}

func loadInto(ctx context.Context, store *database.Store, spec Spec) (*database.Database, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	if spec = spec.withBasketColumns(); spec.Threads <= 0 {
		spec.Threads = runtime.GOMAXPROCS(0)
	}
	var window source.Window
	if w := spec.Window; w != nil {
		window = source.Window{From: w.From, To: w.To, Location: spec.location(), Required: w.Column == ""}
	}
	in := lineInput{spec: spec, terms: spec.terms(), store: store}
	in.pruner = &pruner{spec: spec, terms: in.terms}
	files, err := in.pruner.files(ctx, window)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fault.SourceRefused.Errorf("the source has no files")
	}
	if window.Required && slices.ContainsFunc(files, func(f source.File) bool { return f.OpenTable == nil }) {
		return nil, fault.InvalidSpec.Errorf("set `dataset.window.column` to the column that holds each line's date")
	}
	if in.listed, err = spec.loadCatalog(ctx); err != nil {
		return nil, err
	}
	var d *database.Database
	if spec.Columns.empty() {
		d, err = loadSPMF(ctx, spec, files, in.listed, store)
	} else {
		d, err = in.load(ctx, files, window)
	}
	if err != nil {
		return nil, err
	}
	d.Selection.From, d.Selection.To, d.Selection.GroupBy = window.From, window.To, spec.GroupBy
	d.Selection.Where, d.Selection.UtilityName, d.Selection.MinTransactions = spec.Where, spec.utilityName(), spec.MinTransactions
	// A shard of groups counts only its own transactions, so the merge checks their sum.
	if err := d.Selection.CheckEnough(d.Summary); err != nil && (len(spec.GroupBy) == 0 || spec.Shard.Count <= 1) {
		return nil, err
	}
	if d.Warnings = append(d.Warnings, in.listed.warnings...); d.Deal == nil {
		d.Warnings = append(d.Warnings, missedExclusions(d, spec.Exclude)...)
	} else {
		// Another shard's files may have them, which only the merge can tell.
		d.Deal.Lacks = slices.DeleteFunc(slices.Clone(spec.Exclude), func(id string) bool { return slices.Contains(d.Selection.Exclude, id) })
	}
	return d, nil
}
