package orders

import (
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/money"
)

// An overlap is a number of orders, with the first of them and the other file that holds it.
type overlap struct {
	orders int64
	id     []string
	with   int32
}

// countShared counts each file's orders, and returns how many orders are in more than one file.
func (list files) countShared(b *batch) (shared int64) {
	if len(list) < 2 {
		return 0
	}
	// holder has 1 + the latest file that holds an order, negated once another holds it too.
	holder := make([]int32, b.limit())
	for _, p := range b.parts {
		f := p.file
		for _, order := range p.runs {
			held := holder[order]
			other := max(held, -held) - 1
			if other == f.number {
				continue
			}
			f.orders++
			if holder[order] = f.number + 1; held == 0 {
				continue
			}
			if holder[order] *= -1; held > 0 {
				shared++
			}
			if list[other].export != f.export {
				f.earlier.add(b, order, other)
				list[other].later.add(b, order, f.number)
			}
		}
	}
	// Cutting one export into pieces shares at most one order for each cut.
	if shared >= int64(len(list)) {
		list.countCopies(b)
	}
	return shared
}

func (o *overlap) add(b *batch, order, with int32) {
	if o.orders++; o.orders == 1 {
		o.id, o.with = b.id(order), with
	}
}

// countCopies compares the lines of each order in a file with those in the file before, by a hash.
func (list files) countCopies(b *batch) {
	var lines database.Block
	var hashes []int64
	hashRuns := func(p *part) []int64 {
		p.unpack(money.Scale(b.places-p.places), &lines)
		hashes = hashes[:0]
		line := 0
		for _, length := range lines.Ends {
			var hash int64
			for end := line + int(length); line < end; line++ {
				mixed := (int64(lines.Items[line]+1)<<32 + lines.Utilities[line]) * 0x1e3779b97f4a7c15
				hash += mixed ^ mixed>>29
			}
			hashes = append(hashes, hash)
		}
		return hashes
	}
	before := make([]int64, b.limit())
	b.sumByFile(hashRuns, func(file, order int32, hash int64) {
		if before[order] == hash {
			list[file].copies++
		}
		before[order] = hash
	})
}

// sumByFile adds up the weights of each order's runs in each file, and visits the sums that are not 0.
func (b *batch) sumByFile(weigh func(*part) []int64, visit func(file, order int32, sum int64)) {
	sums := make([]int64, b.limit())
	for parts := range b.byFile() {
		for _, p := range parts {
			for run, weight := range weigh(p) {
				sums[p.runs[run]] += weight
			}
		}
		for _, p := range parts {
			for _, order := range p.runs {
				if sums[order] != 0 {
					visit(p.file.number, order, sums[order])
					sums[order] = 0
				}
			}
		}
	}
}

// checkOverlap refuses files that share many orders, unless their lines are scattered anyway. Only the
// user knows whether those are the same orders again, other orders, or the rest of the same.
func (list files) checkOverlap() error {
	for i, f := range list {
		for _, o := range []overlap{f.earlier, f.later} {
			if o.orders < 2 || 100*o.orders <= f.orders {
				continue
			}
			other, second := list[o.with], list[max(int(o.with), i)]
			if f.adjacency()+other.adjacency() > 0 || 10*second.copies >= 9*second.earlier.orders {
				return fault.InvalidData.Errorf("%d of the %d orders in %s are in another file too, such as order %s in %s; "+
					"set `dataset.sharedOrders` to Separate if they are different orders (two shops), "+
					"Once if they are copies (overlapping downloads), or Merge if each file has a part of their lines",
					o.orders, f.orders, f.name, quoteID(o.id), other.name)
			}
		}
	}
	return nil
}

// adjacency is above 0 where most lines that continue an order come right after another of it.
func (f *file) adjacency() int64 {
	apart := f.rows - f.foreign - f.orders - f.followers
	return f.followers - max(apart, 0)
}
