package tku

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

var forms = []struct {
	name string
	form
}{
	{"base", form{loose: true, base: true}},
	{"paper", form{loose: true}},
	{"tight", form{}},
}

// Package miner holds the product's form against enumeration item by item. Here every form has to
// find the right utilities, with borders that only rise and never pass the k-th.
func TestEveryFormKeepsToSafeBorders(t *testing.T) {
	for seed := range 8 * oracle.Combinations {
		g := oracle.Seeded(seed)
		data := g.Small()
		constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
		data = data.Without(exclude)
		q := g.Query(query.TKU, constraints)
		var utilities []int64
		for _, s := range oracle.Enumerate(data).Answer(q) {
			utilities = append(utilities, s.Utility)
		}
		kth := int64(1)
		if len(utilities) >= q.K {
			kth = utilities[q.K-1]
		}
		for _, f := range forms {
			p := newProblem(t, data, q)
			found := p.NewGoal()
			if p.Absent != nil {
				continue
			}
			stats, trial := f.search(t.Context(), p, found), fmt.Sprintf("seed %d, form %s", seed, f.name)
			borders := append(slices.Clone(stats.Borders), result.StrategyBorder{Utility: kth})
			if !slices.IsSortedFunc(borders, func(a, b result.StrategyBorder) int { return cmp.Compare(a.Utility, b.Utility) }) {
				t.Errorf("%s: borders %v, and the k-th utility is %d", trial, stats.Borders, kth)
			}
			var got []int64
			outcome, _ := found.Outcome(t.Context(), 1)
			for _, set := range outcome.Itemsets {
				got = append(got, set.Utility)
			}
			want(t, trial, utilities, got)
		}
	}
}

func TestEachFormNeedsFewerCandidatesThanTheLast(t *testing.T) {
	g := oracle.Seeded(1)
	data := g.Priced(g.Data(oracle.Size{Transactions: 300, Items: 60, Length: 9}))
	q := query.Query{Algorithm: query.TKU, K: 10}
	var last result.Stats
	for i, f := range forms {
		stats := f.search(t.Context(), newProblem(t, data, q), goal.New(q, nil, query.MaxTies))
		if i > 0 && stats.Candidates >= last.Candidates {
			t.Errorf("form %s has %d candidates, and the one before it %d", f.name, stats.Candidates, last.Candidates)
		}
		if f.base && stats.Verified >= stats.Candidates {
			t.Errorf("form %s: SE verifies all %d candidates", f.name, stats.Verified)
		}
		last = stats
	}
	var strategies []string
	for _, b := range last.Borders {
		strategies = append(strategies, b.Strategy)
	}
	want(t, "strategies", []string{"PE", "NU", "MD", "MC", "SE"}, strategies)
}

func BenchmarkSearch(b *testing.B) {
	for name, size := range map[string]oracle.Size{
		"sparse": {Transactions: 50_000, Items: 2000, Length: 12},
		"dense":  {Transactions: 3000, Items: 30, Length: 24},
	} {
		b.Run(name, func(b *testing.B) {
			g, q := oracle.Seeded(1), query.Query{Algorithm: query.TKU, K: 1000}
			db, err := g.Priced(g.Data(size)).Database(4096)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				Search(b.Context(), problem.New(b.Context(), db, q, 1, query.Shard{}), goal.New(q, db.Names, query.MaxTies))
			}
		})
	}
}
