package orders

import (
	"unsafe"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// A part holds lines in the order of the file, as runs of adjacent lines of one order, group and day.
type part struct {
	origin

	// runs holds each run's order, until gather turns that into where its lines go.
	runs                  []int32
	lengths, groups, days narrow.Ints

	items, utilities narrow.Ints
	// largest is the greatest utility without its sign.
	largest int64
	// from and to bound where the lines go.
	from, to int32
}

// An origin says where some lines are from, and so how to read their numbers.
type origin struct {
	at         scan.Position
	file       *file
	numberings *numberings
	places     int
}

// size returns the bytes that the part takes.
func (p *part) size() int {
	return int(unsafe.Sizeof(*p)) + 4*len(p.runs) + p.lengths.Size() + p.groups.Size() + p.days.Size() + p.items.Size() + p.utilities.Size()
}

// numberings turn one writer's numbers into those of the database.
type numberings struct {
	items  []database.Item
	groups []int32
}

// unpack puts the part's lines into a block, whose Ends then hold each run's length.
func (p *part) unpack(scale int64, into *database.Block) {
	into.Ends = narrow.Unpack(&p.lengths, 1, into.Ends)
	into.Items = narrow.Lookup(&p.items, p.numberings.items, into.Items)
	into.Utilities = narrow.Unpack(&p.utilities, scale, into.Utilities)
}
