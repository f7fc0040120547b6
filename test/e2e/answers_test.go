//go:build e2e && data

package e2e

import (
	"os"
	"strings"
	"testing"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// expected reads a result in the form of [lines].
func expected(t *testing.T, file string) []string {
	text := strings.TrimSpace(string(readFile(t, os.Getenv("DATA"), file)))
	return strings.Split(strings.ReplaceAll(text, "\t", " "), "\n")
}

func TestOnlineRetailByCountryAndPerItem(t *testing.T) {
	s := parallel(t)
	source := s.volume().put("sales.parquet", readFile(t, os.Getenv("DATA"), "exports/online-retail.parquet"))
	const retail = `
dataset:
  columns: {transaction: [InvoiceNo], item: StockCode, quantity: Quantity, unitProfit: UnitPrice}
constraints: {minAffinity: "2"}`
	const byCountry = `
k: 5
groupBy: [Country]
dataset: {where: "Quantity > 0 and StockCode regexp '^[0-9]{5}'"}
constraints: {disjoint: true}`
	whole, sharded := s.apply("whole", source, retail, byCountry), s.apply("sharded", source, retail, byCountry, `shards: 4`)
	perItem := s.apply("per-item", source, retail, `{k: 3, perItem: true, constraints: {maxItems: 2}}`)

	s.succeeds(whole, expected(t, "answers/online-retail-by-country.tsv"))
	s.succeeds(sharded, expected(t, "answers/online-retail-by-country.tsv"))
	equal(t, "the findings of four shards", sharded.Status.Findings, whole.Status.Findings)

	// The status has room for only a part of it.
	s.await(perItem, v1alpha1.ReasonSucceeded)
	got := findings(t, s.kubectl("paydirt", "results", "per-item", "-o", "json"))
	equal(t, "itemsets", lines(got.Itemsets), expected(t, "answers/online-retail-per-item.tsv"))
}
