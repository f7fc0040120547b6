package database_test

import (
	"errors"
	"math"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/money"
)

func block(ends, items []int32, utilities ...int64) []database.Block {
	return []database.Block{{Ends: ends, Items: items, Utilities: utilities}}
}

func build(t testing.TB, names []string, blocks []database.Block) *database.Database {
	t.Helper()
	d, err := database.New(names, nil, 1, blocks)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestNewSumsRepeatsAtEveryWidth(t *testing.T) {
	for _, u := range []int64{9, 255, 1 << 16, 1 << 32, 1 << 60} {
		d := build(t, []string{"a", "b", "unused"}, block([]int32{3, 3, 4}, []int32{1, 0, 1, 1}, u, -5, u, 0))
		if diff := cmp.Diff(block([]int32{2, 3}, []int32{1, 0, 1}, 2*u, -5, 0)[0], d.Block(0, new(database.Block))); diff != "" {
			t.Error(diff)
		}
		want := database.Summary{
			Transactions: 3, Items: 2, Lines: 4, TotalUtility: money.Format(2*u-5, 1), NegativeLines: 1, RepeatedLines: 1, LargestTransaction: 2,
		}
		if diff := cmp.Diff(want, d.Summary); diff != "" {
			t.Error(diff)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	for _, u := range []int64{1 << 61, math.MinInt64} {
		if _, err := database.New([]string{"a"}, nil, 0, block([]int32{1, 2}, []int32{0, 0}, u, -u)); !errors.Is(err, money.ErrOverflow) {
			t.Errorf("±%d: got %v, want an overflow", u, err)
		}
	}
	for _, bad := range [][]database.Block{block([]int32{2}, []int32{0}, 1), block([]int32{1}, []int32{1}, 1), block([]int32{1}, []int32{0})} {
		if _, err := database.New([]string{"a"}, nil, 0, bad); err == nil {
			t.Errorf("%v was taken", bad)
		}
	}
	if _, err := database.New([]string{"a", "b", "a"}, nil, 0, nil); err == nil {
		t.Error("two items with one name were taken")
	}
}

func TestDigest(t *testing.T) {
	digest := build(t, []string{"a", "b"}, block([]int32{2, 3}, []int32{0, 1, 0}, 1, 2, 3)).Digest()
	if build(t, []string{"b", "a"}, block([]int32{1, 3}, []int32{1, 0, 1}, 3, 2, 1)).Digest() != digest {
		t.Error("order and numbering change the digest")
	}
	if build(t, []string{"a", "b"}, block([]int32{2, 3}, []int32{0, 1, 0}, 3, 2, 1)).Digest() == digest {
		t.Error("lines that swap transactions leave the digest alone")
	}
}

func BenchmarkBlock(b *testing.B) {
	var lines database.Block
	for i := range int32(16 << 10) {
		lines.Items, lines.Utilities = append(lines.Items, i%1000), append(lines.Utilities, int64(i))
		if i%8 == 7 {
			lines.Ends = append(lines.Ends, i+1)
		}
	}
	names := make([]string, 1000)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	d := build(b, names, []database.Block{lines})
	for b.Loop() {
		d.Block(0, &lines)
	}
}
