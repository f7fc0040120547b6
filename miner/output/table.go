package output

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/pg"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/source"
)

const (
	// TablePrefix starts the location of a table.
	TablePrefix = "postgres:"
	// batchSize is about how many bytes of rows one statement inserts.
	batchSize = 1 << 20
)

// A Table is a PostgreSQL table with the columns of [report.Columns]. It is created if need be. One
// that exists needs those that tell the run, and gets whichever of the others it has.
type Table struct {
	// Name may start with a schema and a dot. As in SQL, its case does not matter.
	Name string
	// Secret has the uri, as for a source.
	Secret source.Secret
}

// Check takes every step of Replace, with no rows, and rolls them back.
func (t *Table) Check(ctx context.Context, run report.Run) error {
	return t.transact(ctx, run, func(func([]any) bool) {}, "rollback")
}

// Replace swaps the rows of the run's slot, or else of its job, for those of r in one transaction.
//
// A result of no transactions leaves the rows as they are. Its data may not have come yet, or may have
// left the lake since the slot first ran, and the rows are then all that remains of it.
func (t *Table) Replace(ctx context.Context, r *result.Result, run report.Run) error {
	if r.Dataset.Transactions == 0 {
		return t.transact(ctx, run, nil, "commit")
	}
	return t.transact(ctx, run, report.Rows(r, report.Options{Run: run}), "commit")
}

// transact creates the table if need be and, unless rows is nil, swaps the run's rows for them.
func (t *Table) transact(ctx context.Context, run report.Run, rows iter.Seq[[]any], end string) error {
	config, err := pg.Configure(t.Secret)
	if err != nil {
		return err
	}
	config.RuntimeParams["client_encoding"] = "UTF8"
	conn, err := pg.Connect(ctx, config)
	if err != nil {
		return asOutput(err)
	}
	defer conn.Close(ctx)
	tx := transaction{ctx: ctx, conn: conn, table: pgx.Identifier(strings.Split(strings.ToLower(t.Name), ".")).Sanitize()}
	// Writers take turns, and each then sees the table and the rows that the one before it made.
	tx.exec("begin isolation level read committed")
	tx.exec("select pg_advisory_xact_lock(hashtext($1))", "paydirt "+tx.table[strings.LastIndexByte(tx.table, '.')+1:])
	present := tx.columns()
	for _, key := range []string{"namespace", "job", "schedule", "slot"} {
		if tx.err == nil && !slices.Contains(present, key) {
			return fault.OutputRefused.Errorf("the table %s has no column %s: it needs namespace, job, schedule and slot to tell whose rows are whose", t.Name, key)
		}
	}
	if rows != nil {
		tx.remove(run)
		tx.insert(present, rows)
	}
	if tx.exec(end); tx.err == nil {
		return nil
	}
	err = pg.Explain(ctx, "writing the table "+t.Name, tx.err)
	if kind := fault.KindOf(err); kind == fault.InvalidSpec || kind == fault.InvalidData {
		return fault.OutputRefused.Errorf("%w", err)
	}
	return asOutput(err)
}

// A transaction does nothing after its first error.
type transaction struct {
	ctx  context.Context
	conn *pgconn.PgConn
	// table is quoted.
	table string
	err   error
}

// exec returns the first value of each row.
func (tx *transaction) exec(sql string, parameters ...string) (firsts []string) {
	if tx.err != nil {
		return nil
	}
	values := make([][]byte, len(parameters))
	for i, parameter := range parameters {
		values[i] = append([]byte{}, parameter...)
	}
	answer := tx.conn.ExecParams(tx.ctx, sql, values, nil, nil, nil).Read()
	tx.err = answer.Err
	for _, row := range answer.Rows {
		firsts = append(firsts, string(row[0]))
	}
	return firsts
}

// columns returns the names of the table's columns. It creates the table only if there is none,
// since even "if not exists" takes the right to.
func (tx *transaction) columns() []string {
	const list = "select attname from pg_attribute where attrelid = to_regclass($1) and attnum > 0 and not attisdropped"
	if present := tx.exec(list, tx.table); present != nil {
		return present
	}
	tx.exec(fmt.Sprintf("create table %s (%s)", tx.table, definitions()))
	tx.exec(fmt.Sprintf("create index on %s (slot)", tx.table))
	return tx.exec(list, tx.table)
}

func definitions() string {
	var list []string
	for _, c := range report.Columns() {
		list = append(list, pgx.Identifier{c.Name}.Sanitize()+" "+map[report.Type]string{
			report.Text: "text", report.TextList: "text[]", report.Integer: "bigint",
			report.Amount: "numeric", report.Ratio: "double precision", report.Time: "timestamptz",
		}[c.Type])
	}
	return strings.Join(list, ", ")
}

// remove deletes the rows of the run's slot, or else of its job.
func (tx *transaction) remove(run report.Run) {
	sql := "delete from " + tx.table + " where coalesce(namespace, '') = $1 and "
	if run.Slot.IsZero() {
		tx.exec(sql+"slot is null and coalesce(job, '') = $2", run.Namespace, run.Job)
	} else {
		tx.exec(sql+"slot = $3::timestamptz and coalesce(schedule, '') = $2", run.Namespace, run.Schedule, run.Slot.Format(time.RFC3339Nano))
	}
}

// insert sends the rows as JSON, which the server converts to whatever types the table has.
func (tx *transaction) insert(present []string, rows iter.Seq[[]any]) {
	columns := report.Columns()
	var names []string
	for _, c := range columns {
		if slices.Contains(present, c.Name) {
			names = append(names, pgx.Identifier{c.Name}.Sanitize())
		}
	}
	sql := fmt.Sprintf("insert into %s (%s) select %[2]s from json_to_recordset($1) as r (%s)", tx.table, strings.Join(names, ", "), definitions())
	var batch []string
	size, record := 0, map[string]any{}
	send := func() {
		tx.exec(sql, "["+strings.Join(batch, ",")+"]")
		batch, size = batch[:0], 0
	}
	for row := range rows {
		for i, c := range columns {
			record[c.Name] = row[i]
		}
		text, _ := json.Marshal(record) // The values are text, finite numbers and times.
		// PostgreSQL's text can't hold a zero byte. The first pair keeps an escaped backslash whole.
		batch = append(batch, withoutZeros.Replace(string(text)))
		if size += len(text); size >= batchSize {
			send()
		}
		if tx.err != nil {
			return
		}
	}
	send()
}

var withoutZeros = strings.NewReplacer(`\\`, `\\`, `\u0000`, `\ufffd`)
