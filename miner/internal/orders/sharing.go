package orders

import (
	"slices"

	"paydirt.dev/paydirt/miner/internal/narrow"
)

// Sharing says what an order id in several files means.
type Sharing string

// The meanings. Unset is Merge, but refuses files that look like separate exports.
const (
	Unset    Sharing = ""
	Merge    Sharing = "Merge"
	Separate Sharing = "Separate"
	Once     Sharing = "Once"
)

// separateFiles makes an id in each file an order of its own.
func (b *batch) separateFiles(list files) {
	b.files, b.fileOf = list, b.split(func(p *part) []int32 { return slices.Repeat([]int32{p.file.number}, len(p.runs)) })
}

// keepOneCopy takes each order from the first file that has the most lines of it, since a download
// may end in the middle of an order. It returns the number of lines that it drops.
func (b *batch) keepOneCopy() (lines int64) {
	var lengths []int64
	lengthsOf := func(p *part) []int64 {
		lengths = narrow.Unpack(&p.lengths, 1, lengths)
		return lengths
	}
	best := make([]struct{ file, lines int32 }, b.limit())
	b.sumByFile(lengthsOf, func(file, order int32, lines int64) {
		if int32(lines) > best[order].lines {
			best[order].file, best[order].lines = file, int32(lines)
		}
	})
	for _, p := range b.parts {
		for run, length := range lengthsOf(p) {
			if length > 0 && best[p.runs[run]].file != p.file.number {
				p.runs[run], lines = dropped, lines+length
			}
		}
	}
	return lines
}
