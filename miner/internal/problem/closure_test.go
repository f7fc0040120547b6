package problem

import (
	"slices"
	"testing"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
)

// Only large data has lists in its index, so this also builds one with no spare words.
func TestClosureAgreesWithAScan(t *testing.T) {
	for seed := range 40 {
		random := oracle.Seeded(seed)
		data := random.Data(oracle.Size{Transactions: 700, Items: 300, Length: 6})
		db, err := data.Database(50)
		if err != nil {
			t.Fatal(err)
		}
		var rows [][]database.Item
		for i := range db.Blocks() {
			b := Block{Block: db.Block(i, new(database.Block))}
			for t := range b.Ends {
				items, _, _ := b.Transaction(t)
				rows = append(rows, items)
			}
		}
		p := New(t.Context(), db, query.Query{}, 1, query.Shard{})
		p.index = p.newIndex(t.Context(), seed%2*spareWords)
		closure := p.NewClosure()
		for range 100 {
			row := rows[random.IntN(len(rows))]
			items := row[:1+random.IntN(len(row))]
			support, common := 0, slices.Clone(row)
			for _, other := range rows {
				lacks := func(item database.Item) bool { return !slices.Contains(other, item) }
				if !slices.ContainsFunc(items, lacks) {
					support, common = support+1, slices.DeleteFunc(common, lacks)
				}
			}
			if closed, alone := closure.Closed(items), closure.alone(items); closed != (len(common) == len(items)) || alone != (support == 1) {
				t.Fatalf("seed %d: %v is in %d transactions, which share %v: got closed %t, alone %t", seed, items, support, common, closed, alone)
			}
		}
	}
}
