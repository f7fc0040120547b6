package orders_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/internal/scratch"
	"paydirt.dev/paydirt/miner/money"
)

const items = 300

// collect has three writers take two files of seeded lines each. Each file shares half its ids with the next.
func collect(t *testing.T, seed int, options orders.Options) (*database.Database, error) {
	t.Helper()
	collector := orders.NewCollector(options)
	defer collector.Close()
	writers := []*orders.Writer{collector.NewWriter(), collector.NewWriter(), collector.NewWriter()}
	errs := make([]error, len(writers))
	var group sync.WaitGroup
	for i, w := range writers {
		group.Go(func() {
			for file := i; file < 6 && errs[i] == nil; file += len(writers) {
				errs[i] = writeFile(w, seed, file)
			}
		})
	}
	group.Wait()
	names, numbering := make([]string, items), make([]database.Item, items)
	for item := range names {
		names[item], numbering[item] = strconv.Itoa(item), database.Item(item)
	}
	for i, w := range writers {
		if w.Renumber(numbering); errs[i] != nil {
			return nil, errs[i]
		}
	}
	gathered, err := collector.Gather(t.Context())
	if err != nil {
		return nil, err
	}
	return gathered.Database(names, nil)
}

func writeFile(w *orders.Writer, seed, file int) (err error) {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(file)))
	w.StartPiece(scan.Position{File: file})
	for row := 0; row < 9000 && err == nil; row++ {
		number := 900*file + row/5
		if seed%2 == 1 {
			number = 900*file + random.IntN(1800)
		}
		order := orders.Order{ID: fmt.Appendf(nil, "order-%d", number), Group: []byte{byte('a' + (number+row/4000)%5)}, Day: int32(file + 1)}
		place := format.Line(fmt.Sprint(file, ".csv"), int64(row))
		if amount := money.New(random.Int64N(1<<(8*file+1))-1, file%3); random.IntN(20) > 0 {
			err = w.Add(&order, &place, random.Int32N(items), amount, money.New(1, 0))
		} else {
			err = w.Exclude(&order, &place)
		}
	}
	if err != nil {
		return err
	}
	return w.Flush()
}

// describe tells a database from any other, whatever the order of its transactions.
func describe(d *database.Database) []any {
	var ids []string
	for i := range d.Blocks() {
		ids = append(ids, d.Block(i, new(database.Block)).IDs...)
	}
	slices.Sort(ids)
	facts := []any{d.Digest(), d.Summary, d.Warnings, fmt.Sprint(ids)}
	var viewer database.Viewer
	for i := range d.Groups {
		facts = append(facts, d.Groups[i].Values, viewer.View(d, &d.Groups[i]).Digest())
	}
	return facts
}

func TestLinesOnDiskGiveTheSameDatabase(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	for seed := range 6 {
		options := orders.Options{
			Sharing: []orders.Sharing{orders.Merge, orders.Separate, orders.Once}[seed%3], Grouped: seed%4 < 2, KeepIDs: seed > 2, Threads: 2,
			Store: new(database.Store),
		}
		want, err := collect(t, seed, options)
		if err != nil {
			t.Fatal(err)
		}
		// The first budget is spent at once, and the second halfway.
		options.Store = &database.Store{Memory: []int64{1, 900 << 10}[seed/3%2]}
		got, err := collect(t, seed, options)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(describe(want), describe(got)); diff != "" || got.Err() != nil || got.Blocks() == want.Blocks() {
			t.Errorf("seed %d gave %d blocks for %d, and the error %v: %s", seed, got.Blocks(), want.Blocks(), got.Err(), diff)
		}
		if err := got.Close(); err != nil {
			t.Error(err)
		}
	}
}

func TestFilesThatOverlapAreRefusedOnDiskToo(t *testing.T) {
	store := &database.Store{Memory: 1}
	defer store.Close()
	if _, err := collect(t, 0, orders.Options{Threads: 2, Store: store}); fault.KindOf(err) != fault.InvalidData {
		t.Errorf("the error is %v", err)
	}
}

func TestAFullDiskIsAFailure(t *testing.T) {
	t.Setenv(scratch.LimitVariable, "100000")
	store := &database.Store{Memory: 1}
	defer store.Close()
	if _, err := collect(t, 0, orders.Options{Sharing: orders.Merge, Threads: 2, Store: store}); fault.KindOf(err) != fault.OutOfScratch {
		t.Errorf("the error is %v", err)
	}
}

func TestABlockThatCannotBeReadBackIsAnError(t *testing.T) {
	d, err := collect(t, 0, orders.Options{Sharing: orders.Merge, Threads: 2, Store: &database.Store{Memory: 1}})
	if err != nil {
		t.Fatal(err)
	}
	if err := d.Close(); err != nil {
		t.Fatal(err)
	}
	if b := d.Block(0, new(database.Block)); len(b.Items) > 0 || d.Err() == nil {
		t.Errorf("got %d lines, and the error %v", len(b.Items), d.Err())
	}
}
