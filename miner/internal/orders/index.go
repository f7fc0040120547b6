package orders

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/dictionary"
)

const (
	shardBits = 6
	shards    = 1 << shardBits
	// keySeparator is a byte that UTF-8 never has, so that ("1", "23") is not ("12", "3").
	keySeparator = 0xff
)

// JoinID appends the id of an order that several cells tell. It is empty if any of them is.
func JoinID(key []byte, cells []format.Cell) []byte {
	for _, cell := range cells {
		if len(cell.Text) == 0 {
			return key[:0]
		}
		key = append(append(key, cell.Text...), keySeparator)
	}
	return key[:len(key)-1]
}

// A keyList holds the keys of a part's runs, and the space to sort them by shard.
type keyList struct {
	text    []byte
	ends    []int
	prints  []dictionary.Print
	byShard []int32
}

func (l *keyList) add(key []byte) {
	l.text = append(l.text, key...)
	l.ends, l.prints = append(l.ends, len(l.text)), append(l.prints, dictionary.PrintOf(key))
}

func (l *keyList) key(i int) []byte {
	if i == 0 {
		return l.text[:l.ends[0]]
	}
	return l.text[l.ends[i-1]:l.ends[i]]
}

func (l *keyList) reset() { l.text, l.ends, l.prints = l.text[:0], l.ends[:0], l.prints[:0] }

// An index numbers orders for all workers. Its numbers are nearly dense, and differ from run to
// run. A worker takes each shard's lock once for a whole part.
type index struct {
	mixer uint64
	// size counts the bytes of all shards.
	size   atomic.Int64
	shards [shards]struct {
		sync.Mutex
		keys dictionary.Dictionary
	}
}

func newIndex() *index { return &index{mixer: rand.Uint64()} }

// spread turns a print into a number of so many bits. Another mixer spreads the same prints anew.
func spread(p dictionary.Print, mixer uint64, bits int) int {
	h := (uint64(p) ^ mixer) * 0x9e3779b97f4a7c15
	return int((h ^ h>>32) * 0xbf58476d1ce4e5b9 >> (64 - bits))
}

// number returns the number of each key.
func (x *index) number(l *keyList) []int32 {
	numbers := make([]int32, len(l.prints))
	var starts [shards + 1]int32
	for i, p := range l.prints {
		numbers[i] = int32(spread(p, x.mixer, shardBits))
		starts[numbers[i]+1]++
	}
	for shard := range shards {
		starts[shard+1] += starts[shard]
	}
	l.byShard = slices.Grow(l.byShard[:0], len(numbers))[:len(numbers)]
	next := starts
	for i, shard := range numbers {
		l.byShard[next[shard]] = int32(i)
		next[shard]++
	}
	// Workers start at different shards, so that they do not queue up.
	first, growth := rand.IntN(shards), 0
	for step := range shards {
		shard := (first + step) % shards
		s, keys := &x.shards[shard], l.byShard[starts[shard]:starts[shard+1]]
		s.Lock()
		growth -= s.keys.Size()
		s.keys.Fetch(l.prints, keys)
		for _, i := range keys {
			numbers[i] = s.keys.AddPrinted(l.prints[i], l.key(int(i)))<<shardBits | int32(shard)
		}
		growth += s.keys.Size()
		s.Unlock()
	}
	x.size.Add(int64(growth))
	return numbers
}

// limit returns a number above that of every order.
func (x *index) limit() int {
	most := 0
	for i := range x.shards {
		most = max(most, x.shards[i].keys.Len())
	}
	return most << shardBits
}

// key returns an order's id, as [JoinID] made it.
func (x *index) key(order int32) []byte { return x.shards[order%shards].keys.Key(order >> shardBits) }

// QuoteID shows an id that [JoinID] made in a message.
func QuoteID(id []byte) string { return quoteID(splitKey(string(id))) }

// quoteID shows an order's id in a message.
func quoteID(cells []string) string {
	quoted := make([]string, len(cells))
	for i, cell := range cells {
		quoted[i] = format.Quote(cell)
	}
	return strings.Join(quoted, ", ")
}
