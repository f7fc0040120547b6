package orders

import (
	"iter"
	"math"
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/money"
)

// dropped stands in a part's runs for lines that go nowhere.
const dropped = -1

// A batch holds whole orders, as parts in the order of the files.
type batch struct {
	parts []*part
	// places is the most decimal places in any part.
	places int

	index *index
	// twins holds, for each order past the index's limit, the order whose id it has too.
	twins []int32
	// groupOf holds each order's group, where lines are grouped.
	groupOf []int32
	// fileOf holds each order's index in files, where that is part of its id.
	fileOf []int32
	files  files
}

// limit returns a number above that of every order.
func (b *batch) limit() int { return b.index.limit() + len(b.twins) }

// group returns an order's group.
func (b *batch) group(order int32) int32 {
	if b.groupOf == nil {
		return 0
	}
	return b.groupOf[order]
}

// id returns the cells of an order's id.
func (b *batch) id(order int32) (cells []string) {
	if b.fileOf != nil {
		cells = append(cells, b.files[b.fileOf[order]].name)
	}
	for limit := int32(b.index.limit()); order >= limit; {
		order = b.twins[order-limit]
	}
	return append(cells, splitKey(string(b.index.key(order)))...)
}

// settlePlaces finds the decimal places that hold every utility, and checks that each then fits.
func (b *batch) settlePlaces() error {
	for _, p := range b.parts {
		b.places = max(b.places, p.places)
	}
	for _, p := range b.parts {
		if p.largest > math.MaxInt64/money.Scale(b.places-p.places) {
			return fault.InvalidData.Errorf("%w", money.ErrOverflow)
		}
	}
	return nil
}

// byFile yields the parts of each file in turn.
func (b *batch) byFile() iter.Seq[[]*part] {
	return func(yield func([]*part) bool) {
		for from, to := 0, 0; from < len(b.parts); from = to {
			for to < len(b.parts) && b.parts[to].file == b.parts[from].file {
				to++
			}
			if !yield(b.parts[from:to]) {
				return
			}
		}
	}
}

// split gives each class of an order's runs an order of its own, and returns each order's class. The
// class that comes first keeps the number, so most orders need no look-up.
func (b *batch) split(classesOf func(*part) []int32) []int32 {
	classes := slices.Repeat([]int32{-1}, b.limit())
	others := map[[2]int32]int32{}
	for _, p := range b.parts {
		for run, class := range classesOf(p) {
			order := p.runs[run]
			if classes[order] < 0 {
				classes[order] = class
			} else if classes[order] != class {
				twin, ok := others[[2]int32{order, class}]
				if !ok {
					twin = int32(len(classes))
					others[[2]int32{order, class}], classes, b.twins = twin, append(classes, class), append(b.twins, order)
					if b.groupOf != nil {
						b.groupOf = append(b.groupOf, b.groupOf[order])
					}
				}
				p.runs[run] = twin
			}
		}
	}
	return classes
}
