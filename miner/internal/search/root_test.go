package search

import (
	"context"
	"fmt"
	"reflect"
	"testing"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/internal/scratch"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// Only data of many million lines is staged for its size, so this lowers that limit.
func TestStagesFindWhatEnumerationDoes(t *testing.T) {
	for _, lines := range []int{1, 10, 40} {
		againstEnumeration(t, oracle.Size{Transactions: 60, Items: 30, Length: 7}, 2*lines, func(s *search) { s.stageLines = lines })
	}
}

// Stages that are planned in rounds scan the data again where there is no disk for their piles.
func TestRoundsFindWhatEnumerationDoes(t *testing.T) {
	for i, disk := range []string{"", "300"} {
		t.Setenv(scratch.LimitVariable, disk)
		againstEnumeration(t, oracle.Size{Transactions: 200, Items: 150, Length: 6}, 2*i, func(s *search) { s.stageLines, s.manyRows = 4, 1 })
	}
}

func TestLookingAheadFindsWhatEnumerationDoes(t *testing.T) {
	for i, size := range []oracle.Size{{Transactions: 40, Items: 10, Length: 7}, {Transactions: 150, Items: 3 * sharedWidth, Length: 6}} {
		againstEnumeration(t, size, 2*i, func(s *search) { s.manyRows, s.exactPairs = 0, 0 })
	}
}

func TestCondensingFindsWhatEnumerationDoes(t *testing.T) {
	sizes := []oracle.Size{{Transactions: 60, Items: 10, Length: 8}, {Transactions: 200, Items: 12, Length: 7}, {Transactions: 150, Items: 100, Length: 6}}
	for i, size := range sizes {
		againstEnumeration(t, size, 2*i, func(s *search) {
			s.manyRows, s.condensing = 1, condensing{spareItems: 2 * i, shrink: 1}
		})
	}
}

func TestLookingAheadSurvivesTheLargestUtilities(t *testing.T) {
	// The first item meets three others in each entry.
	data := oracle.Data{{{Item: "a", Utility: 4e18}}}
	for i := range 3 * sharedWidth {
		data[0] = append(data[0], oracle.Line{Item: fmt.Sprint("b", i), Utility: 1})
		data = append(data, oracle.Transaction{{Item: fmt.Sprint("c", i), Utility: 1}, {Item: "d", Utility: 1}})
	}
	r, g := newTestRoot(t, data, query.Query{K: 1})
	r.manyRows, r.exactPairs = 0, 0
	r.run(t.Context(), g)
	if kept := oracle.Kept(t.Context(), g, r.problem.Names); len(kept) != 1 || len(kept[0].Items) != len(data[0]) {
		t.Errorf("the best is not the whole long transaction: %.200s", fmt.Sprint(kept))
	}
}

func TestConflictsPruneNothingThatEnumerationFinds(t *testing.T) {
	for i, size := range []oracle.Size{{Transactions: 12, Items: 10, Length: 9}, {Transactions: 60, Items: 11, Length: 8}} {
		againstEnumeration(t, size, 2*i, func(s *search) { s.hardCells = 0 })
	}
}

func TestSearchingByRowsFindsWhatEnumerationDoes(t *testing.T) {
	sizes := []oracle.Size{
		{Transactions: 5, Items: 12, Length: 10}, {Transactions: 12, Items: 10, Length: 8}, {Transactions: 30, Items: 9, Length: 7},
		{Transactions: 150, Items: 12, Length: 7}, {Transactions: 200, Items: 150, Length: 6},
	}
	for i, size := range sizes {
		againstEnumeration(t, size, 2*i, func(s *search) {
			s.hardCells, s.sides = 0, sideChooser{fewestItems: 2 * i % 3, rowCost: float64(i % 2)}
		})
	}
}

// againstEnumeration runs a tuned search with every combination of constraints, twice, in shards.
func againstEnumeration(t *testing.T, size oracle.Size, round int, tune func(*search)) {
	t.Helper()
	for seed := round * oracle.Combinations; seed < (round+2)*oracle.Combinations; seed++ {
		random := oracle.Seeded(seed)
		data := random.Data(size)
		constraints, exclude := random.Constraints(data, seed%oracle.Combinations)
		if data = data.Without(exclude); size.Transactions >= 150 && random.IntN(3) == 0 {
			constraints.MinAffinity, constraints.MinItems = "0.4", max(constraints.MinItems, 2)
		}
		q := random.Query([]query.Algorithm{query.TKO, query.SFU}[random.IntN(2)], constraints)
		shards := 1 + random.IntN(4)
		tuned := func(ctx context.Context, p *problem.Problem, g goal.Goal) result.Stats {
			s := newSearch(p)
			tune(s)
			return s.run(ctx, g)
		}
		db, err := data.Database(7)
		if err != nil {
			t.Fatal(err)
		}
		// Each shard prunes by a goal of its own, as in a pod.
		all := goal.New(q, db.Names, goal.Limits{Ties: query.MaxTies})
		for index := range shards {
			if p := problem.New(t.Context(), db, q, 1+random.IntN(3), query.Shard{Index: index, Count: shards}); p.Absent == nil {
				p.Solve(t.Context(), planning{Goal: p.NewGoal(), keeper: all}, tuned)
			}
		}
		if got, want := oracle.Kept(t.Context(), all, db.Names), oracle.Enumerate(data).Answer(q); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, %+v in %d shards: got %v, want %v", seed, q, shards, got, want)
		}
	}
}
