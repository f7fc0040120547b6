package problem

import (
	"context"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/huge"
	"paydirt.dev/paydirt/miner/query"
)

// A Survey is what the first scan learns.
type Survey struct {
	// Items is indexed by item. An included or banned item has no support here.
	Items []ItemFacts
	// Base is the utility and support of the included items alone.
	Base goal.Point
	// BaseLoss is the sum of the included items' utility over the transactions where it is negative.
	BaseLoss int64
	// Gain bounds the positive utility of any itemset's items, in all transactions together. Like the
	// TWU, it means nothing where maxItems leaves room for only one item.
	Gain int64
	// lines counts the lines, and squares sums the squares of the transactions' lengths.
	lines, squares int64
	// richest is the most that an itemset gains in one transaction.
	richest int64
}

// RowLength returns the mean length of the transaction that a line is in, rounded up.
func (s *Survey) RowLength() int { return int(s.squares/max(s.lines, 1)) + 1 }

// ItemFacts describes one item, together with the included ones.
type ItemFacts struct {
	// Utility is exact.
	Utility int64
	// TWU bounds the utility of every itemset that holds the item. It is the paper's
	// transaction-weighted utilization, less what losses and constraints put out of reach. It means
	// nothing where maxItems leaves room for only one item.
	TWU int64
	// Loss is the sum of the item's own negative utilities.
	Loss    int64
	Support int32
}

// survey scans the data once.
func (p *Problem) survey(ctx context.Context) {
	parts := make([]surveyor, p.Scanners())
	for i := range parts {
		parts[i].Items = huge.Make[ItemFacts](len(p.Names), len(p.Names))
	}
	p.Scan(ctx, func(worker, _ int, b *Block) { parts[worker].add(p, b) })
	total := parts[0].Survey
	for _, part := range parts[1:] {
		total.Base.Utility += part.Base.Utility
		total.Base.Support += part.Base.Support
		total.BaseLoss += part.BaseLoss
		total.Gain += part.Gain
		total.richest = max(total.richest, part.richest)
		total.lines, total.squares = total.lines+part.lines, total.squares+part.squares
		for item, facts := range part.Items {
			sum := &total.Items[item]
			sum.Utility += facts.Utility
			sum.TWU += facts.TWU
			sum.Loss += facts.Loss
			sum.Support += facts.Support
		}
	}
	if p.supports == nil {
		p.supports = make([]int32, len(total.Items))
		for item, facts := range total.Items {
			p.supports[item] = facts.Support
		}
	}
	if p.Survey = total; p.Partners != nil {
		p.banStrangers()
	}
}

// Ban keeps an item out of every itemset from now on.
func (p *Problem) Ban(item database.Item) { p.Survey.Items[item] = ItemFacts{} }

// banStrangers bans the items that are not partners of all the included ones, or of any item.
func (p *Problem) banStrangers() {
	for i, partners := range p.Partners {
		if item := database.Item(i); len(partners) == 0 || !p.Partners.ofAll(item, p.Include) {
			p.Ban(item)
		}
	}
	if !p.Accepts(p.Include) {
		p.Survey = Survey{}
	}
}

// A surveyor is one thread's part of a survey.
type surveyor struct {
	Survey
	gains Gains
	// present holds the current transaction's gain for each item, and is otherwise zero.
	present []int64
	_       [64]byte // keeps the next surveyor off this one's cache line
}

func (s *surveyor) add(p *Problem, b *Block) {
	all, room := s.Items, p.Room()
	for t := range b.Ends {
		items, utilities, base := b.Transaction(t)
		s.Base.Utility += base
		s.BaseLoss += min(base, 0)
		s.squares += int64(len(items)) * int64(len(items))
		var reach, cut int64
		if room > 1 {
			reach, cut = s.gains.Reach(utilities, room)
		}
		s.Gain += reach + max(base, 0)
		reach += base
		s.richest = max(s.richest, reach)
		for i, item := range items {
			facts, u := &all[item], utilities[i]
			facts.Utility += base + u
			facts.TWU += max(0, reach+min(0, u-cut))
			facts.Loss += min(u, 0)
			facts.Support++
		}
		if p.Partners != nil && room > 1 {
			s.discountStrangers(p.Partners, items, utilities, base, reach, cut)
		}
	}
	s.Base.Support += int32(len(b.Ends))
	s.lines += int64(len(b.Items))
}

// discountStrangers lowers what a transaction has added to each item's TWU to what the item and its
// partners gain there. It leaves an item that has too many partners to look up.
func (s *surveyor) discountStrangers(partners Partners, items []database.Item, utilities []int64, base, reach, cut int64) {
	const fewPartners = 64
	if s.present == nil {
		s.present = make([]int64, len(partners))
	}
	for i, item := range items {
		s.present[item] = max(utilities[i], 0)
	}
	for i, item := range items {
		if list := partners[item]; len(list) <= max(len(items), fewPartners) {
			sum := base + utilities[i]
			for _, partner := range list {
				sum += s.present[partner]
			}
			s.Items[item].TWU -= max(0, reach+min(0, utilities[i]-cut)-max(0, sum))
		}
	}
	for _, item := range items {
		s.present[item] = 0
	}
}

// Singles returns the points of the candidates that add one item to the included ones, without most of
// those that k others beat.
func (p *Problem) Singles() (points []goal.Point) {
	var best Gains
	if p.Query.Algorithm != query.SFU {
		best.Reset(min(p.Query.K, len(p.Survey.Items)))
	}
	for _, facts := range p.Survey.Items {
		if facts.Utility > best.Least() && p.Allows(1, facts.Support) {
			best.Add(facts.Utility)
			points = append(points, goal.Point{Utility: facts.Utility, Support: facts.Support})
		}
	}
	return points
}
