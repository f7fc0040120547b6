package scratch_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/scratch"
)

func TestAFileKeepsBytesWithinTheLimitAndLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	t.Setenv(scratch.LimitVariable, "10")
	for range 2 { // Closing a file gives its room back.
		f, err := scratch.New()
		if err != nil {
			t.Fatal(err)
		}
		_, first := f.Append([]byte("tea"))
		at, second := f.Append([]byte("scone"))
		if data, err := f.Read(at, nil); string(data) != "scone" || err != nil || first != nil || second != nil {
			t.Errorf("got %q, with the errors %v, %v and %v", data, first, second, err)
		}
		if _, err := f.Append([]byte("jam")); fault.KindOf(err) != fault.OutOfScratch {
			t.Errorf("past the limit, the error is %v", err)
		}
		if err := f.Close(); err != nil {
			t.Error(err)
		}
	}
	if left, err := os.ReadDir(folder); len(left) > 0 || err != nil {
		t.Errorf("the folder holds %v, with the error %v", left, err)
	}
}

func TestAFolderThatTakesNothingIsNamed(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", folder)
	if _, err := scratch.New(); fault.KindOf(err) != fault.OutOfScratch || !strings.Contains(err.Error(), folder) {
		t.Errorf("the error is %v", err)
	}
}
