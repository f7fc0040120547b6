package sourcetest

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
)

// Lake names the files on which a file system and an object store have to agree.
func Lake() []string {
	return []string{
		"sales/a.csv", "sales/b.csv.gz", "sales/2026/c.csv", "sales/_day=1/d.csv",
		"sales/_SUCCESS", "sales/.a.csv.crc", "sales/~$a.csv", "sales/_temporary/0/e.csv", "sales/lost+found/f.csv",
		"sales-old/g.csv", "odd [1]/h.csv", "odd [1]/i*.csv", "odd [1]/ix.csv", "odd [1]/50% é+.txt",
		"sales-old/metadata/stores.json",
		"lake/delta/day=1/j.parquet", "lake/delta/_delta_log/0.json",
		"lake/hudi/day=1/j.parquet", "lake/hudi/.hoodie/hoodie.properties",
		"lake/iceberg/data/day=1/j.parquet", "lake/iceberg/metadata/00001-7f3a.metadata.json",
		"lake/plain/day=1/j.parquet",
	}
}

// RefusesTables checks that every way into a table of [Lake] is refused, but with AllFiles.
func RefusesTables(t *testing.T, open func(pattern string) source.Source) {
	t.Helper()
	for format, patterns := range map[string][]string{
		"Delta Lake": {"lake", "lake/delta", "lake/d*", "lake/delta/day=1", "lake/delta/day=*/*.parquet", "lake/delta/day=1/j.parquet", "lake/**/*.parquet"},
		"Hudi":       {"lake/hudi/", "lake/hudi/day=1"},
		"Iceberg":    {"lake/iceberg", "lake/iceberg/data", "lake/iceberg/data/day=1/*"},
	} {
		for _, pattern := range patterns {
			Fails(t, open(pattern), fault.SourceRefused, format)
			if _, err := Read(t.Context(), open(pattern), source.Window{Skip: func(string) bool { return false }}); fault.KindOf(err) != fault.SourceRefused {
				t.Errorf("%s, folder by folder: got %v", pattern, err)
			}
			if _, err := Read(t.Context(), open(pattern), source.Window{AllFiles: true}); err != nil {
				t.Errorf("%s with AllFiles: %v", pattern, err)
			}
		}
	}
}

// Patterns maps paths and globs to the files of [Lake] that they take.
func Patterns() map[string][]string {
	all := []string{"sales/2026/c.csv", "sales/_day=1/d.csv", "sales/a.csv", "sales/b.csv.gz"}
	return map[string][]string{
		"sales":                  all,
		"sales/":                 all,
		"sales/*":                all,
		"sales/**":               all,
		"sales/a.csv":            {"sales/a.csv"},
		"sales/*.csv":            {"sales/a.csv"},
		"sales/?.{csv,csv.gz}":   {"sales/a.csv", "sales/b.csv.gz"},
		"sales/**/*.csv":         all[:3],
		"sales/20*":              {"sales/2026/c.csv"},
		"sales/20*/":             {"sales/2026/c.csv"},
		"sales*/[a-g].csv":       {"sales-old/g.csv", "sales/a.csv"},
		"sales/_SUCCESS":         {"sales/_SUCCESS"},
		"sales/_S*":              {"sales/_SUCCESS"},
		"sales/_temporary":       {"sales/_temporary/0/e.csv"},
		"sales/_temporary/*/e.*": {"sales/_temporary/0/e.csv"},
		"lake/p*/*/*.parquet":    {"lake/plain/day=1/j.parquet"},
		"odd [1]":                {"odd [1]/50% é+.txt", "odd [1]/h.csv", "odd [1]/i*.csv", "odd [1]/ix.csv"},
		"odd [1]/i*.csv":         {"odd [1]/i*.csv"},
		"odd [1]/h*":             {"odd [1]/h.csv"},
		"odd [1]/50% é+.txt":     {"odd [1]/50% é+.txt"},
	}
}

// Partitions names the files of a lake with more stores than are worth listing one by one.
func Partitions() (names []string) {
	for store := range 70 {
		names = append(names, fmt.Sprintf("parts/year=2026/store=%d/day=1/a.csv", store))
	}
	return append(names, "parts/year=2026/store=7/day=2/a.csv", "parts/year=2025/store=7/day=2/a.csv", "parts/year=2025/_tmp/a.csv", "parts/day=1")
}

// SkipsFolders checks that skipping folders of [Partitions] takes away their files and no others.
func SkipsFolders(t *testing.T, open func(pattern string) source.Source) {
	t.Helper()
	names := func(pattern string, skip func(string) bool) (names []string) {
		files, err := open(pattern).Files(t.Context(), source.Window{Skip: skip})
		if err != nil {
			t.Fatalf("%s: %v", pattern, err)
		}
		for _, file := range files {
			names = append(names, file.Name)
		}
		return names
	}
	for _, pattern := range []string{"parts", "parts/year=*/*/*/*.csv", "parts/**/a.csv"} {
		all := names(pattern, nil)
		for _, folders := range []string{`year=2025/`, `store=\d\d/`, `day=1/`, `year=\d+/`, `nothing/`} {
			skipped := regexp.MustCompile(folders)
			got := names(pattern, func(folder string) bool {
				at := skipped.FindStringIndex(folder)
				if at != nil && at[1] < len(folder) {
					t.Errorf("%s: %s is in a folder that was skipped", pattern, folder)
				}
				return at != nil
			})
			if want := slices.DeleteFunc(slices.Clone(all), skipped.MatchString); len(all) < 72 || !slices.Equal(got, want) {
				t.Errorf("%s without %s: got %q, want %q", pattern, folders, got, want)
			}
		}
	}
}
