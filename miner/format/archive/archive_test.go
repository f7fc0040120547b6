package archive_test

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format/archive"
	"paydirt.dev/paydirt/miner/internal/scratch"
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

func TestALongStreamGoesToScratchDisk(t *testing.T) {
	content := bytes.Repeat([]byte("0123456"), 3<<20)
	random := func() (*io.SectionReader, *archive.Reader, error) {
		r, _ := archive.Open("a.parquet", bytes.NewBuffer(content), -1, false, func(int) {})
		t.Cleanup(r.Close)
		member, _ := r.Next()
		whole, err := member.Random()
		return whole, r, err
	}
	t.Setenv(scratch.LimitVariable, strconv.Itoa(len(content)))
	whole, first, err := random()
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(whole); !bytes.Equal(got, content) {
		t.Errorf("got %d other bytes", len(got))
	}
	_, second, err := random()
	if fault.KindOf(err) != fault.OutOfScratch {
		t.Errorf("past the limit, got %v", err)
	}
	first.Close()
	second.Close()
	if _, _, err := random(); err != nil {
		t.Errorf("after closing, got %v", err)
	}
}
