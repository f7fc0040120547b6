package result

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// BundlesDigest stands for which itemsets each list holds, whatever their ranks and figures. Two
// results differ in it where [Diff] finds an itemset that is new or gone. Schedules store it, so it
// must not change between releases.
func (r *Result) BundlesDigest() string {
	var sum uint64 // A sum does not depend on the order.
	var text []byte
	add := func(name string) { text = append(binary.AppendUvarint(text, uint64(len(name))), name...) }
	for _, set := range r.Itemsets {
		text = text[:0]
		for _, value := range r.GroupAt(set.Group).Values {
			add(value)
		}
		if item, ok := set.ForItem(); ok {
			add(r.Items[item].Name)
		}
		for _, item := range set.Items {
			add(r.Items[item].Name)
		}
		hash := sha256.Sum256(text)
		sum += binary.BigEndian.Uint64(hash[:])
	}
	return fmt.Sprintf("%016x", sum)
}
