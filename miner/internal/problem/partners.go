package problem

import (
	"context"
	"math/big"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/affinity"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// Partners lists for each item, in ascending order, those with which it reaches minAffinity and
// minSupport. An itemset that reaches minSupport meets minAffinity if all its items are partners.
type Partners [][]database.Item

// Has reports whether two items are partners.
func (p Partners) Has(a, b database.Item) bool {
	_, found := slices.BinarySearch(p[a], b)
	return found
}

// ofAll reports whether the item is a partner of all the others but itself.
func (p Partners) ofAll(item database.Item, others []database.Item) bool {
	return !slices.ContainsFunc(others, func(other database.Item) bool { return other != item && !p.Has(item, other) })
}

// findPartners counts the support of every pair of frequent items, and tests its affinity.
func (p *Problem) findPartners(ctx context.Context, least *big.Rat) Partners {
	p.survey(ctx)
	frequent := p.frequentItems()
	model, number := affinity.NewModel(len(frequent), p.Longest), numbering(frequent, len(p.Names))
	var numbered []database.Item
	p.ScanWith(ctx, 1, func(_, _ int, b *Block) {
		for t := range b.Ends {
			items, _, _ := b.Transaction(t)
			numbered = numbered[:0]
			for _, item := range items {
				if number[item] >= 0 {
					numbered = append(numbered, number[item])
				}
			}
			model.Add(len(items), numbered)
		}
	})

	// Each item is paired with the more frequent ones, in passes over as many items as fit in memory.
	earlier, supports := make([][]int32, len(frequent)), make([][]int32, p.Threads)
	const lineBytes = 10
	passes := p.planPasses(ctx, lineBytes)
	for to := 0; to < len(frequent) && ctx.Err() == nil; {
		from, pass := to, passes.next(frequent[to:])
		to += len(pass.items)
		v := p.invert(ctx, inversion{number: numbering(frequent[:to], len(p.Names)), pass: pass})
		v.sortTransactions()
		parallel.For(p.Threads, len(pass.items), func(worker, i int) {
			if supports[worker] == nil {
				supports[worker] = make([]int32, len(frequent))
			}
			if a := int32(from + i); ctx.Err() == nil {
				isPartner := model.Partners(a, least)
				v.pairs(a, supports[worker], p.MinSupport, func(b, support int32) {
					if isPartner(b, int64(support)) {
						earlier[a] = append(earlier[a], b)
					}
				})
			}
		})
	}
	partners := make(Partners, len(p.Names))
	for a, list := range earlier {
		for _, b := range list {
			a, b := frequent[a], frequent[b]
			partners[a], partners[b] = append(partners[a], b), append(partners[b], a)
		}
	}
	for _, list := range partners {
		slices.Sort(list)
	}
	return partners
}

// frequentItems returns the items that reach minSupport, the most frequent first.
func (p *Problem) frequentItems() (frequent []database.Item) {
	for item, support := range p.supports {
		if support >= p.MinSupport {
			frequent = append(frequent, database.Item(item))
		}
	}
	slices.SortFunc(frequent, func(a, b database.Item) int { return int(p.supports[b] - p.supports[a]) })
	return frequent
}

// numbering returns each of so many items' place in the list, or NoItem.
func numbering(list []database.Item, items int) []database.Item {
	number := slices.Repeat([]database.Item{database.NoItem}, items)
	for i, item := range list {
		number[item] = database.Item(i)
	}
	return number
}

// pairs yields each item below a that shares minSupport or more of its transactions, which must be
// sorted. supports is zero before and after.
func (v *inverted) pairs(a database.Item, supports []int32, minSupport int32, yield func(b database.Item, support int32)) {
	lines := 0
	for at, t := range v.holders[a] {
		if at%warmEvery == 0 {
			v.warm(v.holders[a][at:])
		}
		for i, b := range v.transaction(t) {
			if b == a {
				lines += i
				break
			}
			supports[b]++
		}
	}
	take := func(b database.Item) {
		if supports[b] >= minSupport {
			yield(b, supports[b])
		}
		supports[b] = 0
	}
	// Going through the items in order is several times quicker for each than going through the lines.
	if int(a) < 4*lines {
		for b := range a {
			take(b)
		}
		return
	}
	for _, t := range v.holders[a] {
		for _, b := range v.transaction(t) {
			take(b)
		}
	}
}
