package score

import (
	"cmp"
	"math"
	"slices"

	"paydirt.dev/paydirt/miner/internal/affinity"
	"paydirt.dev/paydirt/miner/result"
)

// A tally sums up one itemset's totals. It keeps only those that may be the median.
type tally struct {
	support, utility, largest int64
	shares                    []int64
	orders                    []result.Order

	bracket
	// below, atLow and atHigh count the totals under the bracket and at its ends, and inside holds those
	// between. Many orders have the very same total, and the counts keep those out of memory.
	below, atLow, atHigh int64
	inside               []int64
	twiceMedian          int64
}

func newTally(b bracket) tally { return tally{bracket: b, largest: math.MinInt64} }

func (t *tally) add(found []occurrence) {
	low, width := t.low, uint64(t.high-t.low)
	utility, largest, below := t.utility, t.largest, t.below
	for _, o := range found {
		utility, largest = utility+o.total, max(largest, o.total)
		below -= (o.total - low) >> 63
		if uint64(o.total-low) > width {
			continue
		}
		switch o.total {
		case low:
			t.atLow++
		case t.high:
			t.atHigh++
		default:
			t.inside = append(t.inside, o.total)
		}
	}
	t.support, t.utility, t.largest, t.below = t.support+int64(len(found)), utility, largest, below
}

func (t *tally) merge(other *tally) {
	t.support, t.utility, t.largest = t.support+other.support, t.utility+other.utility, max(t.largest, other.largest)
	t.below, t.atLow, t.atHigh = t.below+other.below, t.atLow+other.atLow, t.atHigh+other.atHigh
	t.inside, t.orders = append(t.inside, other.inside...), append(t.orders, other.orders...)
	for i, share := range other.shares {
		t.shares[i] += share
	}
	*other = tally{}
}

// score returns the figures of a finished tally, whose pairs have at least this affinity.
func (t *tally) score(leastAffinity float64) Score {
	evidence := result.Evidence{Shares: t.shares, Measures: make([]int64, result.MeasureCount), Orders: t.orders}
	if t.support > 0 {
		evidence.Measures[result.TwiceMedian], evidence.Measures[result.LargestOrder] = t.twiceMedian, t.largest
	}
	if t.support >= affinity.MinSupport {
		evidence.Measures[result.AffinityMillionths] = int64(min(leastAffinity*1e6, 1<<62))
	}
	// Shorter ids come first, which puts numbers in their order.
	slices.SortFunc(t.orders, func(a, b result.Order) int { return cmp.Or(len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID)) })
	return Score{Utility: t.utility, Support: t.support, Evidence: evidence}
}
