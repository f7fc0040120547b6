package problem

import (
	"math"
	"testing"

	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
)

func TestClimbingRaisesTheNeedAndNeverPastAResult(t *testing.T) {
	raised := 0
	for seed := range 6 * oracle.Combinations {
		g := oracle.Seeded(seed)
		data := g.Data(oracle.Size{Transactions: 2 + g.IntN(30), Items: 10, Length: 8})
		constraints, exclude := g.Constraints(data, seed%oracle.Combinations)
		if data = data.Without(exclude); constraints.MaxItems > 0 {
			constraints.MaxItems = leastRoom + len(constraints.Include)
		}
		q := g.Query([]query.Algorithm{query.TKO, query.SFU}[g.IntN(2)], constraints)
		db, err := data.Database(7)
		if err != nil {
			t.Fatal(err)
		}
		p := New(t.Context(), db, q, 1, query.Shard{})
		if p.Absent != nil {
			continue
		}
		seeded := p.NewGoal()
		if p.NewClimber(t.Context()).Climb(t.Context(), seeded, math.MaxInt64); seeded.Need(1) > 1 {
			raised++
		}
		for _, set := range oracle.Enumerate(data).Answer(q) {
			if need := seeded.Need(int32(set.Support)); set.Utility < need {
				t.Fatalf("seed %d, %+v: the need is %d, above the result's %v", seed, q, need, set)
			}
		}
	}
	if raised < 2*oracle.Combinations {
		t.Errorf("climbing raised the need in only %d trials", raised)
	}
}
