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

// DecodeAll decodes the payloads of one run, each of at most limit bytes and all of at most total.
// Together they take at most twice the memory that [Decode] allows for one. Where they are too
// large only together, the error is of kind [fault.ResultTooLarge].
func DecodeAll(all [][]byte, limit, total int) ([]*Payload, error) {
	d := decoder{memory: memoryLimit(limit) * min(len(all), 2)}
	payloads := make([]*Payload, len(all))
	for i, data := range all {
		var err error
		payloads[i], err = d.checked(data, limit)
		if total -= len(data); i > 0 && (total < 0 || errors.Is(err, errExpands)) {
			return nil, TooLarge("the shards' itemsets together")
		} else if err != nil {
			return nil, err
		}
	}
	return payloads, nil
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
	case rest[0] != version:
		return nil, fmt.Errorf("it has version %d and this program reads version %d: use the release that wrote it", rest[0], version)
	}
	stream, err := zstd.NewReader(bytes.NewReader(rest[1:]), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(window))
	if err != nil {
		return nil, err
	}
	defer stream.Close()

	d.in = bufio.NewReader(stream)
	var h header
	if headerJSON := d.text(headerByteCost); d.err == nil {
		d.fail(json.Unmarshal([]byte(headerJSON), &h))
	}
	items := d.items()
	itemsets := d.itemsets(len(items))
	// Reading to the end is also what checks the stream's checksum.
	if _, err := d.in.ReadByte(); err == nil {
		d.fail(errors.New("it goes on after its end"))
	} else if !errors.Is(err, io.EOF) {
		d.fail(err)
	}
	return &Payload{Count: h.Count, Locations: h.Locations, Result: &result.Result{
		Query: h.Query, Selection: h.Selection, Dataset: h.Dataset, Places: h.Places, Items: items,
		Itemsets: itemsets, Absent: h.Absent, Warnings: h.Warnings, Part: h.Part, Stats: h.Stats,
	}}, d.err
}

// A decoder keeps its first error, and reads zeros from then on.
type decoder struct {
	in *bufio.Reader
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
	for n := d.reserve(d.unsigned(), itemCost); len(items) < n && d.err == nil; {
		items = append(items, result.Item{Name: d.text(1)})
	}
	for i := range items {
		items[i].Label = d.text(1)
	}
	for i := range items {
		items[i].Support = d.signed()
	}
	return items
}

func (d *decoder) itemsets(items int) (sets []result.Itemset) {
	for n := d.reserve(d.unsigned(), itemsetCost); len(sets) < n && d.err == nil; {
		shape := d.unsigned()
		length, hasShares := shape/2, shape%2 == 1
		if length < 1 || length > uint64(items) {
			d.fail(errors.New("an itemset has no items, or more than there are"))
			return nil
		}
		set := result.Itemset{Items: make([]int32, d.reserve(length, memberCost))}
		if hasShares {
			set.Shares = make([]int64, d.reserve(length, shareCost))
		}
		sets = append(sets, set)
	}
	var utility int64
	for i := range sets {
		utility += d.signed()
		sets[i].Utility = utility
	}
	for i := range sets {
		sets[i].Support = d.signed()
	}
	for _, set := range sets {
		next := 0
		for i := range set.Items {
			gap := d.unsigned()
			if gap >= uint64(items-next) {
				d.fail(errors.New("an itemset has an item that is not listed"))
				return nil
			}
			set.Items[i] = int32(next + int(gap))
			next += int(gap) + 1
		}
	}
	for _, set := range sets {
		for i := range set.Shares {
			set.Shares[i] = d.signed()
		}
	}
	return sets
}
