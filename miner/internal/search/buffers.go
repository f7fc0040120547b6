package search

import "paydirt.dev/paydirt/miner/internal/huge"

// resized returns s with length n and any content.
func resized[T any](s []T, n int) []T {
	if cap(s) >= n {
		return s[:n]
	}
	return huge.Make[T](n, max(n, 2*cap(s)))
}

// zeroed returns s with n zero values.
func zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return resized(s, n)
	}
	clear(s[:n])
	return s[:n]
}

// reserved is [slices.Grow] without writing to the new room, which costs no memory until it is used.
func reserved[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	grown := huge.Make[T](len(s), len(s)+n)
	copy(grown, s)
	return grown
}
