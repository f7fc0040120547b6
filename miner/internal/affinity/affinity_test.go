package affinity_test

import (
	"math/big"
	"testing"

	"paydirt.dev/paydirt/miner/internal/affinity"
)

// together returns a model in which items 0 and 1 are in the same 36 of 108 transactions of two
// items. Their chance support is 1/2 * 36 * 36 / 108 = 6, and their affinity (36 - 18) / 6 = 3.
func together() *affinity.Model {
	m, other := affinity.NewModel(2, 5), affinity.NewModel(2, 5)
	for range 36 {
		m.Add(2, []int32{0, 1})
		other.Add(2, nil)
		other.Add(2, nil)
		other.Add(1, []int32{0}) // no pair can be in a transaction of one item
	}
	m.Merge(other)
	return m
}

func TestChanceIsSummedOverSizeClasses(t *testing.T) {
	m := together()
	if chance, value := m.Chance(0, 1), m.Value(0, 1, 36); chance != 6 || value != 3 {
		t.Errorf("got chance %v and affinity %v, want 6 and 3", chance, value)
	}
	// Sizes 3 and 4 share a class, which adds 3/4 * 1 * 1 / 2. Size 5 starts the next.
	m.Add(3, []int32{0})
	m.Add(4, []int32{1})
	m.Add(5, []int32{1})
	if chance := m.Chance(0, 1); chance != 6.375 {
		t.Errorf("got chance %v, want 6.375", chance)
	}
}

func TestTheThresholdIsExact(t *testing.T) {
	for _, c := range []struct {
		least   string
		support int64
		want    bool
	}{
		{"3", 36, true},
		{"3.00000000000000000001", 36, false},
		{"2.99999999999999999999", 36, true},
		{"3", 35, false},
		{"0", affinity.MinSupport, true},
		{"0", affinity.MinSupport - 1, false},
	} {
		least, _ := new(big.Rat).SetString(c.least)
		if got := together().Partners(0, least)(1, c.support); got != c.want {
			t.Errorf("support %d reaches %s: got %t", c.support, c.least, got)
		}
	}
}
