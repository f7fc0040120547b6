package dictionary_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"paydirt.dev/paydirt/miner/internal/dictionary"
)

func TestAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var d dictionary.Dictionary
	want := make(map[string]int32)
	for i := range 100_000 {
		// Few letters make keys repeat, and differ in little but their length.
		letters := []string{"0", "09", "\x00a", "0_", "_ "}[i%5]
		key := make([]byte, random.IntN(24))
		for at := range key {
			key[at] = letters[random.IntN(len(letters))]
		}
		if _, known := want[string(key)]; !known {
			if d.Find(key) != -1 {
				t.Fatalf("%q is found before it is added", key)
			}
			want[string(key)] = int32(len(want))
		}
		d.Fetch([]dictionary.Print{dictionary.PrintOf(key)}, []int32{0})
		if got := d.Add([]byte(string(key) + "more text")[:len(key)]); got != want[string(key)] || d.Find(key) != got || string(d.Key(got)) != string(key) {
			t.Fatalf("%q has the number %d, want %d", key, got, want[string(key)])
		}
	}
}

func TestUnionNumbersTheWantedKeys(t *testing.T) {
	parts := []*dictionary.Dictionary{{}, {}, {}}
	for i, keys := range [][]string{{"pear", "unused", "long key b"}, {}, {"long key a", "unused", "pear", "fig"}} {
		for _, key := range keys {
			parts[i].Add([]byte(key))
		}
	}
	union, ranks := dictionary.Union(parts, func(part int, number int32) bool { return number != 1 && (part != 0 || number != 0) })
	keys := union.Strings()
	if want := []string{"pear", "long key b", "long key a", "fig"}; !slices.Equal(keys, want) {
		t.Fatalf("got keys %q, want %q", keys, want)
	}
	if got, want := []int32{ranks[0][0], ranks[0][2], ranks[2][0], ranks[2][2], ranks[2][3]}, []int32{0, 1, 2, 0, 3}; !slices.Equal(got, want) {
		t.Errorf("got ranks %v, want %v", got, want)
	}
}

// BenchmarkNumbering shows why this is not a Go map: for the ids of items, which repeat, and for those
// of orders, which mostly don't.
func BenchmarkNumbering(b *testing.B) {
	for name, distinct := range map[string]int{"items": 40_000, "orders": 2_000_000} {
		random := rand.New(rand.NewPCG(1, 2))
		keys := make([][]byte, 2_000_000)
		for i := range keys {
			keys[i] = strconv.AppendInt(make([]byte, 0, 8), int64(random.IntN(distinct)), 10)
		}
		b.Run(name+"/dictionary", func(b *testing.B) {
			for b.Loop() {
				var d dictionary.Dictionary
				for _, key := range keys {
					d.Add(key)
				}
			}
		})
		b.Run(name+"/map", func(b *testing.B) {
			for b.Loop() {
				numbers := map[string]int32{}
				for _, key := range keys {
					if _, known := numbers[string(key)]; !known {
						numbers[string(key)] = int32(len(numbers))
					}
				}
			}
		})
	}
}
