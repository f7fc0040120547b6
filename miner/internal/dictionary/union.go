package dictionary

import (
	"unsafe"

	"paydirt.dev/paydirt/miner/internal/parallel"
)

// Union gives the keys of several dictionaries a single numbering. It returns the wanted keys, and
// for each dictionary where its own stand among them. One dictionary that wants a key is enough.
//
// The keys keep the order in which they were added. With millions of them, a scan of the data then
// goes through a table of items mostly from front to back.
func Union(parts []*Dictionary, wanted func(part int, number int32) bool) (keys []string, numberings [][]int32) {
	// At first a key's number is its place in the first dictionary that has it, after all keys of earlier ones.
	starts := make([]int32, len(parts)+1)
	for i, part := range parts {
		starts[i+1] = starts[i] + int32(part.Len())
	}
	firsts := make([]int32, starts[len(parts)])
	for i := range parts {
		numberings = append(numberings, firsts[starts[i]:starts[i+1]])
		parallel.For(len(parts), (parts[i].Len()+findBatch-1)/findBatch, func(_, batch int) {
			from := batch * findBatch
			findFirsts(parts[:i+1], starts, int32(from), numberings[i][from:min(from+findBatch, parts[i].Len())])
		})
	}

	numbers, count := make([]int32, len(firsts)), 0
	for i, numbering := range numberings {
		for own, first := range numbering {
			if numbers[first] == 0 && wanted(i, int32(own)) {
				numbers[first], count = 1, count+1
			}
		}
	}
	keys = make([]string, 0, count)
	for i, part := range parts {
		for own := range int32(part.Len()) {
			if number := &numbers[starts[i]+own]; *number != 0 {
				// A dictionary never changes a key's bytes, so the string may share them.
				key := part.Key(own)
				*number, keys = int32(len(keys)), append(keys, unsafe.String(unsafe.SliceData(key), len(key)))
			}
		}
	}
	for i, first := range firsts {
		firsts[i] = numbers[first]
	}
	return keys, numberings
}

// findBatch is the number of keys whose slots are fetched together.
const findBatch = 256

// findFirsts fills firsts for some keys of the last dictionary, starting with the key that has this number.
func findFirsts(parts []*Dictionary, starts []int32, number int32, firsts []int32) {
	last := len(parts) - 1
	var prints [findBatch]Print
	missing := make([]int32, 0, findBatch)
	for i := range firsts {
		if firsts[i] = starts[last] + number + int32(i); last > 0 {
			prints[i], missing = PrintOf(parts[last].Key(number+int32(i))), append(missing, int32(i))
		}
	}
	for earlier, part := range parts[:last] {
		if part.Len() == 0 {
			continue
		}
		part.Fetch(prints[:], missing)
		left := missing[:0]
		for _, i := range missing {
			if found := part.probe(prints[i], parts[last].Key(number+i)).number; found > 0 {
				firsts[i] = starts[earlier] + found - 1
			} else {
				left = append(left, i)
			}
		}
		missing = left
	}
}
