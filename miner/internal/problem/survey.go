package problem

import (
	"context"

	"paydirt.dev/paydirt/miner/internal/goal"
)

// A Survey is what the first scan learns.
type Survey struct {
	// Items is indexed by item. An included item has no support here.
	Items []ItemFacts
	// Base is the utility and support of the included items alone.
	Base goal.Point
	// BaseLoss is the sum of the included items' utility over the transactions where it is negative.
	BaseLoss int64
}

// ItemFacts describes one item, together with the included ones.
type ItemFacts struct {
	// Utility is exact.
	Utility int64
	// TWU bounds the utility of every itemset that holds the item. It is the paper's
	// transaction-weighted utilization, less what losses and maxItems put out of reach.
	TWU int64
	// Loss is the sum of the item's own negative utilities.
	Loss    int64
	Support int32
}

// Survey scans the data once. Room must be 1 or more for TWU to mean anything.
func (p *Problem) Survey(ctx context.Context) Survey {
	parts := make([]Survey, p.Scanners())
	for i := range parts {
		parts[i].Items = make([]ItemFacts, len(p.Database.Names))
	}
	room := max(p.Room(), 1)
	p.Scan(ctx, func(worker, _ int, b *Block) { parts[worker].add(b, room) })
	total := parts[0]
	for _, part := range parts[1:] {
		total.Base.Utility += part.Base.Utility
		total.Base.Support += part.Base.Support
		total.BaseLoss += part.BaseLoss
		for item, facts := range part.Items {
			sum := &total.Items[item]
			sum.Utility += facts.Utility
			sum.TWU += facts.TWU
			sum.Loss += facts.Loss
			sum.Support += facts.Support
		}
	}
	if p.selected == nil {
		p.supports = make([]int32, len(total.Items))
		for item, facts := range total.Items {
			p.supports[item] = facts.Support
		}
	}
	return total
}

func (s *Survey) add(b *Block, room int) {
	var gains Gains
	var utility, loss int64
	all := s.Items
	for t := range b.Ends {
		items, utilities, base := b.Transaction(t)
		utility += base
		loss += min(base, 0)
		reach, cut := gains.Reach(utilities, room)
		reach += base
		for i, item := range items {
			facts, u := &all[item], utilities[i]
			facts.Utility += base + u
			facts.TWU += max(0, reach+min(0, u-cut))
			facts.Loss += min(u, 0)
			facts.Support++
		}
	}
	s.Base.Utility += utility
	s.Base.Support += int32(len(b.Ends))
	s.BaseLoss += loss
}

// Allows reports whether every itemset with this many items beside the included ones, and at least
// this support, meets the constraints. Only such itemsets may raise a border unseen.
func (p *Problem) Allows(added int, support int32) bool {
	size := len(p.Include) + added
	return !p.Query.Constraints.Closed && p.MinItems <= size && size <= p.MaxItems && support >= p.MinSupport
}

// Singles returns the points of the candidates that add one item to the included ones.
func (p *Problem) Singles(s Survey) []goal.Point {
	points := make([]goal.Point, 0, len(s.Items))
	for _, facts := range s.Items {
		if facts.Utility > 0 && p.Allows(1, facts.Support) {
			points = append(points, goal.Point{Utility: facts.Utility, Support: facts.Support})
		}
	}
	return points
}
