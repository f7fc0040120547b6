package goal

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/query"
)

// topK keeps every candidate that fewer than k candidates beat.
type topK struct {
	// border has the least utility that is needed. An itemset with no more needs the support too,
	// which is 0 unless ties are cut.
	border atomic.Pointer[Point]
	_      [56]byte // every thread reads the border at every node; offers must not evict it
	keeper
	k int64
	// best is the paper's TopK-CI-List, as groups of equal utility in no order. A heap would miss the
	// cache at every offer once k is large, so it is trimmed to the top k now and then instead.
	best []query.Step
	// fresh counts the itemsets that have joined best since then.
	fresh int64
	// crowded is the last utility at which there were too many ties.
	crowded int64

	// snapshot is Border's copy of best, on which it works without holding up the offers.
	snapshot   []query.Step
	describing sync.Mutex
}

func (t *topK) Need(support int32) int64 {
	border := t.border.Load()
	if support < border.Support {
		return border.Utility + 1
	}
	return border.Utility
}

func (t *topK) raise(to Point) {
	for {
		old := t.border.Load()
		if to.Utility < old.Utility || to.Utility == old.Utility && to.Support <= old.Support || t.border.CompareAndSwap(old, new(to)) {
			return
		}
	}
}

// From largeK on, counting k members of a family costs more than a visit of the search.
const largeK = 256

// defers takes a family that has k members by itself: the best one, less any of its log2(k) cheapest items.
func (t *topK) defers(f *Family) bool {
	spare := bits.Len64(uint64(t.k - 1))
	if t.k < largeK || len(f.Optional) < spare {
		return false
	}
	fewest, best, _ := f.choices(t.sizes)
	if best-spare < fewest {
		return false
	}
	t.raise(Point{Utility: f.utilityWith(best - spare)})
	return true
}

// preview bisects for a border that k members of a large family reach. A walk does not meet them
// best first, so with a low border it would count many times k members that later ones displace.
func (t *topK) preview(f Family) {
	const fewOptional = 12
	if len(f.Optional) <= fewOptional || t.k < largeK {
		return
	}
	enough := t.k + t.k/2
	reaching := func(least int64) (members int64) {
		w := walk{visit: func(utility int64) bool {
			if utility >= least && members < enough {
				members++
				return true
			}
			return false
		}}
		w.run(&f, t.sizes)
		return members
	}
	low, high := t.Need(f.Support), f.ceiling()
	for crowded := reaching(low) == enough; crowded && low < high; {
		// A count that falls short is the cheaper one, so the cut leans to that side.
		middle := high - (high-low)/4
		if members := reaching(middle); members < t.k {
			high = middle - 1
		} else {
			low, crowded = middle, members == enough
			t.raise(Point{Utility: low})
		}
	}
}

func (t *topK) count(p Point) bool {
	if p.Utility < t.Need(p.Support) || p.Utility == t.crowded {
		return false
	}
	t.best = append(t.best, query.Step{Count: 1, Utility: p.Utility})
	if t.fresh++; t.fresh > t.k/4 {
		t.trim()
	}
	return true
}

// trim is RUC: k distinct candidates reach the k-th of their exact utilities, so nothing below it
// is in the result. It returns how many are above it.
func (t *topK) trim() (above int64) {
	t.fresh = 0
	groups, ties := kth(t.best, t.k)
	if ties.Count == 0 {
		return 0
	}
	for _, group := range t.best[:groups] {
		above += group.Count
	}
	t.best = append(t.best[:groups], ties)
	if t.raise(Point{Utility: ties.Utility}); above+ties.Count > t.k+t.limits.Ties {
		t.crowded = ties.Utility
	}
	return above
}

// cuts leaves exactly k itemsets where there would be more than k and the limit on ties.
func (t *topK) cuts() []cut {
	above := t.trim()
	if t.crowded != t.Need(AnySupport) {
		return nil
	}
	return []cut{{Point{Utility: t.crowded}, int(t.k - above)}}
}

func (t *topK) cutAfter(last Point) { t.raise(last) }

func (t *topK) Cut(at Point) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.best = append(t.best, query.Step{Count: t.k + t.limits.Ties + 1, Utility: at.Utility})
}

// kth finds the k-th highest utility by quickselect. It returns all itemsets of that utility as
// one group, which is empty where there are fewer than k, and moves the higher groups to the front.
func kth(groups []query.Step, k int64) (above int, ties query.Step) {
	for rest := groups; len(rest) > 0; {
		a, b, c := rest[len(rest)/4].Utility, rest[len(rest)/2].Utility, rest[len(rest)*3/4].Utility
		pivot := max(min(a, b), min(max(a, b), c))
		higher, members := partition(rest, pivot)
		if members >= k {
			rest = rest[:higher]
			continue
		}
		equal, tied := partition(rest[higher:], pivot-1)
		if members+tied >= k {
			return above + higher, query.Step{Count: tied, Utility: pivot}
		}
		above, k, rest = above+higher+equal, k-members-tied, rest[higher+equal:]
	}
	return above, query.Step{}
}

// partition moves the groups above the pivot to the front, and counts them and their members.
func partition(groups []query.Step, pivot int64) (n int, members int64) {
	for i, group := range groups {
		isAbove := (pivot - group.Utility) >> 63 // all ones or 0: a branch here is mispredicted half the time
		groups[i], groups[n] = groups[n], group
		n -= int(isAbove)
		members += group.Count & isAbove
	}
	return n, members
}

func (t *topK) Seed(bounds []Point) {
	border := t.Need(AnySupport)
	var groups []query.Step
	for _, p := range bounds {
		if p.Utility > border {
			groups = append(groups, query.Step{Count: 1, Utility: p.Utility})
		}
	}
	_, ties := kth(groups, t.k)
	t.raise(Point{Utility: ties.Utility})
}

func (t *topK) Bounds() []Point {
	t.countDeferred()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var bounds []Point
	for _, s := range t.best {
		bounds = append(bounds, slices.Repeat([]Point{{Utility: s.Utility}}, int(min(s.Count, t.k)))...)
	}
	return bounds
}

// Border counts the itemsets at each of a sample of utilities. One shard's k-th utility is far
// below the k-th of all shards; the sum of such counts comes close to it.
func (t *topK) Border() query.Border {
	t.describing.Lock()
	defer t.describing.Unlock()
	t.countDeferred()
	t.mutex.Lock()
	t.snapshot = append(t.snapshot[:0], t.best...)
	t.mutex.Unlock()
	border := t.Need(AnySupport)
	best := slices.DeleteFunc(t.snapshot, func(s query.Step) bool { return s.Utility < border })
	var levels []int64
	for i := 0; i < len(best); i += len(best)/query.MaxSteps + 1 {
		levels = append(levels, best[i].Utility)
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)
	steps := make(query.Border, len(levels))
	for _, s := range best {
		at, exact := slices.BinarySearch(levels, s.Utility)
		if !exact {
			at--
		}
		if at >= 0 {
			steps[at].Count += s.Count
		}
	}
	var count int64
	for i, step := range slices.Backward(steps) {
		count += step.Count
		steps[i] = query.Step{Count: count, Utility: levels[i]}
	}
	return steps
}

// Learn adds up the shards' counts, which is safe because no two shards offer the same itemset.
func (t *topK) Learn(borders []query.Border) {
	type claim struct {
		query.Step
		shard int
	}
	var claims []claim
	for shard, border := range borders {
		for _, step := range border {
			claims = append(claims, claim{step, shard})
		}
	}
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Compare(b.Utility, a.Utility) })
	counts, total := make([]int64, len(borders)), int64(0)
	for _, c := range claims {
		count := max(counts[c.shard], min(c.Count, t.k))
		total += count - counts[c.shard]
		counts[c.shard] = count
		if total >= t.k {
			t.raise(Point{Utility: c.Utility})
			return
		}
	}
}
