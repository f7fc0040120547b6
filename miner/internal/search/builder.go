package search

import (
	"math/bits"
	"slices"
)

// A builder fills a projection from other rows. It drops items, puts the rest in a new order, and
// merges the rows that have become equal, which is EFIM's transaction merging.
type builder struct {
	layout
	projection *projection
	// utilities holds the current row's utility for each slot.
	utilities []int64
	// row holds the current row's item numbers.
	row, unsorted []int32
	marks         []uint64
	// buckets is an open-addressed hash table over the projection's rows.
	buckets []bucket
	// filed counts the buckets in use.
	filed   int
	merging merging
}

// merging says which equal rows a builder merges.
type merging int

const (
	// mergeNear merges those that it can find without leaving the cache, which depends on their order.
	mergeNear merging = iota
	mergeAll
	mergeNone
)

// A layout says where the items of the rows go.
type layout struct {
	// slots has 0 for an item that is dropped, 1+i for the new node's item i, and after those a
	// slot for each new optional item.
	slots                    []int32
	items                    int32
	oldOptional, newOptional int32
	// A row is needed only if it has fewest items, and one of the first heads.
	fewest int
	heads  int32
}

type bucket struct {
	// key is the row's items as a mask where they fit, and a hash of them otherwise.
	key uint64
	row int32 // 0 for none, else 1 + the index
}

// maxBuckets is the size of a hash table that stays in a core's own cache.
const maxBuckets = 1 << 15

// Among manyItems, rows longer than shortRow are so rarely equal that mergeNear does not look.
const manyItems, shortRow = 1024, 3

// maskItems is the most items for which a row's slots fit in one word.
const maskItems = 63

// start empties the projection, and expects about so many rows.
func (b *builder) start(s *projection, l layout, rows int) {
	b.layout, b.projection = l, s
	s.truncate(0)
	s.rows, s.optional = s.rows[:0], s.optional[:0]
	b.utilities = resized(b.utilities, int(1+l.items+l.newOptional))
	b.row, b.unsorted = resized(b.row, int(l.items)+1), resized(b.unsorted, int(l.items)+1)
	b.buckets = zeroed(b.buckets, min(2<<bits.Len(uint(rows)), maxBuckets))
	b.filed = 0
}

func (b *builder) add(s *occurrences) {
	for i := 0; i < len(s.rows); i += batchRows {
		b.addRows(s, s.batch(i))
	}
}

func (b *builder) addRows(s *occurrences, rows []row) {
	for i := range rows {
		v := &rows[i]
		items := s.items[v.from:v.to]
		utilities := s.utilities[v.from:v.to][:len(items)]
		var to *row
		if b.items <= maskItems {
			to = b.addByMask(items, utilities)
		} else {
			to = b.addByHash(items, utilities)
		}
		if to != nil {
			b.addPrefix(to, v, s)
		}
	}
}

// addPrefix adds all of one of o's rows but its cells.
func (b *builder) addPrefix(to, from *row, o *occurrences) {
	to.weight += from.weight
	to.utility += from.utility
	to.gain += from.gain
	if b.oldOptional+b.newOptional > 0 {
		b.addOptional(to, from, o)
	}
}

// addByMask adds cells to their row, and returns it. The mask of a row sorts and identifies it.
func (b *builder) addByMask(items []int32, utilities []int64) *row {
	slots, bySlot, mask := b.slots, b.utilities, uint64(0)
	for j, item := range items {
		slot := slots[item]
		bySlot[slot] = utilities[j]
		mask |= 1 << uint32(slot)
	}
	mask = mask >> 1 & (1<<b.items - 1)
	size := bits.OnesCount64(mask)
	if size < b.fewest || int32(bits.TrailingZeros64(mask)) >= b.heads {
		return nil
	}
	at, s := b.find(mask), b.projection
	if index := b.buckets[at].row; index != 0 {
		return b.merge(&s.rows[index-1])
	}
	b.file(at, mask)
	r := b.newRow(size)
	toItems, toUtilities := s.items[r.from:r.to], s.utilities[r.from:r.to]
	for j := range toItems {
		item := bits.TrailingZeros64(mask)
		toItems[j], toUtilities[j] = int32(item), bySlot[item+1]
		mask &= mask - 1
	}
	return r
}

// addByHash is addByMask for any number of items.
func (b *builder) addByHash(items []int32, utilities []int64) *row {
	slots, bySlot, unsorted, size := b.slots, b.utilities, b.unsorted, 0
	for j, item := range items {
		slot := slots[item]
		bySlot[slot] = utilities[j]
		unsorted[size] = slot - 1
		size += int((uint64(uint32(slot-1)) - uint64(b.items)) >> 63) // 1 for an item, with no branch
	}
	if size < b.fewest {
		return nil
	}
	sorted := b.sort(unsorted[:size])
	if sorted[0] >= b.heads {
		return nil
	}
	s := b.projection
	if b.merging != mergeNear || size <= shortRow || b.items < manyItems {
		var key uint64
		for _, item := range sorted {
			key = bits.RotateLeft64(key*golden, 29) + uint64(item) + 1
		}
		at := b.home(key)
		for ; b.buckets[at].row != 0; at = (at + 1) & (len(b.buckets) - 1) {
			if b.buckets[at].key == key {
				if r := &s.rows[b.buckets[at].row-1]; slices.Equal(s.items[r.from:r.to], sorted) {
					return b.merge(r)
				}
			}
		}
		b.file(at, key)
	}
	r := b.newRow(size)
	toItems, toUtilities := s.items[r.from:r.to], s.utilities[r.from:r.to]
	for j, item := range sorted {
		toItems[j], toUtilities[j] = item, bySlot[item+1]
	}
	return r
}

// sort returns distinct item numbers in ascending order. Comparison sorts mispredict a branch for
// every item, so it uses one only for a long row among very many items.
func (b *builder) sort(unsorted []int32) []int32 {
	sorted, words := b.row[:len(unsorted)], int(b.items)/64+1
	switch {
	case len(unsorted)*len(unsorted) <= 8*len(unsorted)+2*min(words, 512): // few items: count the smaller ones
		for _, item := range unsorted {
			var smaller uint32
			for _, other := range unsorted {
				smaller += uint32(other-item) >> 31
			}
			sorted[smaller] = item
		}
	case words <= 16*len(unsorted): // set a bit for each, and read the bits in order
		b.marks = resized(b.marks, words) // always left zero
		for _, item := range unsorted {
			b.marks[item>>6] |= 1 << (item & 63)
		}
		n := 0
		for at, word := range b.marks {
			for ; word != 0; word &= word - 1 {
				sorted[n] = int32(at<<6 + bits.TrailingZeros64(word))
				n++
			}
		}
		clear(b.marks)
	default:
		slices.Sort(unsorted)
		return unsorted
	}
	return sorted
}

// golden is 2^64 over the golden ratio, which spreads keys well when they are multiplied by it.
const golden = 0x9e3779b97f4a7c15

func (b *builder) home(key uint64) int {
	return int((key^key>>32)*golden>>32) & (len(b.buckets) - 1)
}

// find returns the bucket of the row with this mask, or the empty one where it belongs.
func (b *builder) find(mask uint64) int {
	at := b.home(mask)
	for b.buckets[at].row != 0 && b.buckets[at].key != mask {
		at = (at + 1) & (len(b.buckets) - 1)
	}
	return at
}

func (b *builder) merge(r *row) *row {
	items, bySlot := b.projection.items[r.from:r.to], b.utilities
	utilities := b.projection.utilities[r.from:r.to][:len(items)]
	for j, item := range items {
		utilities[j] += bySlot[item+1]
	}
	return r
}

// newRow appends a row whose cells are still to be written.
func (b *builder) newRow(size int) *row {
	s := b.projection
	from := len(s.items)
	if from+size > min(cap(s.items), cap(s.utilities)) {
		s.reserve(size + min(from, max(from/4, 1<<20))) // doubling a large one could pass the memory's limit
	}
	s.truncate(from + size)
	if len(s.rows) == cap(s.rows) {
		s.rows = reserved(s.rows, len(s.rows)+8)
	}
	s.rows = append(s.rows, row{})
	r := &s.rows[len(s.rows)-1]
	r.from, r.to, r.origin = int32(from), int32(from+size), int32(len(s.rows)-1)
	if width := b.oldOptional + b.newOptional; width > 0 {
		s.optional = append(s.optional, make([]int64, width)...)
	}
	return r
}

// file puts the next new row in an empty bucket.
func (b *builder) file(at int, key uint64) {
	if b.merging != mergeNone {
		b.buckets[at] = bucket{key: key, row: int32(len(b.projection.rows) + 1)}
		if b.filed++; 2*b.filed > len(b.buckets) {
			b.grow()
		}
	}
}

// grow makes room in the hash table. Past the cache's size a look-up costs more than a rare merge
// saves, so it starts afresh instead: frequent rows are soon back.
func (b *builder) grow() {
	if len(b.buckets) >= maxBuckets && b.merging == mergeNear {
		clear(b.buckets)
		b.filed = 0
		return
	}
	old := b.buckets
	b.buckets = make([]bucket, 4*len(old))
	for _, entry := range old {
		if entry.row != 0 {
			at := b.home(entry.key)
			for b.buckets[at].row != 0 {
				at = (at + 1) & (len(b.buckets) - 1)
			}
			b.buckets[at] = entry
		}
	}
}

func (b *builder) addOptional(to, from *row, o *occurrences) {
	old := o.optional[int(from.origin)*int(b.oldOptional):][:b.oldOptional]
	width := int(b.oldOptional + b.newOptional)
	sums := b.projection.optional[int(to.origin)*width:][:width]
	for j, utility := range old {
		sums[j] += utility
	}
	for j, utility := range b.utilities[1+b.items:] {
		sums[len(old)+j] += utility
		to.gain += max(utility, 0)
	}
}
