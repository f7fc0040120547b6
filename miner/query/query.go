// Package query says what a search is asked to find.
package query

import (
	"cmp"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/fault"
)

// Algorithm names a way to search.
type Algorithm string

const (
	// TKO finds the top k itemsets in one phase. It is the default.
	TKO Algorithm = "TKO"
	// TKU finds the top k itemsets in two phases.
	TKU Algorithm = "TKU"
	// SFU finds the skyline of utility and support.
	SFU Algorithm = "SFU"
)

const (
	// MaxK is the largest k.
	MaxK = 1_000_000
	// MaxTies is the most itemsets that a result lists beyond the k-th, or at one point of the
	// skyline. Where there are more, it lists none beyond the k-th, and one at the point.
	MaxTies = 10_000
	// MaxItemsets is the most itemsets in all items' lists together.
	MaxItemsets = 20_000_000
	// MaxResultItems is the most items in all itemsets of a result together, which take 2 GB.
	MaxResultItems = 500_000_000
	// MaxShards is the most parts that a search can be split into.
	MaxShards = 64
)

// A Query decides, together with the data, what the result is.
type Query struct {
	// Algorithm is TKO where empty.
	Algorithm Algorithm `json:"algorithm"`
	// K is the number of itemsets that TKO and TKU find, ties aside. SFU takes none.
	K           int         `json:"k,omitempty"`
	Constraints Constraints `json:"constraints,omitzero"`
	// PerItem asks for one list for each item: the one that adding it to Include would give.
	PerItem bool `json:"perItem,omitempty"`
	// Track lists itemsets whose figures are wanted whatever their rank. No constraint applies to them.
	Track [][]string `json:"track,omitempty"`
}

// Constraints narrow the itemsets that compete. A zero field sets no limit. Excluded items leave
// the data as it is read, so they are part of the data set's spec.
type Constraints struct {
	MinItems int `json:"minItems,omitempty"`
	MaxItems int `json:"maxItems,omitempty"`
	// MinSupport is in transactions.
	MinSupport int `json:"minSupport,omitempty"`
	// Include lists items that every itemset holds.
	Include []string `json:"include,omitempty"`
	// Closed keeps only itemsets that have no superset with the same support.
	Closed bool `json:"closed,omitempty"`
	// MinAffinity is a decimal. It keeps only itemsets in which every two items sell together at least
	// so many times more often than chance. These have 2 items or more, and a support of 10 or more.
	MinAffinity string `json:"minAffinity,omitempty"`
	// Disjoint keeps only itemsets that share no item with a better one that is kept, but for Include.
	Disjoint bool `json:"disjoint,omitempty"`
}

// LeastAffinity returns MinAffinity as a number, or nil where it is empty or no plain decimal.
func (c Constraints) LeastAffinity() *big.Rat {
	const mostDigits = 30
	if len(c.MinAffinity) > mostDigits || strings.Trim(c.MinAffinity, "0123456789.") != "" {
		return nil
	}
	least, _ := new(big.Rat).SetString(c.MinAffinity)
	return least
}

// Validate returns an error of kind [fault.InvalidSpec] for a query that no data can answer.
func (q Query) Validate() error {
	switch q.Algorithm {
	case "", TKO, TKU:
		if q.K < 1 || q.K > MaxK {
			return fault.InvalidSpec.Errorf("`k` is required for TKO and TKU, and must be from 1 to %d", MaxK)
		}
	case SFU:
		if q.K != 0 {
			return fault.InvalidSpec.Errorf("`k` must not be set for SFU, which returns the whole skyline")
		}
		if q.Constraints.Disjoint {
			return fault.InvalidSpec.Errorf("`constraints.disjoint` must not be set for SFU: it needs a ranking, which a skyline lacks")
		}
	default:
		return fault.InvalidSpec.Errorf("`algorithm` %q is not one of TKO, TKU and SFU", q.Algorithm)
	}
	if slices.ContainsFunc(q.Track, func(items []string) bool { return len(items) == 0 }) {
		return fault.InvalidSpec.Errorf("each itemset in `track` needs at least one item")
	}
	return q.Constraints.validate()
}

// Equal reports whether two queries ask the same.
func (q Query) Equal(other Query) bool { return reflect.DeepEqual(q.canonical(), other.canonical()) }

func (q Query) canonical() Query {
	q.Algorithm = cmp.Or(q.Algorithm, TKO)
	q.Constraints.Include, q.Track = q.Constraints.Included(), append([][]string(nil), q.Track...)
	return q
}

// Included returns the distinct items of Include, in byte order.
func (c Constraints) Included() []string {
	return slices.Compact(slices.Sorted(slices.Values(c.Include)))
}

func (c Constraints) validate() error {
	switch {
	case c.MinItems < 0 || c.MaxItems < 0 || c.MinSupport < 0:
		return fault.InvalidSpec.Errorf("`constraints.minItems`, `constraints.maxItems` and `constraints.minSupport` must not be negative")
	case c.MaxItems > 0 && c.MinItems > c.MaxItems:
		return fault.InvalidSpec.Errorf("`constraints.minItems` must not be above `constraints.maxItems`")
	case c.MaxItems > 0 && len(c.Included()) > c.MaxItems:
		return fault.InvalidSpec.Errorf("`constraints.include` must not list more items than `constraints.maxItems`")
	case c.MinAffinity != "" && c.LeastAffinity() == nil:
		return fault.InvalidSpec.Errorf("`constraints.minAffinity` must be a decimal such as 2 or 1.5, not %.40q", c.MinAffinity)
	}
	return nil
}

// A Shard is one of Count parts of a search. The zero value is the whole search.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// A Border is what one shard has proven about its own part of a search, in a form that lets the
// other shards prune. It has at most [MaxSteps] steps.
type Border []Step

// MaxSteps is the most steps in a [Border].
const MaxSteps = 64

// A Step of a top-k search says that Count candidates have Utility or more. A step of a skyline
// search says that a candidate has support Count and this Utility.
type Step struct {
	Count   int64 `json:"count"`
	Utility int64 `json:"utility"`
}
