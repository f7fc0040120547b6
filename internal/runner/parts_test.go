package runner

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/output"
)

func TestSweepTakesOnlyWhatNoRunNeeds(t *testing.T) {
	now, dir := time.Now(), t.TempDir()
	part := func(run string) string { return (&Run{OutputName: plan.OutputName("night.ly", now, run)}).partName(1) }
	const old = 8 * 24 * time.Hour
	files := map[string]struct {
		age   time.Duration
		stays bool
	}{
		part("own-1"): {0, false}, part("own-1") + "-PROBE": {0, false}, part("own-2"): {old, true}, part("own-10"): {0, true},
		part("other-1"): {time.Hour, true}, part("other-2"): {old, false},
		".paydirt-" + rand.Text(): {time.Hour, true}, ".paydirt-" + rand.Text(): {old, false},
		".paydirt-top.csv.slot": {old, true}, ".paydirt-notes": {old, true},
		".bundles.csv.slot": {old, true}, ".notes.part-1": {old, true}, part("other-3")[1:]: {old, true},
	}
	for name, file := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, now, now.Add(-file.age))); err != nil {
			t.Fatal(err)
		}
	}
	(&Run{OutputName: plan.OutputName("night.ly", now.Add(time.Minute), "own-2")}).sweep(t.Context(), output.Folder(dir, ""), now)
	for name, file := range files {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != file.stays {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
