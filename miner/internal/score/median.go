package score

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// A median is found as Floyd and Rivest's SELECT finds it: a sample gives a bracket around it, and
// only the totals in the bracket are kept. The sample is random, and the median is exact all the same.

// A bracket is a range of totals, with both its ends.
type bracket struct{ low, high int64 }

// everything holds every total, since a database's absolute utilities add up to less than 2^62.
var everything = bracket{-1 << 62, 1<<62 - 1}

// guessMedians returns, for each list, a bracket that almost surely holds its median.
func guessMedians(ctx context.Context, c *census, lists [][]int32, threads int) []bracket {
	brackets := slices.Repeat([]bracket{everything}, len(lists))
	const fewTotals = 100_000
	if c.transactions*int64(len(lists)) <= fewTotals {
		return brackets
	}
	sample := pass{Options: Options{Threads: threads}, census: c, blocks: len(c.sample)}
	sample.block = func(i int, _ *database.Block) database.Block { return c.sample[i] }
	tallies := sample.run(ctx, lists, brackets, new(pairs))
	parallel.For(threads, len(tallies), func(_, i int) {
		// The median's rank in a sample of n is n/2, with a standard deviation of sqrt(n)/2.
		const deviations = 4
		t := &tallies[i]
		if reach := int64(deviations*math.Sqrt(float64(t.support))/2) + 1; reach < t.support/2 {
			brackets[i].low, _ = t.ranked(t.support/2 - reach)
			brackets[i].high, _ = t.ranked(t.support/2 + reach)
		}
	})
	return brackets
}

// settleMedians gives each tally its median. It scans again for the few whose bracket missed.
func settleMedians(ctx context.Context, whole pass, lists [][]int32, tallies []tally) {
	found := make([]bool, len(tallies))
	parallel.For(whole.Threads, len(tallies), func(_, i int) { found[i] = tallies[i].findMedian() })
	var missed []*tally
	var missedLists [][]int32
	for i := range tallies {
		if !found[i] {
			missed, missedLists = append(missed, &tallies[i]), append(missedLists, lists[i])
		}
	}
	if len(missed) == 0 {
		return
	}
	whole.Options = Options{Threads: whole.Threads}
	for i, t := range whole.run(ctx, missedLists, slices.Repeat([]bracket{everything}, len(missed)), new(pairs)) {
		t.findMedian()
		missed[i].twiceMedian = t.twiceMedian
	}
}

// findMedian sets twiceMedian, and reports whether the bracket held it.
func (t *tally) findMedian() bool {
	lower, foundLower := t.ranked((t.support - 1) / 2)
	upper, foundUpper := t.ranked(t.support / 2)
	t.twiceMedian, t.inside = lower+upper, nil
	return foundLower && foundUpper || t.support == 0
}

// ranked returns the total that would have this index if all were sorted, if it is in the bracket.
func (t *tally) ranked(rank int64) (total int64, found bool) {
	switch rank, inside := rank-t.below-t.atLow, int64(len(t.inside)); {
	case rank < 0:
		return t.low, rank >= -t.atLow
	case rank >= inside:
		return t.high, rank < inside+t.atHigh
	default:
		return quickselect(t.inside, int(rank)), true
	}
}

// quickselect returns the value that would have this index if values were sorted. It reorders them.
func quickselect(values []int64, rank int) int64 {
	for {
		pivot := values[rand.IntN(len(values))]
		less := partition(values, pivot)
		if rank < less {
			values = values[:less]
			continue
		}
		through := less + partition(values[less:], pivot+1)
		if rank < through {
			return pivot
		}
		values, rank = values[through:], rank-through
	}
}

// partition moves the values under limit to the front, with no branch, and counts them.
func partition(values []int64, limit int64) (less int) {
	for i, value := range values {
		values[i], values[less] = values[less], value
		less -= int((value - limit) >> 63)
	}
	return less
}
