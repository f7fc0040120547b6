// Package dictionary numbers distinct byte strings. It hides a hash table that holds no pointer
// for each key, and that finds a short key with a single read of memory.
package dictionary

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"strings"

	"paydirt.dev/paydirt/miner/internal/huge"
)

// A Dictionary numbers its keys from 0 in the order that they are added. The zero value is empty.
type Dictionary struct {
	slots []slot
	shift uint8  // turns a mixed print into a slot's index
	mixer uint64 // random, so that no file can be made to collide
	text  []byte
	ends  []int
}

// The print is in two halves so that a slot takes 12 bytes, not 16.
type slot struct {
	low, high uint32
	number    int32 // plus 1; 0 marks a free slot
}

// A Print stands for a key. That of a key under 8 bytes, of up to 18 digits, or of up to 10 of the
// characters in [alphabet], is no other key's. The rest are hashes.
type Print uint64

const (
	coded   Print = 1 << 61
	numeric Print = 1 << 62
	hashed  Print = 1 << 63
)

var seed = maphash.MakeSeed()

// PrintOf returns key's print.
func PrintOf(key []byte) Print {
	n := len(key)
	if n >= 8 {
		return longPrint(key)
	}
	if cap(key) >= 8 {
		return Print(binary.LittleEndian.Uint64(key[:8])&(1<<(8*n&63)-1) | uint64(n)<<56)
	}
	word := [8]byte{7: byte(n)}
	copy(word[:], key)
	return Print(binary.LittleEndian.Uint64(word[:]))
}

func longPrint(key []byte) Print {
	number := Print(1) // keeps leading zeros
	for _, c := range key {
		if c-'0' > 9 || len(key) > 18 {
			return textPrint(key)
		}
		number = number*10 + Print(c-'0')
	}
	return number | numeric
}

// alphabet holds the 64 characters that most product codes consist of, such as SKU-22063 or B00X4WHP5E.
const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"

// codes holds each byte's index in the alphabet, or 255.
var codes = func() (codes [256]byte) {
	for c := range codes {
		codes[c] = byte(strings.IndexByte(alphabet, byte(c)))
	}
	return codes
}()

func textPrint(key []byte) Print {
	if len(key) <= 10 {
		code, all := Print(1), byte(0) // the 1 tells the length
		for _, c := range key {
			code, all = code<<6|Print(codes[c]), all|codes[c]
		}
		if int(all) < len(alphabet) {
			return code | coded
		}
	}
	return Print(maphash.Bytes(seed, key)) | hashed
}

// Len returns the number of keys.
func (d *Dictionary) Len() int { return len(d.ends) }

// Size returns the bytes that the dictionary takes.
func (d *Dictionary) Size() int { return 12*len(d.slots) + cap(d.text) + 8*cap(d.ends) }

// Key returns the key with this number. The caller must not change it.
func (d *Dictionary) Key(number int32) []byte {
	if number == 0 {
		return d.text[:d.ends[0]]
	}
	return d.text[d.ends[number-1]:d.ends[number]]
}

// Find returns key's number, or -1. Any number of goroutines may call it at once.
func (d *Dictionary) Find(key []byte) int32 {
	if len(d.slots) == 0 {
		return -1
	}
	return d.probe(PrintOf(key), key).number - 1
}

// Add returns key's number, which for a new key is the former [Dictionary.Len].
func (d *Dictionary) Add(key []byte) int32 { return d.AddPrinted(PrintOf(key), key) }

// AddPrinted is [Dictionary.Add] for a caller that has the key's print.
func (d *Dictionary) AddPrinted(p Print, key []byte) int32 {
	if d.crowded() {
		d.grow()
	}
	s := d.probe(p, key)
	if s.number == 0 {
		d.text = append(roomy(d.text, len(key)), key...)
		d.ends = append(roomy(d.ends, 1), len(d.text))
		*s = slot{uint32(p), uint32(p >> 32), int32(len(d.ends))}
	}
	return s.number - 1
}

// roomy returns list with room for so many more. It doubles where append would grow a long list by a
// quarter, and so copy it five times over. Memory that is not written yet costs nothing.
func roomy[T any](list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return append(huge.Make[T](0, 2*len(list)+more), list...)
}

// Fetch brings the slots of the chosen prints into the cache. Its reads overlap, where those of a
// run of look-ups would wait for memory one after another.
func (d *Dictionary) Fetch(prints []Print, chosen []int32) {
	if len(d.slots) == 0 {
		return
	}
	var sum int32
	for _, i := range chosen {
		sum += d.slots[d.home(prints[i])].number
	}
	// A hash is checked against the key's text, which is two more reads away.
	for _, i := range chosen {
		if p := prints[i]; p >= hashed {
			if s := &d.slots[d.home(p)]; s.print() == p {
				sum += int32(d.text[d.ends[s.number-1]-1])
			}
		}
	}
	runtime.KeepAlive(sum) // or the compiler would drop the reads
}

// crowded keeps a small table sparse, where probes cost more than memory does, and fills a large one.
func (d *Dictionary) crowded() bool {
	switch slots := len(d.slots); {
	case slots < 1<<16:
		return len(d.ends) >= slots/4
	case slots < 1<<21:
		return len(d.ends) >= slots/2
	default:
		return len(d.ends) >= slots/4*3
	}
}

func (d *Dictionary) home(p Print) int {
	high, low := bits.Mul64(uint64(p), d.mixer)
	return int((high ^ low) * 0x9e3779b97f4a7c15 >> (d.shift & 63))
}

func (s *slot) print() Print { return Print(s.low) | Print(s.high)<<32 }

// probe returns key's slot, or the free one where it belongs.
func (d *Dictionary) probe(p Print, key []byte) *slot {
	for i := d.home(p); ; i = (i + 1) & (len(d.slots) - 1) {
		s := &d.slots[i]
		if s.number == 0 || s.print() == p && (p < hashed || bytes.Equal(d.Key(s.number-1), key)) {
			return s
		}
	}
}

func (d *Dictionary) grow() {
	old := d.slots
	if old == nil {
		d.mixer = rand.Uint64() | 1
	}
	size := max(64, 2*len(old))
	d.slots = huge.Make[slot](size, size)
	// A fresh page that is read before it is written faults twice, and interrupts every other core.
	clear(d.slots)
	d.shift = uint8(64 - bits.TrailingZeros(uint(len(d.slots))))
	for _, s := range old {
		if s.number == 0 {
			continue
		}
		i := d.home(s.print())
		for d.slots[i].number != 0 {
			i = (i + 1) & (len(d.slots) - 1)
		}
		d.slots[i] = s
	}
}
