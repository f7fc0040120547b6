package orders

import (
	"path"
	"regexp"
	"sync"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/money"
)

// A file counts what tells pieces of one export from exports that overlap, or that reuse ids.
type file struct {
	name string
	// export is the first file that the same job of Spark or Hadoop wrote, or else this one.
	export int32
	orders int64
	// rows counts its lines, and followers those that come right after another of their order.
	rows, followers int64
	// earlier and later count its orders that another export has too, before or after it.
	earlier, later overlap
	// copies counts its orders that have the very same lines in an earlier file.
	copies int64
}

// An overlap is a number of orders, with the first of them and the other file that holds it.
type overlap struct {
	orders int64
	id     []string
	with   int32
}

type files []file

// jobPart matches the name of a file that Spark or Hadoop wrote, and captures its job's id, if any.
var jobPart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^part-(?:[mr]-)?\d{5}(-[-0-9a-f]{36})?\b`)
})

// numberFiles lists the files that sorted parts are from, and tells each part its own.
func numberFiles(parts []*part) (list files) {
	jobs := map[string]int32{}
	for i, p := range parts {
		if i == 0 || p.at.File != parts[i-1].at.File || p.name != parts[i-1].name {
			f := file{name: p.name, export: int32(len(list))}
			if folder, base := path.Split(p.name); jobPart().MatchString(base) {
				job := folder + jobPart().FindStringSubmatch(base)[1]
				if _, ok := jobs[job]; !ok {
					jobs[job] = f.export
				}
				f.export = jobs[job]
			}
			list = append(list, f)
		}
		p.file = int32(len(list) - 1)
		list[p.file].rows += p.rows
		list[p.file].followers += p.followers
	}
	return list
}

// countShared counts each file's orders, and returns how many orders are in more than one file.
func (list files) countShared(b *batch) (shared int64) {
	if len(list) < 2 {
		return 0
	}
	// holder has 1 + the latest file that holds an order, negated once another holds it too.
	holder := make([]int32, b.limit())
	for _, p := range b.parts {
		f := &list[p.file]
		for _, order := range p.runs {
			held := holder[order]
			other := max(held, -held) - 1
			if other == p.file {
				continue
			}
			f.orders++
			if holder[order] = p.file + 1; held == 0 {
				continue
			}
			if holder[order] *= -1; held > 0 {
				shared++
			}
			if list[other].export != f.export {
				f.earlier.add(b, order, p, other)
				list[other].later.add(b, order, p, p.file)
			}
		}
	}
	// Cutting one export into pieces shares at most one order for each cut.
	if shared >= int64(len(list)) {
		list.countCopies(b)
	}
	return shared
}

func (o *overlap) add(b *batch, order int32, p *part, with int32) {
	if o.orders++; o.orders == 1 {
		o.id, o.with = b.id(order, p), with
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
					visit(p.file, order, sums[order])
					sums[order] = 0
				}
			}
		}
	}
}

// checkOverlap refuses files that share many orders, unless their lines are scattered anyway. Only the
// user knows whether those are the same orders again, other orders, or the rest of the same.
func (list files) checkOverlap() error {
	for i := range list {
		f := &list[i]
		for _, o := range []overlap{f.earlier, f.later} {
			if o.orders < 2 || 100*o.orders <= f.orders {
				continue
			}
			other, second := &list[o.with], &list[max(int(o.with), i)]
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
	apart := f.rows - f.orders - f.followers
	return f.followers - max(apart, 0)
}
