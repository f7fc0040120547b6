package miner_test

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/internal/memory"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/test/bench/shape"
)

// BenchmarkShards reports the CPU time and the cells of eight shards as parts of the unsharded
// search's, and how much of that search is its largest indivisible task.
func BenchmarkShards(b *testing.B) {
	const shards = 8
	memory.Pace() // as a pod does
	for _, c := range []struct {
		name, shape string
		query       query.Query
	}{
		{"dense-short", "accidents", query.Query{K: 300_000}},
		{"dense", "accidents", query.Query{K: 1_000_000}},
		{"dense-capped", "accidents", query.Query{K: 100_000, Constraints: query.Constraints{MaxItems: 3}}},
		{"sparse-short", "kosarak", query.Query{K: 1_000_000}},
		{"sparse-capped", "kosarak", query.Query{K: 300_000, Constraints: query.Constraints{MaxItems: 4}}},
		{"sparse-long", "kosarak", query.Query{K: 1_000_000, Constraints: query.Constraints{MaxItems: 4}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			db := generate(b, c.shape)
			options := miner.Options{Query: c.query, Threads: 1}
			for b.Loop() {
				whole, unsharded := mineOnEachCore(b, db, options, min(shards, runtime.NumCPU()))
				parts, times := mineShards(b, db, options, shards)
				merged, err := result.Merge(parts)
				if err != nil {
					b.Fatal(err)
				}
				if !slices.EqualFunc(merged.Itemsets, whole.Itemsets, func(a, b result.Itemset) bool { return result.Compare(a, b) == 0 }) ||
					!cmp.Equal(merged.Items, whole.Items) {
					b.Fatal("the merged result differs from the unsharded one")
				}
				var total, slowest cpuTime
				var cells, mostCells int64
				for i, t := range times {
					total = cpuTime{total.all + t.all, total.user + t.user}
					slowest = cpuTime{max(slowest.all, t.all), max(slowest.user, t.user)}
					cells, mostCells = cells+parts[i].Stats.Cells, max(mostCells, parts[i].Stats.Cells)
				}
				b.ReportMetric(float64(mostCells)/float64(whole.Stats.Cells), "most-cells/unsharded")
				b.ReportMetric(float64(cells)/float64(whole.Stats.Cells), "all-cells/unsharded")
				b.ReportMetric(unsharded.all, "unsharded-cpu-s")
				b.ReportMetric(slowest.all/unsharded.all, "slowest/unsharded")
				b.ReportMetric(total.all/unsharded.all, "all/unsharded")
				b.ReportMetric(slowest.user/unsharded.user, "user-slowest/unsharded")
				b.ReportMetric(total.user/unsharded.user, "user-all/unsharded")
				b.ReportMetric(100*float64(whole.Stats.LargestTask)/float64(whole.Stats.Cells), "largest-task-%")
			}
		})
	}
}

// cpuTime is in seconds. What is not user time is mostly page faults, whose cost depends on the host.
type cpuTime struct{ all, user float64 }

func generate(b *testing.B, name string) *database.Database {
	b.Helper()
	shapes := shape.All()
	var text bytes.Buffer
	s := shapes[slices.IndexFunc(shapes, func(s shape.Shape) bool { return s.Name == name })]
	if err := s.Write(&text, shape.Options{Seed: 1}); err != nil {
		b.Fatal(err)
	}
	db, err := dataset.Load(b.Context(), dataset.Spec{Table: dataset.Table{Source: source.Bytes(name, text.Bytes()), Format: dataset.SPMF}})
	if err != nil {
		b.Fatal(err)
	}
	return db
}

// mineOnEachCore runs copies of one search at once, so that it shares the caches as shards do. It
// returns their result and the least CPU time.
func mineOnEachCore(b *testing.B, db *database.Database, options miner.Options, copies int) (*result.Result, cpuTime) {
	b.Helper()
	results, times := make([]*result.Result, copies), make([]cpuTime, copies)
	var group sync.WaitGroup
	for i := range copies {
		group.Go(func() { results[i], times[i] = mineOnThread(b, db, options) })
	}
	group.Wait()
	return results[0], slices.MinFunc(times, func(a, b cpuTime) int { return int(1000 * (a.all - b.all)) })
}

// mineShards runs all shards at once. They see each other's borders as late as pods do: a second
// of their own CPU time apart.
func mineShards(b *testing.B, db *database.Database, options miner.Options, count int) ([]*result.Result, []cpuTime) {
	b.Helper()
	lag := time.Second * time.Duration(max(1, count/runtime.NumCPU()))
	parts, times := make([]*result.Result, count), make([]cpuTime, count)
	borders := make([]query.Border, count)
	var mutex sync.Mutex
	var group sync.WaitGroup
	for i := range count {
		var published time.Time
		options := options
		options.Shard = query.Shard{Index: i, Count: count}
		options.Exchange = func(_ string, own query.Border) []query.Border {
			mutex.Lock()
			defer mutex.Unlock()
			if len(own) > 0 && time.Since(published) > lag {
				borders[i], published = own, time.Now()
			}
			return slices.Concat(borders[:i], borders[i+1:])
		}
		group.Go(func() { parts[i], times[i] = mineOnThread(b, db, options) })
	}
	group.Wait()
	return parts, times
}

// mineOnThread returns the CPU time of a search with one thread, which runs on its caller's.
func mineOnThread(b *testing.B, db *database.Database, options miner.Options) (*result.Result, cpuTime) {
	b.Helper()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	used := func() cpuTime {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_THREAD, &usage); err != nil {
			b.Error(err)
		}
		user, system := time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())
		return cpuTime{(user + system).Seconds(), user.Seconds()}
	}
	before := used()
	r, err := miner.Mine(b.Context(), db, options)
	if err != nil {
		b.Error(err)
	}
	after := used()
	return r, cpuTime{after.all - before.all, after.user - before.user}
}
