package suggest

// Each role has patterns for a column's name, the likeliest first. A pattern matches a whole name, in
// lower case and with only its letters and digits.

const (
	id      = `(id|no|nr|num|number|code|key|ref)`
	product = `(line|menu)?(product|item|article|artikel|produit|articulo)`
)

var (
	orderNames = []string{
		`(sales)?(order|invoice|receipt|basket|ticket|bill|cart|check|sale|bon|beleg|commande|pedido)` + id + `?`,
		// Some shops give each line a transaction id of its own.
		`(transaction|trans|txn)` + id + `?`,
		`.*(order|invoice|receipt|basket|transaction)` + id,
	}
	itemNames  = []string{`.*sku|stockcode`, `.*` + product + id, `asin|upc|ean|gtin|barcode`, `.*` + product + `s?(name|title|description)?`, `description`}
	labelNames = []string{product + `s?(name|title|description)?`, `description|name|title`}

	profitNames   = []string{`(line|net|gross)?profit`}
	marginNames   = []string{`(unit)?margin|unitprofit`}
	totalNames    = []string{`net(sales|amount|price|total)?`, `(line|item)(total|amount|revenue)`, `(gross|total)?(sales|revenue)(amount|value)?|amount|total(price|amount)?|betrag|montant`}
	priceNames    = []string{`unitprice`, `.*price|preis|prix|precio`}
	quantityNames = []string{`quantity|qty|units|menge|anzahl|cantidad`, `.*(quantity|qty)(ordered|purchased|sold)?`}
	discountNames = []string{`discount`}
)
