package dataset

import "paydirt.dev/paydirt/miner/internal/orders"

// ordersOptions says how the spec's lines are grouped into orders.
func (s Spec) ordersOptions() orders.Options {
	return orders.Options{Threads: s.Threads}
}
