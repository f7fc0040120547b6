package problem

import (
	"context"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
)

// A requirement is some items that a transaction has to hold.
type requirement struct {
	// marks is 1 for each of them, and count their number.
	marks []uint8
	count int
}

func (p *Problem) require(items ...database.Item) *requirement {
	r := &requirement{marks: make([]uint8, len(p.Names)), count: len(items)}
	for _, item := range items {
		r.marks[item] = 1
	}
	return r
}

// pick fills out with the transactions that hold the items, and moves those items' utility to the base.
func (r *requirement) pick(b, out *Block) {
	out.reset()
	for t := range b.Ends {
		items, utilities, base := b.Transaction(t)
		held := 0
		for _, item := range items {
			held += int(r.marks[item])
		}
		if held < r.count {
			continue
		}
		for i, item := range items {
			if r.marks[item] == 1 {
				base += utilities[i]
			} else {
				out.Items, out.Utilities = append(out.Items, item), append(out.Utilities, utilities[i])
			}
		}
		out.Ends, out.base = append(out.Ends, int32(len(out.Items))), append(out.base, base)
	}
}

// selectIncluding narrows the problem to the transactions that hold the included items. It keeps a
// copy of them if that fits in memory, and otherwise leaves it to each scan to pick them out again.
func (p *Problem) selectIncluding(ctx context.Context) {
	const lineBytes = 24 // a copy that grows has room to spare
	required, selected := p.require(p.Include...), make([]Block, p.blocks)
	supports := make([][]int32, p.Scanners())
	for i := range supports {
		supports[i] = make([]int32, len(p.Names))
	}
	var lines atomic.Int64
	fits := func() bool { return lines.Load() <= int64(p.linesThatFit(lineBytes)) }
	p.Scan(ctx, func(worker, index int, b *Block) {
		for _, item := range b.Items {
			supports[worker][item]++
		}
		if out := &selected[index]; fits() {
			required.pick(b, out)
			lines.Add(int64(len(out.Items) + len(out.Ends)))
		}
	})
	if fits() {
		p.selected = selected
	} else {
		p.required = required
	}
	p.supports = supports[0]
	for _, part := range supports[1:] {
		for item, support := range part {
			p.supports[item] += support
		}
	}
}
