// Package output leaves a whole result in a folder, an object store or a PostgreSQL table. It hides
// how each of them shows a result only once it is complete, and keeps an older one from replacing a
// newer.
package output

import (
	"cmp"
	"context"
	"io"
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

// A Destination is a place for files. Its errors are of kind OutputRefused or OutputUnavailable.
type Destination interface {
	// Check finds out, before hours of work, whether a file of this name could be put. It leaves none.
	Check(ctx context.Context, name string) error
	// Put streams what write gives into a file that nobody sees unless write succeeds. It replaces
	// a file of the same name, and returns where the file is. It may call write again.
	Put(ctx context.Context, name, mediaType string, write func(io.Writer) error) (location string, err error)
	// Replace is Put for a file that runs share. It leaves a file of a later slot as it is, even if
	// that is being written meanwhile, and then returns no location.
	Replace(ctx context.Context, name, mediaType string, slot time.Time, write func(io.Writer) error) (location string, err error)
	// Slot returns the slot of the file that Replace left, or zero if there is none.
	Slot(ctx context.Context, name string) (time.Time, error)
	// Get returns the content of a file. The error for one that is not there wraps [io/fs.ErrNotExist].
	Get(ctx context.Context, name string) ([]byte, error)
	// Remove deletes a file, if it is there.
	Remove(ctx context.Context, name string) error
	// Hidden returns the files whose names start with a dot, and when each was written.
	Hidden(ctx context.Context) (map[string]time.Time, error)
}

// A Target is all the places that a result goes to.
type Target struct {
	// Files, if set, takes a file in each of Formats.
	Files   Destination
	Formats []report.Format
	// Latest, if set, names a second set of files, which always hold the newest slot's result.
	Latest string
	// Table, if set, takes the result's rows.
	Table *Table
}

// Check finds out whether Write could succeed, and changes no result.
func (t Target) Check(ctx context.Context, name string, run report.Run) (err error) {
	if t.Files != nil {
		err = t.Files.Check(ctx, name+t.Formats[0].Extension())
	}
	if t.Latest != "" && err == nil {
		_, err = t.Files.Slot(ctx, t.Latest+t.Formats[0].Extension())
	}
	if t.Table != nil && err == nil {
		err = t.Table.Check(ctx, run)
	}
	return err
}

// Write puts r into files called name with each format's extension, then into the table, and last
// into the latest files. It returns where r now is, and can be repeated after a failure.
func (t Target) Write(ctx context.Context, name string, r *result.Result, options report.Options) (locations []string, err error) {
	// With one time, a run's own files and the latest ones are the same.
	options.Made = cmp.Or(options.Made, time.Now())
	as := func(format report.Format) func(io.Writer) error {
		return func(w io.Writer) error { return report.Write(w, format, r, options) }
	}
	for _, format := range t.Formats {
		location, err := t.Files.Put(ctx, name+format.Extension(), format.MediaType(), as(format))
		if err != nil {
			return nil, err
		}
		locations = append(locations, location)
	}
	if t.Table != nil {
		if err := t.Table.Replace(ctx, r, options.Run); err != nil {
			return nil, err
		}
		locations = append(locations, TablePrefix+t.Table.Name)
	}
	// Data that has not come yet must not blank a dashboard.
	if t.Latest == "" || r.Dataset.Transactions == 0 {
		return locations, nil
	}
	for _, format := range t.Formats {
		location, err := t.Files.Replace(ctx, t.Latest+format.Extension(), format.MediaType(), cmp.Or(options.Run.Slot, options.Made), as(format))
		if err != nil {
			return nil, err
		}
		if location != "" {
			locations = append(locations, location)
		}
	}
	return locations, nil
}

// stamp spells a slot for keeping beside a file. All stamps have one length.
func stamp(slot time.Time) string { return slot.UTC().Format("2006-01-02T15:04:05.000Z") }

// slotOf takes a file that has no stamp for older than any.
func slotOf(stamp string) time.Time {
	slot, _ := time.Parse(time.RFC3339, stamp)
	return slot
}

// asOutput gives the error of a connection, which sources use too, the kind that it has for an output.
func asOutput(err error) error {
	switch fault.KindOf(err) {
	case fault.SourceUnavailable:
		return fault.OutputUnavailable.Errorf("%w", err)
	case fault.SourceRefused:
		return fault.OutputRefused.Errorf("%w", err)
	}
	return err
}
