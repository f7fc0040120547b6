package goal

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestManyItemsetsAreSortedAsFewAre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	itemsets := make([]Itemset, 40_000)
	for i := range itemsets {
		itemsets[i] = Itemset{Items: []int32{int32(i)}, Utility: 1 + random.Int64N(1<<62)>>random.IntN(62), Support: random.Int32N(3)}
	}
	want := slices.SortedFunc(slices.Values(itemsets), Compare)
	if !slices.EqualFunc(sorted(itemsets, 3), want, func(a, b Itemset) bool { return Compare(a, b) == 0 }) {
		t.Error("the orders differ")
	}
}
