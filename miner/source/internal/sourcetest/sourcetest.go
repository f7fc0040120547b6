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
	"paydirt.dev/paydirt/miner/source"
)

// Read returns "name=content" for each file of s.
func Read(ctx context.Context, s source.Source, request source.Request) ([]string, error) {
	files, err := s.Files(ctx, request)
	if err != nil {
		return nil, err
	}
	var all []string
	for _, file := range files {
		stream, err := file.Open(ctx)
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(stream)
		if err := errors.Join(err, stream.Close()); err != nil {
			return nil, err
		}
		all = append(all, file.Name+"="+string(content))
	}
	return all, nil
}

// Holds checks that [Read] returns want.
func Holds(t *testing.T, s source.Source, want ...string) {
	t.Helper()
	got, err := Read(t.Context(), s, source.Request{})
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
	files, err := Read(t.Context(), s, source.Request{})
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
