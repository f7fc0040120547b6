//go:build integration

package postgres_test

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cenkalti/backoff/v5"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
	"paydirt.dev/paydirt/miner/source/postgres"
)

const named = "the PostgreSQL query="

func TestRealServer(t *testing.T) {
	server := testserver.StartPostgres(t, testserver.Loopback)
	server.Exec(t, `
		create table sales (id int, local timestamp, instant timestamptz);
		insert into sales select id, t, t at time zone 'Europe/Paris' from (values
			(1, timestamp '2026-01-01 23:59'), (2, '2026-01-02 00:00'), (3, '2026-01-02 23:59'), (4, '2026-01-03 00:00')) v (id, t);
		create role guest login password 'hunter2';
		alter database postgres set DateStyle = 'German';
		alter database postgres set extra_float_digits = -10;
		alter database postgres set client_encoding = 'LATIN1'`)
	for name, test := range map[string]func(*testing.T, *testserver.Postgres){
		"values": testValues, "window": testWindow, "read only": testReadOnly, "bad queries": testBadQueries,
		"connections": testConnections, "streaming": testStreaming, "data set": testDataSet, "items": testItems,
		"zones": testZones, "pooler": testPooler,
	} {
		t.Run(name, func(t *testing.T) { test(t, server) })
	}
}

func testValues(t *testing.T, server *testserver.Postgres) {
	sourcetest.Holds(t, postgres.New(`select E'a,"b"\n' || chr(8364) as "x,y", null as n, 1234.50 as d, 1234567.891::float8 as f,
		(-1234.5)::money as m, date '2026-01-02' as day, timestamptz '2026-01-02 03:04:05Z' as at, '@me' as text; -- @nothing`, server.Secret),
		named+"x,y,n,d,f,m,day,at,text\na,\"b\"\n€,,1234.5,1234567.891,-1234.5,2026-01-02,2026-01-02T03:04:05Z,@me\n")
	sourcetest.Holds(t, postgres.New(`select (-7)::int2 a, -7 b, (-7)::int8 c, 0.1::float4 d, 'NaN'::numeric e, true f,
		timestamp '1999-12-31 23:59:59.5' g, date 'infinity' h, timestamptz '-infinity' i`, server.Secret),
		named+"a,b,c,d,e,f,g,h,i\n-7,-7,-7,0.1,NaN,true,1999-12-31T23:59:59.5,9999-12-31,0001-01-02T00:00:00Z\n")
	sourcetest.Holds(t, postgres.New("select id from sales where false", server.Secret), named+"id\n")
}

func testWindow(t *testing.T, server *testserver.Postgres) {
	paris, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	for _, zone := range []*time.Location{paris, time.FixedZone("", 3600)} {
		from := time.Date(2026, 1, 2, 0, 0, 0, 0, zone)
		for want, window := range map[string]source.Window{
			"2\n3\n":    {From: from, To: from.AddDate(0, 0, 1), Location: zone, Required: true},
			"2\n3\n4\n": {From: from, Location: zone, Required: true},
			"1\n":       {To: from, Location: zone, Required: true},
		} {
			for _, column := range []string{"local", "instant", "local::date"} {
				query := postgres.New("select id from sales where "+column+" < @to and "+column+" >= @from order by id", server.Secret)
				if got, err := sourcetest.Read(t.Context(), query, window); err != nil || got[0] != named+"id\n"+want {
					t.Errorf("%s in %v: got %q and %v, want %q", column, window, got, err, want)
				}
			}
		}
	}
}

// testZones holds a month in which the clocks change against every day of it.
func testZones(t *testing.T, server *testserver.Postgres) {
	const march = "select min(d::date), max(d::date) from generate_series(timestamp '2026-02-20', '2026-04-10', '1 day') d where d >= @from and d < @to"
	for _, name := range []string{"CET", "EET", "GB", "EST5EDT", "Europe/Paris", "Etc/GMT+5", "EST", "UTC"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		from := time.Date(2026, 3, 1, 0, 0, 0, 0, zone)
		request := source.Window{From: from, To: from.AddDate(0, 1, 0), Location: zone}
		if got, err := sourcetest.Read(t.Context(), postgres.New(march, server.Secret), request); err != nil || got[0] != named+"min,max\n2026-03-01,2026-03-31\n" {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}

func testPooler(t *testing.T, server *testserver.Postgres) {
	uri := server.StartPooler(t, 10)
	count := func(uri string) source.Source {
		return postgres.New("select count(*) from sales", source.Secret{source.KeyURI: uri})
	}
	sourcetest.Holds(t, count(uri), named+"count\n4\n")
	sourcetest.Fails(t, count(strings.Replace(uri, "@", "x@", 1)), fault.SourceRefused, "authentication failed")
	sourcetest.Fails(t, count(uri+"_attic"), fault.SourceRefused, "no such database", "attic")

	uri = server.StartPooler(t, 1)
	files, err := count(uri).Files(t.Context(), source.Window{})
	if err != nil {
		t.Fatal(err)
	}
	// The pooler may not have seen yet that the client which waited for its start has left.
	holder, err := backoff.Retry(t.Context(), func() (source.Table, error) { return files[0].OpenTable(t.Context()) }, backoff.WithMaxTries(8))
	if err != nil {
		t.Fatal(err)
	}
	defer holder.Close()
	sourcetest.Fails(t, count(uri), fault.SourceUnavailable, "pooler is full")
}

// testDataSet checks that times and amounts arrive with their types.
func testDataSet(t *testing.T, server *testserver.Postgres) {
	kolkata, err := time.LoadLocation("Asia/Kolkata")
	if err != nil {
		t.Fatal(err)
	}
	for _, zone := range []*time.Location{time.UTC, kolkata} {
		from := time.Date(2026, 1, 1, 23, 0, 0, 0, time.UTC).In(zone)
		db, err := dataset.Load(t.Context(), dataset.Spec{
			Table: dataset.Table{Source: postgres.New(`select id, 'a;"b"' as sku, 1.250 as qty, 2e-5::float8 as margin,
				instant + interval '0.5 s' as at from sales union all select 5, 'a', 1, 1, 'infinity'`, server.Secret)},
			Columns: dataset.Columns{Transaction: []string{"id"}, Item: "sku", Quantity: "qty", UnitProfit: "margin"},
			Window:  &dataset.Window{Column: "at", From: from, To: from.Add(24 * time.Hour), Location: zone},
		})
		if err != nil {
			t.Fatal(err)
		}
		if db.Summary.TotalUtility != "0.00005" || db.Summary.Skipped.OutsideWindow != 3 || db.Names[0] != `a;"b"` {
			t.Errorf("in %v: got %+v and %q", zone, db.Summary, db.Names)
		}
	}
}

func testItems(t *testing.T, server *testserver.Postgres) {
	server.Exec(t, "create type colour as enum ('red', '(none)')")
	load := func(items ...string) (*database.Database, error) {
		return dataset.Load(t.Context(), dataset.Spec{
			Table:   dataset.Table{Source: postgres.New("select 1 id, array[1] unused, 1 total, sku from (values ("+strings.Join(items, "), (")+")) v (sku)", server.Secret)},
			Columns: dataset.Columns{Transaction: []string{"id"}, Item: "sku", Utility: "total"},
		})
	}
	for want, items := range map[string][]string{"7": {"7", "7.0", "7.00"}, "(none)": {"'(none)'::colour"}, "{a}": {"'{a}'"}} {
		if db, err := load(items...); err != nil || !slices.Equal(db.Names, []string{want}) {
			t.Errorf("%s: got %+v and %v, want the item %s", items, db, err, want)
		}
	}
	for _, item := range []string{"array['a', 'b']", "array['red'::colour]", "row(1, 2)", "'[1, 2]'::jsonb"} {
		if _, err := load(item); err == nil || !strings.Contains(err.Error(), "several values") {
			t.Errorf("%s: got %v", item, err)
		}
	}
}

func testReadOnly(t *testing.T, server *testserver.Postgres) {
	for query, want := range map[string]string{
		"delete from sales returning id":                             "read-only transaction",
		"with d as (delete from sales returning id) select * from d": "read-only transaction",
		"commit; delete from sales":                                  "multiple commands",
		"select set_config('transaction_read_only', 'off', false)":   "before any query",
		"commit": "no columns",
	} {
		sourcetest.Fails(t, postgres.New(query, server.Secret), fault.InvalidSpec, want)
	}
	sourcetest.Holds(t, postgres.New("select count(*) from sales", server.Secret), named+"count\n4\n")
}

func testBadQueries(t *testing.T, server *testserver.Postgres) {
	impatient := source.Secret{source.KeyURI: server.Secret[source.KeyURI] + "?statement_timeout=500"}
	sourcetest.Fails(t, postgres.New("select 1 from pg_sleep(60)", impatient), fault.SourceRefused, "statement timeout")
	sourcetest.Fails(t, postgres.New("select sku from sales", server.Secret), fault.InvalidSpec, `column "sku" does not exist`)
	sourcetest.Fails(t, postgres.New("select $1::int", server.Secret), fault.InvalidSpec, "parameters")
	sourcetest.Fails(t, postgres.New("select 1 / (50000 - n) from generate_series(1, 60000) n", server.Secret), fault.InvalidData, "division by zero")
	sourcetest.Fails(t, postgres.New("select n = 50000 and pg_terminate_backend(pg_backend_pid()) from generate_series(1, 60000) n", server.Secret),
		fault.SourceUnavailable, "the PostgreSQL query")
}

func testConnections(t *testing.T, server *testserver.Postgres) {
	const encrypted = "select ssl from pg_stat_ssl where pid = pg_backend_pid()"
	uri, ca := server.Secret[source.KeyURI], server.Secret[source.KeyCA]
	as := func(user, password, database string) source.Secret {
		changed, _ := url.Parse(uri)
		changed.User, changed.Path = url.UserPassword(user, password), database
		return source.Secret{source.KeyURI: changed.String() + "\n"}
	}
	sourcetest.Fails(t, postgres.New("table sales", as("guest", "hunter2", "postgres")), fault.SourceRefused, "permission denied")
	sourcetest.Fails(t, postgres.New("select 1", as("guest", "hunter3", "postgres")), fault.SourceRefused, "password is wrong", "guest", "hunter3")
	sourcetest.Fails(t, postgres.New("select 1", as("guest", "hunter2", "attic")), fault.SourceRefused, "does not exist", "guest", "attic")

	other, _ := testserver.Certificate(t, testserver.Loopback)
	for _, mode := range []string{"allow", "prefer", "require", "verify-ca", "verify-full"} {
		withMode := uri + "?sslmode=" + mode
		sourcetest.Holds(t, postgres.New(encrypted, source.Secret{source.KeyURI: withMode, source.KeyCA: ca}), named+"ssl\ntrue\n")
		sourcetest.Fails(t, postgres.New(encrypted, source.Secret{source.KeyURI: withMode, source.KeyCA: string(other)}), fault.SourceRefused, "certificate")
	}
	sourcetest.Holds(t, postgres.New(encrypted, source.Secret{source.KeyURI: uri + "?sslmode=disable", source.KeyCA: ca}), named+"ssl\nfalse\n")
}

// testStreaming reads the start of a result that no memory would hold, and cancels one that never comes.
func testStreaming(t *testing.T, server *testserver.Postgres) {
	endless := postgres.New("select generate_series(1, 1000000000000) n", server.Secret)
	if sample, err := dataset.Preview(t.Context(), dataset.Table{Source: endless}, 2); err != nil || len(sample.Rows) != 2 || sample.Rows[1][0] != "2" {
		t.Errorf("read %+v and %v", sample, err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, err := sourcetest.Read(ctx, postgres.New("select 1 from pg_sleep(1000)", server.Secret), source.Window{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
	server.Exec(t, `set statement_timeout = '20s'; do $$ begin
		while exists (select from pg_stat_activity where application_name = 'paydirt') loop
			perform pg_sleep(0.05), pg_stat_clear_snapshot();
		end loop; end $$`)
}
