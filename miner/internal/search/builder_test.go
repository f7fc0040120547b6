package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomRows returns rows of distinct items in no order, each with a utility of its number plus one.
func randomRows(rows, length, items int) *occurrences {
	random, s := rand.New(rand.NewPCG(1, 2)), &occurrences{}
	for range rows {
		from := len(s.items)
		for size := 1 + random.IntN(length); len(s.items) < from+size; {
			if item := random.Int32N(int32(items)); !slices.Contains(s.items[from:], item) {
				s.items, s.utilities = append(s.items, item), append(s.utilities, int64(item)+1)
			}
		}
		s.rows = append(s.rows, row{from: int32(from), to: int32(len(s.items)), weight: 1})
	}
	return s
}

// identity keeps every item under its own number.
func identity(items int) layout {
	l := layout{items: int32(items), heads: int32(items), fewest: 1}
	for item := range items {
		l.slots = append(l.slots, int32(item)+1)
	}
	return l
}

func TestBuilderSortsAndMergesRows(t *testing.T) {
	for name, c := range map[string]struct{ rows, length, items int }{
		"masks":                       {500, 4, maskItems},
		"just too many for masks":     {500, 4, maskItems + 1},
		"long rows":                   {50, 300, 1000},
		"long rows among many items":  {50, 100, 200_000},
		"more rows than the buckets":  {3 * maxBuckets, 3, 100},
		"more masks than the buckets": {3 * maxBuckets, 5, 40},
	} {
		for _, merging := range []merging{mergeNear, mergeAll, mergeNone} {
			in, out := randomRows(c.rows, c.length, c.items), &projection{}
			b := builder{merging: merging}
			b.start(out, identity(c.items), 0)
			b.add(in)

			weights := map[string]int32{}
			for _, v := range in.rows {
				weights[key(slices.Sorted(slices.Values(in.items[v.from:v.to])))]++
			}
			if merging == mergeAll && len(out.rows) != len(weights) || merging == mergeNone && len(out.rows) != c.rows {
				t.Errorf("%s, merging %d: %d rows from %d, of which %d differ", name, merging, len(out.rows), c.rows, len(weights))
			}
			for _, r := range out.rows {
				weights[key(out.items[r.from:r.to])] -= r.weight
				for at := r.from; at < r.to; at++ {
					if want := int64(out.items[at]+1) * int64(r.weight); out.utilities[at] != want {
						t.Fatalf("%s: a cell has utility %d, want %d", name, out.utilities[at], want)
					}
				}
			}
			for row, weight := range weights {
				if weight != 0 {
					t.Fatalf("%s: the weight of row %q is off by %d", name, row, weight)
				}
			}
		}
	}
}

func key(items []int32) string { return fmt.Sprint(items) }

// BenchmarkHotLoops times each pass that a node makes over its rows.
func BenchmarkHotLoops(b *testing.B) {
	for name, c := range map[string]struct{ length, items int }{"dense": {40, 50}, "sparse": {12, 5000}} {
		in, out := randomRows(2000, c.length, c.items), &projection{}
		l := identity(c.items)
		var build builder
		o, ends := newSubtreeBounds(c.items), []branch{{item: 0}, {item: int32(c.items) - 1}}
		counts := newLocalBounds(c.items)
		for _, pass := range []struct {
			name string
			run  func()
		}{
			{"build", func() { build.start(out, l, len(in.rows)); build.add(in) }},
			{"localBounds", func() { clear(counts.totals); counts.add(out.all(), c.items) }},
			{"subtreeBounds", func() { clear(o.branches); o.add(out.all(), 1, c.items) }},
			{"list", func() { out.deliver(&o, ends, 0, int32(c.items), 1) }},
		} {
			pass.run() // the later passes read what this one leaves, also where it is filtered out
			b.Run(name+"/"+pass.name, func(b *testing.B) {
				for b.Loop() {
					pass.run()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(in.items)), "ns/cell")
			})
		}
	}
}
