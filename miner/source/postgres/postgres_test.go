package postgres

import (
	"net"
	"testing"
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
)

// hangUp returns the uri of a server that closes every connection.
func hangUp(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	return "postgres://analyst:hunter2@" + listener.Addr().String() + "/shop"
}

func TestErrorsKeepTheURISecret(t *testing.T) {
	uri := hangUp(t)
	for _, c := range []struct {
		query  string
		secret source.Secret
		kind   fault.Kind
		text   string
	}{
		{"select 1", source.Secret{"uri": uri}, fault.SourceUnavailable, "cannot connect to PostgreSQL"},
		{"select 1", source.Secret{"url": uri}, fault.InvalidSpec, "no key uri"},
		{"select 1", source.Secret{"uri": uri + "?sslmode=hunter2"}, fault.InvalidSpec, "not of the form"},
		{"select 1", source.Secret{"uri": uri, "ca.crt": "hunter2"}, fault.InvalidSpec, "PEM"},
		{" ", source.Secret{"uri": uri}, fault.InvalidSpec, "`dataset.source.postgres.query`"},
		{"select @form", source.Secret{"uri": uri}, fault.InvalidSpec, "other than @from and @to"},
	} {
		sourcetest.Fails(t, New(c.query, c.secret), c.kind, c.text, "analyst", "hunter2", "shop", "127.0.0.1")
	}
}

func TestWindowIsNeverIgnored(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		query   string
		window  source.Window
		refused bool
	}{
		{"select @from, @to", source.Window{From: now, To: now, Required: true}, false},
		{"select @from", source.Window{From: now, Required: true}, false},
		{"select 1", source.Window{From: now, To: now}, false},
		{"select @from", source.Window{From: now, To: now, Required: true}, true},
		{"select '@from'", source.Window{From: now, Required: true}, true},
	} {
		if _, err := bind(t.Context(), c.query, c.window); (fault.KindOf(err) == fault.InvalidSpec) != c.refused {
			t.Errorf("%s with %+v: got %v", c.query, c.window, err)
		}
	}
}
