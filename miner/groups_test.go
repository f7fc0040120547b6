package miner_test

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/source"
)

// storeLines reads rows of store, order, item and total.
func storeLines(rows []string, groupBy ...string) dataset.Spec {
	return dataset.Spec{
		Table:   dataset.Table{Source: source.Bytes("sales.csv", []byte("store,order,item,total\n"+strings.Join(rows, "")))},
		Columns: dataset.Columns{Transaction: []string{"order"}, Item: "item", Utility: "total"},
		GroupBy: groupBy,
	}
}

func run(t *testing.T, spec dataset.Spec, options miner.Options) *result.Result {
	t.Helper()
	r, err := miner.Run(t.Context(), spec, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// describeGroup spells out one group's itemsets and tracked itemsets, without the group's name.
func describeGroup(r *result.Result, group int) (all []result.Described) {
	for set := range r.All() {
		if int(set.Group) == group {
			described := r.Describe(*set)
			described.Group = nil
			all = append(all, described)
		}
	}
	return all
}

func TestEachGroupHasTheResultOfItsLinesAlone(t *testing.T) {
	forSeeds(t, 24, func(t *testing.T, seed int) {
		random := rand.New(rand.NewPCG(uint64(seed), 13))
		// Every store counts its orders from 0, and the store with no name is one too.
		var rows []string
		byStore := map[string][]string{}
		for range 1 + random.IntN(900) {
			store := []string{"", "north", "north", "south", "é", "tiny"}[random.IntN(5+random.IntN(2))]
			row := fmt.Sprintf("%s,%d,i%d,%d.%d\n", store, random.IntN(40), random.IntN(3+len(store)), random.IntN(20)-3, len(store)%2*5)
			rows, byStore[store] = append(rows, row), append(byStore[store], row)
		}
		options := miner.Options{Query: topOrSkyline([]query.Algorithm{query.TKO, query.TKU, query.SFU}[seed%3], 1+seed), Shares: true, Threads: 1 + seed%4}
		options.Constraints = query.Constraints{MinItems: seed % 3, Closed: seed%5 == 0, Include: []string{"i6"}[:seed/20]}
		options.Track = [][]string{{"i1", "i0"}, {"i7", "i2"}}
		withExclusion := func(spec dataset.Spec) dataset.Spec { spec.Exclude = []string{"i3"}[:seed%2]; return spec }

		grouped := run(t, withExclusion(storeLines(rows, "store")), options)
		stores := slices.Sorted(maps.Keys(byStore))
		if len(grouped.Groups) != len(stores) {
			t.Fatalf("got %d groups, want %d", len(grouped.Groups), len(stores))
		}
		for i, store := range stores {
			alone := run(t, withExclusion(storeLines(byStore[store])), options)
			alone.Dataset.Files = 0
			if diff := cmp.Diff([]any{[]string{store}, alone.Dataset, describeGroup(alone, 0)},
				[]any{grouped.Groups[i].Values, grouped.Groups[i].Dataset, describeGroup(grouped, i)}); diff != "" {
				t.Errorf("store %q: %s", store, diff)
			}
		}

		parts, held := make([]*result.Result, 2+seed%7), 0
		for i := range parts {
			options.Shard = query.Shard{Index: i, Count: len(parts)}
			parts[i] = run(t, withExclusion(storeLines(rows, "store")), options)
			held += int(parts[i].Dataset.Lines)
		}
		merged, err := result.Merge(parts)
		if err != nil {
			t.Fatal(err)
		}
		merged.Stats, grouped.Stats = result.Stats{}, result.Stats{}
		if diff := cmp.Diff(grouped, merged); diff != "" || held != int(grouped.Dataset.Lines) {
			t.Errorf("%d shards hold %d lines of %d: %s", len(parts), held, grouped.Dataset.Lines, diff)
		}
	})
}

func TestAShardHoldsOnlyItsOwnGroups(t *testing.T) {
	var rows []string
	for store := range 100 {
		rows = append(rows, fmt.Sprintf("%d,1,tea,1\n", store))
	}
	spec := storeLines(rows, "store")
	spec.Shard = query.Shard{Index: 1, Count: 4}
	db, err := dataset.Load(t.Context(), spec)
	if err != nil || db.Summary.Lines != int64(len(db.Groups)) || len(db.Groups) < 15 || len(db.Groups) > 35 {
		t.Errorf("got %d groups, %+v and %v", len(db.Groups), db.Summary, err)
	}
}

func TestShardsShareTheFoldersOfALake(t *testing.T) {
	// Store n has n+1 orders, and only store 3 has postage.
	var files []source.Source
	for store := range 20 {
		text := []byte("order,item,total\n")
		if store == 3 {
			text = append(text, "0,POST,1\n"...)
		}
		for order := range store + 1 {
			text = fmt.Appendf(text, "%d,tea,%d\n%d,bun,1\n%d,,0\n", order, store, order, order)
		}
		files = append(files, source.Bytes(fmt.Sprintf("lake/store=%d/part.csv", store), text))
	}
	var read, size int64
	spec := storeLines(nil, "store")
	spec.Exclude, spec.Threads = []string{"POST", "POTS"}, 1
	spec.Source = source.Func(func(ctx context.Context, window source.Window) ([]source.File, error) {
		listed, err := source.Join(files...).Files(ctx, window)
		for i, file := range listed {
			listed[i].Open = func(ctx context.Context) (io.ReadCloser, error) { read += file.Size; return file.Open(ctx) }
		}
		return listed, err
	})
	options := miner.Options{Query: query.Query{K: 2}, Evidence: true}
	want := run(t, spec, options)
	size, read = read, 0

	parts := make([]*result.Result, 4)
	for i := range parts {
		before := read
		options.Shard = query.Shard{Index: i, Count: len(parts)}
		if parts[i] = run(t, spec, options); read-before > size*27/100 {
			t.Errorf("shard %d read %d bytes of %d", i, read-before, size)
		}
	}
	got, err := result.Merge(parts)
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], `"POTS"`) || read != size {
		t.Errorf("the shards read %d bytes of %d, and warn: %q", read, size, got.Warnings)
	}
	got.Stats, got.Warnings = want.Stats, want.Warnings
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTooManyGroupsAreRefused(t *testing.T) {
	rows := make([]string, 100_001)
	for i := range rows {
		rows[i] = fmt.Sprintf("x,%d,tea,1\n", i)
	}
	_, err := miner.Run(t.Context(), storeLines(rows, "order"), miner.Options{Query: query.Query{K: 1}})
	wantFault(t, err, fault.InvalidSpec, "`groupBy` gives more groups")
}

func TestScoreGivesLossesZerosAndOrders(t *testing.T) {
	rows := []string{"a,7,table,-90.5\n", "a,7,shelf,20\n", "a,8,lamp,5\n", "a,9,shelf,1\n", "a,9,table,2\n", "b,7,table,3\n"}
	options := miner.Options{Query: query.Query{Track: [][]string{{"table", "shelf", "table"}, {"lamp", "table"}, {"tabel"}}}, Orders: true}
	r, err := miner.Score(t.Context(), storeLines(rows, "store"), options)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, set := range r.Tracked {
		d := r.Describe(set)
		got = append(got, fmt.Sprint(d.Group, d.Items, d.Utility, " ", d.Support))
	}
	want := []string{"[a] [shelf table]-67.5 2", "[a] [lamp table]0 0", "[a] [tabel]0 0", "[b] [shelf table]0 0", "[b] [lamp table]0 0", "[b] [tabel]0 0"}
	if !slices.Equal(got, want) || len(r.Itemsets) > 0 {
		t.Errorf("got %q, want %q", got, want)
	}
	if diff := cmp.Diff([]result.Order{{ID: "7", Utilities: []int64{200, -905}}, {ID: "9", Utilities: []int64{10, 20}}}, r.Tracked[0].Evidence.Orders); diff != "" {
		t.Error(diff)
	}
	if len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], `"tabel"`) {
		t.Errorf("the warnings are %q", r.Warnings)
	}
}
