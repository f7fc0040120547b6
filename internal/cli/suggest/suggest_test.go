package suggest_test

import (
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/cli/suggest"
	"paydirt.dev/paydirt/miner/dataset"
)

func TestFor(t *testing.T) {
	for name, c := range map[string]struct{ table, want string }{
		"Shopify": {
			"Name,Financial Status,Total,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Id|#1,paid,9,1,Tea,4,,7",
			`transaction=Name; item=Lineitem name; quantity=Lineitem quantity; unit-profit=Lineitem price; ` +
				`order-column=Financial Status; where="Financial Status" not in ('voided', 'refunded')`,
		},
		"Square": {
			"Date,Item,Qty,SKU,Gross Sales,Net Sales,Transaction ID|2026-01-01,Tea,1,,$4.00,$3.00,a",
			"transaction=Transaction ID; item=Item; utility=Net Sales",
		},
		"Etsy": {
			"Item Name,Quantity,Price,Item Total,Transaction ID,Listing ID,Order ID,SKU|Mug,1,4,4,11,5,1,",
			"transaction=Order ID; item=Listing ID; label=Item Name; utility=Item Total",
		},
		"Amazon": {
			"amazon-order-id,merchant-order-id,product-name,sku,quantity,item-price|1,,Tea,T,2,8",
			`transaction=amazon-order-id; item=sku; utility=item-price; label=product-name; where="item-price" is not null; quote=None`,
		},
		"profit before sales": {
			"Row ID,Order ID,Order Date,Product ID,Product Name,Sales,Quantity,Profit|1,A-1,1/2/2026,P-1,Desk,20,2,3",
			"transaction=Order ID; item=Product ID; label=Product Name; utility=Profit",
		},
		"an order's total on each line": {
			"order,product,total,qty,price|1,Tea,9,1,4|1,Bun,9,1,2|1,Jam,9,1,3|2,Tea,6,1,4|2,Bun,6,1,2",
			"transaction=order; item=product; quantity=qty; unit-profit=price",
		},
		"a rate of discount": {
			"orderID,productID,Unit Price,quantity,discount|1,7,4,1,0|1,8,4,1,0.15",
			`transaction=orderID; item=productID; utility=quantity * "Unit Price" * (1 - discount)`,
		},
		"an empty SKU and a gap in the amounts": {
			"invoice_no,sku,item,amount|1,,Tea,4|1,,Bun,",
			"transaction=invoice_no; item=item; utility=amount; where=amount is not null",
		},
		"another language": {
			"päivä,kuitti,tuote,kpl,hinta|1.2.2026,7,Tee,1,4.5|1.2.2026,7,Pulla,2,2.5|2.2.2026,8,Tee,1,4.5",
			"transaction=kuitti; item=tuote; utility=hinta",
		},
		"no amounts": {"order_id,product_id|1,7", "transaction=order_id; item=product_id; utility=1"},
		"no orders":  {"a,b|1,2|3,4", "transaction=COLUMN; item=COLUMN; utility=1"},
	} {
		rows := strings.Split(c.table, "|")
		sample := dataset.Sample{File: "orders.txt", Columns: strings.Split(rows[0], ",")}
		for _, row := range rows[1:] {
			sample.Rows = append(sample.Rows, strings.Split(row, ","))
		}
		var flags []string
		for _, flag := range suggest.For(sample).Flags {
			flags = append(flags, flag.Name+"="+flag.Value)
		}
		if got := strings.Join(flags, "; "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}
