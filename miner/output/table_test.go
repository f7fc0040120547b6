//go:build integration

package output_test

import (
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/source"
)

func TestTable(t *testing.T) {
	server := testserver.StartPostgres(t, testserver.Loopback)
	server.Exec(t, `create schema analytics; create role writer login password 'hunter2'; grant usage on schema analytics to writer;
		alter database postgres set default_transaction_isolation = 'repeatable read'`)
	conn, err := pgconn.Connect(t.Context(), server.Secret[source.KeyURI])
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	answers := func(t *testing.T, query, want string) {
		t.Helper()
		if got := conn.ExecParams(t.Context(), query, nil, nil, nil, nil).Read(); got.Err != nil || string(got.Rows[0][0]) != want {
			t.Errorf("%s gives %q and %v, want %q", query, got.Rows, got.Err, want)
		}
	}
	replace := func(t *testing.T, table *output.Table, run report.Run, items ...string) {
		t.Helper()
		if err := table.Replace(t.Context(), resultOf(items...), run); err != nil {
			t.Error(err)
		}
	}
	slot := func(job string, number int) report.Run {
		return report.Run{Namespace: "shop", Job: job, Schedule: "nightly", Slot: day(number)}
	}

	t.Run("each run replaces its own rows", func(t *testing.T) {
		table := &output.Table{Name: "Analytics.Bundles", Secret: server.Secret}
		if err := table.Check(t.Context(), slot("a", 1)); err != nil {
			t.Fatal(err)
		}
		answers(t, "select to_regclass('analytics.bundles') is null", "t")
		replace(t, table, slot("a", 1), "stale", "old")
		replace(t, table, slot("b", 2), "bun")
		replace(t, table, slot("rerun", 1), "tea")
		replace(t, table, report.Run{Namespace: "other", Schedule: "nightly", Slot: day(1)}, "jam")
		replace(t, table, report.Run{Namespace: "shop", Job: "b"}, "stale")
		replace(t, table, report.Run{Namespace: "shop", Job: "b"}, "pie")
		if err := table.Check(t.Context(), slot("b", 2)); err != nil {
			t.Fatal(err)
		}
		answers(t, "select string_agg(items[1], ' ' order by items) from analytics.bundles", "bun jam pie tea")
		answers(t, "select (rank, utility, support, job, slot at time zone 'UTC') from analytics.bundles where items = '{tea}'", `(1,9,2,rerun,"2026-01-01 05:00:00")`)
	})

	t.Run("no data keeps the rows, and no itemset does not", func(t *testing.T) {
		table := &output.Table{Name: "kept", Secret: server.Secret}
		replace(t, table, slot("a", 1))
		answers(t, "select count(*) from kept", "0")
		for _, run := range []report.Run{slot("a", 1), {Job: "alone"}} {
			replace(t, table, run, "tea")
			replace(t, table, run)
		}
		answers(t, "select count(*) from kept", "2")
		none := resultOf("tea")
		none.Itemsets = nil
		if err := table.Replace(t.Context(), none, slot("a", 1)); err != nil {
			t.Error(err)
		}
		answers(t, "select string_agg(job, ' ') from kept", "alone")
	})

	t.Run("text stays text", func(t *testing.T) {
		replace(t, &output.Table{Name: "order", Secret: server.Secret}, report.Run{Job: "'; --"}, "a\x00'\"{,}\\u0000 €")
		answers(t, `select job || items[1] from "order"`, "'; --a\ufffd'\"{,}\\u0000 €")
	})

	t.Run("runs at once, through a pooler", func(t *testing.T) {
		table := &output.Table{Name: "raced", Secret: source.Secret{source.KeyURI: server.StartPooler(t, 10)}}
		var runs sync.WaitGroup
		for range 4 {
			runs.Go(func() { replace(t, table, slot("a", 1), "tea", "bun") })
		}
		runs.Wait()
		answers(t, "select count(*) from raced", "2")
	})

	t.Run("a table of the user's", func(t *testing.T) {
		server.Exec(t, `create table analytics.own (id int generated always as identity, namespace text, job text, schedule text, slot timestamptz,
			items text check (items <> '{bad}'), utility real); grant select, insert, delete on analytics.own to writer; create table keyless (items text)`)
		uri, _ := url.Parse(server.Secret[source.KeyURI])
		uri.User = url.UserPassword("writer", "hunter2")
		writer := source.Secret{source.KeyURI: uri.String()}
		table := &output.Table{Name: "analytics.own", Secret: writer}
		var many []string
		for i := range 10_000 {
			many = append(many, strconv.Itoa(i))
		}
		replace(t, table, slot("a", 1), many...)
		if err := table.Replace(t.Context(), resultOf(append(many, "bad")...), slot("b", 1)); fault.KindOf(err) != fault.OutputRefused {
			t.Errorf("a row that the table refuses gives %v", err)
		}
		answers(t, "select (count(distinct items), sum(utility), max(job)) from analytics.own", "(10000,90000,a)")

		for name, want := range map[string]string{"analytics.new": "permission denied", "attic.new": "does not exist", "keyless": "no column namespace"} {
			err := (&output.Table{Name: name, Secret: writer}).Check(t.Context(), slot("a", 1))
			if fault.KindOf(err) != fault.OutputRefused || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	})
}
