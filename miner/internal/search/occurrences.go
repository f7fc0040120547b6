package search

import (
	"runtime"

	"paydirt.dev/paydirt/miner/internal/goal"
)

// occurrences holds copies of some rows of one projection, whose cells it shares. Each row starts
// after the item that has just joined the prefix.
type occurrences struct {
	cells
	rows []row
	// emptied counts the rows that trim has moved past the end of rows, into its spare capacity.
	emptied  int
	optional []int64
	// scattered says that the cells are probably not in the cache.
	scattered bool
}

const (
	// cachedCells is about as many cells as stay in a core's own cache.
	cachedCells = 1 << 15
	batchRows   = 64
)

// all returns all of the projection's rows.
func (p *projection) all() *occurrences {
	return &occurrences{cells: p.cells, rows: p.rows, optional: p.optional}
}

// occurrencesOf fills out with the rows that hold the item, which joins their prefix. It returns the
// utility of the new prefix, the number of cells that are left, and the most in one row.
func (p *projection) occurrencesOf(item int32, out *occurrences) (utility int64, size, longest int) {
	list := p.lists[p.starts[item]:p.starts[item+1]]
	rows := resized(out.rows, len(list))
	for i, e := range list {
		if i%batchRows == 0 && len(p.items) > cachedCells {
			p.warm(list[i:min(i+batchRows, len(list))])
		}
		// A row that is changed and then copied whole would make each miss of the cache wait for the last.
		from, to := &p.rows[e.row], &rows[i]
		to.utility, to.gain, to.weight, to.origin = from.utility+p.utilities[e.cell], from.gain, from.weight, from.origin
		to.from, to.to = e.cell+1, from.to
	}
	for i := range rows {
		length := int(rows[i].to - rows[i].from)
		utility, size, longest = utility+rows[i].utility, size+length, max(longest, length)
	}
	*out = occurrences{cells: p.cells, rows: rows, optional: p.optional, scattered: len(p.items) > cachedCells}
	return utility, size, longest
}

// warm reads from the cache lines that these elements point at. Its loop is so short that many such reads overlap.
//
//go:noinline
func (p *projection) warm(list []element) {
	rows, items, utilities, sum := p.rows, p.items, p.utilities[:len(p.items)], int64(0)
	for _, e := range list {
		sum += rows[e.row].utility + utilities[e.cell] + int64(items[e.cell])
	}
	runtime.KeepAlive(sum) // or the compiler would drop the reads
}

// batch returns the next few rows, from the i-th on. If they are scattered it first reads from
// their cache lines: those reads overlap, while the loops that follow would wait for each in turn.
func (o *occurrences) batch(i int) []row {
	rows := o.rows[i:min(i+batchRows, len(o.rows))]
	if !o.scattered {
		return rows
	}
	items, utilities, sum := o.items, o.utilities[:len(o.items)], int64(0)
	for j := range rows {
		last := rows[j].to - 1
		from := min(rows[j].from, last)
		sum += int64(items[from]+items[last]) + utilities[from] + utilities[uint32(from+last)/2] + utilities[last]
	}
	runtime.KeepAlive(sum)
	return rows
}

// trim makes each row start at its first marked item. Those without one are set aside.
func (o *occurrences) trim(marks []int32) {
	all, n := o.rows, 0
	for i := 0; i < len(all); i += batchRows {
		rows := o.batch(i)
		for j := range rows {
			r := &rows[j]
			from, to := r.from, r.to
			for from < to && marks[o.items[from]] == 0 {
				from++
			}
			*r, all[n] = all[n], *r
			all[n].from = from
			n += int(uint32(from-to) >> 31) // 1 if a cell is left, without a branch to mispredict
		}
	}
	o.rows, o.emptied = all[:n], len(all)-n
}

// keep fills out with the cells whose item has a slot, and the rows that have any left. The item in slot
// 1+i becomes item i.
func (o *occurrences) keep(slots []int32, out *occurrences) {
	outItems, outUtilities := resized(out.items, len(o.items)), resized(out.utilities, len(o.items))
	rows, n := resized(out.rows, len(o.rows))[:0], int32(0)
	for _, r := range o.rows {
		items := o.items[r.from:r.to]
		utilities := o.utilities[r.from:r.to][:len(items)]
		r.from = n
		for j, item := range items {
			slot := slots[item]
			outItems[n], outUtilities[n] = slot-1, utilities[j]
			n += int32(uint32(-slot) >> 31)
		}
		if r.to = n; r.to > r.from {
			rows = append(rows, r)
		}
	}
	*out = occurrences{cells: cells{outItems[:n], outUtilities[:n]}, rows: rows}
}

// addOptional adds each optional item's utility in all the rows, emptied or not, to sums.
func (o *occurrences) addOptional(sums []goal.PerfectExtension) {
	for _, r := range o.rows[:len(o.rows)+o.emptied] {
		for j, utility := range o.optional[int(r.origin)*len(sums):][:len(sums)] {
			sums[j].Utility += utility
		}
	}
}
