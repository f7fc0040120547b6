package goal

import (
	"cmp"
	"slices"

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

// A walk visits a family's members. They form a tree in which each comes after its parent in the
// order of a result, so a visitor that refuses one member is spared all that are below it.
//
// With the optional items sorted best first, the best member that holds n of them holds the first
// n. The other members of that size follow from it by swapping items for later ones.
type walk struct {
	// visit reports whether the members below this one are wanted.
	visit func(utility int64) bool
	// size is the number of items of the member that is being visited.
	size int
	// member holds those items in ascending order, if listing is set.
	member  []database.Item
	listing bool

	// used counts the optional items that the wanted members hold, which are the first so many.
	used int

	optional []PerfectExtension
}

// run visits the members of a family whose optional items are sorted by [bestFirst].
func (w *walk) run(f *Family, allowed sizes) {
	fewest, most := max(allowed.fewest-len(f.Items), 0), min(allowed.most-len(f.Items), len(f.Optional))
	if fewest > most {
		return
	}
	// The best member of all takes every gain that it has room for.
	peak := fewest
	for peak < most && f.Optional[peak].Utility > 0 {
		peak++
	}
	w.optional, w.used = f.Optional, 0
	for n, utility := peak, w.start(f, peak); w.visitSize(n, utility) && n > fewest; n-- {
		utility -= w.optional[n-1].Utility
		w.remove(n - 1)
	}
	if peak == most {
		return
	}
	for n, utility := peak, w.start(f, peak); n < most; n++ {
		utility += w.optional[n].Utility
		if w.insert(n); !w.visitSize(n+1, utility) {
			return
		}
	}
}

// start goes to the member that holds the first n optional items, and returns its utility.
func (w *walk) start(f *Family, n int) int64 {
	utility := f.Utility
	for _, e := range f.Optional[:n] {
		utility += e.Utility
	}
	if w.size = len(f.Items) + n; w.listing {
		w.member = append(w.member[:0], f.Items...)
		for _, e := range f.Optional[:n] {
			w.member = append(w.member, e.Item)
		}
		slices.Sort(w.member)
	}
	return utility
}

// visitSize visits the members that hold n optional items, and reports whether their best was wanted.
func (w *walk) visitSize(n int, utility int64) bool {
	wanted := w.visit(utility)
	if wanted {
		w.used = max(w.used, n)
		w.swap(n-1, len(w.optional), utility)
	}
	return wanted
}

// swap replaces optional item i with each later one before end in turn. The item before it may then
// move too, but not past it, so that no member is met twice.
func (w *walk) swap(i, end int, utility int64) {
	if i < 0 || i+1 == end {
		return
	}
	w.remove(i)
	for j, wanted := i+1, true; j < end && wanted; j++ {
		swapped := utility - w.optional[i].Utility + w.optional[j].Utility
		w.insert(j)
		if wanted = w.visit(swapped); wanted {
			w.used = max(w.used, j+1)
			w.swap(i-1, j, swapped)
		}
		w.remove(j)
	}
	w.insert(i)
}

func (w *walk) insert(i int) {
	if w.size++; w.listing {
		at, _ := slices.BinarySearch(w.member, w.optional[i].Item)
		w.member = slices.Insert(w.member, at, w.optional[i].Item)
	}
}

func (w *walk) remove(i int) {
	if w.size--; w.listing {
		at, _ := slices.BinarySearch(w.member, w.optional[i].Item)
		w.member = slices.Delete(w.member, at, at+1)
	}
}
