package search

import "slices"

// giantRatio is how many times longer than all other rows together a row must be to be cut down.
// From there on, a binary search for each of their cells costs less than a pass over its own.
const giantRatio = 32

// discountGiant keeps one very large order from swelling the bound of every itemset in it, where
// minSupport rules out what that order alone holds.
func (w *worker) discountGiant(v *visit) {
	shared := longestShared(w.occurrences, w.problem.MinSupport)
	v.room = min(v.room, shared)
	if others := v.cells - v.longest; shared < v.longest && v.longest > giantRatio*max(others, 1) {
		w.shrinkGiant(v.longest)
		v.cells = 2 * others
	}
}

// longestShared returns the most items that an extension can add. It needs minSupport transactions,
// so it can't be longer than the second-longest row, unless one row has that many by itself.
func longestShared(all []occurrences, minSupport int32) int {
	var first, second int32
	for i := range all {
		for _, v := range all[i].rows {
			length := v.to - v.from
			first, second = max(first, length), max(second, min(first, length))
			if v.weight >= minSupport {
				second = max(second, length)
			}
		}
	}
	return int(second)
}

// shrinkGiant cuts the row of so many cells, which has fewer than minSupport transactions, down to
// the items that other rows hold too. Otherwise each of its items would pay for a pass over the rest.
func (w *worker) shrinkGiant(length int) {
	isGiant := func(v row) bool { return int(v.to-v.from) == length }
	shared := w.present[:0]
	var home *occurrences
	for i := range w.occurrences {
		s := &w.occurrences[i]
		for _, v := range s.rows {
			if isGiant(v) {
				home = s
			} else {
				shared = append(shared, s.items[v.from:v.to]...)
			}
		}
	}
	slices.Sort(shared)
	at := slices.IndexFunc(home.rows, isGiant)
	giant, short := home.rows[at], &w.shrunk
	home.rows = slices.Delete(home.rows, at, at+1)
	short.truncate(0)
	for _, item := range slices.Compact(shared) {
		if j, held := slices.BinarySearch(home.items[giant.from:giant.to], item); held {
			short.items, short.utilities = append(short.items, item), append(short.utilities, home.utilities[int(giant.from)+j])
		}
	}
	giant.from, giant.to = 0, int32(len(short.items))
	w.occurrences = append(w.occurrences, occurrences{cells: *short, rows: []row{giant}, optional: home.optional})
	w.present = shared[:0]
}
