package database

import (
	"slices"
	"unsafe"

	"paydirt.dev/paydirt/miner/internal/scratch"
)

type number interface{ byte | int32 | uint64 }

// A List holds numbers that a run needs beside its blocks, such as a part of an index. It hides
// whether they are in memory or on a store's scratch disk.
type List[T number] struct {
	values []T
	// store is nil unless the values are at extent in its file.
	store  *Store
	extent scratch.Extent
}

// NewList returns a list that owns values. With onDisk it moves them to the store's disk, if the store
// may have one. [Store.Err] tells whether that failed.
func NewList[T number](s *Store, values []T, onDisk bool) List[T] {
	if !onDisk || len(values) == 0 || s.InMemory {
		return List[T]{values: values}
	}
	l := List[T]{store: s, extent: scratch.Extent{Size: int64(len(bytesOf(values)))}}
	file, err := s.open()
	if err == nil {
		l.extent, err = file.Append(bytesOf(values))
	}
	s.Fail(err)
	return l
}

// Part returns the list of the values from one index up to another.
func (l *List[T]) Part(from, to int) List[T] {
	if l.store == nil {
		return List[T]{values: l.values[from:to]}
	}
	size := int64(unsafe.Sizeof(T(0)))
	return List[T]{store: l.store, extent: scratch.Extent{Offset: l.extent.Offset + int64(from)*size, Size: int64(to-from) * size}}
}

// Values returns the numbers, which the caller must not change. They may be read into buffer, and so
// hold only until its next use. They are all 0 where the disk failed.
func (l *List[T]) Values(buffer *[]T) []T {
	if l.store == nil {
		return l.values
	}
	return l.read(buffer)
}

func (l *List[T]) read(buffer *[]T) []T {
	length := int(l.extent.Size) / int(unsafe.Sizeof(T(0)))
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	err := l.store.Err()
	if err == nil {
		_, err = l.store.file.Read(l.extent, bytesOf(*buffer))
	}
	if l.store.Fail(err); err != nil {
		clear(*buffer)
	}
	return *buffer
}

// bytesOf returns the memory of values. Only this process reads its scratch disk, so the order of bytes is no concern.
func bytesOf[T number](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}
