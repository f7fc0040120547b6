package miner

import (
	"fmt"
	"time"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
)

// patience is how long a search runs before its progress says what makes it hard.
const patience = 10 * time.Second

// withAdvice adds [Progress.Advice] to the reports of a search that starts now.
func withAdvice(report func(Progress), data database.Summary, q query.Query) func(Progress) {
	if report == nil {
		return nil
	}
	start := time.Now()
	return func(p Progress) {
		if time.Since(start) >= patience {
			p.Advice = whyHard(data, q)
		}
		report(p)
	}
}

const (
	// Orders are long from longMean items on average, or where one has longOrder.
	longMean, longOrder = 20, 200
	// From largeK on, listing the result is much of the work.
	largeK = 100_000
	// smallItemsets is a maxItems that ends most of the slow searches of the benchmarks' sweep.
	smallItemsets = 4
)

// whyHard names the likely cause of a slow search, and the setting that is known to help against it.
// It never advises minSupport, which can make a search slower.
func whyHard(data database.Summary, q query.Query) string {
	c, mean := q.Constraints, (data.Lines-data.RepeatedLines)/max(data.Transactions, 1)
	var cause string
	switch {
	case q.Algorithm == query.TKU:
		return "TKU prunes little on such data: set `algorithm` to TKO, which finds the same itemsets much sooner"
	case mean >= longMean || data.LargestTransaction >= longOrder:
		cause = fmt.Sprintf("the transactions are long (%d items on average, and up to %d), so they share very many itemsets", mean, data.LargestTransaction)
	case q.K >= largeK:
		return fmt.Sprintf("with %d itemsets to find, little can be ruled out: lower `k`", q.K)
	default:
		cause = fmt.Sprintf("the data has %d lines, and each level of the search reads many of them", data.Lines)
	}
	switch {
	case q.PerItem && c.MaxItems != 2:
		return cause + ", and `perItem` searches once for each item: set `constraints.maxItems` to 2, or set or raise `constraints.minAffinity`"
	case c.MinItems > smallItemsets:
		return cause + ": lower `constraints.minItems`, which rules out the itemsets that would end the search early"
	case c.MaxItems == 0 || c.MaxItems > smallItemsets:
		return fmt.Sprintf("%s: set `constraints.maxItems` to %d or less", cause, smallItemsets)
	case c.MaxItems > 2:
		return cause + ": lower `constraints.maxItems`"
	default:
		return cause + ": use more CPUs"
	}
}
