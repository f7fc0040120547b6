package problem

import (
	"cmp"
	"context"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/goal"
)

// A Climber finds good itemsets by hill climbing, to raise the need. Where long transactions overlap,
// a depth-first search meets the best itemsets late, and spends nearly all its time before that.
//
// It moves between closed itemsets, by adding the best item or the best transaction, and starts from
// the most valuable items and transactions in turn. What it finds only seeds the goal.
type Climber struct {
	problem *Problem
	data    *inverted
	closure *Closure
	// found is a goal of the climber's own, and offered has a hash of each family's transactions.
	found   goal.Goal
	offered map[uint64]bool
	// starts holds the items and the transactions that are yet to be climbed from, the best first.
	starts [2][]int32
	// lines counts the lines that the climbs have read.
	lines int64

	// The sums are zero between uses. An item's are over some transactions, and a transaction's over some items.
	items, transactions []climbSum
	// holds says for each item what it is worth in each of its transactions.
	holds [][]int64
}

type climbSum struct {
	// own sums the utilities of lines. with adds those of the current itemset, where an item meets it.
	own, with int64
	count     int32
}

// A position is a closed itemset, beside the included items, with its transactions in ascending order.
type position struct {
	items, transactions []int32
	// utility is that of its best subset, or 0 where it is too small or too rare for the query.
	utility int64
	// nextItem is the best item to add, or -1.
	nextItem int32
}

const (
	// mostStarts is the number of items, and of transactions, that climbs start from.
	mostStarts = 256
	// Climbing pays only where itemsets can have leastRoom items. It copies the data, up to mostLines.
	leastRoom = 8
	mostLines = 4 << 20
	lineBytes = 24
)

// NewClimber returns nil where climbing would not pay.
func (p *Problem) NewClimber(ctx context.Context) *Climber {
	if !p.AcceptsAll() || p.Room() < leastRoom || p.Lines > min(mostLines, p.linesThatFit(lineBytes)) {
		return nil
	}
	number := slices.Repeat([]database.Item{database.NoItem}, len(p.Names))
	for item, facts := range p.Survey.Items {
		if facts.Support >= p.MinSupport {
			number[item] = database.Item(item)
		}
	}
	v := p.invert(ctx, inversion{number: number, utilities: true})
	c := &Climber{
		problem: p, data: v, closure: p.NewClosure(), found: goal.New(p.Query, p.Names, goal.Limits{}), offered: map[uint64]bool{},
		items: make([]climbSum, len(p.Names)), transactions: make([]climbSum, v.transactions()), holds: make([][]int64, len(p.Names)),
	}
	room := make([]int64, len(v.items))
	for item, holders := range v.holders {
		c.holds[item], room = room[:0:len(holders)], room[len(holders):]
	}
	worth := [2][]int64{make([]int64, len(p.Names)), make([]int64, v.transactions())}
	for t := range int32(v.transactions()) {
		for i, item := range v.transaction(t) {
			u := v.utilities[v.starts[t]+i]
			c.holds[item] = append(c.holds[item], u)
			worth[0][item] += u
			worth[1][t] += u
		}
	}
	for side, worth := range worth {
		for i, sum := range worth {
			if sum > 0 {
				c.starts[side] = append(c.starts[side], int32(i))
			}
		}
		slices.SortFunc(c.starts[side], func(a, b int32) int { return cmp.Compare(worth[b], worth[a]) })
		c.starts[side] = c.starts[side][:min(len(c.starts[side]), mostStarts)]
	}
	return c
}

// Climb goes on until it has read so many lines in all, and raises g's need.
func (c *Climber) Climb(ctx context.Context, g goal.Goal, lines int64) {
	var spent [2]int64
	for c.lines < lines && len(c.starts[0])+len(c.starts[1]) > 0 && ctx.Err() == nil {
		side, before := 0, c.lines
		if len(c.starts[0]) == 0 || len(c.starts[1]) > 0 && spent[1] <= spent[0] {
			side = 1
		}
		start := c.starts[side][:1]
		if c.starts[side] = c.starts[side][1:]; side == 0 {
			start = c.data.holders[start[0]]
		}
		c.climb(ctx, c.arrive(start), side == 0)
		spent[side] += c.lines - before
	}
	g.Seed(c.found.Bounds())
}

// climb adds items or transactions, and then from the best place on that way the other kind, and so on.
func (c *Climber) climb(ctx context.Context, best position, byItems bool) {
	for fruitless := 0; fruitless < 2; byItems = !byItems {
		fruitless++
		for at := best; ctx.Err() == nil; {
			var next []int32
			if byItems {
				next = c.withBestItem(at)
			} else {
				next = c.withBestTransaction(at)
			}
			if len(next) == 0 {
				break
			}
			if at = c.arrive(next); at.utility > best.utility {
				best, fruitless = at, 0
			}
		}
	}
}

// withBestItem returns the transactions that are left once the best item is added.
func (c *Climber) withBestItem(at position) []int32 {
	if at.nextItem < 0 {
		return nil
	}
	return intersection(at.transactions, c.data.holders[at.nextItem])
}

func intersection(short, long []int32) (both []int32) {
	for _, t := range short {
		if at, found := slices.BinarySearch(long, t); found {
			both, long = append(both, t), long[at:]
		}
	}
	return both
}

// withBestTransaction adds the transaction that leaves the most utility, and returns the transactions
// that hold all the items which are then left.
func (c *Climber) withBestTransaction(at position) (transactions []int32) {
	v, sums := c.data, c.transactions
	best, most := int32(-1), int64(0)
	for _, item := range at.items {
		var inside int64 // the item's utility in the position's transactions
		holders, holds := v.holders[item], c.holds[item]
		rest := at.transactions
		for i, t := range holders {
			if len(rest) > 0 && rest[0] == t {
				inside, rest = inside+holds[i], rest[1:]
			}
		}
		for i, t := range holders {
			sums[t].with += max(0, inside+holds[i])
			sums[t].count++
		}
		c.lines += 2 * int64(len(holders))
	}
	for t, sum := range sums {
		if int(sum.count) < len(at.items) && sum.with > most {
			best, most = int32(t), sum.with
		}
	}
	if clear(sums); best < 0 {
		return nil
	}
	var left int32
	for _, item := range at.items {
		if _, held := slices.BinarySearch(v.holders[item], best); held {
			for _, t := range v.holders[item] {
				sums[t].count++
			}
			left++
		}
	}
	for t, sum := range sums {
		if sum.count == left {
			transactions = append(transactions, int32(t))
		}
	}
	clear(sums)
	c.lines += int64(len(sums))
	return transactions
}

// arrive returns the position of the items that some transactions share, and offers its family.
func (c *Climber) arrive(transactions []int32) position {
	v, sums, at := c.data, c.items, position{transactions: transactions, nextItem: -1}
	var base int64
	for _, t := range transactions {
		for i, item := range v.transaction(t) {
			sums[item].own += v.utilities[v.starts[t]+i]
			sums[item].count++
		}
		base += v.bases[t]
		c.lines += 2 * int64(len(v.transaction(t)))
	}
	shared := func(item int32) bool { return int(sums[item].count) == len(transactions) }
	for _, t := range transactions {
		items, utilities, utility := v.transaction(t), v.utilities[v.starts[t]:], v.bases[t]
		for i, item := range items {
			if shared(item) && sums[item].own > 0 {
				utility += utilities[i]
			}
		}
		for _, item := range items {
			sums[item].with += utility
		}
		at.utility += utility
	}
	var most int64
	var optional []goal.PerfectExtension
	for i, sum := range sums {
		if item := int32(i); shared(item) {
			at.items, optional = append(at.items, item), append(optional, goal.PerfectExtension{Item: item, Utility: sum.own})
		} else if sum.count >= c.problem.MinSupport && sum.own+sum.with > most {
			at.nextItem, most = item, sum.own+sum.with
		}
	}
	clear(sums)
	c.lines += int64(len(sums))
	p, support := c.problem, int32(len(transactions))
	if support < p.MinSupport || len(p.Include)+len(at.items) < p.MinItems {
		at.utility = 0
	} else if at.utility >= c.found.Need(support) {
		c.offer(transactions, goal.Family{Items: slices.Clone(p.Include), Optional: optional, Point: goal.Point{Utility: base, Support: support}})
	}
	return at
}

// offer takes a family whose optional items are all that the transactions share. It first requires
// enough of them that no other transaction holds a member, so that utilities and supports are exact
// and no two families overlap.
func (c *Climber) offer(transactions []int32, f goal.Family) {
	var hash uint64
	for _, t := range transactions {
		hash = (hash + uint64(t) + 1) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	if c.offered[hash] {
		return
	}
	c.offered[hash] = true
	slices.SortFunc(f.Optional, func(a, b goal.PerfectExtension) int { return cmp.Compare(b.Utility, a.Utility) })
	var holders []int32
	f.Optional = slices.DeleteFunc(f.Optional, func(e goal.PerfectExtension) (required bool) {
		before := len(holders)
		if before == 0 {
			holders = c.data.holders[e.Item]
		} else if before > len(transactions) {
			holders = intersection(holders, c.data.holders[e.Item])
		}
		if required = len(holders) != before || c.closure != nil; required {
			f.Items, f.Utility = append(f.Items, e.Item), f.Utility+e.Utility
		}
		return required
	})
	if len(holders) == len(transactions) && (c.closure == nil || c.closure.Closed(f.Items[len(c.problem.Include):])) {
		c.found.Offer(f)
	}
}
