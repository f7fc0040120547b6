package format

import (
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// WithPartitions adds the columns that a table lacks and the names of its file's folders have.
func WithPartitions(file string, table Table) Table {
	p := &partitioned{file: file, table: table, names: slices.Clone(table.Names())}
	for name, value := range Partitions(file) {
		if (Column{Name: name}).Matches(p.names) == nil {
			p.names, p.values = append(p.names, name), append(p.values, value)
		}
	}
	if p.values == nil || table.Names() == nil {
		return table
	}
	return p
}

type partitioned struct {
	file  string
	table Table
	// names ends with those of the values.
	names, values []string
	// constants has a cell for each selected column, and targets says which are in the file instead.
	constants []Cell
	targets   []int
}

func (p *partitioned) Names() []string { return p.names }

func (p *partitioned) Select(columns []Column) (Cutter, error) {
	var stored []Column
	p.constants = make([]Cell, len(columns))
	for i, c := range columns {
		if matches := c.Matches(p.names[len(p.names)-len(p.values):]); matches != nil {
			p.constants[i].Text = []byte(p.values[matches[0]])
		} else {
			stored, p.targets = append(stored, c), append(p.targets, i)
		}
	}
	if err := (&Row{Cells: p.constants, Place: Line(p.file, 1)}).Check(columns, utf8.Valid); err != nil {
		return nil, err
	}
	cut, err := p.table.Select(stored)
	if err != nil || len(stored) == len(columns) {
		return cut, err
	}
	return func(buffer *[]byte) (Piece, error) {
		piece, err := cut(buffer)
		if err != nil {
			return nil, err
		}
		return func(take func(*Row) error) error {
			whole := Row{Cells: make([]Cell, len(columns))}
			return piece(func(row *Row) error {
				copy(whole.Cells, p.constants)
				for i, target := range p.targets {
					whole.Cells[target] = row.Cells[i]
				}
				whole.Place = row.Place
				return take(&whole)
			})
		}, nil
	}, nil
}

func (p *partitioned) Prune(skip func(int64, []Bounds) bool) {
	pruner, ok := p.table.(Pruner)
	if !ok {
		return
	}
	pruner.Prune(func(rows int64, stored []Bounds) bool {
		whole := make([]Bounds, len(p.constants))
		for i, cell := range p.constants {
			whole[i] = Bounds{Min: cell, Max: cell, Known: true, Nulls: cell.Empty()}
		}
		for i, target := range p.targets {
			whole[target] = stored[i]
		}
		return skip(rows, whole)
	})
}

// StoredNames returns the names of the columns that a table has itself, and not from its folders.
func StoredNames(table Table) []string {
	if p, ok := table.(*partitioned); ok {
		return p.table.Names()
	}
	return table.Names()
}

// Partitions yields the columns that Spark, pandas and DuckDB keep in the names of a file's folders,
// as in sales/day=2026-01-31/part-0.parquet, with their values. The innermost comes first.
func Partitions(file string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, folder := range slices.Backward(strings.Split(path.Dir(file), "/")) {
			name, value, ok := strings.Cut(folder, "=")
			if value == "__HIVE_DEFAULT_PARTITION__" {
				value = ""
			}
			if ok && !yield(unescape(name), unescape(value)) {
				return
			}
		}
	}
}

// unescape leaves a name such as "50%" as it is.
func unescape(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		return plain
	}
	return name
}
