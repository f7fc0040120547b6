package payload

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"paydirt.dev/paydirt/miner/result"
)

// Decode reads what [Encode] wrote within the same limit, and trusts none of it. It takes at most
// about a hundred times limit in memory, and what it returns keeps every promise of a Result.
func Decode(data []byte, limit int) (*Payload, error) {
	d := decoder{memory: memoryLimit(limit)}
	return d.checked(data, limit)
}

// Merge decodes the payloads of one run, each of at most limit bytes and all of at most total, and
// merges them if they are shards'. Together they take at most twice the memory that [Decode] allows
// for one. Where they are too large only together, the error is of kind [fault.ResultTooLarge].
func Merge(all [][]byte, limit, total int) (*Payload, error) {
	d := decoder{memory: memoryLimit(limit) * min(len(all), 2)}
	parts := make([]*result.Result, len(all))
	for i, data := range all {
		p, err := d.checked(data, limit)
		switch total -= len(data); {
		case i > 0 && (total < 0 || errors.Is(err, errExpands)):
			return nil, TooLarge("the shards' itemsets together")
		case err != nil || len(all) == 1 && p.Result.Part == nil:
			return p, err
		case p.IsHead():
			return nil, fmt.Errorf("the payload of shard %d holds only the head of its part", i)
		}
		parts[i] = p.Result
	}
	whole, err := result.Merge(parts)
	if err != nil {
		return nil, err
	}
	return &Payload{Result: whole, Count: len(whole.Itemsets)}, nil
}

var errExpands = errors.New("it expands to more than the limit")

func (d *decoder) checked(data []byte, limit int) (*Payload, error) {
	p, err := d.payload(data, limit)
	if err == nil {
		err = p.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the payload cannot be read: %w", err)
	}
	return p, nil
}

func (d *decoder) payload(data []byte, limit int) (*Payload, error) {
	rest, marked := bytes.CutPrefix(data, []byte(magic))
	switch {
	case len(data) > limit:
		return nil, fmt.Errorf("its %d bytes are over the limit of %d", len(data), limit)
	case !marked || len(rest) == 0:
		return nil, errors.New("it is not a Paydirt result")
	case rest[0] < 1 || rest[0] > version:
		return nil, fmt.Errorf("it has version %d and this program reads up to version %d: use the release that wrote it", rest[0], version)
	}
	stream, err := zstd.NewReader(bytes.NewReader(rest[1:]), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(window))
	if err != nil {
		return nil, err
	}
	defer stream.Close()

	d.in, d.keyed = bufio.NewReader(stream), rest[0] > 1
	var h header
	if headerJSON := d.text(headerByteCost); d.err == nil {
		d.fail(json.Unmarshal([]byte(headerJSON), &h))
	}
	r := &result.Result{
		Query: h.Query, Selection: h.Selection, Dataset: h.Dataset, Places: h.Places, Groups: h.Groups,
		Absent: h.Absent, Warnings: h.Warnings, Part: h.Part, Stats: h.Stats,
	}
	r.Items = d.items()
	r.Itemsets = d.itemsets(r.Items)
	if d.keyed {
		r.Tracked = d.itemsets(r.Items)
	}
	// Reading to the end is also what checks the stream's checksum.
	if _, err := d.in.ReadByte(); err == nil {
		d.fail(errors.New("it goes on after its end"))
	} else if !errors.Is(err, io.EOF) {
		d.fail(err)
	}
	return &Payload{Result: r, Count: h.Count, GroupCount: h.GroupCount, Locations: h.Locations}, d.err
}

// A decoder keeps its first error, and reads zeros from then on.
type decoder struct {
	in *bufio.Reader
	// keyed is false for version 1, which has one list and no measures.
	keyed bool
	// memory is what is left to allocate.
	memory int
	err    error
}

func (d *decoder) fail(err error) {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if d.err == nil {
		d.err = err
	}
}

func (d *decoder) unsigned() uint64 { return read(d, binary.ReadUvarint) }
func (d *decoder) signed() int64    { return read(d, binary.ReadVarint) }

func read[N int64 | uint64](d *decoder, varint func(io.ByteReader) (N, error)) N {
	if d.err != nil {
		return 0
	}
	n, err := varint(d.in)
	if err != nil {
		d.fail(err)
		return 0
	}
	return n
}

// reserve returns n if there is memory left for n things of this cost.
func (d *decoder) reserve(n uint64, cost int) int {
	if n > uint64(d.memory/cost) {
		d.fail(errExpands)
		return 0
	}
	d.memory -= int(n) * cost
	return int(n)
}

// index reads the gap from next to an index below end.
func (d *decoder) index(next, end int) int {
	gap := d.unsigned()
	if gap >= uint64(max(end-next, 0)) {
		d.fail(errors.New("it refers to an item that is not listed"))
		return 0
	}
	return next + int(gap)
}

// steps reads n values, each less the one before.
func (d *decoder) steps(n int, set func(i int, value int64)) {
	var value int64
	for i := range n {
		value += d.signed()
		set(i, value)
	}
}

// text grows with the bytes that arrive, as items and itemsets do, since a length may be a lie.
func (d *decoder) text(byteCost int) string {
	var text strings.Builder
	for left := d.reserve(d.unsigned(), byteCost); left > 0 && d.err == nil; {
		piece, err := d.in.Peek(min(left, d.in.Size()))
		d.fail(err)
		text.Write(piece)
		_, _ = d.in.Discard(len(piece))
		left -= len(piece)
	}
	return text.String()
}

func (d *decoder) items() (items []result.Item) {
	for n := d.reserve(d.unsigned(), nameCost); len(items) < n && d.err == nil; {
		items = append(items, result.Item{Name: d.text(1)})
	}
	for i := range items {
		items[i].Label = d.text(1)
	}
	if d.keyed {
		items = d.itemsOfGroups(items)
	}
	for i := range items {
		items[i].Support = d.signed()
	}
	return items
}

func (d *decoder) itemsOfGroups(names []result.Item) (items []result.Item) {
	var group int64
	for n := d.reserve(d.unsigned(), itemCost); len(items) < n && d.err == nil; {
		group += d.signed()
		items = append(items, result.Item{Group: int32(group)})
	}
	next := 0
	for i := range items {
		if i > 0 && items[i].Group != items[i-1].Group {
			next = 0
		}
		at := d.index(next, len(names))
		if d.err != nil {
			return nil
		}
		items[i].Name, items[i].Label, next = names[at].Name, names[at].Label, at+1
	}
	return items
}

func (d *decoder) itemsets(items []result.Item) []result.Itemset {
	sets := d.shapes(len(items))
	places := make([]int, len(sets))
	if d.keyed {
		d.steps(len(sets), func(i int, group int64) { sets[i].Group = int32(group) })
		for i, set := range sets {
			places[i] = d.index(0, len(set.Items)+1)
		}
	}
	d.steps(len(sets), func(i int, utility int64) { sets[i].Utility = utility })
	for i := range sets {
		sets[i].Support = d.signed()
	}
	for i, set := range sets {
		next := result.FirstItem(items, set.Group)
		for j := range set.Items {
			at := d.index(next, len(items))
			set.Items[j], next = int32(at), at+1
			if j+1 == places[i] {
				sets[i].For = int32(at + 1)
			}
		}
	}
	for _, set := range sets {
		switch {
		case set.Evidence != nil && d.keyed:
			set.Evidence.Shares = d.numbers(d.unsigned())
		case set.Evidence != nil:
			set.Evidence.Shares = d.numbers(uint64(len(set.Items)))
		}
	}
	for _, set := range sets {
		if set.Evidence != nil && d.keyed {
			set.Evidence.Measures = d.numbers(d.unsigned())
		}
	}
	return sets
}

// shapes returns itemsets that have room for their items and evidence.
func (d *decoder) shapes(items int) (sets []result.Itemset) {
	for n := d.reserve(d.unsigned(), itemsetCost); len(sets) < n && d.err == nil; {
		shape := d.unsigned()
		length, hasEvidence := shape/2, shape%2 == 1
		if length < 1 || length > uint64(items) {
			d.fail(errors.New("an itemset has no items, or more than there are"))
			return nil
		}
		set := result.Itemset{Items: make([]int32, d.reserve(length, memberCost))}
		if hasEvidence && d.reserve(1, evidenceCost) > 0 {
			set.Evidence = &result.Evidence{}
		}
		sets = append(sets, set)
	}
	return sets
}

func (d *decoder) numbers(count uint64) (numbers []int64) {
	for n := d.reserve(count, numberCost); len(numbers) < n && d.err == nil; {
		numbers = append(numbers, d.signed())
	}
	return numbers
}
