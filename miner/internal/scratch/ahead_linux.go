package scratch

import "golang.org/x/sys/unix"

// expect has the kernel start to read an extent.
func (f *File) expect(at Extent) {
	_ = unix.Fadvise(int(f.file.Fd()), at.Offset, at.Size, unix.FADV_WILLNEED) // A kernel that refuses is only slower.
}
