package search

import "paydirt.dev/paydirt/miner/internal/goal"

// A selection is views of some rows of one sheet: each starts after the item that was just added.
type selection struct {
	cells
	views []row
	// spent counts the views past the end of views, in its capacity, that have no cell left.
	spent   int
	options []int64
	// scattered says that the views are probably not in the cache.
	scattered bool
	// warmed keeps the reads of batch from being optimized away.
	warmed int64
}

const (
	// cachedCells is about as many cells as stay in a core's own cache.
	cachedCells = 1 << 15
	batchViews  = 64
)

// whole returns all of the sheet's rows.
func (s *sheet) whole() *selection { return &selection{cells: s.cells, views: s.rows} }

// choose fills out with the rows that hold the item, which joins their prefix. It returns the
// utility of the new prefix, the number of cells that are left, and the most in one row.
func (s *sheet) choose(item int32, out *selection) (utility int64, size, longest int) {
	list := s.lists[s.starts[item]:s.starts[item+1]]
	views := resized(out.views, len(list))
	for i, e := range list {
		v := s.rows[e.row]
		v.from, v.utility = e.cell+1, v.utility+s.utilities[e.cell]
		views[i] = v
		utility += v.utility
		size, longest = size+int(v.to-v.from), max(longest, int(v.to-v.from))
	}
	*out = selection{cells: s.cells, views: views, options: s.options, scattered: len(s.items) > cachedCells}
	return utility, size, longest
}

// batch returns the next few views, from the i-th on. If they are scattered it first reads from
// their cache lines: those reads overlap, while the loops that follow would wait for each in turn.
func (s *selection) batch(i int) []row {
	views := s.views[i:min(i+batchViews, len(s.views))]
	if !s.scattered {
		return views
	}
	items, utilities, sum := s.items, s.utilities, int64(0)
	for j := range views {
		last := views[j].to - 1
		from := min(views[j].from, last)
		third := (last - from) / 3
		sum += int64(items[from]+items[last]) + utilities[from] + utilities[from+third] + utilities[last-third] + utilities[last]
	}
	s.warmed = sum
	return views
}

// trim makes each view start at its first marked item. Those without one are spent.
func (s *selection) trim(marks []int32) {
	all, n := s.views, 0
	for i := 0; i < len(all); i += batchViews {
		for j, v := range s.batch(i) {
			for v.from < v.to && marks[s.items[v.from]] == 0 {
				v.from++
			}
			all[i+j], all[n] = all[n], v
			n += int(uint32(v.from-v.to) >> 31) // 1 if a cell is left, without a branch to mispredict
		}
	}
	s.views, s.spent = all[:n], len(all)-n
}

// keep fills out with the cells of s whose item has a slot, and the views that have any left.
func (s *selection) keep(slots []int32, out *selection) {
	outItems, outUtilities := resized(out.items, len(s.items)), resized(out.utilities, len(s.items))
	views, n := resized(out.views, len(s.views))[:0], int32(0)
	for _, v := range s.views {
		items := s.items[v.from:v.to]
		utilities := s.utilities[v.from:v.to][:len(items)]
		v.from = n
		for j, item := range items {
			outItems[n], outUtilities[n] = item, utilities[j]
			n += int32(uint32(-slots[item]) >> 31)
		}
		if v.to = n; v.to > v.from {
			views = append(views, v)
		}
	}
	*out = selection{cells: cells{outItems[:n], outUtilities[:n]}, views: views}
}

// addOptions adds each option's utility in all the selection's rows, spent or not, to sums.
func (s *selection) addOptions(sums []goal.PerfectExtension) {
	for _, v := range s.views[:len(s.views)+s.spent] {
		for j, utility := range s.options[int(v.origin)*len(sums):][:len(sums)] {
			sums[j].Utility += utility
		}
	}
}
