// Package pick decides which names a folder or a glob takes, so that a file system, an object
// store and a zip file answer alike.
package pick

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Skips reports whether a listing passes over the file or folder called name. It passes over what
// tools leave beside data, unless a segment of the glob starts as the name does and matches it.
func Skips(glob, name string) bool {
	if !isMarker(name) {
		return false
	}
	for segment := range strings.SplitSeq(glob, "/") {
		if strings.HasPrefix(segment, name[:1]) && doublestar.MatchUnvalidated(segment, name) {
			return false
		}
	}
	return true
}

func isMarker(name string) bool {
	switch name {
	case "lost+found", "Thumbs.db", "desktop.ini":
		return true
	}
	return strings.HasPrefix(name, ".") ||
		strings.HasPrefix(name, "_") && !strings.Contains(name, "=") || // _day=1 is a Hive partition.
		strings.HasPrefix(name, "~$") || // Excel's lock file.
		strings.HasSuffix(name, "_$folder$") // Hadoop's stand-in for a folder on S3.
}

// Takes reports whether glob selects the file at path, by matching it or a folder above it. The
// empty glob stands for the folder that path is relative to.
func Takes(glob, path string) bool {
	matched, end := glob == "", 0
	for name := range strings.SplitSeq(path, "/") {
		if Skips(glob, name) {
			return false
		}
		end += len(name) + 1
		matched = matched || doublestar.MatchUnvalidated(glob, path[:end-1])
	}
	return matched
}
