package payload

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/result"
)

// Encode returns r in at most limit bytes. Where locations names files that hold the whole result,
// it may keep only the first itemsets. With no locations it keeps all, or returns an error of kind
// [fault.ResultTooLarge]. Equal arguments give equal bytes.
func Encode(r *result.Result, locations []string, limit int) ([]byte, error) {
	keep := len(r.Itemsets)
	if len(locations) > 0 {
		keep = min(keep, maxHead)
	}
	for {
		data, memory, err := encode(Payload{Result: head(r, keep), Count: len(r.Itemsets), Locations: locations})
		if err != nil {
			return nil, err
		}
		if len(data) <= limit && memory <= memoryLimit(limit) {
			return data, nil
		}
		if len(locations) == 0 || keep == 0 {
			return nil, TooLarge(fmt.Sprintf("the %d itemsets", len(r.Itemsets)))
		}
		// Size is close to proportional to length, so aiming a little low seldom needs a third round.
		excess := max(float64(len(data))/float64(limit), float64(memory)/float64(memoryLimit(limit)))
		keep = int(0.95 * float64(keep) / excess)
	}
}

// TooLarge returns the error for itemsets that have no room in payloads and no other place.
func TooLarge(itemsets string) error {
	return fault.ResultTooLarge.Errorf("%s are too large to keep in the cluster: "+
		"set output to have them written to S3 or a volume, or lower k or constraints.maxItems", itemsets)
}

// head returns r with its first n itemsets and only the items that they use.
func head(r *result.Result, n int) *result.Result {
	if n == len(r.Itemsets) {
		return r
	}
	used := make([]bool, len(r.Items))
	for _, set := range r.Itemsets[:n] {
		for _, item := range set.Items {
			used[item] = true
		}
	}
	cut := *r
	cut.Items, cut.Itemsets = nil, make([]result.Itemset, n)
	renumbered := make([]int32, len(r.Items))
	for i, item := range r.Items {
		if used[i] {
			renumbered[i] = int32(len(cut.Items))
			cut.Items = append(cut.Items, item)
		}
	}
	for i, set := range r.Itemsets[:n] {
		cut.Itemsets[i] = set
		cut.Itemsets[i].Items = make([]int32, len(set.Items))
		for j, item := range set.Items {
			cut.Itemsets[i].Items[j] = renumbered[item]
		}
	}
	return &cut
}

// encode returns p's bytes and the memory that decoding them takes.
func encode(p Payload) (data []byte, memory int, err error) {
	r := p.Result
	headerJSON, err := json.Marshal(header{
		Query: r.Query, Selection: r.Selection, Dataset: r.Dataset, Places: r.Places, Absent: r.Absent,
		Warnings: r.Warnings, Part: r.Part, Stats: r.Stats, Count: p.Count, Locations: p.Locations,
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
	e.itemsets(r.Itemsets)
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

func (e *encoder) items(items []result.Item) {
	e.unsigned(len(items))
	e.memory += len(items) * itemCost
	for _, item := range items {
		e.text(item.Name, 1)
	}
	for _, item := range items {
		e.text(item.Label, 1)
	}
	for _, item := range items {
		e.signed(item.Support)
	}
}

func (e *encoder) itemsets(sets []result.Itemset) {
	e.unsigned(len(sets))
	for _, set := range sets {
		e.unsigned(2*len(set.Items) + min(len(set.Shares), 1))
		e.memory += itemsetCost + len(set.Items)*memberCost + len(set.Shares)*shareCost
	}
	var utility int64
	for _, set := range sets {
		e.signed(set.Utility - utility)
		utility = set.Utility
	}
	for _, set := range sets {
		e.signed(set.Support)
	}
	for _, set := range sets {
		next := int32(0)
		for _, item := range set.Items {
			e.unsigned(int(item - next))
			next = item + 1
		}
	}
	for _, set := range sets {
		for _, share := range set.Shares {
			e.signed(share)
		}
	}
}
