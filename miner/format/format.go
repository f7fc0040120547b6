// Package format holds what the readers of all file formats share: how they name a place in a
// file, and how they hand over rows. Its subpackages hide one format each.
package format

import (
	"fmt"
	"strconv"

	"paydirt.dev/paydirt/miner/fault"
)

// A Place is a line of a text file or a row of a Parquet file, counted from 1.
type Place struct {
	File string
	// Unit is "line" or "row".
	Unit   string
	Number int64
}

// Line returns the place of a line in a text file.
func Line(file string, number int64) Place { return Place{file, "line", number} }

func (p Place) String() string { return fmt.Sprintf("%s, %s %d", p.File, p.Unit, p.Number) }

// Errorf returns an error about the data at this place.
func (p Place) Errorf(format string, args ...any) error {
	return fault.InvalidData.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// Quote shows a piece of the data in a message: short, and with no control characters.
func Quote[T string | []byte](value T) string {
	const most = 60
	count := 0
	for at := range string(value) {
		if count++; count > most {
			return strconv.Quote(string(value[:at])) + "..."
		}
	}
	return strconv.Quote(string(value))
}

// Undecodable says that a value has bytes that are not valid in its file's encoding.
func Undecodable(value []byte) error {
	return fmt.Errorf("%s has bytes that are not valid in the encoding in use (UTF-8 by default); "+
		"set `dataset.encoding`, for example to windows-1252", Quote(value))
}

// Guard runs a library that trusts a file of some kind, and blames the file for its errors and panics.
// An error of the source, which has a [fault.Kind], stays as it is.
func Guard(file, kind string, read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		// The cause is not wrapped, since it may be an io.EOF.
		if err != nil && fault.KindOf(err) == fault.Internal {
			err = fault.InvalidData.Errorf("%s can't be read as %s, and may be cut short or damaged: %s", file, kind, err.Error())
		}
	}()
	return read()
}
