package goal

import (
	"math/bits"
	"slices"

	"paydirt.dev/paydirt/miner/database"
)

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
	// used counts the optional items that the wanted members hold, which are the first so many.
	used int

	required int
	optional []PerfectExtension

	// A listing walk can spell out its members. all then has the family's items in ascending order, held a
	// bit for each that the member has, and places each optional item's index in all.
	listing bool
	all     []database.Item
	held    []uint64
	places  []int
}

// run visits the members of a family whose optional items are sorted by [bestFirst].
func (w *walk) run(f *Family, allowed sizes) {
	fewest, best, most := f.choices(allowed)
	if w.required, w.optional, w.used = len(f.Items), f.Optional, 0; fewest > most {
		return
	}
	if w.listing {
		w.sortItems(f)
	}
	for n, utility := best, w.start(f, best); w.visitSize(n, utility) && n > fewest; n-- {
		utility -= w.optional[n-1].Utility
		w.flip(n - 1)
	}
	if best == most {
		return
	}
	for n, utility := best, w.start(f, best); n < most; n++ {
		utility += w.optional[n].Utility
		if w.flip(n); !w.visitSize(n+1, utility) {
			return
		}
	}
}

func (w *walk) sortItems(f *Family) {
	w.all, w.places = append(w.all[:0], f.Items...), w.places[:0]
	for _, e := range f.Optional {
		w.all = append(w.all, e.Item)
	}
	slices.Sort(w.all)
	for _, e := range f.Optional {
		place, _ := slices.BinarySearch(w.all, e.Item)
		w.places = append(w.places, place)
	}
}

// start goes to the member that holds the first n optional items, and returns its utility.
func (w *walk) start(f *Family, n int) int64 {
	if w.listing {
		w.held = w.held[:0]
		for left := len(w.all); left > 0; left -= 64 {
			w.held = append(w.held, 1<<min(left, 64)-1)
		}
		for i := n; i < len(f.Optional); i++ {
			w.flip(i)
		}
	}
	return f.utilityWith(n)
}

// visitSize visits the members that hold n optional items, and reports whether their best was wanted.
func (w *walk) visitSize(n int, utility int64) bool {
	w.size = w.required + n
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
	w.flip(i)
	for j, wanted := i+1, true; j < end && wanted; j++ {
		swapped := utility - w.optional[i].Utility + w.optional[j].Utility
		w.flip(j)
		if wanted = w.visit(swapped); wanted {
			w.used = max(w.used, j+1)
			w.swap(i-1, j, swapped)
		}
		w.flip(j)
	}
	w.flip(i)
}

// flip puts optional item i into the member, or takes it out.
func (w *walk) flip(i int) {
	if w.listing {
		w.held[w.places[i]>>6] ^= 1 << (w.places[i] & 63)
	}
}

// appendMember appends the visited member's items in ascending order, a run of neighbours at a time.
func (w *walk) appendMember(items []database.Item) []database.Item {
	for i, word := range w.held {
		for word != 0 {
			from := bits.TrailingZeros64(word)
			word += 1 << from // the carry clears the run, and sets the bit after it
			items = append(items, w.all[64*i+from:64*i+bits.TrailingZeros64(word)]...)
			word &= word - 1
		}
	}
	return items
}
