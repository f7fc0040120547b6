// Package output leaves a whole result in a folder or an object store. It hides how each of them makes
// a file appear only once it is complete.
package output

import (
	"context"
	"io"
	"slices"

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
	// Get returns the content of a file.
	Get(ctx context.Context, name string) ([]byte, error)
	// Remove deletes a file.
	Remove(ctx context.Context, name string) error
}

// Write puts r in each format into a file called name with the format's extension, and returns
// where the files are. The title heads the formats that have one.
func Write(ctx context.Context, to Destination, name, title string, formats []report.Format, r *result.Result) ([]string, error) {
	var locations []string
	for i, format := range formats {
		if slices.Contains(formats[:i], format) {
			continue
		}
		location, err := to.Put(ctx, name+format.Extension(), format.MediaType(), func(w io.Writer) error {
			return report.Write(w, format, r, report.Options{Title: title})
		})
		if err != nil {
			return nil, err
		}
		locations = append(locations, location)
	}
	return locations, nil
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
