//go:build data

package data_test

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/source"
)

// Dealing the lines out afresh keeps the invoices' sizes and the products' sales, and nothing else.
func TestShuffledInvoicesGiveNoBundle(t *testing.T) {
	retail, err := dataset.Load(t.Context(), dataset.Spec{Table: dataset.Table{Source: source.Paths(filepath.Join(dataFolder, "spmf", "online_retail.txt.gz"))}})
	if err != nil {
		t.Fatal(err)
	}
	var all database.Block
	for i := range retail.Blocks() {
		b := retail.Block(i, new(database.Block))
		for _, end := range b.Ends {
			all.Ends = append(all.Ends, int32(len(all.Items))+end)
		}
		all.Items, all.Utilities = append(all.Items, b.Items...), append(all.Utilities, b.Utilities...)
	}
	bundles := func() int {
		db, err := database.New(retail.Names, nil, retail.Places, []database.Block{all})
		if err != nil {
			t.Fatal(err)
		}
		r, err := miner.Mine(t.Context(), db, miner.Options{Query: query.Query{K: 10, Constraints: query.Constraints{MinAffinity: "2"}}})
		if err != nil {
			t.Fatal(err)
		}
		return len(r.Itemsets)
	}
	if found := bundles(); found < 10 {
		t.Errorf("the real invoices give %d bundles", found)
	}
	for seed := range uint64(3) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all.Items), func(i, j int) {
			all.Items[i], all.Items[j] = all.Items[j], all.Items[i]
			all.Utilities[i], all.Utilities[j] = all.Utilities[j], all.Utilities[i]
		})
		if found := bundles(); found > 0 {
			t.Errorf("seed %d: the shuffled invoices give %d bundles", seed, found)
		}
	}
}
