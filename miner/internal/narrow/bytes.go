package narrow

import (
	"encoding/binary"
	"unsafe"
)

// The byte form is for scratch disk, which only this process reads. So it is the list's own memory,
// after a head of its least value, length and width, and padded to keep the next list aligned.
const (
	headSize = 16
	padding  = "\x00\x00\x00\x00\x00\x00\x00"
)

// Size returns the bytes that the values take.
func (n *Ints) Size() int { return len(n.w8) + 2*len(n.w16) + 4*len(n.w32) + 8*len(n.w64) }

// Append appends the list's byte form to data.
func (n *Ints) Append(data []byte) []byte {
	data = binary.NativeEndian.AppendUint64(data, uint64(n.least))
	data = binary.NativeEndian.AppendUint32(data, uint32(n.Len()))
	data = binary.NativeEndian.AppendUint32(data, uint32(n.Size()/max(n.Len(), 1)))
	data = append(append(data, n.w8...), cast[byte](n.w16)...)
	data = append(append(data, cast[byte](n.w32)...), cast[byte](n.w64)...)
	return append(data, padding[:-n.Size()&7]...)
}

// Encode appends the byte form of values to data.
func Encode[T integer](data []byte, values []T) []byte {
	n := Pack(values)
	return n.Append(data)
}

// Expand returns the values of the list that starts data, in buffer's memory if they fit there, and the bytes after it.
func Expand[T integer](data []byte, buffer []T) (values []T, rest []byte) {
	n, rest := Decode(data)
	return Unpack(&n, 1, buffer), rest
}

// Decode returns the list that starts data, which shares its memory, and the bytes after it.
func Decode(data []byte) (n Ints, rest []byte) {
	n.least = int64(binary.NativeEndian.Uint64(data))
	length, width := int(binary.NativeEndian.Uint32(data[8:])), int(binary.NativeEndian.Uint32(data[12:]))
	values := data[headSize:][:length*width]
	switch width {
	case 1:
		n.w8 = values
	case 2:
		n.w16 = cast[uint16](values)
	case 4:
		n.w32 = cast[uint32](values)
	case 8:
		n.w64 = cast[uint64](values)
	}
	return n, data[headSize+(len(values)+7)&^7:]
}

// cast returns the memory of values as a list of another width.
func cast[To, From unsigned](values []From) []To {
	size := len(values) * int(unsafe.Sizeof(From(0)))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(values))), size/int(unsafe.Sizeof(To(0))))
}
