package score

import (
	"context"
	"math"
	"math/bits"

	"paydirt.dev/paydirt/miner/internal/affinity"
)

// pairs counts the support of each pair of items that some itemset holds, for the itemsets' affinity.
// The zero value has none.
type pairs struct {
	lists [][]int32
	// holders lists, for each item, the itemsets that have it and may have an affinity.
	holders [][]int32
	// partners lists the higher items that go with each item, from starts[item] up to starts[item+1].
	// supports runs parallel to it.
	starts             []int
	partners, supports []int32
}

func listPairs(ctx context.Context, itemsets []Itemset, lists [][]int32, items int) *pairs {
	p := &pairs{lists: lists, holders: make([][]int32, items), starts: make([]int, items+1)}
	for i, set := range itemsets {
		if len(set.Items) > 1 && (set.Support == 0 || set.Support >= affinity.MinSupport) {
			for _, item := range lists[i] {
				p.holders[item] = append(p.holders[item], int32(i))
			}
		}
	}
	listedBy := make([]int32, items) // plus 1
	for item := range int32(items) {
		p.eachPair(ctx, item, func(_, partner int32) {
			if listedBy[partner] != item+1 {
				listedBy[partner], p.partners = item+1, append(p.partners, partner)
			}
		})
		p.starts[item+1] = len(p.partners)
	}
	p.supports = make([]int32, len(p.partners))
	return p
}

// eachPair visits each higher item in each itemset that holds this one.
func (p *pairs) eachPair(ctx context.Context, item int32, visit func(itemset, partner int32)) {
	if ctx.Err() != nil {
		return
	}
	for _, itemset := range p.holders[item] {
		for _, partner := range p.lists[itemset] {
			if partner > item {
				visit(itemset, partner)
			}
		}
	}
}

// count adds the chunk's part of the support of one item's pairs to supports.
func (p *pairs) count(c *chunk, item int32, supports []int32) {
	if len(supports) == 0 {
		return
	}
	own := c.bitsOf(item)
	for pair := p.starts[item]; pair < p.starts[item+1]; pair++ {
		both := 0
		for i, word := range c.bitsOf(p.partners[pair]) {
			both += bits.OnesCount64(word & own[i])
		}
		supports[pair] += int32(both)
	}
}

func (p *pairs) add(supports []int32) {
	for pair, support := range supports {
		p.supports[pair] += support
	}
}

// leastAffinities returns the least affinity among each itemset's pairs, or 0 where it has none.
func (p *pairs) leastAffinities(ctx context.Context, model *affinity.Model) []float64 {
	least := make([]float64, len(p.lists))
	for _, holders := range p.holders {
		for _, itemset := range holders {
			least[itemset] = math.Inf(1)
		}
	}
	with := make([]float64, len(p.holders)) // the affinity of the current item with each partner
	for item := range int32(len(p.holders)) {
		for pair := p.starts[item]; pair < p.starts[item+1]; pair++ {
			partner := p.partners[pair]
			if with[partner] = 0; p.supports[pair] >= affinity.MinSupport {
				with[partner] = model.Value(item, partner, int64(p.supports[pair]))
			}
		}
		p.eachPair(ctx, item, func(itemset, partner int32) { least[itemset] = min(least[itemset], with[partner]) })
	}
	return least
}
