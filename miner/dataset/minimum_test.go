package dataset_test

import (
	"testing"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
)

func TestMinTransactions(t *testing.T) {
	const header = "order,item,total,at\n"
	for content, enough := range map[string]bool{
		header + "1,A,1,2026-01-02\n2,A,1,2026-01-03\n": true,
		header + "1,A,1,2026-01-02\n1,B,1,2026-01-02\n": false,
		header + "1,A,1,2026-01-02\n2,A,1,2026-02-01\n": false,
		header: false,
		"":     false,
	} {
		spec := specOf(files("sales.csv", content), january)
		spec.MinTransactions = 2
		_, err := dataset.Load(t.Context(), spec)
		if (err == nil) != enough || !enough && fault.KindOf(err) != fault.TooFewTransactions {
			t.Errorf("%q: %s: %v", content, fault.KindOf(err), err)
		}
	}
}
