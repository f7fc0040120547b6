package search

import (
	"slices"
	"testing"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
)

// Only data of many million lines is staged for its size, so this lowers that limit.
func TestStagesFindWhatEnumerationDoes(t *testing.T) {
	for seed := range 200 {
		random := oracle.Seeded(seed)
		data := random.Data(oracle.Size{Transactions: 60, Items: 30, Length: 7})
		q := random.Query([]query.Algorithm{query.TKO, query.SFU}[seed%2], query.Constraints{})
		r, g := newTestRoot(t, data, q)
		for r.stageLines = 1 + random.IntN(40); r.next(t.Context(), g); {
			r.pool.Add(&r.table, 0, len(r.table.branches))
			r.run(g, len(r.table.items))
		}

		var got, want []goal.Point
		outcome, _ := g.Outcome(t.Context(), 1)
		for _, set := range outcome.Itemsets {
			got = append(got, goal.Point{Utility: set.Utility, Support: set.Support})
		}
		for _, set := range oracle.Enumerate(data).Answer(q) {
			want = append(want, goal.Point{Utility: set.Utility, Support: int32(set.Support)})
		}
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d, %+v: got %v, want %v", seed, q, got, want)
		}
	}
}
