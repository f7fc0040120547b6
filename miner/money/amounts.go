package money

import (
	"errors"
	"slices"
)

// ErrOverflow says that amounts do not fit in 64-bit fixed point.
var ErrOverflow = errors.New("the utilities are too large to add up exactly: " +
	"their sum without signs, counted in the last decimal place in use, must stay under 2^62 (4.6e18); " +
	"round them or use a larger unit")

// Amounts is a list of amounts with the fewest decimal places that hold them all.
type Amounts struct {
	Values []int64
	Places int
}

// Reset empties the list and keeps its memory.
func (a *Amounts) Reset() { a.Values, a.Places = a.Values[:0], 0 }

// AppendProduct appends x × y, rounded once, half to even, to [MaxPlaces].
func (a *Amounts) AppendProduct(x, y Decimal) error {
	amount, places, ok := product(x, y)
	for places > a.Places && amount%10 == 0 {
		amount, places = amount/10, places-1
	}
	if places < a.Places && ok {
		amount, ok = shifted(amount, a.Places-places)
	}
	if places > a.Places {
		for i := 0; i < len(a.Values) && ok; i++ {
			a.Values[i], ok = shifted(a.Values[i], places-a.Places)
		}
		a.Places = places
	}
	if !ok {
		return ErrOverflow
	}
	a.Values = append(a.Values, amount)
	return nil
}

// Trim drops the places that no amount needs any more, after some were removed.
func (a *Amounts) Trim() {
	for a.Places > 0 && !slices.ContainsFunc(a.Values, func(v int64) bool { return v%10 != 0 }) {
		for i := range a.Values {
			a.Values[i] /= 10
		}
		a.Places--
	}
}

func shifted(amount int64, places int) (int64, bool) { return times(amount, powers[places]) }
