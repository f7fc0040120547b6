package miner_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

func wantFault(t *testing.T, err error, kind fault.Kind, text string) {
	t.Helper()
	if err == nil || fault.KindOf(err) != kind || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one of kind %s that says %q", err, kind, text)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	top := query.Query{K: 1}
	for text, options := range map[string]miner.Options{
		"`k` is required":              {},
		"`k` must not be set":          {Query: query.Query{Algorithm: query.SFU, K: 1}},
		"not one of":                   {Query: query.Query{Algorithm: "EFIM", K: 1}},
		"above `constraints.maxItems`": {Query: query.Query{K: 1, Constraints: query.Constraints{MinItems: 3, MaxItems: 2}}},
		"both `constraints.include`":   {Query: query.Query{K: 1, Constraints: query.Constraints{Include: []string{"7"}}}},
		"must be a decimal":            {Query: query.Query{K: 1, Constraints: query.Constraints{MinAffinity: "1e9"}}},
		"needs a ranking":              {Query: query.Query{Algorithm: query.SFU, Constraints: query.Constraints{Disjoint: true}}},
		"threads must be":              {Query: top, Threads: -1},
		"shards must be":               {Query: top, Shard: query.Shard{Count: query.MaxShards + 1}},
		"no shard 2 among 2":           {Query: top, Shard: query.Shard{Index: 2, Count: 2}},
		"must not be negative":         {Query: query.Query{K: 1, Constraints: query.Constraints{MinSupport: -1}}},
	} {
		_, err := miner.Run(t.Context(), dataset.Spec{Table: spmf(oracle.Seeded(1).Small()), Exclude: []string{"7"}}, options)
		wantFault(t, err, fault.InvalidSpec, text)
	}
}

func TestSharesAreEachItemsUtilityWhereTheItemsetOccurs(t *testing.T) {
	forSeeds(t, oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		data := g.Small()
		constraints, _ := g.Constraints(data, seed)
		trial := newTrial(g, seed, data, g.Query(algorithms[seed%len(algorithms)], constraints))
		trial.options.Shares, trial.options.Shard.Count = true, 1+seed%2*2
		r := trial.inShards(t, g, false)
		for _, set := range r.Itemsets[:min(len(r.Itemsets), result.MaxEvidence)] {
			if want := sharesOf(data, r.Describe(set).Items); !slices.Equal(set.Shares(), want) {
				t.Fatalf("%v: %v has shares %v, want %v", trial, r.Describe(set), set.Shares(), want)
			}
		}
	})
}

func sharesOf(data oracle.Data, items []string) []int64 {
	shares := make([]int64, len(items))
	for _, transaction := range data {
		utilities := map[string]int64{}
		for _, line := range transaction {
			utilities[line.Item] += line.Utility
		}
		if slices.ContainsFunc(items, func(item string) bool { _, held := utilities[item]; return !held }) {
			continue
		}
		for i, item := range items {
			shares[i] += utilities[item]
		}
	}
	return shares
}

func TestMergeRefusesPartsThatDoNotBelongTogether(t *testing.T) {
	part := func(data oracle.Data, index int) *result.Result {
		options := miner.Options{Query: query.Query{K: 3}, Shard: query.Shard{Index: index, Count: 2}}
		return trial{options: options}.mine(t, build(t, data, 2))
	}
	data := oracle.Paper()
	_, err := result.Merge([]*result.Result{part(data, 0), part(data[1:], 1)})
	wantFault(t, err, fault.SourceChanged, "shards 0 and 1 read different data")
	tight := build(t, data, 2)
	tight.SpareMemory = 1000
	staged := trial{options: miner.Options{Query: query.Query{K: 3}, Shard: query.Shard{Index: 1, Count: 2}}}.mine(t, tight)
	_, err = result.Merge([]*result.Result{part(data, 0), staged})
	wantFault(t, err, fault.SourceChanged, "different memory limits")
	for _, change := range []func(*result.Result){
		func(r *result.Result) { r.Query.K++ },
		func(r *result.Result) { r.Query.Algorithm = query.TKU },
		func(r *result.Result) { r.Query.Constraints.Include = []string{"C"} },
		func(r *result.Result) { r.Selection.Exclude = []string{"Z"} },
	} {
		other := part(data, 1)
		change(other)
		_, err = result.Merge([]*result.Result{part(data, 0), other})
		wantFault(t, err, fault.InvalidSpec, "shards 0 and 1 answer different queries")
	}
	for _, parts := range [][]*result.Result{nil, {part(data, 0)}, {part(data, 1), part(data, 1)}} {
		_, err = result.Merge(parts)
		wantFault(t, err, fault.Internal, "not one of each shard")
	}
}

func TestAResultPastTheLimitIsRefused(t *testing.T) {
	// Each of the best itemsets after the first leaves out one item of this order.
	const size = 30_000
	var names []string
	block := database.Block{Ends: []int32{size}}
	for item := range database.Item(size) {
		names = append(names, fmt.Sprint(item))
		block.Items, block.Utilities = append(block.Items, item), append(block.Utilities, 1)
	}
	db, err := database.New(names, nil, 0, []database.Block{block})
	if err != nil {
		t.Fatal(err)
	}
	_, err = miner.Mine(t.Context(), db, miner.Options{Query: query.Query{K: size}})
	wantFault(t, err, fault.ResultTooLarge, "lower `k`")

	db.SpareMemory = 64 << 20
	_, err = miner.Mine(t.Context(), db, miner.Options{Query: query.Query{K: size / 10}})
	wantFault(t, err, fault.OutOfMemory, "of the memory is left for it")
}

func TestProgressEndsWithTheWholeSearch(t *testing.T) {
	for _, algorithm := range algorithms {
		var seen []miner.Progress
		options := miner.Options{Query: query.Query{Algorithm: algorithm}, Progress: func(p miner.Progress) { seen = append(seen, p) }}
		if algorithm != query.SFU {
			options.K = 6
		}
		r, err := miner.Run(t.Context(), dataset.Spec{Table: spmf(oracle.Seeded(1).Data(oracle.Size{Transactions: 50, Items: 9, Length: 6}))}, options)
		if err != nil {
			t.Fatal(err)
		}
		if first, last := seen[0], seen[len(seen)-1]; first.Stage != miner.Reading || last.Stage != miner.Searching || last.Nodes != r.Stats.Nodes || last.Nodes == 0 {
			t.Errorf("%s: progress went from %+v to %+v, with %d nodes in the result", algorithm, first, last, r.Stats.Nodes)
		}
	}
}

// A shard can be redone by a newer release than the others. If this fails, the split has changed:
// raise splitVersion, and then update both here.
func TestTheSplitAmongShardsKeepsToItsVersion(t *testing.T) {
	const version, want = "3-", "ecb3b4291ad3f785"
	g := oracle.Seeded(1)
	small := build(t, g.Priced(g.Data(oracle.Size{Transactions: 400, Items: 60, Length: 9})), 50)
	// Only large data has its root looked ahead from, and only with little memory are the stages planned in rounds.
	large := g.Priced(g.Data(oracle.Size{Transactions: 6000, Items: 200, Length: 7}))
	tight := build(t, large, 500)
	tight.SpareMemory = 200_000
	split := sha256.New()
	for i, db := range []*database.Database{small, small, build(t, large, 500), tight} {
		q := query.Query{Algorithm: []query.Algorithm{query.TKU, query.TKO}[min(i, 1)], K: 2000}
		r := trial{options: miner.Options{Query: q, Shard: query.Shard{Count: 3}}}.mine(t, db)
		if !strings.HasPrefix(r.Part.Digest, version) {
			t.Fatalf("digest %q is not of version %q", r.Part.Digest, version)
		}
		// Every correct search finds the shard's best, however its border rises.
		for _, set := range r.Itemsets[:300] {
			fmt.Fprintln(split, r.Describe(set).Items)
		}
	}
	if got := fmt.Sprintf("%.8x", split.Sum(nil)); got != want {
		t.Errorf("the split hashes to %s, want %s", got, want)
	}
}

// TKU, which has no shortcut for a very large order, stands in for enumeration.
func TestOneGiantOrderAmongShortOnes(t *testing.T) {
	forSeeds(t, oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		data := g.Data(oracle.Size{Transactions: 200, Items: 400, Length: 4})
		var giant oracle.Transaction
		for _, transaction := range data {
			giant = append(giant, transaction...)
		}
		data = g.Priced(append(data, giant))
		constraints := query.Constraints{MinSupport: 2 + seed%2, Closed: seed&2 != 0, MinItems: seed >> 2 & 3, MaxItems: seed >> 4 & 1 * 3}
		db, trial := build(t, data, 50), newTrial(g, seed, data, query.Query{Algorithm: query.TKU, K: 1 + g.IntN(300), Constraints: constraints})
		want := oracle.Itemsets(trial.mine(t, db))
		trial.options.Algorithm = query.TKO
		trial.want(t, want, trial.mine(t, db))
	})
}
