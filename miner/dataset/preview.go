package dataset

import (
	"bytes"
	"context"
	"errors"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/spmf"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/source"
)

// A Sample is the start of a table.
type Sample struct {
	// File names the table, and Format is its format, or "" for the rows of a query.
	File   string
	Format Format
	// Columns is nil for SPMF, and where all files are empty. It leaves out a name that is blank or
	// stands twice, since no setting could name that column.
	Columns []string
	// Rows has the cells as text. One that can't be read is empty.
	Rows [][]string
}

var errEnough = errors.New("the sample is complete")

// Preview lists the columns of the first file that has any, with up to so many of its rows. A row
// that can't be read ends the sample.
func Preview(ctx context.Context, table Table, rows int) (Sample, error) {
	if err := table.validate(); err != nil {
		return Sample{}, fault.InvalidSpec.Errorf("%w", err)
	}
	files, err := table.files(ctx, source.Window{})
	if err != nil {
		return Sample{}, err
	}
	sample := new(Sample)
	s := scan.Scan[format.Piece]{Files: files, Failure: new(scan.FirstError)}
	s.Open = func(ctx context.Context, in scan.Input) (scan.Cutter[format.Piece], error) {
		if sample.Columns != nil {
			return nil, errEnough
		}
		return sample.open(ctx, table, in)
	}
	err = s.Run(ctx, []func(format.Piece, scan.Position) error{func(piece format.Piece, _ scan.Position) error {
		return piece(func(row *format.Row) error { return sample.add(row, rows) })
	}})
	if ctx.Err() != nil {
		return Sample{}, context.Cause(ctx)
	}
	if errors.Is(err, errEnough) || sample.Columns != nil && fault.KindOf(err) == fault.InvalidData {
		err = nil
	}
	return *sample, err
}

func (s *Sample) open(ctx context.Context, t Table, in scan.Input) (scan.Cutter[format.Piece], error) {
	s.File, s.Format = in.Name, t.formatOf(in)
	if s.Format == "" && in.Member != nil {
		s.Format = CSV
		if head, _ := in.Member.Peek(in.Member.Size()); spmf.Resembles(head) {
			s.Format = SPMF
		}
	}
	if s.Format == SPMF {
		return nil, errEnough
	}
	table, err := t.openTable(ctx, in, nil, 1)
	if err != nil {
		return nil, err
	}
	var columns []format.Column
	for _, name := range table.Names() {
		if c := (format.Column{Name: name, Sparse: true, Sample: true}); !blank(name) && len(c.Matches(table.Names())) == 1 {
			columns, s.Columns = append(columns, c), append(s.Columns, name)
		}
	}
	return table.Select(columns)
}

func (s *Sample) add(row *format.Row, most int) error {
	if len(s.Rows) >= most {
		return errEnough
	}
	cells := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		cells[i] = string(bytes.TrimSpace(cell.Text))
	}
	s.Rows = append(s.Rows, cells)
	return nil
}
