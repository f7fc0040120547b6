// Package narrow stores a list of integers in as few bytes each as their range allows. It hides
// the width, which is chosen once for a list and never for an element.
package narrow

import "slices"

type integer interface{ ~int32 | ~int64 }

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

// Ints is a list that does not change. At most one of its slices is set.
type Ints struct {
	least int64
	w8    []uint8
	w16   []uint16
	w32   []uint32
	w64   []uint64
}

// Pack copies values.
func Pack[T integer](values []T) Ints {
	if len(values) == 0 {
		return Ints{}
	}
	least, most := values[0], values[0]
	for _, v := range values {
		least, most = min(least, v), max(most, v)
	}
	return PackWithin(values, least, most)
}

// PackWithin copies values that are known to lie from least to most.
func PackWithin[T integer](values []T, least, most T) Ints {
	n := Ints{least: int64(least)}
	switch span := uint64(most) - uint64(least); {
	case span < 1<<8:
		n.w8 = shrink[uint8](values, least)
	case span < 1<<16:
		n.w16 = shrink[uint16](values, least)
	case span < 1<<32:
		n.w32 = shrink[uint32](values, least)
	default:
		n.w64 = shrink[uint64](values, least)
	}
	return n
}

// Len returns the number of values.
func (n *Ints) Len() int { return len(n.w8) + len(n.w16) + len(n.w32) + len(n.w64) }

// Unpack returns the values, each times scale, in buffer's memory if they fit there.
func Unpack[T integer](n *Ints, scale T, buffer []T) []T {
	out := slices.Grow(buffer[:0], n.Len())[:n.Len()]
	widen(out, n.w8, T(n.least), scale)
	widen(out, n.w16, T(n.least), scale)
	widen(out, n.w32, T(n.least), scale)
	widen(out, n.w64, T(n.least), scale)
	return out
}

// Lookup returns table[v] for each value v, in buffer's memory if they fit there.
func Lookup(n *Ints, table, buffer []int32) []int32 {
	out := slices.Grow(buffer[:0], n.Len())[:n.Len()]
	table = table[n.least:]
	gather(out, n.w8, table)
	gather(out, n.w16, table)
	gather(out, n.w32, table)
	gather(out, n.w64, table)
	return out
}

func shrink[U unsigned, T integer](values []T, least T) []U {
	out := make([]U, len(values))
	for i, v := range values {
		out[i] = U(v - least)
	}
	return out
}

// widen and gather take four values at a time, which halves their time: Go unrolls no loop.
func widen[T integer, U unsigned](out []T, in []U, least, scale T) {
	for ; len(in) >= 4 && len(out) >= 4; in, out = in[4:], out[4:] {
		out[0], out[1] = (T(in[0])+least)*scale, (T(in[1])+least)*scale
		out[2], out[3] = (T(in[2])+least)*scale, (T(in[3])+least)*scale
	}
	for i, v := range in {
		out[i] = (T(v) + least) * scale
	}
}

func gather[U unsigned](out []int32, in []U, table []int32) {
	for ; len(in) >= 4 && len(out) >= 4; in, out = in[4:], out[4:] {
		out[0], out[1], out[2], out[3] = table[in[0]], table[in[1]], table[in[2]], table[in[3]]
	}
	for i, v := range in {
		out[i] = table[v]
	}
}
