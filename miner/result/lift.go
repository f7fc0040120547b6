package result

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
)

// appendLift appends how many times more often set's items occur together than they would if they
// were independent, rounded half to even.
func (r *Result) appendLift(text []byte, set *Itemset) []byte {
	// A result that was read back from a file does not know its transactions.
	if set.Support == 0 || r.transactions(set) == 0 {
		return text
	}
	rounded, scale := r.lift(set)
	if rounded == 1000 {
		rounded, scale = 100, scale+1
	}
	return appendDigits(text, [3]byte{byte('0' + rounded/100), byte('0' + rounded/10%10), byte('0' + rounded%10)}, scale+2)
}

// appendDigits appends d.dd × 10^exponent with no trailing zeros, and with an exponent only from a
// million up: 0.0123, 1, 2.78, 27800, 2.78e+06.
func appendDigits(text []byte, digits [3]byte, exponent int) []byte {
	switch {
	case exponent >= 6:
		text = append(appendFraction(append(text, digits[0]), digits[1:]), "e+"...)
		if exponent < 10 {
			text = append(text, '0')
		}
		return strconv.AppendInt(text, int64(exponent), 10)
	case exponent >= 2:
		return append(append(text, digits[:]...), "000"[:exponent-2]...)
	case exponent >= 0:
		return appendFraction(append(text, digits[:exponent+1]...), digits[exponent+1:])
	default:
		text = append(text, "0."...)
		for range -exponent - 1 {
			text = append(text, '0')
		}
		return append(text, bytes.TrimRight(digits[:], "0")...)
	}
}

func appendFraction(text, digits []byte) []byte {
	if digits = bytes.TrimRight(digits, "0"); len(digits) == 0 {
		return text
	}
	return append(append(text, '.'), digits...)
}

// lift returns set's lift as rounded × 10^scale, with rounded from 100 to 1000.
func (r *Result) lift(set *Itemset) (rounded, scale int) {
	total := float64(r.transactions(set))
	value := float64(set.Support) / total
	for _, index := range set.Items {
		value *= total / float64(r.Items[index].Support)
		// A long itemset's lift is past any float, so its exponent is kept apart.
		if value >= 1e200 {
			value, scale = value/1e200, scale+200
		}
	}
	shift := int(math.Floor(math.Log10(value))) - 2
	value, scale = value/math.Pow10(shift), scale+shift

	// Each item adds an error below 1e-12 to a value below 1000. Only a value that close to a half
	// can round the wrong way, and integers settle it.
	whole, fraction := math.Modf(value)
	side := fraction - 0.5
	if math.Abs(side) <= 1e-12*float64(len(set.Items)+4) {
		side = float64(r.compareLift(set, 10*int64(whole)+5, scale-1))
	}
	rounded = int(whole)
	if side > 0 || side == 0 && rounded%2 == 1 {
		rounded++
	}
	return rounded, scale
}

// compareLift returns the sign of set's exact lift minus digits × 10^scale.
func (r *Result) compareLift(set *Itemset, digits int64, scale int) int {
	power := func(base int64, exponent int) *big.Int {
		return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(max(exponent, 0))), nil)
	}
	lift := power(r.transactions(set), len(set.Items)-1)
	lift.Mul(lift, big.NewInt(set.Support)).Mul(lift, power(10, -scale))
	other := power(10, scale)
	other.Mul(other, big.NewInt(digits))
	for _, index := range set.Items {
		other.Mul(other, big.NewInt(r.Items[index].Support))
	}
	return lift.Cmp(other)
}

// transactions is that of [Result.GroupAt], without the copy of a whole Group for each itemset.
func (r *Result) transactions(set *Itemset) int64 {
	if len(r.Groups) == 0 {
		return r.Dataset.Transactions
	}
	return r.Groups[set.Group].Dataset.Transactions
}
