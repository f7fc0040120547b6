package search

// A partnerFilter holds the buffers of [worker.keepPartners].
type partnerFilter struct {
	cells
	// marked is indexed by the database's item numbers. It is 1 for a partner of the visited item.
	marked []uint8
}

// keepPartners applies minAffinity: it leaves only the partners of the branch's item in the rows.
// The visits on the way here have done that for the rest of the prefix.
func (w *worker) keepPartners(v *visit) {
	f, inDatabase := &w.partners, v.parent.items
	partners := w.problem.Partners[inDatabase[v.branch.item]]
	f.marked = resized(f.marked, len(w.problem.Names))
	for _, item := range partners {
		f.marked[item] = 1
	}
	f.items, f.utilities = resized(f.items, v.cells+1), resized(f.utilities, v.cells+1)
	marked, items, utilities := f.marked, f.items, f.utilities
	kept, longest := int32(0), int32(0)
	for i := range w.occurrences {
		o := &w.occurrences[i]
		for j := range o.rows {
			r, start := &o.rows[j], kept
			from := o.utilities[r.from:r.to]
			for at, item := range o.items[r.from:r.to] {
				items[kept], utilities[kept] = item, from[at]
				kept += int32(marked[inDatabase[item]]) // no branch to mispredict
			}
			r.from, r.to, longest = start, kept, max(longest, kept-start)
		}
		o.cells, o.scattered = f.cells, false
	}
	v.cells, v.longest = int(kept), int(longest)
	for _, item := range partners {
		f.marked[item] = 0
	}
}
