// Package postgres reads a data set from a PostgreSQL query. It hides the connection, the session's
// settings and the forms in which values travel.
package postgres

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/pg"
	"paydirt.dev/paydirt/miner/source"
)

// fileName is what messages call the rows.
const fileName = "the PostgreSQL query"

// New streams the rows of one query, which runs in a read-only transaction in the database at the
// secret's uri. In the query, @from and @to are the window's ends, of type timestamptz; an open end
// is infinite.
func New(query string, secret source.Secret) source.Source {
	return source.Func(func(ctx context.Context, window source.Window) ([]source.File, error) {
		config, err := pg.Configure(secret)
		if err != nil {
			return nil, err
		}
		s, err := bind(ctx, query, window)
		if err != nil {
			return nil, err
		}
		open := func(ctx context.Context) (source.Table, error) {
			conn, err := pg.Connect(ctx, config)
			if err != nil {
				return nil, err
			}
			t := &table{ctx: ctx, conn: conn, statement: s}
			if err := t.describe(); err != nil {
				_ = t.Close()
				return nil, err
			}
			return t, nil
		}
		return []source.File{{Name: fileName, Size: -1, OpenTable: open}}, nil
	})
}

// A statement is a query with the window as its parameters.
type statement struct {
	sql    string
	values [][]byte
	types  []uint32
	// zone is empty where the database's own stays.
	zone string
}

func bind(ctx context.Context, query string, window source.Window) (statement, error) {
	if strings.TrimSpace(query) == "" {
		return statement{}, fault.InvalidSpec.Errorf("a PostgreSQL source needs a query: set `dataset.source.postgres.query`")
	}
	ends := map[string]time.Time{"from": window.From, "to": window.To}
	sql, names, err := pgx.NamedArgs{"from": "from", "to": "to"}.RewriteQuery(ctx, nil, query, nil)
	if err != nil {
		return statement{}, fault.InvalidSpec.Errorf("%s: %w", fileName, err)
	}
	s := statement{sql: sql}
	if s.zone, err = zoneOf(window); err != nil {
		return s, err
	}
	for _, used := range names {
		name, known := used.(string)
		if !known {
			return s, fault.InvalidSpec.Errorf("%s has a parameter other than @from and @to; if the @ is an operator, put a space after it", fileName)
		}
		value := map[string]string{"from": "-infinity", "to": "infinity"}[name]
		if !ends[name].IsZero() {
			value = ends[name].UTC().Format(time.RFC3339Nano)
		}
		s.values, s.types = append(s.values, []byte(value)), append(s.types, pgtype.TimestamptzOID)
		delete(ends, name)
	}
	for _, name := range []string{"from", "to"} {
		if window.Required && !ends[name].IsZero() {
			return s, fault.InvalidSpec.Errorf("%s does not use @%s, so the window would not apply: use it, or set `dataset.window.column`", fileName, name)
		}
	}
	return s, nil
}

// zoneOf returns the zone in which the server is to compare dates and zoneless times with the window.
func zoneOf(window source.Window) (string, error) {
	if window.Location == nil {
		return "", nil
	}
	start, end := cmp.Or(window.From, window.To).In(window.Location), cmp.Or(window.To, window.From)
	since, until := start.ZoneBounds()
	if name := window.Location.String(); name != "Local" && (!since.IsZero() || !until.IsZero()) {
		return name, nil
	}
	// The server knows neither a fixed zone nor this machine's by name, but takes a number of hours.
	if !until.IsZero() && until.Before(end) {
		return "", fault.InvalidSpec.Errorf("the clocks change within the window, so its time zone needs a name, such as Europe/Paris")
	}
	_, seconds := start.Zone()
	return strconv.FormatFloat(float64(seconds)/3600, 'f', -1, 64), nil
}
