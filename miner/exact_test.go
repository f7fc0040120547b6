package miner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/source"
)

var algorithms = []query.Algorithm{query.TKO, query.TKU, query.SFU}

// forSeeds runs check for count seeds, on all cores. PAYDIRT_SEEDS multiplies the count.
func forSeeds(t *testing.T, count int, check func(t *testing.T, seed int)) {
	t.Helper()
	t.Parallel()
	if text := os.Getenv("PAYDIRT_SEEDS"); text != "" {
		factor, err := strconv.Atoi(text)
		if err != nil || factor < 1 {
			t.Fatalf("PAYDIRT_SEEDS is %q, not a number from 1 up", text)
		}
		count *= factor
	}
	const lanes = 4
	for lane := range lanes {
		t.Run(fmt.Sprint("lane ", lane), func(t *testing.T) {
			t.Parallel()
			for seed := lane; seed < count; seed += lanes {
				check(t, seed)
			}
		})
	}
}

func build(t *testing.T, data oracle.Data, perBlock int) *database.Database {
	t.Helper()
	db, err := data.Database(perBlock)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

// A trial is one query of one data set, with what a failure needs to be repeated.
type trial struct {
	name    string
	data    oracle.Data
	options miner.Options
}

func (c trial) String() string {
	text := fmt.Sprintf("%s, %+v, %d threads, %d shards", c.name, c.options.Query, c.options.Threads, c.options.Shard.Count)
	if len(c.data) <= 30 {
		text += "\n" + string(c.data.SPMF())
	}
	return text
}

func (c trial) mine(t *testing.T, db *database.Database) *result.Result {
	t.Helper()
	r, err := miner.Mine(t.Context(), db, c.options)
	if err != nil {
		t.Fatalf("%v: %v", c, err)
	}
	return r
}

func (c trial) want(t *testing.T, want []oracle.Itemset, r *result.Result) {
	t.Helper()
	used := map[int32]bool{}
	for set := range r.All() {
		for _, item := range set.Items {
			used[item] = true
		}
	}
	if len(used) != len(r.Items) {
		t.Fatalf("%v: the itemsets use %d of the result's %d items", c, len(used), len(r.Items))
	}
	// Comparing with cmp takes longer than mining, so it only explains failures.
	if got := oracle.Itemsets(r); !reflect.DeepEqual(want, got) {
		t.Fatalf("%v (-want +got):\n%.4000s", c, cmp.Diff(want, got))
	}
}

// inShards mines each shard in turn and merges them. Each has its own order of transactions, and
// so its own item numbers, as pods may have.
func (c trial) inShards(t *testing.T, g oracle.Generator, exchange bool) *result.Result {
	t.Helper()
	count := c.options.Shard.Count
	parts, borders := make([]*result.Result, count), make([]query.Border, count)
	for _, index := range g.Perm(count) {
		c.options.Shard.Index = index
		if exchange {
			c.options.Exchange = func(_ string, own query.Border) (others []query.Border) {
				borders[index] = own
				return append(append(others, borders[:index]...), borders[index+1:]...)
			}
		}
		shuffled := make(oracle.Data, len(c.data))
		for from, to := range g.Perm(len(c.data)) {
			shuffled[to] = c.data[from]
		}
		parts[index] = c.mine(t, build(t, shuffled, 1+g.IntN(len(c.data))))
	}
	merged, err := result.Merge(parts)
	if err != nil {
		t.Fatalf("%v: %v", c, err)
	}
	return merged
}

func newTrial(g oracle.Generator, seed int, data oracle.Data, q query.Query) trial {
	return trial{fmt.Sprint("seed ", seed), data, miner.Options{Query: q, Threads: []int{1, 1, 2, 3, 8}[g.IntN(5)]}}
}

// againstEnumeration asks each algorithm one query with no constraint and one with the seed's combination.
func againstEnumeration(t *testing.T, g oracle.Generator, seed int, data oracle.Data) {
	t.Helper()
	constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
	data = data.Without(exclude)
	census, db := oracle.Enumerate(data), build(t, data, 1+g.IntN(len(data)))
	for _, algorithm := range algorithms {
		for _, c := range []query.Constraints{{}, constraints} {
			trial := newTrial(g, seed, data, g.Query(algorithm, c))
			trial.want(t, census.Answer(trial.options.Query), trial.mine(t, db))
		}
	}
}

func TestSmallDatabasesMatchEnumeration(t *testing.T) {
	forSeeds(t, 32*oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		againstEnumeration(t, g, seed, g.Small())
	})
}

func TestDatabasesWithManyItemsMatchEnumeration(t *testing.T) {
	forSeeds(t, oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		againstEnumeration(t, g, seed, g.Data(oracle.Size{Transactions: 100 + g.IntN(300), Items: 70 + g.IntN(600), Length: 5}))
	})
}

func TestDatabasesWithLongTransactionsMatchEnumeration(t *testing.T) {
	forSeeds(t, oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		againstEnumeration(t, g, seed, g.Data(oracle.Size{Transactions: 2 + g.IntN(20), Items: 11 + g.IntN(3), Length: 11}))
	})
}

func spmf(data oracle.Data) dataset.Table {
	return dataset.Table{Source: source.Bytes("data.txt", data.SPMF()), Format: dataset.SPMF}
}

func TestRunMatchesEnumeration(t *testing.T) {
	forSeeds(t, 3*oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		data := g.Small()
		constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
		census := oracle.Enumerate(data.Without(exclude))
		for _, algorithm := range algorithms {
			trial := newTrial(g, seed, data, g.Query(algorithm, constraints))
			trial.name += fmt.Sprint(", exclude ", exclude)
			r, err := miner.Run(t.Context(), dataset.Spec{Table: spmf(data), Exclude: exclude}, trial.options)
			if err != nil {
				t.Fatalf("%v: %v", trial, err)
			}
			trial.want(t, census.Answer(trial.options.Query), r)
		}
	})
}

func TestShardsMatchEnumeration(t *testing.T) {
	forSeeds(t, 6*oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		data := g.Small()
		constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
		data = data.Without(exclude)
		census := oracle.Enumerate(data)
		for _, algorithm := range algorithms {
			trial := newTrial(g, seed, data, g.Query(algorithm, constraints))
			if trial.options.Shard.Count = 2 + g.IntN(4); g.IntN(50) == 0 {
				trial.options.Shard.Count = query.MaxShards
			}
			trial.want(t, census.Answer(trial.options.Query), trial.inShards(t, g, g.IntN(2) == 0))
		}
	})
}

// These are past enumeration, so TKO on one thread stands in for it. TKU shares none of its search.
func TestLargerDatabasesGiveOneResult(t *testing.T) {
	sizes := []oracle.Size{
		{Transactions: 3000, Items: 400, Length: 10},
		{Transactions: 1000, Items: 16, Length: 13},
		{Transactions: 150, Items: 40, Length: 24},
		{Transactions: 40, Items: 900, Length: 130},
		{Transactions: 6, Items: 120, Length: 80},
	}
	forSeeds(t, 4*len(sizes), func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		data := g.Priced(g.Data(sizes[seed%len(sizes)]))
		constraints, exclude := g.Constraints(data, g.IntN(oracle.Combinations)&g.IntN(oracle.Combinations))
		data = data.Without(exclude)
		db := build(t, data, 1+g.IntN(len(data)))
		for _, group := range [][]query.Algorithm{{query.TKO, query.TKU}, {query.SFU}} {
			trial := newTrial(g, seed, data, g.Query(group[0], constraints))
			trial.options.Threads = 1
			want := oracle.Itemsets(trial.mine(t, db))
			for _, trial.options.Algorithm = range group {
				trial.options.Threads, trial.options.Shard = 2+g.IntN(6), query.Shard{}
				trial.want(t, want, trial.mine(t, db))
				trial.options.Shard.Count = 2 + g.IntN(3)
				trial.want(t, want, trial.inShards(t, g, g.IntN(2) == 0))
			}
		}
	})
}

// The files are small cases that published miners get wrong.
func TestEdgeFilesMatchEnumeration(t *testing.T) {
	paths, err := filepath.Glob("testdata/edge/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no edge files: %v", err)
	}
	for _, path := range paths {
		data := readEdgeFile(t, path)
		queries := []query.Query{{Algorithm: query.SFU}}
		for _, k := range []int{1, 4, 100} {
			queries = append(queries, query.Query{Algorithm: query.TKO, K: k}, query.Query{Algorithm: query.TKU, K: k})
		}
		for _, q := range queries {
			trial := trial{path, data, miner.Options{Query: q}}
			r, err := miner.Run(t.Context(), dataset.Spec{Table: dataset.Table{Source: source.Paths(path)}}, trial.options)
			if err != nil {
				t.Fatalf("%v: %v", trial, err)
			}
			trial.want(t, oracle.Enumerate(data).Answer(q), r)
		}
	}
}

func readEdgeFile(t *testing.T, path string) oracle.Data {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var data oracle.Data
	for line := range strings.Lines(string(text)) {
		parts := strings.Split(line, ":")
		var transaction oracle.Transaction
		for i, item := range strings.Fields(parts[0]) {
			utility, err := strconv.ParseInt(strings.Fields(parts[2])[i], 10, 64)
			if err != nil {
				t.Fatal(err)
			}
			transaction = append(transaction, oracle.Line{Item: item, Utility: utility})
		}
		data = append(data, transaction)
	}
	return data
}

// On dense data with more than a few items, the root is built in stages and each has its own plan.
func TestDenseDatabasesMatchEnumerationInShards(t *testing.T) {
	forSeeds(t, oracle.Combinations, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		data := g.Data(oracle.Size{Transactions: 100 + g.IntN(200), Items: 17 + g.IntN(14), Length: 8})
		constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
		data = data.Without(exclude)
		census := oracle.Enumerate(data)
		for _, algorithm := range algorithms {
			trial := newTrial(g, seed, data, g.Query(algorithm, constraints))
			trial.options.Shard.Count = 1 + g.IntN(4)
			trial.want(t, census.Answer(trial.options.Query), trial.inShards(t, g, g.IntN(2) == 0))
		}
	})
}
