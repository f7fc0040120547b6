//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/testserver"
)

func TestHTTPSSource(t *testing.T) {
	s := parallel(t)
	server := testserver.StartHTTPS(t, hostIP, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, paperOrders) }))
	s.secret("feed", server.Secret)
	s.succeeds(s.apply("paper", paperSpec, fmt.Sprintf(`dataset: {source: {http: {url: "%s/orders.csv", secretName: feed}}}`, server.URL)), paperTop)
}

func TestPostgresSource(t *testing.T) {
	s := parallel(t)
	server := testserver.StartPostgres(t, hostIP)
	server.Exec(t, `create table sales ("order" int, item text, profit numeric, sold_at timestamptz);
		insert into sales select l[1]::int, l[2], l[3]::numeric, now() - interval '1 hour'
			from string_to_table('`+strings.TrimSpace(paperRows)+`', E'\n') line, string_to_array(line, ',') l;
		insert into sales values (6, 'stale', 1000, now() - interval '1 year')`)
	s.secret("warehouse", server.Secret)
	s.succeeds(s.apply("paper", `
k: 6
dataset:
  source: {postgres: {secretName: warehouse, query: "select * from sales where sold_at >= @from and sold_at < @to"}}
  columns: {transaction: [order], item: item, utility: profit}
  window: {last: 24h}`), paperTop)
}

// storeLocation is the YAML of a path in a store whose keys are in the Secret "lake".
func storeLocation(store *testserver.Store, path string) string {
	kind := map[string]string{"s3": "s3: {", "gs": "gcs: {", "az": "azure: {account: " + store.Account + ", "}[store.Scheme]
	return fmt.Sprintf(`{%surl: %q, endpoint: %q, secretName: lake}}`, kind, store.URL(path), store.Endpoint)
}

func s3Location(store *testserver.S3, path string) string { return storeLocation(&store.Store, path) }

// The shards' parts go through the store too.
func TestObjectStores(t *testing.T) {
	t.Parallel()
	must(t, deployDefault())
	testserver.EachStore(t, hostIP, func(t *testing.T, store *testserver.Store) {
		s := parallel(t)
		s.secret("lake", store.Secret)
		// The third order is in both files.
		first, second, _ := strings.Cut(paperRows, "3,D")
		store.Put(t, "sales/1.csv", []byte(paperHeader+first))
		store.Put(t, "sales/2.csv", []byte(paperHeader+"3,D"+second))
		store.Put(t, "sales/notes.txt", []byte("not an order"))
		job := s.apply("paper", paperSpec, `dataset: {source: `+storeLocation(store, "sales/*.csv")+`}`,
			`output: `+storeLocation(store, "bundles"), `{shards: 2, output: {latest: best}}`)
		s.succeeds(job, paperTop)
		written := string(store.Get(t, "bundles/best.csv"))
		if rows := strings.Count(written, "\n") - 1; rows != len(job.Status.Itemsets) {
			t.Errorf("the output has %d rows for %d itemsets:\n%s", rows, len(job.Status.Itemsets), written)
		}
	})
}
