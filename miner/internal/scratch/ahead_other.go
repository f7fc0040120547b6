//go:build !linux

package scratch

func (f *File) expect(Extent) {}
