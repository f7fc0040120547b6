package orders

import (
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/money"
)

// partLines keeps a draft within a core's own cache.
const partLines = 8 << 10

// A draft is a part that is being filled.
type draft struct {
	// keys, starts, groups and days have an element for each run.
	keys                 keyList
	starts, groups, days []int32
	items                []database.Item
	utilities            money.Amounts
}

func (d *draft) full() bool { return len(d.items) >= partLines || len(d.starts) >= partLines }

func (d *draft) startRun(id []byte, group, day int32) {
	d.keys.add(id)
	d.starts, d.groups, d.days = append(d.starts, int32(len(d.items))), append(d.groups, group), append(d.days, day)
}

// finish returns the part, with its orders numbered by an index, and empties the draft.
func (d *draft) finish(from origin, orders *index) *part {
	p := &part{origin: from, runs: orders.number(&d.keys)}
	lengths, end := d.starts, int32(len(d.items))
	for run, start := range slices.Backward(d.starts) {
		lengths[run], end = end-start, start
	}
	p.lengths, p.groups, p.days, p.items = narrow.Pack(lengths), narrow.Pack(d.groups), narrow.Pack(d.days), narrow.Pack(d.items)
	if values := d.utilities.Values; len(values) > 0 {
		least, most := slices.Min(values), slices.Max(values)
		p.utilities, p.largest = narrow.PackWithin(values, least, most), max(most, -least)
	}
	d.reset()
	return p
}

// refill makes the draft hold a part's lines again, whose orders this index numbered.
func (d *draft) refill(p *part, orders *index) {
	d.starts, d.groups, d.days = narrow.Unpack(&p.lengths, 1, d.starts), narrow.Unpack(&p.groups, 1, d.groups), narrow.Unpack(&p.days, 1, d.days)
	d.items, d.utilities.Values = narrow.Unpack(&p.items, 1, d.items), narrow.Unpack(&p.utilities, 1, d.utilities.Values)
	var start int32
	for run, order := range p.runs {
		d.keys.add(orders.key(order))
		d.starts[run], start = start, start+d.starts[run]
	}
}

func (d *draft) reset() {
	d.starts, d.groups, d.days, d.items = d.starts[:0], d.groups[:0], d.days[:0], d.items[:0]
	d.keys.reset()
	d.utilities.Reset()
}
