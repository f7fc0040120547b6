package miner_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// withGifts returns an order of one product and so many free items, which makes 2^gifts ties.
func withGifts(product string, utility int64, gifts int) oracle.Transaction {
	order := oracle.Transaction{{Item: product, Utility: utility}}
	for i := range gifts {
		order = append(order, oracle.Line{Item: fmt.Sprint(product, "-gift", i)})
	}
	return order
}

func topOrSkyline(algorithm query.Algorithm, k int) query.Query {
	if algorithm == query.SFU {
		k = 0
	}
	return query.Query{Algorithm: algorithm, K: k}
}

// mineMerged returns the first error of any shard or of their merging.
func mineMerged(t *testing.T, data oracle.Data, q query.Query, shards int) (*result.Result, error) {
	t.Helper()
	var parts []*result.Result
	for index := range shards {
		r, err := miner.Mine(t.Context(), build(t, data, 1), miner.Options{Query: q, Shard: query.Shard{Index: index, Count: shards}})
		if err != nil || shards == 1 {
			return r, err
		}
		parts = append(parts, r)
	}
	return result.Merge(parts)
}

func warnsOfTies(r *result.Result) bool {
	return slices.ContainsFunc(r.Warnings, func(warning string) bool { return strings.Contains(warning, " tie ") })
}

func TestTheTieRuleMatchesEnumeration(t *testing.T) {
	var cut, whole atomic.Int32
	t.Cleanup(func() {
		if cut.Load() < 8 || whole.Load() < 8 {
			t.Errorf("ties were cut in %d trials and whole in %d: the data does not test the rule", cut.Load(), whole.Load())
		}
	})
	forSeeds(t, 8, func(t *testing.T, seed int) {
		g := oracle.Seeded(seed)
		// Every order has up to two products among its gifts, whose names sort on both sides of them.
		var data oracle.Data
		for range 1 + g.IntN(3) {
			var order oracle.Transaction
			for i, item := range g.Perm(17)[:15] {
				order = append(order, oracle.Line{Item: fmt.Sprint(item)})
				if i == 0 || i == 1 && g.IntN(3) == 0 {
					order[i] = oracle.Line{Item: fmt.Sprint(item, "p"), Utility: 5 - 4*int64(i) + g.Int64N(2)}
				}
			}
			data = append(data, order)
		}
		census := oracle.Enumerate(data)
		for _, algorithm := range algorithms {
			for _, c := range []query.Constraints{{}, {MinItems: g.IntN(6), MaxItems: 7 + g.IntN(5)}} {
				trial := newTrial(g, seed, data, g.Query(algorithm, c))
				want := census.Answer(trial.options.Query)
				isCut := len(want) < len(census.AnswerWithAllTies(trial.options.Query))
				map[bool]*atomic.Int32{true: &cut, false: &whole}[isCut].Add(1)
				for _, trial.options.Shard.Count = range []int{1, 2 + g.IntN(6)} {
					r := trial.inShards(t, g, g.IntN(2) == 0)
					if trial.want(t, want, r); warnsOfTies(r) != isCut {
						t.Fatalf("%v: ties are cut: %t, but the warnings are %q", trial, isCut, r.Warnings)
					}
				}
			}
		}
	})
}

func TestTiesPastAllCountingGiveTheFirstK(t *testing.T) {
	t.Parallel()
	data := oracle.Data{withGifts("tea", 5, 200), {{Item: "jam", Utility: 1}}}
	first := []oracle.Itemset{
		{Items: []string{"tea"}, Utility: 5, Support: 1},
		{Items: []string{"tea", "tea-gift0"}, Utility: 5, Support: 1},
		{Items: []string{"tea", "tea-gift1"}, Utility: 5, Support: 1},
	}
	for _, algorithm := range algorithms {
		for _, shards := range []int{1, 3, query.MaxShards} {
			for _, maxItems := range []int{0, 12} {
				trial := trial{"gifts", nil, miner.Options{Query: topOrSkyline(algorithm, 3), Shard: query.Shard{Count: shards}}}
				trial.options.Constraints.MaxItems = maxItems
				r, err := mineMerged(t, data, trial.options.Query, shards)
				if err != nil || !warnsOfTies(r) {
					t.Fatalf("%v: got error %v, want a warning", trial, err)
				}
				trial.want(t, first[:max(trial.options.K, 1)], r)
			}
		}
	}
}

func TestTheTieLimitIsExactOverAllShards(t *testing.T) {
	t.Parallel()
	for _, algorithm := range algorithms {
		q := topOrSkyline(algorithm, 3)
		var data oracle.Data
		for i := range q.K + query.MaxTies + 1 {
			data = append(data, oracle.Transaction{{Item: fmt.Sprint(i), Utility: 5}})
		}
		for _, data := range []oracle.Data{data, data[1:]} {
			want := oracle.Enumerate(data).Answer(q)
			for _, shards := range []int{1, 3} {
				trial := trial{"singles", data, miner.Options{Query: q, Shard: query.Shard{Count: shards}}}
				trial.want(t, want, trial.inShards(t, oracle.Seeded(1), false))
			}
		}
	}
}

func TestShardsStoredWithoutATieLimitMergeWhole(t *testing.T) {
	t.Parallel()
	var data oracle.Data
	for i := range 1 << 14 {
		data = append(data, oracle.Transaction{{Item: fmt.Sprint(i), Utility: 5}})
	}
	var parts []*result.Result
	for index := range 2 {
		part := trial{options: miner.Options{Query: query.Query{K: 1}, Shard: query.Shard{Index: index, Count: 2}}}.mine(t, build(t, data, 1000))
		part.Part.MaxTies, parts = 0, append(parts, part)
	}
	if r, err := result.Merge(parts); err != nil || len(r.Itemsets) != 1<<14 {
		t.Errorf("want all %d ties, got error %v", 1<<14, err)
	}
}

func TestTiesBelowTheFinalBorderDoNoHarm(t *testing.T) {
	t.Parallel()
	// The order with the gifts has the highest estimates, so its ties come first.
	gifts := append(withGifts("tea", 50, 40), oracle.Line{Item: "mug", Utility: 50})
	data := oracle.Data{gifts, {{Item: "mug", Utility: -60}}, {{Item: "jam", Utility: 50}}, {{Item: "jam", Utility: 51}}}
	for _, algorithm := range algorithms {
		for _, shards := range []int{1, 3} {
			trial := trial{"gifts", nil, miner.Options{Query: topOrSkyline(algorithm, 1), Shard: query.Shard{Count: shards}}}
			r, err := mineMerged(t, data, trial.options.Query, shards)
			if err != nil {
				t.Fatalf("%v: %v", trial, err)
			}
			trial.want(t, []oracle.Itemset{{Items: []string{"jam"}, Utility: 101, Support: 2}}, r)
		}
	}
}

// endless returns dense data with mixed signs, on which bounds prune so little that no search ends.
func endless() (oracle.Data, query.Constraints) {
	g := oracle.Seeded(1)
	data := make(oracle.Data, 400)
	for t := range data {
		for item := range 150 {
			if g.IntN(10) > 0 {
				data[t] = append(data[t], oracle.Line{Item: fmt.Sprint(item), Utility: g.Int64N(2001) - 1000})
			}
		}
	}
	return data, query.Constraints{MinItems: 30}
}

func TestCancellationEndsTheSearchWithNoResult(t *testing.T) {
	t.Parallel()
	data, constraints := endless()
	db, enough := build(t, data, 50), errors.New("enough")
	for _, algorithm := range algorithms {
		for _, nodes := range []int64{0, 1} {
			ctx, cancel := context.WithCancelCause(t.Context())
			options := miner.Options{Query: topOrSkyline(algorithm, 1000), Threads: 3, Progress: func(p miner.Progress) {
				if p.Nodes >= nodes {
					cancel(enough)
				}
			}}
			options.Constraints = constraints
			if r, err := miner.Mine(ctx, db, options); r != nil || !errors.Is(err, enough) {
				t.Errorf("%s, cancelled after %d nodes: got error %v, want no result and the cause", algorithm, nodes, err)
			}
			cancel(nil)
		}
	}
}

func TestMinItemsThatOnlyLossesCanMeet(t *testing.T) {
	t.Parallel()
	// Of the 10^29 ways to fill up with returns, the cheapest is the result.
	const returns, minItems = 100, 50
	order := oracle.Transaction{{Item: "tv", Utility: 1_000_000}}
	for i := range int64(returns) {
		order = append(order, oracle.Line{Item: fmt.Sprintf("return%02d", i), Utility: -100 - i})
	}
	best := oracle.Itemset{Support: 1}
	for _, line := range order[:minItems] {
		best.Items, best.Utility = append(best.Items, line.Item), best.Utility+line.Utility
	}
	slices.Sort(best.Items)
	for _, algorithm := range algorithms {
		trial := trial{"returns", nil, miner.Options{Query: topOrSkyline(algorithm, 1)}}
		trial.options.Constraints.MinItems = minItems
		trial.want(t, []oracle.Itemset{best}, trial.mine(t, build(t, oracle.Data{order}, 1)))
	}
}

func TestAMergedSkylineHasItsShares(t *testing.T) {
	t.Parallel()
	// Only one shard finds the pair. The others keep all their ties, which come before the single items.
	pair := oracle.Transaction{{Item: "gin", Utility: 150}, {Item: "tonic", Utility: 150}}
	data := oracle.Data{pair, pair}
	for i := range result.MaxEvidence / 2 {
		data = append(data, withGifts(fmt.Sprint("tea", i), 500, 3))
	}
	for support := 3; support < 9; support++ {
		single := oracle.Transaction{{Item: fmt.Sprint("jam", support), Utility: int64(200 / support / support)}}
		data = append(data, slices.Repeat(oracle.Data{single}, support)...)
	}
	trial := trial{"teas", data, miner.Options{Query: query.Query{Algorithm: query.SFU}, Shares: true}}
	want := trial.mine(t, build(t, data, 50))
	for _, trial.options.Shard.Count = range []int{2, 3} {
		if diff := cmp.Diff(want.Itemsets, trial.inShards(t, oracle.Seeded(1), false).Itemsets); diff != "" {
			t.Errorf("%v (-whole +merged):\n%s", trial, diff)
		}
	}
}
