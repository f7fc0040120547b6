package cli

import (
	"cmp"
	"io"
	"slices"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/locate"
)

// complete finishes the spec once the flags are parsed. The order lines are in files.
func (f *specFlags) complete(files []string) error {
	f.files[v1alpha1.LinesSource] = files
	f.spec.Default()
	data := &f.spec.Dataset
	if limit := f.spec.Timeout; limit != nil && limit.Duration < 0 {
		return fault.InvalidSpec.Errorf("`timeout` must not be negative")
	} else if limit != nil && limit.Duration == 0 {
		f.spec.Timeout = nil
	}
	if w := data.Window; w != nil && w.From == "" && w.To == "" {
		if w.Column == "" {
			data.Window = nil
		} else if f.emptyBound {
			// A script's variable is unset, and mining all the data would hide that.
			return fault.InvalidSpec.Errorf("--from or --to is empty: give a date, or leave both out to read all lines")
		}
	}
	if data.Items != nil {
		if f.files[v1alpha1.ItemsSource] == nil {
			return fault.InvalidSpec.Errorf("the --items-* flags need --items FILE")
		}
		inherit(&data.Items.Table, data.Table)
	}
	for i := range data.Lookups {
		if f.files[v1alpha1.LookupSource(i)] == nil || data.Lookups[i].Match == nil {
			return fault.InvalidSpec.Errorf("--lookup FILE and --lookup-on COLUMN go in pairs")
		}
		inherit(&data.Lookups[i].Table, data.Table)
		data.Lookups[i].DateOrder = cmp.Or(data.Lookups[i].DateOrder, data.DateOrder)
	}
	piped := 0
	for _, names := range f.files {
		if slices.Contains(names, "-") {
			piped++
		}
	}
	if piped > 1 {
		return fault.InvalidSpec.Errorf("standard input can hold only one table")
	}
	return nil
}

// inherit lets a flag for the order lines serve a second table too: two exports of one system are
// saved alike.
func inherit(table *v1alpha1.Table, lines v1alpha1.Table) {
	table.Encoding = cmp.Or(table.Encoding, lines.Encoding)
	table.Delimiter = cmp.Or(table.Delimiter, lines.Delimiter)
	table.DecimalMark = cmp.Or(table.DecimalMark, lines.DecimalMark)
}

// opener finds each of the spec's sources among the arguments.
func (f *specFlags) opener(stdin io.Reader) plan.Opener {
	locator := locate.New(stdin)
	return func(path string, in v1alpha1.Source) (source.Source, error) {
		var query string
		if in.Postgres != nil {
			query = in.Postgres.Query
		}
		return locator.Source(f.files[path], query)
	}
}
