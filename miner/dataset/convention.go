package dataset

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// A convention is how a whole column is spelled: its decimal mark, or its order of day and month.
// It starts as a set of options, and each value may rule some out.
type convention[Set ~uint8] struct {
	all      Set
	conflict string // what it means if no option is left
	failure  *scan.FirstError

	ruledOut atomic.Uint32

	mu        sync.Mutex
	witnesses [3]witness // for each option, the first value that rules it out
}

type witness struct {
	at    scan.Position
	place format.Place
	value string
}

// left returns the options that no value so far has ruled out.
func (c *convention[Set]) left() Set { return c.all &^ Set(c.ruledOut.Load()) }

// settled reports whether at most one option is left.
func (c *convention[Set]) settled() bool { return bits.OnesCount8(uint8(c.left())) <= 1 }

// narrow notes a value that fits only some options. Once none is left, it notes an error at the
// first row that proves it, and corrects that as earlier rows come in.
func (c *convention[Set]) narrow(fits Set, column string, w witness) {
	c.mu.Lock()
	defer c.mu.Unlock()
	options := c.witnesses[:bits.Len8(uint8(c.all))]
	for i := range options {
		if fits&(1<<i) == 0 && (options[i].value == "" || w.at.Before(options[i].at)) {
			options[i] = w
		}
	}
	if c.ruledOut.Or(uint32(c.all &^ fits)); c.left() != 0 {
		return
	}
	ordered := slices.SortedFunc(slices.Values(options), func(a, b witness) int { return a.at.Compare(b.at) })
	ordered = slices.Compact(ordered)
	earlier, last := ordered[max(len(ordered)-2, 0)], ordered[len(ordered)-1]
	c.failure.Note(last.at, cellError(last.place, column,
		fmt.Errorf("%s and %s (%s) %s", format.Quote(last.value), format.Quote(earlier.value), earlier.place, c.conflict)))
}

func cellError(place format.Place, column string, cause error) error {
	return place.Errorf("column %s: %w", format.Quote(column), cause)
}
