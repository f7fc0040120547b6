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
	frequent, number := p.frequentItems(ctx)
	v := p.invert(ctx, number, false)
	v.sortTransactions()
	model, t := affinity.NewModel(len(frequent), p.Longest), int32(0)
	p.ScanWith(ctx, 1, func(_, _ int, b *Block) { // the sizes count rare items too
		for i := range b.Ends {
			from, to := b.Span(i)
			model.Add(int(to-from), v.transaction(t))
			t++
		}
	})

	earlier, supports := make([][]int32, len(frequent)), make([][]int32, p.Threads)
	parallel.For(p.Threads, len(frequent), func(worker, i int) {
		if supports[worker] == nil {
			supports[worker] = make([]int32, len(frequent))
		}
		if a := int32(i); ctx.Err() == nil {
			isPartner := model.Partners(a, least)
			v.pairs(a, supports[worker], p.MinSupport, func(b, support int32) {
				if isPartner(b, int64(support)) {
					earlier[a] = append(earlier[a], b)
				}
			})
		}
	})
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

// frequentItems returns the items that reach minSupport, the most frequent first, and each item's
// place among them or -1.
func (p *Problem) frequentItems(ctx context.Context) (frequent, number []database.Item) {
	supports := make([]int32, len(p.Names))
	p.ScanWith(ctx, 1, func(_, _ int, b *Block) {
		for _, item := range b.Items {
			supports[item]++
		}
	})
	for item, support := range supports {
		if support >= p.MinSupport {
			frequent = append(frequent, database.Item(item))
		}
	}
	slices.SortFunc(frequent, func(a, b database.Item) int { return int(supports[b] - supports[a]) })
	return frequent, numbering(frequent, len(p.Names))
}

// numbering returns each of so many items' place in the list, or -1.
func numbering(list []database.Item, items int) []database.Item {
	number := slices.Repeat([]database.Item{-1}, items)
	for i, item := range list {
		number[item] = database.Item(i)
	}
	return number
}

// pairs yields each item below a that shares minSupport or more of its transactions, which must be
// sorted. supports is zero before and after.
func (v *inverted) pairs(a database.Item, supports []int32, minSupport int32, yield func(b database.Item, support int32)) {
	lines := 0
	for _, t := range v.holders[a] {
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
