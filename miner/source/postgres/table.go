package postgres

import (
	"context"
	"encoding/binary"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/pg"
)

// pieceSize is about how many bytes of values make one piece.
const pieceSize = 128 << 10

// A table is a query's result, fetched no faster than it is read. Its transaction is never
// committed, and ends with the connection.
type table struct {
	ctx  context.Context
	conn *pgconn.PgConn
	statement
	fields      []pgconn.FieldDescription
	moneyPlaces int
}

// setup is local to the transaction, which suits a pooler. It ends with the decimal places of money.
const setup = `select set_config('client_encoding', 'UTF8', true), set_config('DateStyle', 'ISO', true),
	set_config('extra_float_digits', '1', true),
	set_config('TimeZone', coalesce(nullif($1, ''), current_setting('TimeZone')), true),
	scale(0::money::numeric)`

// describe starts the transaction and learns the query's columns, without running it.
func (t *table) describe() error {
	if err := t.conn.Exec(t.ctx, "begin read only").Close(); err != nil {
		return pg.Explain(t.ctx, fileName, err)
	}
	places, err := t.ask(setup, t.zone)
	if err != nil {
		return err
	}
	if t.moneyPlaces, err = strconv.Atoi(places); err != nil {
		return err
	}
	// The server prepares one statement only, so the query cannot end the transaction and go on.
	described, err := t.conn.Prepare(t.ctx, "", t.sql, t.types)
	switch {
	case err != nil:
		return pg.Explain(t.ctx, fileName, err)
	case len(described.ParamOIDs) > len(t.types):
		return fault.InvalidSpec.Errorf("%s has parameters other than @from and @to", fileName)
	case len(described.Fields) == 0:
		return fault.InvalidSpec.Errorf("%s returns no columns: it has to be a select", fileName)
	}
	t.fields = described.Fields
	return nil
}

// ask returns the last value of a query's one row.
func (t *table) ask(sql, parameter string) (string, error) {
	answer := t.conn.ExecParams(t.ctx, sql, [][]byte{[]byte(parameter)}, nil, nil, nil).Read()
	if answer.Err != nil {
		return "", pg.Explain(t.ctx, fileName, answer.Err)
	}
	return string(answer.Rows[0][len(answer.Rows[0])-1]), nil
}

func (t *table) Names() []string {
	names := make([]string, len(t.fields))
	for i, field := range t.fields {
		names[i] = field.Name
	}
	return names
}

// Select runs the query. A piece holds the selected values as they came, each after its length.
func (t *table) Select(columns []format.Column) (format.Cutter, error) {
	indexes, err := format.Locate(fileName, columns, t.Names())
	if err != nil {
		return nil, err
	}
	decoders, forms := make([]decoder, len(columns)), make([]int16, len(t.fields))
	for i, index := range indexes {
		if decoders[i], forms[index], err = t.decoderOf(&columns[i], t.fields[index].DataTypeOID); err != nil {
			return nil, err
		}
	}
	result := t.conn.ExecParams(t.ctx, t.sql, t.values, t.types, nil, forms)
	next := format.Place{File: fileName, Unit: "row", Number: 1}
	return func(buffer *[]byte) (format.Piece, error) {
		values, first := (*buffer)[:0], next
		for len(values) < pieceSize && result.NextRow() {
			row := result.Values()
			for _, index := range indexes {
				values = append(binary.AppendUvarint(values, uint64(len(row[index]))), row[index]...)
			}
			next.Number++
		}
		*buffer = values
		if count := next.Number - first.Number; count > 0 {
			return func(take func(*format.Row) error) error { return decode(values, first, count, decoders, take) }, nil
		}
		if _, err := result.Close(); err != nil {
			return nil, pg.Explain(t.ctx, fileName, err)
		}
		return nil, io.EOF
	}, nil
}

func decode(values []byte, first format.Place, count int64, decoders []decoder, take func(*format.Row) error) (err error) {
	var store format.Values
	row := format.Row{Cells: make([]format.Cell, len(decoders)), Place: first}
	for ; count > 0; count-- {
		store.Reset()
		clear(row.Cells)
		for i, decoder := range decoders {
			length, width := binary.Uvarint(values)
			value := slices.Clip(values[width:][:length])
			if values = values[width+len(value):]; len(value) == 0 {
				continue
			}
			if row.Cells[i], err = decoder(&store, value); err != nil {
				return row.Place.Errorf("%w", err)
			}
		}
		if err := take(&row); err != nil {
			return err
		}
		row.Place.Number++
	}
	return nil
}

func (t *table) Close() error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.ctx), 2*time.Second)
	defer cancel()
	if t.conn.IsBusy() {
		// A server that is sorting would not notice for a long time that the client has gone.
		_ = t.conn.CancelRequest(ctx)
	}
	_ = t.conn.Close(ctx) // Nothing was written.
	select {
	case <-t.conn.CleanupDone():
	case <-ctx.Done():
	}
	return nil
}
