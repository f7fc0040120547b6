// Package plan translates between a MiningJob and the miner library: a spec into what the library
// is to read and write, and a result into a status.
package plan

import (
	"cmp"
	"fmt"
	"time"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
)

// A Resolver finds the objects that a spec names.
type Resolver interface {
	// ConfigMap returns one key of a ConfigMap.
	ConfigMap(name, key string) (source.Source, error)
	// Claim returns the folder that is the root of a claim.
	Claim(name string) (dir string, err error)
	// Secret returns the contents of a Secret.
	Secret(name string) (source.Secret, error)
}

// An Opener returns the data of a source, which the spec has at path.
type Opener func(path string, in v1alpha1.Source) (source.Source, error)

// Through opens sources as the spec states them, with the objects that resolver finds.
func Through(resolver Resolver) Opener {
	return func(_ string, in v1alpha1.Source) (source.Source, error) { return open(in, resolver) }
}

// Validate returns an error of kind [fault.InvalidSpec] for a spec that no data can satisfy. It
// reads nothing.
func Validate(spec *v1alpha1.MiningJobSpec) error {
	if err := spec.Validate(); err != nil {
		return err
	}
	empty := func(path string, _ v1alpha1.Source) (source.Source, error) { return source.Bytes(path, nil), nil }
	data, err := Dataset(spec.Within(spec.LastSpan(time.Now())), empty)
	if err != nil {
		return err
	}
	return data.Validate()
}

// Dataset returns what a valid spec asks to read. The caller has fixed window.last with
// [v1alpha1.MiningJobSpec.Within], so that all who share a run read the same rows.
func Dataset(spec *v1alpha1.MiningJobSpec, open Opener) (data dataset.Spec, err error) {
	in := spec.Dataset
	data = dataset.Spec{
		Exclude: spec.Constraints.Exclude, SharedOrders: dataset.SharedOrders(in.SharedOrders),
		Where: string(in.Where), OrderColumns: texts(in.OrderColumns),
		GroupBy: texts(spec.GroupBy), MinTransactions: int64(in.MinTransactions),
	}
	if data.Table, err = Table(v1alpha1.LinesSource, in.Table, open); err != nil {
		return data, err
	}
	if in.Columns != nil {
		data.Columns = columns(in.Columns)
	}
	if in.Items != nil {
		c := in.Items.Columns
		data.Items = &dataset.ItemTable{Item: string(c.Item), UnitProfit: string(c.UnitProfit), Label: string(c.Label)}
		if data.Items.Table, err = Table(v1alpha1.ItemsSource, in.Items.Table, open); err != nil {
			return data, fmt.Errorf("`dataset.items`: %w", err)
		}
	}
	for i, l := range in.Lookups {
		lookup := dataset.Lookup{}
		for _, match := range l.Match {
			lookup.Match = append(lookup.Match, dataset.Match{Column: string(match.Column), Equals: string(match.Equals)})
		}
		if lookup.Table, err = Table(v1alpha1.LookupSource(i), l.Table, open); err != nil {
			return data, fmt.Errorf("`dataset.lookups`: %w", err)
		}
		data.Lookups = append(data.Lookups, lookup)
	}
	if data.Location, err = zone("dataset.timeZone", in.TimeZone); err != nil {
		return data, err
	}
	if in.Window != nil {
		data.Window, err = window(in.Window, data.Location)
	}
	return data, err
}

func columns(c *v1alpha1.Columns) dataset.Columns {
	return dataset.Columns{
		Transaction: texts(c.Transaction), Item: string(c.Item), Label: string(c.Label),
		Quantity: string(c.Quantity), UnitProfit: string(c.UnitProfit), Utility: string(c.Utility),
	}
}

// BasketColumns fills in the columns that a data set of baskets leaves unset. The reader takes some
// columns or none, and the API server all or none.
func BasketColumns(in *v1alpha1.Dataset) *v1alpha1.Columns {
	all := columns(in.Columns).OfBaskets(in.Items != nil && in.Items.Columns.UnitProfit != "")
	return new(convert[v1alpha1.Columns](all))
}

// Table returns how to read the table whose source is at path.
func Table(path string, in v1alpha1.Table, open Opener) (dataset.Table, error) {
	from, err := open(path, in.Source)
	return dataset.Table{
		Source: from, Format: dataset.Format(in.Format), Encoding: in.Encoding, AllFiles: in.AllFiles,
		Delimiter: in.Delimiter, Quote: dataset.Quote(in.Quote), Header: texts(in.Header), Sheet: in.Sheet,
		DecimalMark: in.DecimalMark, DateOrder: dataset.DateOrder(in.DateOrder),
	}, err
}

// zone returns nil for a zone that is not set.
func zone(field string, name v1alpha1.TimeZone) (*time.Location, error) {
	if name == "" {
		return nil, nil
	}
	location, err := name.Location()
	if err != nil {
		return nil, fmt.Errorf("`%s`: %w", field, err)
	}
	return location, nil
}

func window(in *v1alpha1.Window, ofData *time.Location) (*dataset.Window, error) {
	own, err := zone("dataset.window.timeZone", in.TimeZone)
	from, fromErr := bound("from", in.From, cmp.Or(own, ofData))
	to, toErr := bound("to", in.To, cmp.Or(own, ofData))
	return &dataset.Window{Column: string(in.Column), From: from, To: to, Location: own}, cmp.Or(err, fromErr, toErr)
}

func bound(field string, text v1alpha1.Bound, location *time.Location) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	at, err := dataset.ParseBound(string(text), location)
	if err != nil {
		return at, fault.InvalidSpec.Errorf("`dataset.window.%s`: %w", field, err)
	}
	return at, nil
}

func texts[T ~string](list []T) (all []string) {
	for _, text := range list {
		all = append(all, string(text))
	}
	return all
}
