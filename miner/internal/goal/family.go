package goal

import (
	"cmp"

	"paydirt.dev/paydirt/miner/database"
)

// A Family is the itemsets, its members, that hold all of Items and any of Optional. They occur in
// the same transactions, so one large order with its 2^n subsets is a single offer. Every member
// must meet every constraint but minItems and maxItems, which the goal applies.
type Family struct {
	Items    []database.Item
	Optional []PerfectExtension
	// Point is that of Items alone.
	Point
	// Tag is the caller's own. The members keep it in the [Outcome].
	Tag int32
}

// A PerfectExtension is an item that is in every transaction of an itemset. Adding it leaves the
// support as it is, and adds a fixed utility.
type PerfectExtension struct {
	Item    database.Item
	Utility int64
}

// ceiling returns a utility that no member exceeds.
func (f *Family) ceiling() int64 {
	ceiling := f.Utility
	for _, e := range f.Optional {
		ceiling += max(e.Utility, 0)
	}
	return ceiling
}

// bestFirst is the order that a walk needs. A walk that only counts doesn't mind how items are numbered.
func bestFirst(a, b PerfectExtension) int {
	if a.Utility != b.Utility {
		return cmp.Compare(b.Utility, a.Utility)
	}
	return int(a.Item - b.Item)
}

// sizes holds minItems and maxItems.
type sizes struct{ fewest, most int }

// choices returns how many optional items a member holds: at least, in the best member, and at most. The
// optional items must be sorted by [bestFirst]. With fewest above most, there is no member.
func (f *Family) choices(allowed sizes) (fewest, best, most int) {
	fewest, most = max(allowed.fewest-len(f.Items), 0), min(allowed.most-len(f.Items), len(f.Optional))
	// The best member takes every gain that it has room for.
	for best = fewest; best < most && f.Optional[best].Utility > 0; {
		best++
	}
	return fewest, best, most
}

// utilityWith returns the utility of the member that holds the first n optional items.
func (f *Family) utilityWith(n int) int64 {
	utility := f.Utility
	for _, e := range f.Optional[:n] {
		utility += e.Utility
	}
	return utility
}
