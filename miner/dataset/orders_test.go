package dataset_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/fault"
)

func sharing(s dataset.SharedOrders) option {
	return func(spec *dataset.Spec) { spec.SharedOrders = s }
}

func TestAnOrderInSeveralFiles(t *testing.T) {
	const (
		north  = "order,item,total\n1,candle,20\n2,candle,20\n2,matches,2\n3,candle,20\n"
		south  = "order,item,total\n1,lead,15\n2,lead,15\n"
		friday = "order,item,total\n2,candle,20\n2,matches,2\n3,candle,20\n3,vase,9\n4,candle,20\n"
	)
	for _, c := range []struct {
		name, other string
		setting     dataset.SharedOrders
		want        string
		copies      int64
	}{
		{"two shops", south, dataset.Separate, "candle=20; candle=20; candle=20 matches=2; lead=15; lead=15", 0},
		{"one order's parts", south, dataset.Merge, "candle=20; candle=20 lead=15; candle=20 lead=15 matches=2", 0},
		{"the fuller copy", friday, dataset.Once, "candle=20; candle=20; candle=20 matches=2; candle=20 vase=9", 3},
		{"the first copy", south, dataset.Once, "candle=20; candle=20; candle=20 matches=2", 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			from := files("north.csv", north, "other.csv", c.other)
			_, err := dataset.Load(t.Context(), specOf(from))
			if fault.KindOf(err) != fault.InvalidData || !containsAll(err.Error(), "north.csv", "other.csv", "`dataset.sharedOrders`") {
				t.Errorf("with no setting, the error is %v", err)
			}
			d := load(t, specOf(from, sharing(c.setting)))
			if got := show(d); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if s := d.Summary; s.Files != 2 || s.SharedOrders != 2 || s.Skipped.Copies != c.copies {
				t.Errorf("the summary is %+v", s)
			}
			if c.name == "the first copy" && d.Summary.Items != 2 {
				t.Errorf("the summary counts %d items, though only a dropped copy has a third", d.Summary.Items)
			}
		})
	}
}

func containsAll(text string, parts ...string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
}

// dealt spreads lines over files whose names follow a pattern.
func dealt(pattern string, count int, lines []sale, fileOf func(line int) int) dataset.Spec {
	parts := make([][]sale, count)
	for i, line := range lines {
		file := fileOf(i)
		parts[file] = append(parts[file], line)
	}
	var pairs []string
	for i, part := range parts {
		pairs = append(pairs, fmt.Sprintf(pattern, i), writeCSV(part))
	}
	return specOf(files(pairs...))
}

func TestOneExportInManyFilesNeedsNoSetting(t *testing.T) {
	inOrder, scattered := sales(3000, 50, false), sales(3000, 50, true)
	random := rand.New(rand.NewPCG(3, 4))
	for name, c := range map[string]struct {
		lines []sale
		spec  dataset.Spec
	}{
		"cut into small pieces":  {inOrder, dealt("x%02d.csv", 60, inOrder, func(i int) int { return i / 50 })},
		"shuffled":               {scattered, dealt("%d.csv", 3, scattered, func(i int) int { return i % 3 })},
		"a line to each in turn": {inOrder, dealt("%d.csv", 9, inOrder, func(i int) int { return i % 9 })},
		"by Spark, in order":     {inOrder, dealt("t/part-%05d-0a1b2c3d-0000-4000-8000-0123456789ab-c000.csv", 2, inOrder, func(int) int { return random.IntN(2) })},
	} {
		t.Run(name, func(t *testing.T) {
			d, whole := load(t, c.spec), load(t, specOf(files("all.csv", writeCSV(c.lines))))
			if show(d) != show(whole) || d.Warnings != nil || d.Summary.SharedOrders == 0 {
				t.Errorf("the orders differ from those of one file: %+v, with warnings %q", d.Summary, d.Warnings)
			}
		})
	}
}

func TestCopiesAreRefusedHoweverTheirLinesStand(t *testing.T) {
	scattered, inOrder := writeCSV(sales(3000, 50, true)), writeCSV(sales(3000, 50, false))
	for name, pairs := range map[string][]string{
		"scattered lines": {"a.csv", scattered, "a copy.csv", scattered},
		"two Spark jobs": {
			"t/part-00000-0a1b2c3d-0000-4000-8000-0123456789ab-c000.csv", inOrder,
			"t/part-00000-ffffffff-0000-4000-8000-0123456789ab-c000.csv", inOrder,
		},
		"a small file within a large one": {"year.csv", inOrder, "day.csv", writeCSV(sales(21, 50, false))},
		"a large file after a small one":  {"day.csv", writeCSV(sales(21, 50, false)), "year.csv", inOrder},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := dataset.Load(t.Context(), specOf(files(pairs...))); err == nil || !containsAll(err.Error(), pairs[0], pairs[2]) {
				t.Errorf("the error is %v", err)
			}
		})
	}
}
