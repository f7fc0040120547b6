package tku

import (
	"cmp"
	"slices"
	"testing"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// Package miner holds the results against enumeration. Here the borders have to be safe on the way:
// they only rise, and never pass the k-th utility.
func TestEveryStrategyKeepsToASafeBorder(t *testing.T) {
	for seed := range 8 * oracle.Combinations {
		g := oracle.Seeded(seed)
		data := g.Small()
		constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
		data = data.Without(exclude)
		q := g.Query(query.TKU, constraints)
		kth := result.StrategyBorder{Utility: 1}
		if answer := oracle.Enumerate(data).Answer(q); len(answer) >= q.K {
			kth.Utility = answer[q.K-1].Utility
		}
		if p := newProblem(t, data, q); p.Absent == nil {
			borders := p.Solve(t.Context(), p.NewGoal(), Search).Borders
			borders = append(borders, kth)
			if !slices.IsSortedFunc(borders, func(a, b result.StrategyBorder) int { return cmp.Compare(a.Utility, b.Utility) }) {
				t.Errorf("seed %d: the borders, and then the k-th utility, are %v", seed, borders)
			}
		}
	}
}

func TestStrategiesRunInThePapersOrder(t *testing.T) {
	p := newProblem(t, oracle.Paper(), query.Query{Algorithm: query.TKU, K: 4})
	var strategies []string
	for _, b := range Search(t.Context(), p, p.NewGoal()).Borders {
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
				Search(b.Context(), problem.New(b.Context(), db, q, 1, query.Shard{}), goal.New(q, db.Names, goal.Limits{Ties: query.MaxTies}))
			}
		})
	}
}
