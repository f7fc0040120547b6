package miner_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/oracle"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/source"
)

func TestATinyMemoryGivesTheSameResult(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	for seed := range 40 {
		random := rand.New(rand.NewPCG(uint64(seed), 16))
		rows := make([]string, 1500)
		for i := range rows {
			order := []int{i / 4, random.IntN(400)}[seed%2]
			rows[i] = fmt.Sprintf("s%d,%d,i%d,%d.%d\n", order%3, order, (order%5+random.IntN(3)*random.IntN(3))%9, random.IntN(20)-3, i/1000*5)
		}
		spec := storeLines(rows, []string{"store"}[:seed/2%2]...)
		spec.Exclude = []string{"i8"}[:seed%3/2]
		switch seed % 10 {
		case 7: // each row waits for the last, which tells the decimal mark
			for i := range rows {
				rows[i] = strings.Replace(rows[i], "\n", "25\n", 1)
			}
			rows[len(rows)-1] = "s0,0,i0,0.5\n"
			spec = storeLines(rows)
		case 8:
			spec = dataset.Spec{Table: spmf(oracle.Seeded(seed).Small())}
		case 9:
			spec.Columns.Utility = "total * rate"
			rates := dataset.Table{Source: source.Bytes("rates.csv", []byte("store,rate\ns0,1\ns1,1.5\ns2,0.25\n"))}
			spec.Lookups = []dataset.Lookup{{Table: rates, Match: []dataset.Match{{Column: "store"}}}}
		}
		options := miner.Options{Query: topOrSkyline([]query.Algorithm{query.TKO, query.TKO, query.SFU}[seed%3], 1+seed), Shares: true, Threads: 2}
		options.Constraints = []query.Constraints{
			{}, {MinItems: 2, MaxItems: 3}, {MinSupport: 9}, {Include: []string{"i2"}}, {Closed: true}, {MinAffinity: "0.5"}, {MinAffinity: "0.3", Closed: true},
		}[seed%7]
		if options.Algorithm == query.TKO {
			options.PerItem, options.Constraints.Disjoint = seed%4 == 0, seed%4 == 1
		}
		options.Track = [][]string{{"i1", "i2"}}
		want := run(t, spec, options)
		spec.Memory = 1
		got := run(t, spec, options)
		got.Stats, want.Stats = result.Stats{}, result.Stats{}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("seed %d: %s", seed, diff)
		}
	}
	if left, err := os.ReadDir(scratch); len(left) > 0 || err != nil {
		t.Errorf("scratch disk holds %v, with the error %v", left, err)
	}
}

func TestAnIndexThatFillsTheDiskIsAnError(t *testing.T) {
	spec := dataset.Spec{Table: spmf(oracle.Paper()), Memory: 1}
	options := miner.Options{Query: query.Query{K: 1}}
	// The limit grows until the lines fit, which leaves too little for their index.
	for limit := 16; ; limit += 16 {
		t.Setenv("PAYDIRT_SCRATCH_BYTES", fmt.Sprint(limit))
		_, err := miner.Run(t.Context(), spec, options)
		if err == nil {
			break
		} else if fault.KindOf(err) != fault.OutOfScratch {
			t.Fatal(err)
		}
	}
	options.Constraints.Closed = true
	_, err := miner.Run(t.Context(), spec, options)
	wantFault(t, err, fault.OutOfScratch, "more scratch disk than the limit")
}

func TestTKUSaysThatItNeedsMemory(t *testing.T) {
	for _, spec := range []dataset.Spec{storeLines([]string{"a,1,tea,2\n"}), {Table: spmf(oracle.Paper())}} {
		spec.Memory = 1
		_, err := miner.Run(t.Context(), spec, miner.Options{Query: query.Query{Algorithm: query.TKU, K: 1}})
		wantFault(t, err, fault.OutOfMemory, "set `algorithm` to TKO")
	}
}
