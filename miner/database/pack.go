package database

import (
	"fmt"
	"math"
	"slices"

	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/internal/scratch"
)

// MaxTransactionItems is the most distinct items that one transaction may hold.
const MaxTransactionItems = 100_000

// An OversizeError says that a transaction holds more than [MaxTransactionItems].
type OversizeError struct {
	// Transaction is its index in the block.
	Transaction int
	Items       int
}

func (e *OversizeError) Error() string {
	return fmt.Sprintf("the transaction has %d different items, and the limit is %d", e.Items, MaxTransactionItems)
}

// Packed is a block in the form that a database keeps: each list as narrow as its values allow.
type Packed struct {
	// lists is nil where the block has no lines, or where they are at extent in the store's file.
	lists  *lists
	store  *Store
	extent scratch.Extent

	ids       []string
	numbering []Item
	places    int
	scale     int64 // from places to those of the database

	transactions, lines, negative, repeated, largest int64
	total                                            int64
	volume                                           uint64 // the sum of absolute utilities; it saturates
}

type lists struct{ ends, items, utilities narrow.Ints }

func (l *lists) size() int { return l.ends.Size() + l.items.Size() + l.utilities.Size() }

// Renumber makes each item i of the block stand for numbering[i]. Readers that work side by side
// can so number items on their own, and agree at the end without a pass over the lines.
func (p *Packed) Renumber(numbering []Item) { p.numbering = numbering }

// A Packer packs blocks, one at a time. The zero value is ready to use.
type Packer struct {
	// last holds, for each item, 1 + where its latest line stands among all that were packed. A data
	// set has fewer than 2^32 lines.
	last   []uint32
	packed uint32
}

// Met reports whether the item was in any block so far.
func (p *Packer) Met(item Item) bool { return int(item) < len(p.last) && p.last[item] != 0 }

// Limit returns a number above every item met.
func (p *Packer) Limit() int { return len(p.last) }

// Pack sums the repeated items of each transaction, drops empty transactions, and returns a copy.
// It overwrites b, whose utilities have the given decimal places. Its error is an [OversizeError].
func (p *Packer) Pack(b Block, places int) (*Packed, error) {
	out := &Packed{places: places, transactions: int64(len(b.Ends)), lines: int64(len(b.Items))}
	if len(b.Items) == 0 {
		return out, nil
	}
	least, most := out.tally(b.Utilities)
	highest := slices.Max(b.Items)
	if need := int(highest) + 1; need > len(p.last) {
		p.last = append(p.last, make([]uint32, need-len(p.last))...)
	}
	var from, kept int32
	ends := b.Ends[:0]
	for t, to := range b.Ends {
		size := p.sumRepeats(&b, from, to, kept) - kept
		if size > MaxTransactionItems {
			p.packed += uint32(len(b.Items))
			return nil, &OversizeError{Transaction: t, Items: int(size)}
		}
		if size > 0 {
			kept += size
			if ends = append(ends, kept); len(b.IDs) > 0 {
				out.ids = append(out.ids, b.IDs[t])
			}
		}
		from, out.largest = to, max(out.largest, int64(size))
	}
	p.packed, out.repeated = p.packed+uint32(kept), out.lines-int64(kept)
	out.lists = &lists{ends: narrow.PackWithin(ends, 0, kept), items: narrow.PackWithin(b.Items[:kept], 0, highest)}
	if int(kept) == len(b.Items) {
		out.lists.utilities = narrow.PackWithin(b.Utilities, least, most)
	} else {
		out.lists.utilities = narrow.Pack(b.Utilities[:kept])
	}
	return out, nil
}

// sumRepeats moves one transaction's lines down to start, and returns where they then end.
func (p *Packer) sumRepeats(b *Block, from, to, start int32) int32 {
	last, base := p.last, p.packed+1
	items, utilities := b.Items[:to], b.Utilities[:to]
	first, next := base+uint32(start), uint32(start)
	for i := int(from); i < len(items); i++ {
		item := items[i]
		if at := last[item]; at >= first {
			utilities[at-base] += utilities[i]
			continue
		}
		last[item] = base + next
		items[next], utilities[next] = item, utilities[i]
		next++
	}
	return int32(next)
}

// tally adds up the utilities and returns their range.
func (p *Packed) tally(utilities []int64) (least, most int64) {
	least, most = math.MaxInt64, math.MinInt64
	var total, negative int64
	var volume, reached uint64
	for _, u := range utilities {
		sign := u >> 63
		total, negative = total+u, negative-sign
		// No step is over 2^63, so the sum passes through the top bits before it can wrap.
		volume += uint64(u ^ sign - sign)
		reached |= volume
		least, most = min(least, u), max(most, u)
	}
	if reached >= maxVolume {
		volume = maxVolume
	}
	p.total, p.negative, p.volume = total, negative, volume
	return least, most
}
