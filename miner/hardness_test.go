package miner

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/query"
)

var days = database.Summary{Transactions: 305, Lines: 280_000, LargestTransaction: 1700}

func TestAdviceComesAfterTenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var advice []string
		report := withAdvice(func(p Progress) { advice = append(advice, p.Advice) }, days, query.Query{K: 10})
		for range 2 {
			time.Sleep(9 * time.Second)
			report(Progress{Stage: Searching})
		}
		if advice[0] != "" || !strings.Contains(advice[1], "918 items on average, and up to 1700") {
			t.Errorf("after 9 and 18 seconds the advice is %q", advice)
		}
	})
}

func TestAdviceSuitsTheQuery(t *testing.T) {
	for want, q := range map[string]query.Query{
		"`constraints.maxItems` to 4":  {Constraints: query.Constraints{MaxItems: 9}},
		"lower `constraints.maxItems`": {Constraints: query.Constraints{MaxItems: 4}},
		"lower `constraints.minItems`": {Constraints: query.Constraints{MinItems: 14}},
		"once for each item":           {PerItem: true},
		"set `algorithm` to TKO":       {Algorithm: query.TKU},
		"more CPUs":                    {Constraints: query.Constraints{MaxItems: 2}},
	} {
		if got := whyHard(days, q); !strings.Contains(got, want) {
			t.Errorf("%+v: the advice %q lacks %q", q, got, want)
		}
	}
	if got := whyHard(database.Summary{Transactions: 10, Lines: 50}, query.Query{K: query.MaxK}); !strings.Contains(got, "lower `k`") {
		t.Errorf("for a large k the advice is %q", got)
	}
}
