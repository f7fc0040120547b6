package dictionary

import (
	"unsafe"

	"paydirt.dev/paydirt/miner/internal/huge"
	"paydirt.dev/paydirt/miner/internal/parallel"
)

// Union gives the keys of several dictionaries a single numbering. It returns the wanted keys, and
// for each dictionary where its own stand among them. One dictionary that wants a key is enough.
//
// The keys keep the order in which they were added. With millions of them, a scan of the data then
// goes through a table of items mostly from front to back.
func Union(parts []*Dictionary, wanted func(part int, number int32) bool) (keys Keys, numberings [][]int32) {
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

	keys.kept = make([]bool, len(firsts))
	for i, numbering := range numberings {
		keys.parts = append(keys.parts, Dictionary{text: parts[i].text, ends: parts[i].ends})
		for own, first := range numbering {
			keys.kept[first] = keys.kept[first] || wanted(i, int32(own))
		}
	}
	// A key's first place comes before all its others, so its final number is there by then.
	for place, first := range firsts {
		if firsts[place] = firsts[first]; int(first) == place {
			firsts[place] = int32(keys.count)
		}
		if keys.kept[place] {
			keys.count++
		}
	}
	return keys, numberings
}

// Keys are those of a [Union]. They hold no pointer for each key, which every garbage collection would
// have to follow, so a caller with millions of them makes the strings as late as it can.
type Keys struct {
	// parts have no hash tables. kept tells, for each key of each in turn, whether it is in the union.
	parts []Dictionary
	kept  []bool
	count int
}

// Len returns the number of keys.
func (k Keys) Len() int { return k.count }

// Strings returns the keys in the order of their numbers.
func (k Keys) Strings() []string {
	keys, kept := huge.Make[string](0, k.count), k.kept
	for _, part := range k.parts {
		for own, isKept := range kept[:part.Len()] {
			if isKept {
				// A dictionary never changes a key's bytes, so the string may share them.
				key := part.Key(int32(own))
				keys = append(keys, unsafe.String(unsafe.SliceData(key), len(key)))
			}
		}
		kept = kept[part.Len():]
	}
	return keys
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
