//go:build data

package data_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	retailFlags   = " --transaction InvoiceNo --item StockCode --quantity Quantity --unit-profit UnitPrice "
	retailColumns = ", columns: {transaction: [InvoiceNo], item: StockCode, quantity: Quantity, unitProfit: UnitPrice}"
	bakeryFlags   = " --transaction ticket_number --item article --quantity Quantity --unit-profit unit_price "
	bakeryColumns = ", columns: {transaction: [ticket_number], item: article, quantity: Quantity, unitProfit: unit_price}"
)

// An export is one expected result, asked for in both ways.
type export struct {
	file string
	// flags follow the file in paydirt mine. A + stands for a space within an argument.
	flags string
	// dataset follows the source in spec.dataset, and spec follows spec.dataset.
	dataset, spec string
}

var exports = map[string]export{
	"online-retail-top100":  {"online-retail.parquet", retailFlags + "-k 100", retailColumns, "k: 100"},
	"online-retail-skyline": {"online-retail.parquet", retailFlags + "--algorithm SFU", retailColumns, "algorithm: SFU"},
	"online-retail-bundles": {
		"online-retail.parquet",
		retailFlags + "-k 100 --min-items 2 --max-items 4 --min-support 20 " +
			"--exclude DOT --exclude POST --exclude M --exclude AMAZONFEE --exclude B --exclude BANK+CHARGES",
		retailColumns,
		"k: 100, constraints: {minItems: 2, maxItems: 4, minSupport: 20, exclude: [DOT, POST, M, AMAZONFEE, B, BANK CHARGES]}",
	},
	"by-day-bundles": {
		"online-retail-by-day/*.csv", retailFlags + "-k 100 --min-items 2 --max-items 3",
		retailColumns, "k: 100, constraints: {minItems: 2, maxItems: 3}",
	},
	"by-day-week": {
		"online-retail-by-day/*.csv",
		retailFlags + "-k 20 --min-items 2 --max-items 3 --window-column InvoiceDate --from 2010-12-06 --to 2010-12-13",
		retailColumns + `, window: {column: InvoiceDate, from: "2010-12-06", to: "2010-12-13"}`,
		"k: 20, constraints: {minItems: 2, maxItems: 3}",
	},
	"superstore-products": {
		"superstore.csv", "--transaction Order+ID --item Product+ID --utility Profit -k 100 --min-items 2",
		", columns: {transaction: [Order ID], item: Product ID, utility: Profit}", "k: 100, constraints: {minItems: 2}",
	},
	"superstore-subcategories": {
		"superstore.csv", "--transaction Order+ID --item Sub-Category --utility Profit -k 100",
		", columns: {transaction: [Order ID], item: Sub-Category, utility: Profit}", "k: 100",
	},
	"northwind-list-prices": {
		"northwind/order_details.csv",
		"--transaction orderID --item productID --quantity quantity -k 50 " +
			"--items northwind/products.csv --items-item productID --items-unit-profit unitPrice",
		", columns: {transaction: [orderID], item: productID, quantity: quantity}, items: {" +
			"source: {volume: {claimName: exports, path: northwind/products.csv}}, columns: {item: productID, unitProfit: unitPrice}}",
		"k: 50",
	},
	"bakery-bundles": {"bakery.csv.zip", bakeryFlags + "-k 100 --min-items 2", bakeryColumns, "k: 100, constraints: {minItems: 2}"},
	"bakery-skyline": {
		"bakery.csv.zip", bakeryFlags + "--algorithm SFU --min-items 2",
		bakeryColumns, "algorithm: SFU, constraints: {minItems: 2}",
	},
	"journey-top100": {
		"complete-journey/transactions_sample.csv.gz", "--transaction basket_id --item product_id --utility sales_value -k 100",
		", columns: {transaction: [basket_id], item: product_id, utility: sales_value}", "k: 100",
	},

	"northwind-discounted": {
		"northwind/order_details.csv", "--transaction orderID --item productID --utility quantity+*+unitPrice+*+(1+-+discount) -k 50",
		", columns: {transaction: [orderID], item: productID, utility: quantity * unitPrice * (1 - discount)}", "k: 50",
	},
	"journey-categories": {
		"complete-journey/transactions_sample.csv.gz",
		"--lookup complete-journey/products.csv.gz --lookup-on product_id " +
			"--transaction basket_id --item product_category --utility sales_value -k 100 --min-items 2",
		", columns: {transaction: [basket_id], item: product_category, utility: sales_value}, lookups: [{" +
			"source: {volume: {claimName: exports, path: complete-journey/products.csv.gz}}, match: [{column: product_id}]}]",
		"k: 100, constraints: {minItems: 2}",
	},
	"online-retail-affine": {
		"online-retail.parquet", retailFlags + "--min-affinity 2 -k 100", retailColumns, `k: 100, constraints: {minAffinity: "2"}`,
	},
	"online-retail-distinct": {
		"online-retail.parquet", retailFlags + "--min-affinity 2 -k 20 --disjoint",
		retailColumns, `k: 20, constraints: {minAffinity: "2", disjoint: true}`,
	},
	"online-retail-per-item": {
		"online-retail.parquet", retailFlags + "--min-affinity 2 -k 3 --max-items 2 --per-item",
		retailColumns, `k: 3, perItem: true, constraints: {minAffinity: "2", maxItems: 2}`,
	},
	"online-retail-by-country": {
		"online-retail.parquet",
		retailFlags + "--min-affinity 2 -k 5 --disjoint --group-by Country --where Quantity+>+0+and+StockCode+regexp+'^[0-9]{5}'",
		retailColumns + `, where: "Quantity > 0 and StockCode regexp '^[0-9]{5}'"`,
		`k: 5, groupBy: [Country], constraints: {minAffinity: "2", disjoint: true}`,
	},
	"bakery-distinct": {
		"bakery.csv.zip", bakeryFlags + "-k 10 --min-affinity 2 --disjoint", bakeryColumns, `k: 10, constraints: {minAffinity: "2", disjoint: true}`,
	},
	"bakery-by-month": {
		"bakery.csv.zip", bakeryFlags + "-k 3 --min-affinity 1.5 --disjoint --group-by month(date)",
		bakeryColumns, `k: 3, groupBy: [month(date)], constraints: {minAffinity: "1.5", disjoint: true}`,
	},
}

func (e export) arguments() []string {
	args := []string{"mine", e.file}
	for flag := range strings.FieldsSeq(e.flags) {
		args = append(args, strings.ReplaceAll(flag, "+", " "))
	}
	return args
}

func (e export) manifest() string {
	return `apiVersion: mining.paydirt.dev/v1alpha1
kind: MiningJob
metadata: {name: expected}
spec: {dataset: {source: {volume: {claimName: exports, path: "` + e.file + `"}}` + e.dataset + "}, " + e.spec + "}\n"
}

func TestExportsGiveTheExpectedResults(t *testing.T) {
	expected, _ := filepath.Glob(filepath.Join(dataFolder, "expected", "*.tsv"))
	answers, _ := filepath.Glob(filepath.Join(dataFolder, "answers", "*.tsv"))
	paths := slices.Concat(expected, answers)
	if len(paths) != len(exports) {
		t.Fatalf("%d expected results for %d cases", len(paths), len(exports))
	}
	folder := filepath.Join(dataFolder, "exports")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".tsv")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := exports[name]
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
			wantLines(t, "paydirt mine", want, mined(t, folder, e.arguments()...))
			if !strings.Contains(e.flags, "SFU") {
				wantLines(t, "paydirt mine with TKU", want, mined(t, folder, append(e.arguments(), "--algorithm", "TKU")...))
			}
			manifest := filepath.Join(t.TempDir(), "job.yaml")
			if err := os.WriteFile(manifest, []byte(e.manifest()), 0o600); err != nil {
				t.Fatal(err)
			}
			wantLines(t, "paydirt run", want, mined(t, "", "run", "-f", manifest, "--claim", "exports="+folder))
		})
	}
}

func TestTheSuggestedCommandWorksUnchanged(t *testing.T) {
	// The others have too few orders, or too many products, for any pair to sell together beyond chance.
	hasBundles := map[string]bool{
		"online-retail.parquet": true, "online-retail-by-day/*.csv": true, "bakery.csv.zip": true,
		"superstore.csv": false, "northwind/order_details.csv": false, "complete-journey/transactions_sample.csv.gz": false,
	}
	for file, want := range hasBundles {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			folder := filepath.Join(dataFolder, "exports")
			_, guide, _ := shell(folder, "paydirt mine "+file)
			lines := strings.Split(strings.TrimSpace(guide), "\n")
			out, messages, err := shell(folder, lines[len(lines)-1]+" -o json")
			if err != nil {
				t.Fatalf("%s\n%v: %s", guide, err, messages)
			}
			if found := decodeResult(t, out); (found.ItemsetCount > 0) != want || !want && !strings.Contains(messages, "--min-affinity") {
				t.Errorf("%s\ngives %d itemsets: %s", guide, found.ItemsetCount, messages)
			}
		})
	}
}
