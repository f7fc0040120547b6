// Package source says where a data set's bytes come from. It hides listing, credentials and
// retries from the formats, which see only named streams.
package source

import (
	"context"
	"io"
	"time"

	"paydirt.dev/paydirt/miner/format"
)

// A Source is one place that holds a data set.
type Source interface {
	// Files lists the data set's files, in an order that does not change between calls. Finding
	// none is an error.
	Files(ctx context.Context, window Window) ([]File, error)
}

// A Window is the part of a source that is wanted. The zero value is all of it.
type Window struct {
	// From, inclusive, and To, exclusive, are for a source that can filter by time. A zero end is open.
	From, To time.Time
	// Location is the zone of times that name none. Nil means that there is no span of time.
	Location *time.Location
	// Required is set where no column is named to judge rows by, so that only the source can apply
	// the span. A query that would not is then refused.
	Required bool

	// AllFiles takes the files of a Delta Lake, Hudi or Iceberg table as they are. Otherwise they
	// are refused, since only the table's log tells which of them are current.
	AllFiles bool
	// Skip, if set, picks folders to leave unlisted. It is given the start of a [File.Name], up to a
	// slash, for folders below the path that was named, outermost first and maybe twice. Calls never
	// overlap. Once it has skipped one, finding no file is no error.
	Skip func(folder string) bool
}

// A File is one stream of a data set.
type File struct {
	// Name is what messages call the file, and its ending may tell the format. It holds no
	// credential.
	Name string
	// Size is the length in bytes, or -1 where that is not known.
	Size int64
	// AllFiles is [Window.AllFiles] for the files inside a zip file.
	AllFiles bool
	// Open starts reading, and may be called once. A stream that breaks off gives an error, never
	// io.EOF. Where Size is known, the reader may also be an [io.ReaderAt].
	Open func(ctx context.Context) (io.ReadCloser, error)
	// OpenTable stands in for Open where the source has rows rather than bytes.
	OpenTable func(ctx context.Context) (Table, error)
}

// A Table is the rows of a query. It is closed once its last piece is read, or reading has failed.
type Table interface {
	format.Table
	io.Closer
}
