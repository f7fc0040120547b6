package dataset

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/expr"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/source"
)

// errNotAPartition says that folders were skipped by a column whose values the folders don't give.
var errNotAPartition = errors.New("a file has its own values for a column that its folder names")

// A pruner passes over the folders and row groups in which no row can meet the window and the filter.
type pruner struct {
	spec  Spec
	terms lineTerms
	// folders holds those that were skipped, and columns the partitions that they were skipped by.
	folders map[string]bool
	columns []string
	rows    atomic.Int64
}

// active is false with order columns, since a row that is left out may hold the value for others.
func (p *pruner) active() bool {
	return (p.terms.where != nil || p.terms.time != nil) && len(p.spec.OrderColumns) == 0
}

// rulesOut reports whether no row can pass, of a table with these names and bounds.
func (p *pruner) rulesOut(names []string, bounds func(format.Column) format.Bounds) bool {
	b := binder{names: names}
	rows := expr.Rows{
		Bounds: func(c format.Column) format.Bounds {
			var found bool
			if _, c.Name, found = b.locate(c.Name); !found {
				return format.Bounds{}
			}
			return bounds(c)
		},
		Conventions: func(failure *scan.FirstError) *convention.Table {
			return p.spec.conventions("dataset", p.spec.location(), failure)
		},
	}
	if t, w := p.terms.time, p.spec.Window; t != nil {
		first, last, ok := rows.Span(b.resolve(t))
		if ok && (!w.From.IsZero() && last.Before(w.From) || !w.To.IsZero() && !first.Before(w.To)) {
			return true
		}
	}
	return p.terms.where != nil && !rows.MayHold(p.terms.where.parsed)
}

// skipsFolder judges a folder that is a partition, together with those around it.
func (p *pruner) skipsFolder(folder string) bool {
	var names, values, used []string
	for name, value := range format.Partitions(folder) {
		names, values = append(names, name), append(values, value)
	}
	skips := strings.Contains(path.Base(folder), "=") && p.rulesOut(names, func(c format.Column) format.Bounds {
		matches := c.Matches(names)
		cell := format.Cell{Text: []byte(values[matches[0]])}
		used = append(used, c.Name)
		return format.Bounds{Min: cell, Max: cell, Known: len(matches) == 1}
	})
	if skips {
		p.columns = slices.Compact(slices.Sorted(slices.Values(append(p.columns, used...))))
	}
	return skips
}

// files lists the files that may have rows to keep. Where none may, it lists one folder all the same, so
// that the columns are checked.
func (p *pruner) files(ctx context.Context, window source.Window) ([]source.File, error) {
	if !p.active() {
		return p.allFiles(ctx, window)
	}
	for _, spareOne := range []bool{false, true} {
		p.folders = make(map[string]bool)
		spared := ""
		files, err := p.spec.filesBut(ctx, window, func(folder string) bool {
			switch {
			case strings.HasPrefix(spared, folder) || !p.skipsFolder(folder):
			case spareOne && strings.HasPrefix(folder, spared):
				spared = folder
			default:
				p.folders[folder] = true
			}
			return p.folders[folder]
		})
		// After errNotAPartition the files are read again, which a stream can't be.
		stream := slices.ContainsFunc(files, func(f source.File) bool { return f.Size < 0 })
		if err != nil || len(p.folders) == 0 || len(files) > 0 && !stream {
			return files, err
		}
	}
	return p.allFiles(ctx, window)
}

// allFiles lists the files with no folder skipped.
func (p *pruner) allFiles(ctx context.Context, window source.Window) ([]source.File, error) {
	p.folders, p.columns = nil, nil
	p.rows.Store(0)
	return p.spec.files(ctx, window)
}

// prepare makes a table skip row groups, where it has statistics. Its error is [errNotAPartition].
func (p *pruner) prepare(file string, table format.Table, columns []format.Column) error {
	names := slices.Clone(format.StoredNames(table))
	for name := range format.Partitions(file) {
		if hasColumn(p.columns, name) && hasColumn(names, name) {
			return errNotAPartition
		}
		names = append(names, name)
	}
	if statistics, ok := table.(format.Pruner); ok && p.active() {
		statistics.Prune(func(rows int64, bounds []format.Bounds) bool {
			skips := p.rulesOut(table.Names(), func(c format.Column) format.Bounds {
				if at := indexOf(columns, c, table.Names()); at >= 0 {
					return bounds[at]
				}
				return format.Bounds{}
			})
			if skips {
				p.rows.Add(rows)
			}
			return skips
		})
	}
	return nil
}
