package dataset

import (
	"errors"
	"fmt"
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/orders"
)

// SharedOrders says what an order id in several files means.
type SharedOrders string

const (
	// Merge makes one order of the lines in all files.
	Merge = SharedOrders(orders.Merge)
	// Separate makes one order for each file, as for two shops that both count from 1.
	Separate = SharedOrders(orders.Separate)
	// Once takes the order from one file, as for downloads that overlap.
	Once = SharedOrders(orders.Once)
)

func (s Spec) validateOrders() error {
	switch {
	case !slices.Contains([]SharedOrders{"", Merge, Separate, Once}, s.SharedOrders):
		return fmt.Errorf("`dataset.sharedOrders` is %q; use Merge, Separate or Once", s.SharedOrders)
	case s.SharedOrders != "" && s.Columns.empty():
		return errors.New("`dataset.sharedOrders` needs order lines with `dataset.columns.transaction`")
	case len(s.GroupBy) > 0 && s.Columns.empty():
		return errors.New("`groupBy` needs order lines, and SPMF has no columns")
	case slices.ContainsFunc(s.GroupBy, blank):
		return errors.New("`groupBy` has an empty entry")
	}
	return nil
}

// ordersOptions says how the spec's lines are grouped into orders.
func (s Spec) ordersOptions(store *database.Store, reserved int64) orders.Options {
	return orders.Options{
		Sharing: orders.Sharing(s.SharedOrders), Grouped: len(s.GroupBy) > 0, Shard: s.Shard, KeepIDs: s.KeepOrderIDs,
		Store: store, Reserved: reserved, Threads: s.Threads,
	}
}
