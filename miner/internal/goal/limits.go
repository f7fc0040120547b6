package goal

import (
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
)

// Limits bound what a goal keeps.
type Limits struct {
	// Ties is the number of ties above which they are cut.
	Ties int
	// Memory is the bytes that the outcome may take, or 0 for no limit.
	Memory int64
}

// mostItems returns the most items that all itemsets of an outcome may have together.
func (l Limits) mostItems() int64 {
	// An item takes 4 bytes in the outcome, and some more while it is written. The least takes 4 MiB.
	const itemBytes, least = 6, 1 << 20
	if l.Memory == 0 {
		return query.MaxResultItems
	}
	return min(max(l.Memory/itemBytes, least), query.MaxResultItems)
}

// Check refuses itemsets that have so many items in all, before they are listed.
func (l Limits) Check(items int64) error {
	const remedy = "lower `k`, or set `constraints.maxItems`"
	switch {
	case items > query.MaxResultItems:
		return fault.ResultTooLarge.Errorf("the result's itemsets have more than %d items in all: "+remedy, query.MaxResultItems)
	case items > l.mostItems():
		return fault.OutOfMemory.Errorf("the result's itemsets have more items in all than the %d that fit in memory: allow more memory, "+remedy, l.mostItems())
	}
	return nil
}
