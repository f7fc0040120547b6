package problem

import (
	"math/bits"

	"paydirt.dev/paydirt/miner/database"
)

// A Closure answers one thread's questions. It keeps the transactions of each prefix of the last
// itemset, so that a depth-first search pays only for the items that changed.
type Closure struct {
	problem *Problem
	index   *index
	// path and asked hold items as the index numbers them.
	path, asked []database.Item
	// sets[n] holds the transactions of path[:n].
	sets [][]word
	held []bool
	// column and transaction take what the index reads from disk.
	column      column
	transaction []database.Item
}

// NewClosure returns nil unless the query asks for closed itemsets.
func (p *Problem) NewClosure() *Closure {
	if p.index == nil {
		return nil
	}
	return &Closure{problem: p, index: p.index, sets: [][]word{p.index.all}, held: make([]bool, len(p.index.columns))}
}

// Closed reports whether no further item is in every transaction that holds these items and the
// included ones, which are not to be listed. There must be such a transaction.
func (c *Closure) Closed(items []database.Item) bool {
	items = c.translate(items)
	c.follow(items)
	set := c.sets[len(items)]
	for _, item := range c.index.shortTransaction(set, &c.transaction) {
		if !c.held[item] && c.index.column(item, &c.column).covers(set) {
			return false
		}
	}
	return true
}

// alone reports whether only one transaction holds these items, which are best given rarest first.
func (c *Closure) alone(items []database.Item) bool {
	items = c.translate(items)
	for n := range len(items) + 1 {
		if c.follow(items[:n]); len(c.sets[n]) == 1 && bits.OnesCount64(c.sets[n][0].bits) == 1 {
			return true
		}
	}
	return false
}

// translate lets one item's problem use the index of the whole.
func (c *Closure) translate(items []database.Item) []database.Item {
	p := c.problem
	if p.original == nil && len(p.Include) == c.index.included {
		return items
	}
	c.asked = append(append(c.asked[:0], p.Include[c.index.included:]...), items...)
	for i, item := range c.asked {
		c.asked[i] = p.Original(item)
	}
	return c.asked
}

func (c *Closure) follow(items []database.Item) {
	same := 0
	for same < min(len(items), len(c.path)) && items[same] == c.path[same] {
		same++
	}
	for _, item := range c.path[same:] {
		c.held[item] = false
	}
	c.path = append(c.path[:same], items[same:]...)
	for n := same; n < len(items); n++ {
		if n+1 == len(c.sets) {
			c.sets = append(c.sets, nil)
		}
		c.held[items[n]] = true
		c.sets[n+1] = c.index.column(items[n], &c.column).intersect(c.sets[n], c.sets[n+1][:0])
	}
}
