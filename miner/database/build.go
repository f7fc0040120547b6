package database

import (
	"cmp"
	"errors"
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/money"
)

// maxVolume is what the sum of absolute utilities stays under.
const maxVolume = 1 << 62

// New builds a database from a copy of blocks, whose utilities have the given decimal places.
// Names must differ, and labels may be nil. An item that a transaction repeats is summed, and an empty transaction only
// counts in the summary.
func New(names, labels []string, places int, blocks []Block) (*Database, error) {
	if places < 0 || places > money.MaxPlaces {
		return nil, fault.InvalidData.Errorf("%d decimal places: the range is 0 to %d", places, money.MaxPlaces)
	}
	if labels != nil && len(labels) != len(names) {
		return nil, fault.InvalidData.Errorf("%d labels for %d items", len(labels), len(names))
	}
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if seen[name] {
			return nil, fault.InvalidData.Errorf("two items have the name %q", name)
		}
		seen[name] = true
	}
	var packer Packer
	packed := make([]*Packed, len(blocks))
	for i, b := range blocks {
		err := b.check(len(names))
		if err == nil {
			packed[i], err = packer.Pack(Block{slices.Clone(b.Ends), slices.Clone(b.Items), slices.Clone(b.Utilities), b.IDs}, places)
		}
		if err != nil {
			return nil, fault.InvalidData.Errorf("block %d: %w", i, err)
		}
	}
	d, err := Assemble(names, labels, packed)
	if err != nil {
		return nil, err
	}
	d.Places = places
	d.CountItems()
	return d, nil
}

// CountItems corrects the summary of a database in which some names may have no line.
func (d *Database) CountItems() {
	d.Summary.Items = 0
	met := make([]bool, len(d.Names))
	var buffer Block
	for i := range d.blocks {
		for _, item := range d.Block(i, &buffer).Items {
			if !met[item] {
				met[item] = true
				d.Summary.Items++
			}
		}
	}
}

func (b Block) check(items int) error {
	ends := append([]int32{0}, b.Ends...)
	switch {
	case len(b.Items) != len(b.Utilities):
		return errors.New("items and utilities differ in number")
	case len(b.IDs) > 0 && len(b.IDs) != len(b.Ends):
		return errors.New("ids and transactions differ in number")
	case !slices.IsSorted(ends) || int(ends[len(b.Ends)]) != len(b.Items):
		return errors.New("the ends do not rise to the number of lines")
	case slices.ContainsFunc(b.Items, func(item Item) bool { return item < 0 || int(item) >= items }):
		return errors.New("an item has no name")
	}
	return nil
}

// Assemble builds a database that owns blocks, with the most decimal places that any of them has.
// The summary takes every name to be in use.
func Assemble(names, labels []string, blocks []*Packed) (*Database, error) {
	d := &Database{Names: names}
	if slices.ContainsFunc(labels, func(label string) bool { return label != "" }) {
		d.Labels = labels
	}
	for _, p := range blocks {
		d.Places, d.store = max(d.Places, p.places), cmp.Or(d.store, p.store)
	}
	d.store = cmp.Or(d.store, new(Store))
	room := uint64(maxVolume - 1)
	for _, p := range blocks {
		p.scale = money.Scale(d.Places - p.places)
		if p.volume > room/uint64(p.scale) {
			return nil, fault.InvalidData.Errorf("%w (the data has %d decimal places)", money.ErrOverflow, d.Places)
		}
		room -= p.volume * uint64(p.scale)
	}
	d.Summary, d.blocks = summarize(blocks, d.Places)
	d.Summary.Items = int64(len(names))
	return d, nil
}

// summarize adds up the counts of blocks that are scaled to these places, and returns those with lines.
func summarize(blocks []*Packed, places int) (s Summary, filled []*Packed) {
	var total int64
	for _, p := range blocks {
		total += p.total * p.scale
		s.Transactions += p.transactions
		s.Lines += p.lines
		s.NegativeLines += p.negative
		s.RepeatedLines += p.repeated
		s.LargestTransaction = max(s.LargestTransaction, p.largest)
		if p.lines > 0 {
			filled = append(filled, p)
		}
	}
	s.TotalUtility = money.Format(total, places)
	return s, filled
}
