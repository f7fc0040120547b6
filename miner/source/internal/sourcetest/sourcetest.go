// Package sourcetest holds the checks that the tests of all sources share.
package sourcetest

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/source"
)

// Read returns "name=content" for each file of s.
func Read(ctx context.Context, s source.Source, window source.Window) ([]string, error) {
	files, err := s.Files(ctx, window)
	if err != nil {
		return nil, err
	}
	var all []string
	for _, file := range files {
		read := readBytes
		if file.OpenTable != nil {
			read = readRows
		}
		content, err := read(ctx, file)
		if err != nil {
			return nil, err
		}
		all = append(all, file.Name+"="+string(content))
	}
	return all, nil
}

func readBytes(ctx context.Context, file source.File) ([]byte, error) {
	stream, err := file.Open(ctx)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(stream)
	return content, errors.Join(err, stream.Close())
}

// readRows returns a line of names and one for each row, with commas between the cells.
func readRows(ctx context.Context, file source.File) ([]byte, error) {
	table, err := file.OpenTable(ctx)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	var columns []format.Column
	for _, name := range table.Names() {
		columns = append(columns, format.Column{Name: name})
	}
	text := []byte(strings.Join(table.Names(), ",") + "\n")
	cut, err := table.Select(columns)
	for err == nil {
		var piece format.Piece
		if piece, err = cut(new([]byte)); err == io.EOF { //nolint:errorlint // A wrapped EOF is a stream that broke off.
			return text, nil
		} else if err == nil {
			err = piece(func(row *format.Row) error {
				for _, cell := range row.Cells {
					text = append(cell.AppendText(text), ',')
				}
				text[len(text)-1] = '\n'
				return nil
			})
		}
	}
	return nil, err
}

// Holds checks that [Read] returns want.
func Holds(t *testing.T, s source.Source, want ...string) {
	t.Helper()
	got, err := Read(t.Context(), s, source.Window{})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

// Fails checks that reading s gives an error of this kind, which says text and none of the secrets,
// and which no reader could take for the end of a file.
func Fails(t *testing.T, s source.Source, kind fault.Kind, text string, secrets ...string) {
	t.Helper()
	files, err := Read(t.Context(), s, source.Window{})
	if err == nil {
		t.Fatalf("read %q, want %s", files, kind)
	}
	if fault.KindOf(err) != kind || !strings.Contains(err.Error(), text) {
		t.Errorf("got %s: %v\nwant %s: ...%s...", fault.KindOf(err), err, kind, text)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("%v passes for the end of a file", err)
	}
	for _, secret := range secrets {
		if strings.Contains(err.Error(), secret) {
			t.Errorf("%v gives away %q", err, secret)
		}
	}
}
