package dataset

import (
	"bytes"
	"context"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/csv"
	"paydirt.dev/paydirt/miner/format/jsonl"
	"paydirt.dev/paydirt/miner/format/parquet"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/format/xlsx"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// formatOf returns a file's format, or "" where nothing tells it.
func (t Table) formatOf(in scan.Input) Format {
	m := in.Member
	switch {
	case in.Rows != nil:
		return ""
	case m.Workbook:
		return XLSX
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
	case ".xlsx", ".xlsm":
		return XLSX
	}
	head, _ := m.Peek(64)
	if bytes.HasPrefix(bytes.TrimLeft(head, "\uFEFF[ \t\r\n"), []byte("{")) {
		return JSONL
	}
	return ""
}

// warnIfUnfinished notes a file of no bytes whose kind has some even with no rows.
func warnIfUnfinished(in scan.Input, f Format) {
	if in.Member.HasNoBytes() && (f == Parquet || f == XLSX || in.Member.NamedCompressed()) {
		in.Warn(in.Name + " has no bytes, so its rows may be missing: a file of its kind has some even when it is empty")
	}
}

func (t Table) openText(in scan.Input) (*text.Reader, error) {
	encoding, err := text.Encoding(t.Encoding)
	if err != nil {
		return nil, err
	}
	return text.NewReader(in.Name, in.Member.Reader, encoding), nil
}

func (t Table) openSPMF(ctx context.Context, in scan.Input) (scan.Cutter[text.Chunk], error) {
	if f := t.formatOf(in); f != SPMF && f != "" || in.Rows != nil {
		columns := ""
		if table, err := t.openTable(ctx, in, nil, 1); err == nil && table.Names() != nil {
			columns = "; " + format.ListColumns(table.Names())
		}
		return nil, fault.InvalidSpec.Errorf("%s holds order lines: %s%s", in.Name, needColumns, columns)
	}
	warnIfUnfinished(in, SPMF)
	lines, err := t.openText(in)
	if err != nil {
		return nil, err
	}
	return lines.Next, nil
}

// openTable reads as far as a table's names. The hints are texts that may be among them, and tell the
// header from the lines around it. So many threads may share the file.
func (t Table) openTable(ctx context.Context, in scan.Input, hints []string, threads int) (format.Table, error) {
	if in.Rows != nil {
		return in.Rows, nil
	}
	table, err := t.openFile(ctx, in, format.NewHints(hints...), threads)
	if err != nil {
		return nil, err
	}
	return format.WithPartitions(in.Name, table), nil
}

// openFile takes a file for CSV unless something tells otherwise.
func (t Table) openFile(ctx context.Context, in scan.Input, hints format.Hints, threads int) (format.Table, error) {
	f := t.formatOf(in)
	if f == SPMF {
		return nil, fault.InvalidSpec.Errorf("%s is SPMF, which has no columns", in.Name)
	}
	warnIfUnfinished(in, f)
	if f == Parquet || f == XLSX {
		whole, err := in.Member.Random()
		if err != nil {
			return nil, err
		}
		if f == XLSX {
			return xlsx.Open(in.Name, whole, hints, xlsx.Options{Sheet: t.Sheet, Header: t.Header})
		}
		return parquet.Open(ctx, in.Name, whole, threads)
	}
	lines, err := t.openText(in)
	if err != nil {
		return nil, err
	}
	if f == JSONL {
		return jsonl.Open(lines, hints)
	}
	options := csv.Options{Quote: t.Quote, Header: t.Header}
	if t.Delimiter != "" {
		options.Delimiter = t.Delimiter[0]
	}
	if f == Baskets {
		return csv.OpenBaskets(lines, options)
	}
	return csv.Open(lines, hints, options)
}
