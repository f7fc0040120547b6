package goal

import (
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
)

// Limits bound what a goal keeps.
type Limits struct {
	// Ties is the number of ties above which they are cut.
	Ties int64
	// Memory is the bytes that the outcome may take, or 0 for no limit.
	Memory int64
}

// An itemset and an item take at least so many bytes while a result is built.
const itemsetBytes, itemBytes = 96, 4

// allow reports whether a result may have so many itemsets, with so many items in all.
func (l Limits) allow(itemsets, items int) bool {
	const leastMemory = 8 << 20 // which even the smallest limit leaves for a result
	return items <= query.MaxResultItems && (l.Memory == 0 || size(itemsets, items) <= max(l.Memory, leastMemory))
}

func size(itemsets, items int) int64 { return int64(itemsets)*itemsetBytes + int64(items)*itemBytes }

// Check refuses a result that is too large, before it is listed.
func (l Limits) Check(itemsets, items int) error {
	const remedy = "lower `k`, or set `constraints.maxItems`"
	switch {
	case l.allow(itemsets, items):
		return nil
	case items > query.MaxResultItems:
		return fault.ResultTooLarge.Errorf("the result's itemsets have more than %d items in all: "+remedy, query.MaxResultItems)
	default:
		return fault.OutOfMemory.Errorf("the result needs at least %dMi, and only %dMi of the memory is left for it: allow more memory, "+remedy,
			size(itemsets, items)>>20, l.Memory>>20)
	}
}
