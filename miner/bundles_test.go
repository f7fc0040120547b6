package miner_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
)

// Each choice among minAffinity, disjoint and perItem meets each choice among the other constraints.
func TestBundlesMatchEnumeration(t *testing.T) {
	const choices = 1<<3 - 1
	var withAffinity, withTriples atomic.Int32
	t.Cleanup(func() {
		if withTriples.Load()*10 < withAffinity.Load() {
			t.Errorf("only %d of %d results with a minAffinity have three items in an itemset", withTriples.Load(), withAffinity.Load())
		}
	})
	forSeeds(t, choices*oracle.Combinations, func(t *testing.T, seed int) {
		g, choice := oracle.Seeded(seed), 1+seed%choices
		data := g.Bundled()
		if choice&1 == 0 && g.IntN(2) == 0 {
			data = g.Small()
		}
		constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
		data = data.Without(exclude)
		if choice&1 != 0 {
			constraints.MinAffinity = []string{"0", "0.5", "0.75", "0.9", "1", "1.25"}[g.IntN(6)]
		}
		census := oracle.Enumerate(data)
		for _, algorithm := range algorithms {
			constraints.Disjoint = choice&2 != 0 && algorithm != query.SFU
			trial := newTrial(g, seed, data, g.Query(algorithm, constraints))
			trial.options.PerItem, trial.options.Shard.Count = choice&4 != 0, 1+g.IntN(2)*g.IntN(5)
			want := census.Answer(trial.options.Query)
			trial.want(t, want, trial.inShards(t, g, g.IntN(2) == 0))
			if constraints.MinAffinity != "" {
				withAffinity.Add(1)
				if slices.ContainsFunc(want, func(s oracle.Itemset) bool { return len(s.Items) > 2 }) {
					withTriples.Add(1)
				}
			}
		}
	})
}

func TestALittleSpareMemoryGivesTheSameBundles(t *testing.T) {
	forSeeds(t, 3*oracle.Combinations, func(t *testing.T, seed int) {
		g, choice := oracle.Seeded(seed), 1+seed%3
		data := g.Bundled()
		constraints, _ := g.Constraints(data, seed%oracle.Combinations)
		if choice&1 != 0 {
			constraints.MinAffinity = "0.75"
		}
		trial, db := newTrial(g, seed, data, g.Query(algorithms[g.IntN(len(algorithms))], constraints)), build(t, data, 30)
		trial.options.PerItem, db.SpareMemory = choice&2 != 0, 1+g.Int64N(20_000*int64(choice))
		trial.want(t, oracle.Enumerate(data).Answer(trial.options.Query), trial.mine(t, db))
	})
}

// A ranking full of one large order's subsets gives each round only one itemset.
func TestDisjointItemsetsFromManyRounds(t *testing.T) {
	t.Parallel()
	var data oracle.Data
	for order := range int64(12) {
		var lines oracle.Transaction
		for item := range 9 {
			lines = append(lines, oracle.Line{Item: fmt.Sprint(order, "-", item), Utility: 1 + order%2})
		}
		data = append(data, append(lines, oracle.Line{Item: fmt.Sprint("main", order/2), Utility: 100 * order}))
	}
	for _, algorithm := range []query.Algorithm{query.TKO, query.TKU} {
		trial := trial{"rounds", data, miner.Options{Query: query.Query{Algorithm: algorithm, K: 15, Constraints: query.Constraints{Disjoint: true}}}}
		trial.want(t, oracle.Enumerate(data).Answer(trial.options.Query), trial.mine(t, build(t, data, 5)))
	}
}

func TestEachItemsListCutsItsOwnTies(t *testing.T) {
	t.Parallel()
	data := oracle.Data{withGifts("tea", 5, 15), withGifts("jam", 7, 2)}
	census := oracle.Enumerate(data)
	for _, shards := range []int{1, 3} {
		trial := trial{"gifts", data, miner.Options{Query: query.Query{K: 2, PerItem: true}, Shard: query.Shard{Count: shards}}}
		r := trial.inShards(t, oracle.Seeded(1), false)
		if trial.want(t, census.Answer(trial.options.Query), r); len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "in 16 cases") {
			t.Errorf("%v: the warnings are %q", trial, r.Warnings)
		}
	}
}
