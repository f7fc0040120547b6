//go:build e2e && data

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paydirt.dev/paydirt/api/v1alpha1"
)

func TestRetailFromAVolume(t *testing.T) {
	s := parallel(t)
	file := filepath.Join(os.Getenv("DATA"), "spmf/retail.txt.gz")
	source := s.volume().put("spmf/retail.txt.gz", readFile(t, file))
	jobs := map[string]*v1alpha1.MiningJob{}
	for name, query := range queries {
		jobs[name] = s.apply(name, query.spec, source)
	}
	for name, job := range jobs {
		s.succeeds(job, lines(mine(t, append(queries[name].flags, file)...).Itemsets))
		equal(t, "transactions", job.Status.Dataset.Transactions, 88162)
		t.Logf("%s: %d itemsets, led by %s", name, len(job.Status.Itemsets), lines(job.Status.Itemsets)[0])
	}
}

func TestOnlineRetailBundles(t *testing.T) {
	s := parallel(t)
	job := s.apply("bundles", s.volume().put("sales.parquet", readFile(t, os.Getenv("DATA"), "exports/online-retail.parquet")), `
k: 100
dataset:
  columns: {transaction: [InvoiceNo], item: StockCode, quantity: Quantity, unitProfit: UnitPrice}
constraints: {minItems: 2, maxItems: 4, minSupport: 20, exclude: [DOT, POST, M, AMAZONFEE, B, BANK CHARGES]}`)
	expected := strings.TrimSpace(string(readFile(t, os.Getenv("DATA"), "expected/online-retail-bundles.tsv")))
	s.succeeds(job, strings.Split(strings.ReplaceAll(expected, "\t", " "), "\n"))
}

func TestOnlineRetailByCountryAndPerItem(t *testing.T) {
	s := parallel(t)
	year := []string{s.volume().put("sales.parquet", readFile(t, os.Getenv("DATA"), "exports/online-retail.parquet")), `
dataset:
  columns: {transaction: [InvoiceNo], item: StockCode, quantity: Quantity, unitProfit: UnitPrice}
constraints: {minAffinity: "2"}`}
	const byCountry = `{k: 5, groupBy: [Country], constraints: {disjoint: true}, dataset: {where: "Quantity > 0 and StockCode regexp '^[0-9]{5}'"}}`
	for job, answer := range map[*v1alpha1.MiningJob]string{
		s.apply("one-shard", append(year, byCountry)...):                                          "online-retail-by-country",
		s.apply("four-shards", append(year, byCountry, `shards: 4`)...):                           "online-retail-by-country",
		s.apply("per-item", append(year, `{k: 3, perItem: true, constraints: {maxItems: 2}}`)...): "online-retail-per-item",
	} {
		s.await(job, v1alpha1.ReasonSucceeded)
		var got []string
		for _, set := range findings(t, s.kubectl("paydirt", "results", job.Name, "-o", "json")).Itemsets {
			got = append(got, strings.Join(set.Group, "")+set.For+" "+lines([]v1alpha1.Itemset{set})[0])
		}
		expected := strings.TrimSpace(string(readFile(t, os.Getenv("DATA"), "answers", answer+".tsv")))
		equal(t, job.Name, got, strings.Split(strings.ReplaceAll(expected, "\t", " "), "\n"))
	}
}
