//go:build integration

package dataset_test

import (
	"testing"
	"time"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/source/store"
)

func TestAMonthOfALakeFetchesLittleMoreThanItsOwnFiles(t *testing.T) {
	s := testserver.StartS3(t, "127.0.0.1")
	from := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	to, file := from.AddDate(0, 1, 0), []byte(writeParquet(sales(10_000, 300, false)))
	var own int64
	for day := from.AddDate(0, -2, 0); day.Before(from.AddDate(0, 2, 0)); day = day.AddDate(0, 0, 1) {
		content := []byte("reading this would be an error")
		if !day.Before(from) && day.Before(to) {
			content, own = file, own+int64(len(file))
		}
		s.Put(t, "lake/day="+day.Format(time.DateOnly)+"/part.parquet", content)
	}

	metered, fetched := s.Metered(t)
	spec := specOf(store.New(metered.At("lake/"), s.ReadOnly), sharing(dataset.Separate), labelled)
	spec.Window = &dataset.Window{Column: "day", From: from, To: to}
	d := load(t, spec)
	t.Logf("fetched %d bytes for files of %d", fetched.Load(), own)
	if d.Summary.Lines != 31*10_000 || d.Summary.UnreadFolders != 120-31 || 10*fetched.Load() > 12*own {
		t.Errorf("fetched %d bytes for files of %d, and read %+v", fetched.Load(), own, d.Summary)
	}
}
