package miner_test

import (
	"testing"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

func TestMinTransactionsCountsTheGroupsOfAllShards(t *testing.T) {
	spec := storeLines([]string{"north,1,A,1\n", "south,1,A,1\n", "east,1,A,1\n", "west,1,A,1\n"}, "store")
	for _, spec.MinTransactions = range []int64{4, 5} {
		var parts []*result.Result
		for index := range 3 {
			parts = append(parts, run(t, spec, miner.Options{Query: query.Query{K: 1}, Shard: query.Shard{Index: index, Count: 3}}))
		}
		_, err := result.Merge(parts)
		if enough := spec.MinTransactions == 4; (err == nil) != enough || !enough && fault.KindOf(err) != fault.TooFewTransactions {
			t.Errorf("with a minimum of %d: %v", spec.MinTransactions, err)
		}
	}
}
