package goal

import (
	"cmp"
	"slices"
	"sync"

	"paydirt.dev/paydirt/miner/database"
)

// A rule is what the top k and the skyline do differently. The keeper holds its mutex for the
// calls that are not those of a Goal.
type rule interface {
	Goal
	// defers reports whether a family is so large that counting it should wait for better ones. It then
	// raises the need from the family's best members. The mutex is not held.
	defers(f *Family) bool
	// preview may raise the need from a family that is about to be counted. The mutex is not held.
	preview(f Family)
	// count notes one itemset. It returns false for one that the counts can do without, as they
	// then can without every itemset of the same support and less utility.
	count(p Point) bool
	// cuts returns the places where there are too many ties.
	cuts() []cut
	// cutAfter says that no tie of a cut is kept after one at this point.
	cutAfter(last Point)
}

// A keeper stores the families that met the need when they were offered. It lists their members
// only in the end, when most have fallen below the need.
type keeper struct {
	rule   rule
	names  []string
	sizes  sizes
	limits Limits

	mutex    sync.Mutex
	families []stored
	// items and optional hold the families' items end to end, so that storing one allocates nothing.
	items    []database.Item
	optional []PerfectExtension
	// deferred holds the families that are yet to be counted.
	deferred []Family
	// sweepAt is the number of families at which those that are no longer needed are dropped.
	sweepAt int
	offers  int64
}

// stored is a family in a keeper.
type stored struct {
	// best is the utility of the best member, and utility that of the required items.
	best, utility          int64
	firstItem, firstOption int
	items, optional        int32
	support, tag           int32
}

// mostDeferred bounds the families that wait to be counted.
const mostDeferred = 64

// sweepSlack is how many more families than the last sweep left are stored before the next.
const sweepSlack = 1024

func (k *keeper) family(s *stored) Family {
	return Family{
		Items: k.items[s.firstItem:][:s.items], Optional: k.optional[s.firstOption:][:s.optional],
		Point: Point{s.utility, s.support}, Tag: s.tag,
	}
}

func (k *keeper) Offer(f Family) {
	if f.ceiling() < k.rule.Need(f.Support) {
		return
	}
	slices.SortFunc(f.Optional, bestFirst)
	if !k.rule.defers(&f) {
		k.countMembers(f)
		return
	}
	f.Items, f.Optional = slices.Clone(f.Items), slices.Clone(f.Optional)
	k.mutex.Lock()
	k.deferred = slices.DeleteFunc(append(k.deferred, f), func(f Family) bool { return f.ceiling() < k.rule.Need(f.Support) })
	full := len(k.deferred) > mostDeferred
	k.mutex.Unlock()
	if full {
		k.countDeferred()
	}
}

// countDeferred starts with the best family, after which the others have few members that meet the need.
func (k *keeper) countDeferred() {
	k.mutex.Lock()
	families := k.deferred
	k.deferred = nil
	k.mutex.Unlock()
	slices.SortFunc(families, func(a, b Family) int { return cmp.Compare(b.ceiling(), a.ceiling()) })
	for _, f := range families {
		k.countMembers(f)
	}
}

// countMembers counts and stores a family whose optional items are sorted.
func (k *keeper) countMembers(f Family) {
	k.rule.preview(f)
	k.mutex.Lock()
	defer k.mutex.Unlock()
	var best int64
	w := walk{visit: func(utility int64) bool {
		best = max(best, utility)
		counted := k.rule.count(Point{utility, f.Support})
		if counted {
			k.offers++
		}
		return counted
	}}
	if w.run(&f, k.sizes); best >= k.rule.Need(f.Support) {
		k.store(f, best)
	}
	if len(k.families) > k.sweepAt+sweepSlack {
		k.sweep()
	}
}

func (k *keeper) store(f Family, best int64) {
	k.families = append(k.families, stored{
		best: best, utility: f.Utility, support: f.Support, tag: f.Tag,
		firstItem: len(k.items), items: int32(len(f.Items)), firstOption: len(k.optional), optional: int32(len(f.Optional)),
	})
	k.items, k.optional = append(k.items, f.Items...), append(k.optional, f.Optional...)
}

// sweep bounds the memory: it drops the families that are below the need, and those whose best
// members are ties that will be cut.
func (k *keeper) sweep() {
	k.dropUnneeded()
	k.sweepAt = 0
	for _, c := range k.rule.cuts() {
		k.dropCut(c)
		k.sweepAt += c.keep + len(k.names)/8 // what dropCut costs
	}
	k.dropUnneeded()
	k.sweepAt += 2 * len(k.families)
}

// dropUnneeded stores the families that meet the need afresh, over the old ones.
func (k *keeper) dropUnneeded() {
	old := keeper{families: k.families, items: k.items, optional: k.optional}
	k.families, k.items, k.optional = k.families[:0], k.items[:0], k.optional[:0]
	for _, s := range old.families {
		if s.best >= k.rule.Need(s.support) {
			k.store(old.family(&s), s.best)
		}
	}
}
