// Package affinity measures how many times more often than chance two items sell together. It
// hides the model of chance, and the exact arithmetic that makes a verdict the same everywhere.
//
// Large orders make every pair look related, so chance is worked out for each size of order apart.
// An itemset's affinity is the least of its pairs'.
package affinity

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// MinSupport is the support below which an itemset has no affinity. Nor has a single item.
const MinSupport = 10

// sizeClass returns ceil(log2(size)).
func sizeClass(size int) int { return bits.Len(uint(size - 1)) }

// A Model counts the transactions of each size class, and those among them that hold each item.
// The caller numbers the items that it will ask about, from 0.
type Model struct {
	transactions []int64
	// holders has a count for each class, item after item.
	holders []int32
}

// NewModel returns an empty model for so many items, and transactions of at most largest items.
func NewModel(items, largest int) *Model {
	classes := sizeClass(max(largest, 1)) + 1
	return &Model{transactions: make([]int64, classes), holders: make([]int32, items*classes)}
}

// Add counts a transaction of size distinct items, at least one. Items lists the numbered ones
// among them. Every transaction must be added, even one with none of those.
func (m *Model) Add(size int, items []int32) {
	class, classes := sizeClass(size), len(m.transactions)
	m.transactions[class]++
	for _, item := range items {
		m.holders[int(item)*classes+class]++
	}
}

// Merge adds the counts of a model of the same shape.
func (m *Model) Merge(other *Model) {
	for class, n := range other.transactions {
		m.transactions[class] += n
	}
	for i, n := range other.holders {
		m.holders[i] += n
	}
}

func (m *Model) holdersOf(item int32) []int32 {
	return m.holders[int(item)*len(m.transactions):][:len(m.transactions)]
}

// Support returns the number of transactions that hold an item.
func (m *Model) Support(item int32) (support int64) {
	for _, n := range m.holdersOf(item) {
		support += int64(n)
	}
	return support
}

// weights appends, for each class c, the chance that the item is in a transaction there beside a
// given other item: (1 - 2^-c) * holders(item, c) / transactions(c).
func (m *Model) weights(weights []float64, item int32) []float64 {
	for class, holders := range m.holdersOf(item) {
		weights = append(weights, float64(int64(holders)*(1<<class-1))/float64(max(m.transactions[class], 1)<<class))
	}
	return weights
}

// Chance returns a pair's chance support: what transactions of these sizes would give it if the two
// items had nothing to do with each other.
func (m *Model) Chance(a, b int32) float64 {
	var room [24]float64
	if slices.Compare(m.holdersOf(a), m.holdersOf(b)) > 0 {
		a, b = b, a // so that rounding does not depend on how the items are numbered
	}
	return m.chance(m.weights(room[:0], a), b)
}

func (m *Model) chance(weights []float64, b int32) (support float64) {
	for class, holders := range m.holdersOf(b)[:len(weights)] {
		// The conversion forbids a fused multiply-add, which would round differently on some processors.
		support += float64(weights[class] * float64(holders))
	}
	return support
}

func (m *Model) exactChance(a, b int32) *big.Rat {
	ofA, ofB, support := m.holdersOf(a), m.holdersOf(b), new(big.Rat)
	for class, n := range m.transactions {
		if n > 0 {
			term := big.NewRat(int64(ofA[class])*int64(ofB[class]), n)
			support.Add(support, term.Mul(term, big.NewRat(1<<class-1, 1<<class)))
		}
	}
	return support
}

// Value returns the affinity of a pair that has this support, which is at least 1. The support
// counts less three standard deviations, so that a rare pair's luck does not pass for affinity.
func (m *Model) Value(a, b int32, support int64) float64 {
	return assured(support) / m.Chance(a, b)
}

func assured(support int64) float64 {
	return max(0, float64(support)-float64(3*math.Sqrt(float64(support))))
}

// Partners returns an exact test of whether item b, which shares so many transactions with a, has
// an affinity with it of least or more.
func (m *Model) Partners(a int32, least *big.Rat) func(b int32, support int64) bool {
	weights := m.weights(nil, a)
	rounded, _ := least.Float64()
	return func(b int32, support int64) bool {
		if support < MinSupport {
			return false
		}
		// Rounding errors are far below this margin, so only close cases need fractions.
		const margin = 1e-9
		if has, needs := assured(support), rounded*m.chance(weights, b); math.Abs(has-needs) > margin*has {
			return has > needs
		}
		// s - 3*sqrt(s) >= least*chance, without the root.
		excess := m.exactChance(a, b)
		excess.Sub(big.NewRat(support, 1), excess.Mul(excess, least))
		return excess.Sign() >= 0 && excess.Mul(excess, excess).Cmp(big.NewRat(9*support, 1)) >= 0
	}
}
