package orders

import (
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// A part holds lines in the order of the file, as runs of adjacent lines of one order, group and day.
type part struct {
	at   scan.Position
	file *file

	// runs holds each run's order, until gather turns that into where its lines go.
	runs                  []int32
	lengths, groups, days narrow.Ints

	items, utilities narrow.Ints
	numberings       *numberings
	places           int
	// largest is the greatest utility without its sign.
	largest int64
	// from and to bound where the lines go.
	from, to int32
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
