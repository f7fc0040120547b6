package search

import (
	"context"
	"reflect"
	"testing"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// Only data of many million lines is staged for its size, so this lowers that limit.
func TestStagesFindWhatEnumerationDoes(t *testing.T) {
	for seed := range 4 * oracle.Combinations {
		random := oracle.Seeded(seed)
		data := random.Data(oracle.Size{Transactions: 60, Items: 30, Length: 7})
		constraints, exclude := random.Constraints(data, seed%oracle.Combinations)
		data = data.Without(exclude)
		q := random.Query([]query.Algorithm{query.TKO, query.SFU}[random.IntN(2)], constraints)
		stageLines, shards := 1+random.IntN(40), 1+random.IntN(4)
		inStages := func(ctx context.Context, p *problem.Problem, g goal.Goal) result.Stats {
			s := newSearch(p)
			s.stageLines = stageLines
			return s.run(ctx, g)
		}
		db, err := data.Database(7)
		if err != nil {
			t.Fatal(err)
		}
		// Each shard prunes by a goal of its own, as in a pod.
		all := goal.New(q, db.Names, query.MaxTies)
		for index := range shards {
			if p := problem.New(t.Context(), db, q, 1+random.IntN(3), query.Shard{Index: index, Count: shards}); p.Absent == nil {
				p.Solve(t.Context(), planning{Goal: p.NewGoal(), keeper: all}, inStages)
			}
		}
		if got, want := oracle.Kept(t.Context(), all, db.Names), oracle.Enumerate(data).Answer(q); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, %+v in %d shards: got %v, want %v", seed, q, shards, got, want)
		}
	}
}
