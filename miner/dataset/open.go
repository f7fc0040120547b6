package dataset

import (
	"bytes"
	"context"
	"errors"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/archive"
	"paydirt.dev/paydirt/miner/format/csv"
	"paydirt.dev/paydirt/miner/format/jsonl"
	"paydirt.dev/paydirt/miner/format/parquet"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/source"
)

// formatOf returns a file's format, or "" where nothing tells it.
func (t Table) formatOf(file source.File, m *archive.Member) Format {
	switch {
	case file.Canonical:
		return CSV
	case t.Format != "":
		return t.Format
	case m.StartsWith("PAR1\x15"):
		return Parquet
	}
	switch m.Extension() {
	case ".spmf":
		return SPMF
	case ".csv", ".tsv", ".psv", ".tab":
		return CSV
	case ".jsonl", ".ndjson", ".json":
		return JSONL
	case ".parquet", ".pq":
		return Parquet
	}
	if head, _ := m.Peek(16); bytes.HasPrefix(bytes.TrimLeft(head, "\uFEFF \r\n"), []byte("{")) {
		return JSONL
	}
	return ""
}

func (t Table) openText(file source.File, m *archive.Member) (*text.Reader, error) {
	if file.Canonical {
		t.Encoding = ""
	}
	encoding, err := text.Encoding(t.Encoding)
	if err != nil {
		return nil, err
	}
	return text.NewReader(m.Name, m.Reader, encoding), nil
}

func (t Table) openSPMF(ctx context.Context, file source.File, m *archive.Member) (scan.Cutter[text.Chunk], error) {
	if f := t.formatOf(file, m); f != SPMF && f != "" {
		return nil, fault.InvalidSpec.Errorf("%s is %s, which holds order lines: %s%s", m.Name, f, needColumns, t.listColumns(ctx, file, m))
	}
	lines, err := t.openText(file, m)
	if err != nil {
		return nil, err
	}
	return lines.Next, nil
}

// listColumns names a table's columns at the end of a message, if it can be read. Every reader tells
// them when it is asked for one that no table has.
func (t Table) listColumns(ctx context.Context, file source.File, m *archive.Member) string {
	cut, err := t.openRows(ctx, file, m, []format.Column{{Name: "\x00none"}}, 1)
	if err == nil {
		_, err = cut(new([]byte))
	}
	if columns, ok := errors.AsType[format.ColumnsError](err); ok {
		return "; " + columns.Error()
	}
	return ""
}

// openRows opens a table, which is CSV unless something tells otherwise. So many threads may
// share the file.
func (t Table) openRows(ctx context.Context, file source.File, m *archive.Member, columns []format.Column, threads int) (scan.Cutter[format.Piece], error) {
	f := t.formatOf(file, m)
	if f == SPMF {
		return nil, fault.InvalidSpec.Errorf("%s is SPMF, which has no columns", m.Name)
	}
	if f == Parquet {
		whole, err := m.Random()
		if err != nil {
			return nil, err
		}
		r, err := parquet.Open(ctx, m.Name, whole, columns, threads)
		if err != nil {
			return nil, err
		}
		return r.Next, nil
	}
	lines, err := t.openText(file, m)
	if err != nil {
		return nil, err
	}
	if f == JSONL {
		return jsonl.Open(lines, columns).Next, nil
	}
	var options csv.Options
	if file.Canonical {
		options = csv.Options{Delimiter: ',', Canonical: true}
	} else if t.Delimiter != "" {
		options.Delimiter = t.Delimiter[0]
	}
	return csv.Open(lines, columns, options).Next, nil
}
