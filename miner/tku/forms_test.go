//go:build data

package tku

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/internal/problem"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/source"
)

// BenchmarkForms repeats the paper's comparison of TKU with its base form (Table 10, Figs. 6 and 7)
// on one thread. It reports the candidates, the verified ones and the border after each strategy:
//
//	DATA=/absolute/path go test -tags data -run '^$' -bench Forms -benchtime 1x ./miner/tku
func BenchmarkForms(b *testing.B) {
	for _, name := range []string{"foodmart", "mushroom"} {
		path := filepath.Join(os.Getenv("DATA"), "spmf", name+".txt.gz")
		db, err := dataset.Load(b.Context(), dataset.Spec{Table: dataset.Table{Source: source.Paths(path)}})
		if err != nil {
			b.Fatalf("set DATA to the absolute path of the data folder: %v", err)
		}
		for _, k := range []int{1, 10, 100, 1000} {
			for _, f := range forms {
				b.Run(fmt.Sprintf("%s/k=%d/%s", name, k, f.name), func(b *testing.B) {
					q := query.Query{Algorithm: query.TKU, K: k}
					for b.Loop() {
						stats := f.search(b.Context(), problem.New(b.Context(), db, q, 1, query.Shard{}), goal.New(q, db.Names, query.MaxTies))
						b.ReportMetric(float64(stats.Candidates), "candidates")
						b.ReportMetric(float64(stats.Verified), "verified")
						for i, border := range stats.Borders {
							// The number keeps the strategies in their order, since units are sorted.
							b.ReportMetric(float64(border.Utility), fmt.Sprintf("border%d:%s", i+1, border.Strategy))
						}
					}
				})
			}
		}
	}
}
