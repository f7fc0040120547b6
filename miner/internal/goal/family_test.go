package goal

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"paydirt.dev/paydirt/miner/query"
)

// members lists a family's candidates one by one.
func members(f Family, c query.Constraints) (all []Itemset) {
	for chosen := range uint(1) << len(f.Optional) {
		set := Itemset{Items: slices.Clone(f.Items), Utility: f.Utility, Support: f.Support}
		for ; chosen != 0; chosen &= chosen - 1 {
			e := f.Optional[bits.TrailingZeros(chosen)]
			set.Items, set.Utility = append(set.Items, e.Item), set.Utility+e.Utility
		}
		if slices.Sort(set.Items); set.Utility > 0 && len(set.Items) >= c.MinItems && len(set.Items) <= c.MaxItems {
			all = append(all, set)
		}
	}
	return all
}

// Large families wait to be counted, and a family of over 64 items spans several words of a walk.
func TestLargeFamiliesGiveTheBestOfTheirMembers(t *testing.T) {
	const items = 400
	names := make([]string, items)
	for i := range names {
		names[i] = fmt.Sprintf("%03d", i)
	}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 15))
		required, spread, ties := 1+random.IntN(2)*random.IntN(130), 2+random.Int64N(2)*200, 1+random.IntN(300)
		q := query.Query{K: largeK + random.IntN(200), Constraints: query.Constraints{MinItems: required + random.IntN(4), MaxItems: required + 7 + random.IntN(6)}}
		g := New(q, names, Limits{Ties: int64(ties)})
		var want []Itemset
		for family := range 3 + int(seed%5/4)*mostDeferred {
			// The first item tells the families apart.
			f := Family{Items: []int32{int32(family)}, Point: Point{Utility: random.Int64N(spread), Support: 1 + random.Int32N(2)}}
			for _, item := range random.Perm(items - 100)[:required-1+9+random.IntN(2)] {
				if len(f.Items) < required {
					f.Items = append(f.Items, int32(100+item))
				} else {
					f.Optional = append(f.Optional, PerfectExtension{int32(100 + item), 1 + random.Int64N(spread) - spread/20})
				}
			}
			want = append(want, members(f, q.Constraints)...)
			g.Offer(f)
		}
		slices.SortFunc(want, Compare)
		least := want[q.K-1].Utility
		if want = slices.DeleteFunc(want, func(set Itemset) bool { return set.Utility < least }); len(want) > q.K+ties {
			want = want[:q.K]
		}

		got, err := g.Outcome(t.Context(), 2)
		used := map[int32]bool{}
		for _, set := range got.Itemsets {
			for i, number := range set.Items {
				set.Items[i], used[number] = got.Items[number], true
			}
		}
		if err != nil || !reflect.DeepEqual(got.Itemsets, want) || len(used) != len(got.Items) {
			t.Errorf("seed %d: got %d itemsets that use %d of %d items, and the error %v; want %d", seed, len(got.Itemsets), len(used), len(got.Items), err, len(want))
		}
	}
}
