package search

// bitmaps holds bitmaps of one length, end to end.
type bitmaps struct {
	words []uint64
	width int
}

func (b *bitmaps) reset(count, size int) {
	b.width = size/64 + 1
	b.words = zeroed(b.words, count*b.width)
}

func (b *bitmaps) at(i int) []uint64 { return b.words[i*b.width:][:b.width] }

func set(bitmap []uint64, i int32)      { bitmap[i>>6] |= 1 << (i & 63) }
func has(bitmap []uint64, i int32) bool { return bitmap[i>>6]>>(i&63)&1 == 1 }

// fill sets the first n bits, and clears the others.
func fill(bitmap []uint64, n int) {
	for i := range bitmap {
		bitmap[i] = 1<<min(max(n-64*i, 0), 64) - 1
	}
}

// intersect sets out to the bits that a and b have in common, and reports whether there are any.
func intersect(out, a, b []uint64) bool {
	var common uint64
	for i := range out {
		out[i] = a[i] & b[i]
		common |= out[i]
	}
	return common != 0
}

// within reports whether b has all of a's bits.
func within(a, b []uint64) bool {
	for i, word := range a {
		if word&^b[i] != 0 {
			return false
		}
	}
	return true
}
