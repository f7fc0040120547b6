package tku

import (
	"cmp"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
)

// A batch holds the candidates, the paper's PKHUIs, that await phase II.
type batch struct {
	candidates []candidate
	// items holds each candidate's items and then its optional items, end to end.
	items []database.Item
}

type candidate struct {
	// estimate is the lesser of ESTU and MAU.
	estimate        int64
	from            int
	items, optional int32
}

// The first batches are small, because the border is still far too low. Later ones hold up to an
// eighth of the candidates so far, within a fixed budget of items.
const (
	firstBatch = 16
	batchItems = 1 << 18
)

// propose makes the suffix a candidate, unless its MAU rules it out.
func (w *worker) propose(x suffix, support int32, estimate int64) {
	if estimate = min(estimate, w.columns.maximum(x, support)); estimate < w.goal.Need(support) {
		return
	}
	w.candidates++
	w.raiseByMC(x, support)
	b := &w.batch
	b.candidates = append(b.candidates, candidate{estimate, len(b.items), int32(len(x.items)), int32(len(x.optional))})
	b.items = append(append(b.items, x.items...), x.optional...)
	if int64(len(b.candidates)) >= firstBatch+w.candidates/8 || len(b.items) >= batchItems {
		w.verifyBySE()
	}
}

// verifyBySE is phase II. It takes the batch in descending order of estimate, so that exact
// utilities raise the border early, and stops where the estimates fall below it.
func (w *worker) verifyBySE() {
	b := &w.batch
	slices.SortFunc(b.candidates, func(x, y candidate) int { return cmp.Compare(y.estimate, x.estimate) })
	// Within a wave, the order of phase I lets neighbours share the work on their first items.
	const waves = 4
	for wave := range slices.Chunk(b.candidates, len(b.candidates)/waves+1) {
		if wave[0].estimate < w.goal.Need(goal.AnySupport) {
			break
		}
		slices.SortFunc(wave, func(x, y candidate) int { return x.from - y.from })
		for _, c := range wave {
			if c.estimate >= w.goal.Need(goal.AnySupport) && !w.pool.Stopped() {
				items := b.items[c.from:][:c.items+c.optional]
				w.goal.Offer(w.verifier.evaluate(suffix{items[:c.items], items[c.items:]}))
				w.verified++
			}
		}
	}
	b.candidates, b.items = b.candidates[:0], b.items[:0]
}

// A verifier computes exact utilities. It keeps the cover of each prefix of the last itemset.
type verifier struct {
	columns *columns
	include []database.Item
	path    []database.Item
	// covers[n] is that of the included items and path[:n+1].
	covers []cover
	spare  cover
	family goal.Family
}

// evaluate returns the suffix as a family, which holds until the next call.
func (v *verifier) evaluate(x suffix) goal.Family {
	for n, item := range x.items {
		if n < len(v.path) && v.path[n] == item {
			continue
		}
		if v.path = append(v.path[:n], item); n == len(v.covers) {
			v.covers = append(v.covers, cover{})
		}
		if c := v.columns.of(item); n == 0 {
			v.columns.all.extend(c.cover, &v.covers[0]) // the item's column is the shorter one
		} else {
			c.extend(v.covers[n-1], &v.covers[n])
		}
	}
	in, f := v.covers[len(x.items)-1], &v.family
	f.Items, f.Optional = append(append(f.Items[:0], v.include...), x.items...), f.Optional[:0]
	f.Point = goal.Point{Utility: in.utility(), Support: int32(len(in.ids))}
	for _, item := range x.optional {
		f.Optional = append(f.Optional, goal.PerfectExtension{Item: item, Utility: v.added(v.columns.of(item), in, f.Utility)})
	}
	return *f
}

// added returns what an item that is in all of a cover adds to its utility.
func (v *verifier) added(c *column, in cover, utility int64) (sum int64) {
	if c.direct == nil {
		c.extend(in, &v.spare)
		return v.spare.utility() - utility
	}
	for _, id := range in.ids {
		sum += c.direct[id]
	}
	return sum
}
