package pick

import (
	"iter"
	"path"
	"strings"

	"paydirt.dev/paydirt/miner/fault"
)

// LogFolders names the folders in which Delta Lake, Hudi and Iceberg record which of a table's
// files are current.
func LogFolders() []string { return []string{"_delta_log/", ".hoodie/", "metadata/"} }

// Tables maps the folder of each lake table met so far to its format.
type Tables map[string]string

// Note records the table whose log holds the file at name, if there is one.
func (t Tables) Note(name string) {
	for folder := range Parents(name) {
		inside := name[len(folder):]
		switch {
		case strings.HasPrefix(inside, "_delta_log/"):
			t[folder] = "Delta Lake"
		case strings.HasPrefix(inside, ".hoodie/"):
			t[folder] = "Hudi"
		case strings.HasPrefix(inside, "metadata/") && isIcebergLog(path.Base(inside)):
			t[folder] = "Iceberg"
		}
	}
}

// isIcebergLog tells Iceberg's table versions, snapshots and manifests from the files of any other
// folder called metadata.
func isIcebergLog(name string) bool {
	for _, pattern := range []string{"[v0-9]*[0-9a-fz].metadata.json*", "snap-*.avro", "*-m[0-9]*.avro", "version-hint.text"} {
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
	}
	return false
}

// Check refuses the file at name if it lies in a table. Messages call the file shown.
func (t Tables) Check(name, shown string) error {
	for folder := range Parents(name) {
		if format, found := t[folder]; found {
			return fault.SourceRefused.Errorf("%q is part of a table of %s, whose folder also keeps the rows that were deleted or rewritten: "+
				"export the table as plain Parquet or, if it was only ever appended to and never compacted, set `dataset.allFiles`", shown, format)
		}
	}
	return nil
}

// Parents yields the folders above name, each with its slash, from the outermost, which is "".
func Parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; yield(name[:end]); {
			next := strings.IndexByte(name[end:], '/')
			if next < 0 {
				return
			}
			end += next + 1
		}
	}
}
