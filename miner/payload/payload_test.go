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

// sample is what testdata/v1.bin holds. The files there stand for payloads in clusters and never change.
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
			{Items: []int32{0, 1}, Utility: 1 << 62, Support: 150, Evidence: &result.Evidence{Shares: []int64{1<<62 + 5, -5}}},
			{Items: []int32{1}, Utility: 990, Support: 200, Evidence: &result.Evidence{Shares: []int64{990}}},
			{Items: []int32{0, 1, 2}, Utility: 990, Support: 2},
		},
		Absent: []string{"jam"},
		Part: &result.Part{
			Shard: query.Shard{Index: 1, Count: 4}, Digest: "0123abcd",
			Cuts: []result.Cut{{Utility: 10, Support: 1}},
		},
		Stats: result.Stats{
			Nodes: 11, Candidates: 12, Verified: 13, Cells: 14, LargestTask: 15, Borders: []result.StrategyBorder{{Strategy: "PE", Utility: 16}},
		},
	}}
}

// keyedSample is what testdata/v2.bin holds.
func keyedSample() *Payload {
	p := sample()
	r := p.Result
	p.GroupCount, r.Warnings, r.Part.WholeGroups = 4, []string{"most orders span several days"}, true
	r.Groups = []result.Group{
		{Values: []string{""}, Dataset: database.Summary{Transactions: 500, TotalUtility: "7"}, Count: 3},
		{Values: []string{"north"}, Dataset: database.Summary{TotalUtility: "0"}, Absent: []string{"bun"}},
		{Values: []string{"south"}, Dataset: database.Summary{Transactions: 9, TotalUtility: "-1"}, Count: 2, Warnings: []string{"ties were cut"}},
	}
	r.Items = append(r.Items, result.Item{Name: "bun", Support: 4, Group: 2}, result.Item{Name: "jam", Group: 2}, result.Item{Name: "tea", Label: "Thé", Support: 3, Group: 2})
	r.Itemsets = append(r.Itemsets, result.Itemset{
		Key: result.Key{Group: 2, For: 6}, Items: []int32{3, 5}, Utility: 70, Support: 2,
		Evidence: &result.Evidence{Shares: []int64{30, 40}, Measures: []int64{2_500_000, 70, 50}},
	})
	r.Tracked = []result.Itemset{{Key: result.Key{Group: 2}, Items: []int32{5}, Utility: -8, Support: 3, Evidence: &result.Evidence{Measures: []int64{0, -4, 1}}}, {Key: result.Key{Group: 2}, Items: []int32{3, 4}}}
	return p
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

func TestStoredPayloadsOpen(t *testing.T) {
	for file, want := range map[string]*Payload{"testdata/v1.bin": sample(), "testdata/v2.bin": keyedSample()} {
		stored, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Decode(stored, mebibyte)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v; (-want +got):\n%s", file, err, diff)
		}
	}
}

func TestEveryFieldOfAResultTravels(t *testing.T) {
	want := keyedSample()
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
		if len(r.Itemsets) < result.MaxEvidence {
			set.Evidence = randomEvidence(random, set)
		}
		r.Itemsets = append(r.Itemsets, set)
	}
	return r
}

func randomEvidence(random *rand.Rand, set result.Itemset) *result.Evidence {
	shares := make([]int64, len(set.Items))
	shares[0] = set.Utility
	for i := 1; i < len(shares); i++ {
		shares[i] = random.Int64N(1e7)
		shares[0] -= shares[i]
	}
	return &result.Evidence{Shares: shares, Measures: []int64{random.Int64N(1e8), random.Int64N(1e6), random.Int64N(1e7)}}
}

// stores returns a result with ten pairs for each of so many groups, all with evidence.
func stores(t *testing.T, count int) *result.Result {
	random := rand.New(rand.NewPCG(1, 2))
	groups := make([]result.GroupResult, count)
	for i := range groups {
		r := &result.Result{Dataset: database.Summary{Transactions: 1000 + random.Int64N(5000), Lines: random.Int64N(50_000), TotalUtility: fmt.Sprint(random.IntN(1e7))}}
		for rank := range int32(10) {
			for _, id := range []int{random.IntN(2000), 2000 + random.IntN(2000)} {
				r.Items = append(r.Items, result.Item{Name: fmt.Sprintf("%05d", id), Label: fmt.Sprint("Product ", id), Support: 100 + random.Int64N(900)})
			}
			set := result.Itemset{Items: []int32{2 * rank, 2*rank + 1}, Utility: int64(11-rank)*1e4 - random.Int64N(1e4), Support: 1 + random.Int64N(100)}
			set.Evidence = randomEvidence(random, set)
			r.Itemsets = append(r.Itemsets, set)
		}
		r.Renumber()
		groups[i] = result.GroupResult{Values: []string{fmt.Sprint("store ", i)}, Result: r}
	}
	joined, err := result.Join(result.Result{Query: query.Query{K: 10}}, groups)
	if err != nil {
		t.Fatal(err)
	}
	return joined
}

func TestFiveThousandGroupsFit(t *testing.T) {
	r := stores(t, 5000)
	data, err := Encode(r, nil, mebibyte)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d bytes", len(data))
	if got, err := Decode(data, mebibyte); err != nil || got.IsHead() || !reflect.DeepEqual(got.Result, withLessEvidence(r)) {
		t.Errorf("the result does not come back with its first evidence: %v", err)
	}

	const small = 64 << 10
	if data, err = Encode(r, []string{"all.csv"}, small); err != nil {
		t.Fatal(err)
	}
	got, err := Decode(data, small)
	if err != nil || got.GroupCount != 5000 || got.Count != 50_000 || len(got.Result.Groups) < 50 || len(got.Result.Itemsets) < 500 {
		t.Fatalf("the head is %+v: %v", got, err)
	}
}

func TestAHeadKeepsItsOnlyGroup(t *testing.T) {
	const limit = 32 << 10
	r := scattered(3000, 10, 5000)
	r.Groups = []result.Group{{Values: []string{"north"}, Dataset: r.Dataset, Count: 3000}}
	data, err := Encode(r, []string{"all.csv"}, limit)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Decode(data, limit); err != nil || len(got.Result.Groups) != 1 || len(got.Result.Itemsets) < 100 {
		t.Errorf("got %+v, %v", got, err)
	}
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
	if _, err := Encode(r, nil, limit); fault.KindOf(err) != fault.ResultTooLarge || !strings.Contains(err.Error(), "set `output`") {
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
	shards := func(count int) (all [][]byte, size int) {
		for index := range count {
			r := scattered(1, 1, 10)
			r.Part = &result.Part{Shard: query.Shard{Index: index, Count: count}}
			r.Items[0].Label, r.Itemsets[0].Items, r.Itemsets[0].Evidence = strings.Repeat("a", 80<<10), []int32{int32(index)}, nil
			data, err := Encode(r, nil, limit)
			if err != nil {
				t.Fatal(err)
			}
			all, size = append(all, data), size+len(data)
		}
		return all, size
	}
	two, size := shards(2)
	if got, err := Merge(two, limit, size); err != nil || got.Count != 2 {
		t.Errorf("within the limits: got %v", err)
	}
	if _, err := Merge(two, limit, size-1); fault.KindOf(err) != fault.ResultTooLarge {
		t.Errorf("too many bytes: got %v", err)
	}
	three, _ := shards(3)
	if _, err := Merge(three, limit, mebibyte); fault.KindOf(err) != fault.ResultTooLarge {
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
		"summary is":               func(_ *Payload, r *result.Result) { r.Dataset.LastDate = strings.Repeat("9", 5000) },
		"shard":                    func(_ *Payload, r *result.Result) { r.Part.Shard.Index = 4 },
		"item 2":                   func(_ *Payload, r *result.Result) { r.Items[1].Name, r.Items[1].Label = "007", "Z" },
		"item 3":                   func(_ *Payload, r *result.Result) { r.Items[2].Support = -1 },
		"item 6":                   func(_ *Payload, r *result.Result) { r.Items[5].Group = 3 },
		"another group":            func(_ *Payload, r *result.Result) { r.Itemsets[2].Items[2] = 3 },
		"tracked itemset 2":        func(_ *Payload, r *result.Result) { r.Tracked[1].Support = 1 },
		"no items":                 func(_ *Payload, r *result.Result) { r.Itemsets[2].Items = nil },
		"not listed":               func(_ *Payload, r *result.Result) { r.Itemsets[2].Items[2] = 6 },
		"is not listed":            func(_ *Payload, r *result.Result) { r.Itemsets[2].Items[2] = 1 },
		"no utility":               func(_ *Payload, r *result.Result) { r.Itemsets[2].Utility = 0 },
		"3 has an impossible":      func(_ *Payload, r *result.Result) { r.Itemsets[2].Support = 8 },
		"shares":                   func(_ *Payload, r *result.Result) { r.Itemsets[1].Evidence.Shares[0]++ },
		"3 is repeated":            func(_ *Payload, r *result.Result) { r.Itemsets[2] = r.Itemsets[1] },
		"repeated or out of order": func(_ *Payload, r *result.Result) { r.Itemsets[2].Utility++ },
	} {
		p := keyedSample()
		spoil(p, p.Result)
		if _, err := Decode(mustEncode(t, p), mebibyte); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want ...%s...", err, want)
		}
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	data := mustEncode(t, keyedSample())
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 0x04
		if got, err := Decode(flipped, mebibyte); err == nil && !cmp.Equal(got, keyedSample()) {
			t.Errorf("a flip in byte %d changes the result", i)
		}
		if _, err := Decode(data[:i], mebibyte); err == nil {
			t.Errorf("the first %d bytes pass", i)
		}
	}
	for want, damaged := range map[string][]byte{
		"over the limit": make([]byte, mebibyte+1),
		"version 3":      []byte(magic + "\x03"),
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
	for name, start := range map[string]string{"header": "", "items": "\x02{}", "name": "\x02{}\x01", "members": "\x02{}\x01\x00\x00", "itemsets": "\x02{}\x01\x00\x00\x01\x00\x00\x02"} {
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
	f.Add(expand(f, mustEncode(f, keyedSample())))
	f.Fuzz(func(t *testing.T, body []byte) {
		p, err := Decode(wrap(body), 16<<10)
		if err != nil {
			return
		}
		p.Result.Advice()
		for set := range p.Result.All() {
			p.Result.Describe(*set)
		}
		again, err := Decode(mustEncode(t, p), mebibyte)
		if err != nil || !reflect.DeepEqual(again.Result.Itemsets, p.Result.Itemsets) {
			t.Errorf("a payload that was accepted does not come back: %v", err)
		}
	})
}
