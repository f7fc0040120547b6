package archive_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/format/archive"
)

func TestEndlessExpansionIsRefused(t *testing.T) {
	encoder, _ := zstd.NewWriter(nil)
	file := bytes.Repeat(encoder.EncodeAll(bytes.Repeat([]byte{'\n'}, 1<<20), nil), 300)
	r, err := archive.Open("a.zst", bytes.NewReader(file), -1, false, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	member, err := r.Next()
	if err == nil {
		_, err = io.Copy(io.Discard, member)
	}
	if err == nil || !strings.Contains(err.Error(), "may expand to at most 200 times") {
		t.Errorf("got %v", err)
	}
}
