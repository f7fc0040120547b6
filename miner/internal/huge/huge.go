// Package huge makes large slices in huge pages, where the system has them. Random reads of such a slice
// miss the address cache less often, and filling it takes fewer page faults.
package huge

import "unsafe"

// leastBytes is two huge pages, so that a slice holds a whole one wherever it starts.
const leastBytes = 4 << 20

// Make is the built-in make.
func Make[T any](length, capacity int) []T {
	s := make([]T, length, capacity)
	if size := capacity * int(unsafe.Sizeof(*new(T))); size >= leastBytes {
		advise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), size))
	}
	return s
}
