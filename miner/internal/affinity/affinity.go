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

// Chance returns a pair's chance support: what transactions of these sizes would give it if the two
// items had nothing to do with each other. It is the sum over the classes c of
// (1 - 2^-c) * holders(a, c) * holders(b, c) / transactions(c).
func (m *Model) Chance(a, b int32) (support float64) {
	ofA, ofB := m.holdersOf(a), m.holdersOf(b)
	for class, n := range m.transactions {
		if both := int64(ofA[class]) * int64(ofB[class]); both > 0 {
			support += float64(both) * float64(int64(1)<<class-1) / float64(n<<class)
		}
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
	s := float64(support)
	// The conversion forbids a fused multiply-add, which would round differently on some processors.
	return max(0, s-float64(3*math.Sqrt(s))) / m.Chance(a, b)
}

// A Threshold is a least affinity.
type Threshold struct {
	exact   *big.Rat
	rounded float64
}

// NewThreshold returns the threshold of a number that is not negative.
func NewThreshold(least *big.Rat) Threshold {
	rounded, _ := least.Float64()
	return Threshold{least, rounded}
}

// Reaches reports whether a pair that has this support has an affinity of least or more. It is exact.
func (m *Model) Reaches(a, b int32, support int64, least Threshold) bool {
	if support < MinSupport {
		return false
	}
	// Rounding errors are far below this margin, so only close cases need fractions.
	const margin = 1e-9
	if value := m.Value(a, b, support); math.Abs(value-least.rounded) > margin*value {
		return value > least.rounded
	}
	// s - 3*sqrt(s) >= least*chance, without the root.
	excess := m.exactChance(a, b)
	excess.Sub(big.NewRat(support, 1), excess.Mul(excess, least.exact))
	return excess.Sign() >= 0 && excess.Mul(excess, excess).Cmp(big.NewRat(9*support, 1)) >= 0
}
