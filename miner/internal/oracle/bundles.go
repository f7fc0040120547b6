package oracle

import (
	"math"
	"math/big"
	"slices"

	"paydirt.dev/paydirt/miner/query"
)

// perItem asks the query once for each item, with that item included.
func (c Census) perItem(q query.Query) (lists []Itemset) {
	include := slices.Clip(q.Constraints.Include)
	q.PerItem = false
	for _, line := range slices.Concat(c.data...).summed() {
		q.Constraints.Include = append(include, line.Item) //nolint:gocritic // include stays as it was given.
		for _, set := range c.Answer(q) {
			set.For = line.Item
			lists = append(lists, set)
		}
	}
	return lists
}

func disjoint(candidates []Itemset, q query.Query) (taken []Itemset) {
	for len(candidates) > 0 && len(taken) < q.K {
		first := candidates[0]
		shared := func(item string) bool {
			return slices.Contains(first.Items, item) && !slices.Contains(q.Constraints.Include, item)
		}
		taken = append(taken, first)
		candidates = slices.DeleteFunc(candidates[1:], func(s Itemset) bool { return slices.ContainsFunc(s.Items, shared) })
	}
	return taken
}

// affine returns the test of a minAffinity, which may be empty.
func (c Census) affine(minAffinity string) func(Itemset) bool {
	least, set := new(big.Rat).SetString(minAffinity)
	if !set {
		return func(Itemset) bool { return true }
	}
	known := map[[2]string]bool{}
	return func(s Itemset) bool {
		if len(s.Items) < 2 || s.Support < 10 {
			return false
		}
		for i, a := range s.Items {
			for _, b := range s.Items[:i] {
				pair := [2]string{a, b}
				if _, asked := known[pair]; !asked {
					known[pair] = c.pairReaches(a, b, least)
				}
				if !known[pair] {
					return false
				}
			}
		}
		return true
	}
}

func (c Census) pairReaches(a, b string, least *big.Rat) bool {
	type class struct{ all, withA, withB int64 }
	var classes [8]class
	var support int64
	for _, transaction := range c.data {
		has := map[string]int64{}
		for _, line := range transaction {
			has[line.Item] = 1
		}
		if len(has) > 0 {
			in := &classes[int(math.Ceil(math.Log2(float64(len(has)))))]
			*in = class{in.all + 1, in.withA + has[a], in.withB + has[b]}
			support += has[a] * has[b]
		}
	}
	chance := new(big.Rat)
	for i, in := range classes {
		if in.all > 0 {
			chance.Add(chance, big.NewRat((1<<i-1)*in.withA*in.withB, in.all<<i))
		}
	}
	excess := new(big.Rat).Sub(big.NewRat(support, 1), chance.Mul(chance, least))
	return excess.Sign() >= 0 && new(big.Rat).Mul(excess, excess).Cmp(big.NewRat(9*support, 1)) >= 0
}

// Bundled returns enough transactions for affinity to tell pairs apart: each holds up to two of a few
// bundles, which overlap, and now and then lacks an item of theirs or has another.
func (g Generator) Bundled() Data {
	size := Size{Transactions: 60 + g.IntN(200), Items: 6 + g.IntN(10), Length: 8}
	utility, noise := g.utilities(size), oneOf(g, 1000, 10, 4)
	bundles := make([][]int, 2+g.IntN(5))
	for i := range bundles {
		bundles[i] = g.items(size.Items, 0, 1, 1+g.IntN(4))
	}
	data := make(Data, size.Transactions)
	for t := range data {
		items := slices.Concat(oneOf(g, bundles...), oneOf(g, nil, nil, oneOf(g, bundles...)))
		for _, item := range items {
			if g.IntN(noise) == 0 {
				item = g.IntN(size.Items)
			}
			data[t] = append(data[t], Line{name(item), utility(item)})
		}
	}
	return data
}
