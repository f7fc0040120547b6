package report

import (
	"slices"

	"paydirt.dev/paydirt/miner/result"
)

// spellings holds one format's text for each item of a result, so that an item is escaped once
// however many itemsets have it.
type spellings []string

func spell(r *result.Result, text func(result.Item) string) spellings {
	all := make(spellings, len(r.Items))
	for i, item := range r.Items {
		all[i] = text(item)
	}
	return all
}

// A joiner writes an itemset's items with a separator between them, which is most of the work of
// printing a long result.
type joiner struct {
	spellings
	separator string
	// slots holds each text with its separator, if all fit. Copying a whole slot takes one instruction,
	// where copying a few bytes takes a call.
	slots []slot
}

// A slot has its text's length in its last byte.
type slot [16]byte

func (s spellings) joinedBy(separator string) *joiner {
	j := &joiner{spellings: s, separator: separator}
	if slices.ContainsFunc(s, func(text string) bool { return len(text)+len(separator) >= len(slot{}) }) {
		return j
	}
	j.slots = make([]slot, len(s))
	for i, text := range s {
		j.slots[i][len(slot{})-1] = byte(copy(j.slots[i][:], text+separator))
	}
	return j
}

// join appends the items, of which there is at least one.
func (j *joiner) join(text []byte, items []int32) []byte {
	if j.slots == nil {
		for _, item := range items {
			text = append(append(text, j.spellings[item]...), j.separator...)
		}
		return text[:len(text)-len(j.separator)]
	}
	end := len(text)
	text = slices.Grow(text, len(items)*len(slot{}))
	text = text[:cap(text)]
	for _, item := range items {
		filled := &j.slots[item]
		*(*slot)(text[end:]) = *filled
		end += int(filled[len(slot{})-1])
	}
	return text[:end-len(j.separator)]
}
