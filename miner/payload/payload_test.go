package payload

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

const mebibyte = 1 << 20

// sample is what testdata/v1.bin holds. That file stands for payloads in clusters and never changes.
func sample() *Payload {
	return &Payload{Count: 5, Locations: []string{"s3://lake/bundles.csv"}, Result: &result.Result{
		Query: query.Query{Algorithm: query.TKU, K: 5, Constraints: query.Constraints{
			MinItems: 1, MaxItems: 3, MinSupport: 2, Include: []string{"bun"}, Closed: true,
		}},
		Selection: database.Selection{
			Exclude: []string{"postage"}, From: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), To: time.Date(2026, 2, 1, 0, 0, 0, 0, time.FixedZone("", 3600)),
		},
		Dataset: database.Summary{
			Transactions: 900, Items: 40, Lines: 3000, TotalUtility: "-12.5", NegativeLines: 1, RepeatedLines: 2, LargestTransaction: 9,
			Skipped: database.Skipped{OutsideWindow: 3, Excluded: 4, NoItem: 5, NoTransaction: 6},
		},
		Places: 2,
		Items:  []result.Item{{Name: "007", Label: "Café crème", Support: 300}, {Name: "bun", Support: 200}, {Name: "tea", Label: "Tea", Support: 7}},
		Itemsets: []result.Itemset{
			{Items: []int32{0, 1}, Utility: 1 << 62, Support: 150, Shares: []int64{1<<62 + 5, -5}},
			{Items: []int32{1}, Utility: 990, Support: 200, Shares: []int64{990}},
			{Items: []int32{0, 1, 2}, Utility: 990, Support: 2},
		},
		Absent: []string{"jam"},
		Part: &result.Part{
			Shard: query.Shard{Index: 1, Count: 4}, Digest: "0123abcd",
			Floods: []result.Flood{{Utility: 10, Support: 1, Items: []string{"gift"}}},
		},
		Stats: result.Stats{
			Nodes: 11, Candidates: 12, Verified: 13, Cells: 14, LargestTask: 15, Borders: []result.StrategyBorder{{Strategy: "PE", Utility: 16}},
		},
	}}
}

func mustEncode(t testing.TB, p *Payload) []byte {
	t.Helper()
	data, _, err := encode(*p)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func expand(t testing.TB, data []byte) []byte {
	t.Helper()
	body, err := zstd.DecodeTo(nil, data[len(magic)+1:])
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func wrap(body []byte) []byte { return zstd.EncodeTo(append([]byte(magic), version), body) }

func TestVersion1(t *testing.T) {
	golden, err := os.ReadFile("testdata/v1.bin")
	if err != nil {
		t.Fatal(err)
	}
	got, err := Decode(golden, mebibyte)
	if diff := cmp.Diff(sample(), got); err != nil || diff != "" {
		t.Errorf("%v; (-want +got):\n%s", err, diff)
	}
	// The compressor may improve; what it is given may not change.
	if !bytes.Equal(expand(t, mustEncode(t, sample())), expand(t, golden)) {
		t.Error("the layout has changed")
	}
}

func TestEveryFieldOfAResultTravels(t *testing.T) {
	want := sample()
	want.Result.Warnings = []string{"most orders span several days"}
	for field, value := range reflect.ValueOf(*want.Result).Fields() {
		if value.IsZero() {
			t.Errorf("the sample lacks Result.%s", field.Name)
		}
	}
	got, err := Decode(mustEncode(t, want), mebibyte)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v; (-want +got):\n%s", err, diff)
	}
}

// scattered returns itemsets with nothing in common, which is the worst case for compression.
func scattered(count, length, items int) *result.Result {
	random := rand.New(rand.NewPCG(1, 2))
	r := &result.Result{Query: query.Query{Algorithm: query.TKO, K: count}, Dataset: database.Summary{Transactions: 1_000_000, TotalUtility: "1"}}
	for i := range items {
		r.Items = append(r.Items, result.Item{Name: fmt.Sprintf("%08d", 37*i), Label: fmt.Sprintf("Product %d", random.IntN(1e6)), Support: 5000 + random.Int64N(5000)})
	}
	for utility := int64(1e9); len(r.Itemsets) < count; utility -= 1 + random.Int64N(10_000) {
		set := result.Itemset{Utility: utility, Support: 1 + random.Int64N(5000)}
		for want := length + random.IntN(5); len(set.Items) < want; set.Items = slices.Compact(set.Items) {
			set.Items = append(set.Items, random.Int32N(int32(items)))
			slices.Sort(set.Items)
		}
		if len(r.Itemsets) < result.MaxShares {
			set.Shares = make([]int64, len(set.Items))
			set.Shares[0] = utility
			for i := 1; i < len(set.Shares); i++ {
				set.Shares[i] = random.Int64N(1e7)
				set.Shares[0] -= set.Shares[i]
			}
		}
		r.Itemsets = append(r.Itemsets, set)
	}
	return r
}

func TestLargestResultWithoutOutputFits(t *testing.T) {
	r := scattered(20_000, 20, 16_000)
	data, err := Encode(r, nil, mebibyte)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d bytes", len(data))
	if got, err := Decode(data, mebibyte); err != nil || !reflect.DeepEqual(got, &Payload{Result: r, Count: 20_000}) {
		t.Errorf("the result does not come back: %v", err)
	}
	if again, _ := Encode(r, nil, mebibyte); !bytes.Equal(again, data) {
		t.Error("the same result gives other bytes")
	}
}

func TestResultOverTheLimit(t *testing.T) {
	const limit = 32 << 10
	r := scattered(3000, 10, 5000)
	if _, err := Encode(r, nil, limit); fault.KindOf(err) != fault.ResultTooLarge || !strings.Contains(err.Error(), "set output") {
		t.Errorf("got %v", err)
	}

	data, err := Encode(r, []string{"all.csv"}, limit)
	if err != nil {
		t.Fatal(err)
	}
	got, err := Decode(data, limit)
	if err != nil || got.Count != 3000 || got.Locations[0] != "all.csv" || len(data) < limit/3 {
		t.Fatalf("got %d bytes and %v", len(data), err)
	}
	for i, set := range got.Result.Itemsets {
		if diff := cmp.Diff(r.Describe(r.Itemsets[i]), got.Result.Describe(set)); diff != "" {
			t.Fatalf("itemset %d (-want +got):\n%s", i, diff)
		}
	}

	data, err = Encode(r, nil, NoLimit)
	if got, decodeErr := Decode(data, NoLimit); err != nil || decodeErr != nil || !reflect.DeepEqual(got.Result, r) {
		t.Errorf("with no limit: %v, %v", err, decodeErr)
	}
}

func TestEncodeWritesNothingThatExpandsPastTheLimit(t *testing.T) {
	r := scattered(1, 1, 10)
	r.Items[0].Label = strings.Repeat("a", 200<<10)
	if _, err := Encode(r, nil, 1<<10); fault.KindOf(err) != fault.ResultTooLarge {
		t.Errorf("got %v", err)
	}
}

func TestPayloadsOfARunShareTheirLimits(t *testing.T) {
	const limit = 1 << 10
	r := scattered(1, 1, 10)
	r.Items[0].Label = strings.Repeat("a", 80<<10)
	data, err := Encode(r, nil, limit)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := DecodeAll([][]byte{data, data}, limit, 2*len(data)); err != nil || !reflect.DeepEqual(got[1].Result, r) {
		t.Errorf("within the limits: got %v", err)
	}
	if _, err := DecodeAll([][]byte{data, data}, limit, 2*len(data)-1); fault.KindOf(err) != fault.ResultTooLarge {
		t.Errorf("too many bytes: got %v", err)
	}
	if _, err := DecodeAll([][]byte{data, data, data}, limit, mebibyte); fault.KindOf(err) != fault.ResultTooLarge {
		t.Errorf("too much memory: got %v", err)
	}
}

func TestDecodeRefusesFalseContent(t *testing.T) {
	for want, spoil := range map[string]func(*Payload, *result.Result){
		"query":                    func(_ *Payload, r *result.Result) { r.Query.K = -1 },
		"decimal places":           func(_ *Payload, r *result.Result) { r.Places = 64 },
		"counts 2":                 func(p *Payload, _ *result.Result) { p.Count = 2 },
		"counts 5":                 func(p *Payload, _ *result.Result) { p.Locations = nil },
		"locations":                func(p *Payload, _ *result.Result) { p.Locations[0] = strings.Repeat("a", 5000) },
		"summary":                  func(_ *Payload, r *result.Result) { r.Dataset.TotalUtility = "1<b>1" },
		"shard":                    func(_ *Payload, r *result.Result) { r.Part.Shard.Index = 4 },
		"item 2":                   func(_ *Payload, r *result.Result) { r.Items[1].Name = "007" },
		"item 3":                   func(_ *Payload, r *result.Result) { r.Items[2].Support = 0 },
		"no items":                 func(_ *Payload, r *result.Result) { r.Itemsets[2].Items = nil },
		"not listed":               func(_ *Payload, r *result.Result) { r.Itemsets[2].Items[2] = 3 },
		"is not listed":            func(_ *Payload, r *result.Result) { r.Itemsets[2].Items[2] = 1 },
		"no utility":               func(_ *Payload, r *result.Result) { r.Itemsets[2].Utility = 0 },
		"3 has an impossible":      func(_ *Payload, r *result.Result) { r.Itemsets[2].Support = 8 },
		"shares":                   func(_ *Payload, r *result.Result) { r.Itemsets[1].Shares[0]++ },
		"3 is repeated":            func(_ *Payload, r *result.Result) { r.Itemsets[2] = r.Itemsets[1] },
		"repeated or out of order": func(_ *Payload, r *result.Result) { r.Itemsets[2].Utility++ },
	} {
		p := sample()
		spoil(p, p.Result)
		if _, err := Decode(mustEncode(t, p), mebibyte); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want ...%s...", err, want)
		}
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	data := mustEncode(t, sample())
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 0x04
		if got, err := Decode(flipped, mebibyte); err == nil && !cmp.Equal(got, sample()) {
			t.Errorf("a flip in byte %d changes the result", i)
		}
		if _, err := Decode(data[:i], mebibyte); err == nil {
			t.Errorf("the first %d bytes pass", i)
		}
	}
	for want, damaged := range map[string][]byte{
		"over the limit": make([]byte, mebibyte+1),
		"version 2":      []byte(magic + "\x02"),
		"after its end":  wrap(append(expand(t, data), 0)),
	} {
		if _, err := Decode(damaged, mebibyte); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want ...%s...", err, want)
		}
	}
}

func TestDecodeBoundsItsMemory(t *testing.T) {
	const limit = 16 << 10
	huge := binary.AppendUvarint(nil, 8<<20)
	for name, start := range map[string]string{"header": "", "items": "\x02{}", "name": "\x02{}\x01", "itemsets": "\x02{}\x01\x00\x00\x02"} {
		data := wrap(slices.Concat([]byte(start), huge, bytes.Repeat([]byte{2}, 8<<20)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(data, limit)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 3*window {
			t.Errorf("%s: got %v after allocating %d bytes", name, err, used)
		}
	}
}

// FuzzDecode works on the stream's content, as changes to compressed bytes stop at the checksum.
func FuzzDecode(f *testing.F) {
	f.Add(expand(f, mustEncode(f, sample())))
	f.Fuzz(func(t *testing.T, body []byte) {
		p, err := Decode(wrap(body), 16<<10)
		if err != nil {
			return
		}
		p.Result.Advice()
		for _, set := range p.Result.Itemsets {
			p.Result.Describe(set)
		}
		again, err := Decode(mustEncode(t, p), mebibyte)
		if err != nil || !reflect.DeepEqual(again.Result.Itemsets, p.Result.Itemsets) {
			t.Errorf("a payload that was accepted does not come back: %v", err)
		}
	})
}
