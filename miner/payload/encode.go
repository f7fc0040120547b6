package payload

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/result"
)

// Encode returns r in at most limit bytes. To fit, it first drops the evidence of all but the first
// itemsets. Where locations names files that hold the whole result, it may then keep only the first
// itemsets and groups; with none, the error is of kind [fault.ResultTooLarge]. Equal arguments give
// equal bytes.
func Encode(r *result.Result, locations []string, limit int) ([]byte, error) {
	p := Payload{Result: r, Count: len(r.Itemsets), Locations: locations}
	if len(locations) > 0 && max(len(r.Itemsets), len(r.Groups)) > maxHead {
		p.Result = r.Head(maxHead, maxHead)
	}
	for {
		if len(p.Result.Groups) < len(r.Groups) {
			p.GroupCount = len(r.Groups)
		}
		data, memory, err := encode(p)
		if err != nil {
			return nil, err
		}
		if len(data) <= limit && memory <= memoryLimit(limit) {
			return data, nil
		}
		if thinner := withLessEvidence(p.Result); thinner != nil {
			p.Result = thinner
			continue
		}
		// Size is close to proportional to length, so aiming a little low seldom needs another round.
		kept := 0.95 / max(float64(len(data))/float64(limit), float64(memory)/float64(memoryLimit(limit)))
		itemsets, groups := len(p.Result.Itemsets), len(p.Result.Groups)
		if len(locations) == 0 || itemsets == 0 && groups <= fewGroups {
			return nil, TooLarge(fmt.Sprintf("the %d itemsets", len(r.Itemsets)+len(r.Tracked)))
		}
		p.Result = p.Result.Head(int(kept*float64(itemsets)), max(int(kept*float64(groups)), fewGroups))
	}
}

// withLessEvidence returns r with evidence for its first itemsets only, or nil if it has no more.
func withLessEvidence(r *result.Result) *result.Result {
	later := r.Itemsets[min(len(r.Itemsets), result.MaxEvidence):]
	if !slices.ContainsFunc(later, func(set result.Itemset) bool { return set.Evidence != nil }) {
		return nil
	}
	thinner := *r
	thinner.Itemsets = slices.Clone(r.Itemsets)
	for i := result.MaxEvidence; i < len(r.Itemsets); i++ {
		thinner.Itemsets[i].Evidence = nil
	}
	return &thinner
}

// TooLarge returns the error for itemsets that have no room in payloads and no other place.
func TooLarge(itemsets string) error {
	return fault.ResultTooLarge.Errorf("%s are too large to keep in the cluster: "+
		"set `output` to have them written to files, or lower `k` or `constraints.maxItems`", itemsets)
}

// encode returns p's bytes and the memory that decoding them takes.
func encode(p Payload) (data []byte, memory int, err error) {
	r := p.Result
	headerJSON, err := json.Marshal(header{
		Query: r.Query, Selection: r.Selection, Dataset: r.Dataset, Places: r.Places, Absent: r.Absent,
		Warnings: r.Warnings, Part: r.Part, Stats: r.Stats, Groups: r.Groups, Count: p.Count, GroupCount: p.GroupCount, Locations: p.Locations,
	})
	if err != nil {
		return nil, 0, err
	}
	out := bytes.NewBuffer(append([]byte(magic), version))
	compressor, err := zstd.NewWriter(out, zstd.WithEncoderLevel(zstd.SpeedBetterCompression),
		zstd.WithWindowSize(window), zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
	if err != nil {
		return nil, 0, err
	}
	e := encoder{out: bufio.NewWriter(compressor)}
	e.text(string(headerJSON), headerByteCost)
	e.items(r.Items)
	e.itemsets(r.Itemsets, r.Items)
	e.itemsets(r.Tracked, r.Items)
	err = errors.Join(e.out.Flush(), compressor.Close())
	return out.Bytes(), e.memory, err
}

// An encoder leaves errors to its writer, which keeps the first for Flush.
type encoder struct {
	out    *bufio.Writer
	memory int
}

func (e *encoder) unsigned(n int) {
	_, _ = e.out.Write(binary.AppendUvarint(e.out.AvailableBuffer(), uint64(n)))
}

func (e *encoder) signed(n int64) {
	_, _ = e.out.Write(binary.AppendVarint(e.out.AvailableBuffer(), n))
}

func (e *encoder) text(s string, byteCost int) {
	e.unsigned(len(s))
	_, _ = e.out.WriteString(s)
	e.memory += len(s) * byteCost
}

// items writes each name once, however many groups use it.
func (e *encoder) items(items []result.Item) {
	byName := func(a, b result.Item) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Label, b.Label))
	}
	names := slices.CompactFunc(slices.SortedFunc(slices.Values(items), byName), func(a, b result.Item) bool { return byName(a, b) == 0 })
	e.unsigned(len(names))
	for _, item := range names {
		e.text(item.Name, 1)
	}
	for _, item := range names {
		e.text(item.Label, 1)
	}
	e.unsigned(len(items))
	e.memory += len(names)*nameCost + len(items)*itemCost
	e.steps(len(items), func(i int) int64 { return int64(items[i].Group) })
	next := 0
	for i, item := range items {
		if i > 0 && item.Group != items[i-1].Group {
			next = 0
		}
		at, _ := slices.BinarySearchFunc(names, item, byName)
		e.unsigned(at - next)
		next = at + 1
	}
	for _, item := range items {
		e.signed(item.Support)
	}
}

// steps writes each of n values less the one before.
func (e *encoder) steps(n int, value func(i int) int64) {
	var last int64
	for i := range n {
		e.signed(value(i) - last)
		last = value(i)
	}
}

func (e *encoder) itemsets(sets []result.Itemset, items []result.Item) {
	e.unsigned(len(sets))
	for _, set := range sets {
		shape := 2 * len(set.Items)
		e.memory += itemsetCost + len(set.Items)*memberCost
		if evidence := set.Evidence; evidence != nil {
			shape++
			e.memory += evidenceCost + (len(evidence.Shares)+len(evidence.Measures))*numberCost
		}
		e.unsigned(shape)
	}
	e.steps(len(sets), func(i int) int64 { return int64(sets[i].Group) })
	for _, set := range sets {
		item, _ := set.ForItem()
		e.unsigned(slices.Index(set.Items, item) + 1)
	}
	e.steps(len(sets), func(i int) int64 { return sets[i].Utility })
	for _, set := range sets {
		e.signed(set.Support)
	}
	for _, set := range sets {
		next := result.FirstItem(items, set.Group)
		for _, item := range set.Items {
			e.unsigned(int(item) - next)
			next = int(item) + 1
		}
	}
	for _, set := range sets {
		if set.Evidence != nil {
			e.numbers(set.Evidence.Shares)
		}
	}
	for _, set := range sets {
		if set.Evidence != nil {
			e.numbers(set.Evidence.Measures)
		}
	}
}

func (e *encoder) numbers(numbers []int64) {
	e.unsigned(len(numbers))
	for _, number := range numbers {
		e.signed(number)
	}
}
