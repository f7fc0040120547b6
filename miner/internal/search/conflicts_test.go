package search

import (
	"math/rand/v2"
	"testing"
)

func TestTheConflictBoundIsSafeAndBeatsThePlainSum(t *testing.T) {
	const items = 8
	random, c, proofs := rand.New(rand.NewPCG(1, 2)), conflictBound{gains: make([]int64, items)}, 0
	for range 2000 {
		var o occurrences
		var sum int64
		low, density, scale := -random.Int64N(4), random.Float64(), int64(1)<<random.IntN(50)
		for range 1 + random.IntN(12) {
			r := row{utility: (low + random.Int64N(20)) * scale, from: int32(len(o.items))}
			for item := range int32(items) {
				if random.Float64() < density {
					o.items, o.utilities = append(o.items, item), append(o.utilities, (low+random.Int64N(10))*scale)
					sum += max(o.utilities[len(o.items)-1], 0)
				}
			}
			r.to, sum = int32(len(o.items)), sum+max(r.utility, 0)
			o.rows = append(o.rows, r)
		}
		var best int64
		for extension := range 1 << items {
			var utility int64
			for _, r := range o.rows {
				lacking, inRow := extension, r.utility
				for at := r.from; at < r.to; at++ {
					if bit := 1 << o.items[at]; extension&bit != 0 {
						lacking, inRow = lacking&^bit, inRow+o.utilities[at]
					}
				}
				if lacking == 0 {
					utility += inRow
				}
			}
			best = max(best, utility)
		}
		if c.below(best, []occurrences{o}, 0, items) {
			t.Fatalf("%+v is said to be below %d, which an extension has", o, best)
		}
		if c.below(sum*3/4, []occurrences{o}, 0, items) {
			proofs++
		}
	}
	if proofs < 1000 {
		t.Errorf("the bound is below three quarters of the plain sum in only %d of 2000 trials", proofs)
	}
}
