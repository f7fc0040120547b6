package money

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// maxBits bounds the results that [Decimal.Huge] lets pass, and so the time that one step takes.
const maxBits = 8192

// Sign returns -1, 0 or 1.
func (d Decimal) Sign() int {
	if d.wide != nil {
		return d.wide.Sign()
	}
	return cmp.Compare(d.digits, 0)
}

// Neg returns -d.
func (d Decimal) Neg() Decimal {
	if d.wide != nil || d.digits == math.MinInt64 {
		return Decimal{wide: new(big.Rat).Neg(d.rat())}
	}
	d.digits = -d.digits
	return d
}

// Add returns d + other.
func (d Decimal) Add(other Decimal) Decimal {
	x, y, ok := d, other, d.sameUnit(other)
	if !ok {
		x, y, ok = commonUnit(d, other)
	}
	if sum := x.digits + y.digits; ok && (x.digits^sum)&(y.digits^sum) >= 0 {
		x.digits = sum
		return x
	}
	return Decimal{wide: new(big.Rat).Add(d.rat(), other.rat())}
}

// Sub returns d - other.
func (d Decimal) Sub(other Decimal) Decimal {
	if rest := d.digits - other.digits; d.sameUnit(other) && (d.digits^other.digits)&(d.digits^rest) >= 0 {
		d.digits = rest
		return d
	}
	return d.Add(other.Neg())
}

// Mul returns d × other.
func (d Decimal) Mul(other Decimal) Decimal {
	digits, ok := times(d.digits, magnitude(other.digits))
	if other.digits < 0 {
		digits = -digits
	}
	exponent, divisor := d.exponent+other.exponent, uint64(d.divisor|other.divisor)
	if d.divisor != 0 && other.divisor != 0 {
		divisor = uint64(d.divisor) * uint64(other.divisor)
	}
	if ok && d.wide == nil && other.wide == nil && divisor <= math.MaxUint32 && exponent >= -maxExponent && exponent <= maxExponent {
		return Decimal{digits: digits, exponent: exponent, divisor: uint32(divisor)}
	}
	return Decimal{wide: new(big.Rat).Mul(d.rat(), other.rat())}
}

// Div returns d / other, which must not be 0.
func (d Decimal) Div(other Decimal) Decimal {
	if other.wide != nil || magnitude(other.digits) > math.MaxUint32 {
		return Decimal{wide: new(big.Rat).Quo(d.rat(), other.rat())}
	}
	return d.Mul(Decimal{
		digits: int64(other.Sign()) * int64(max(other.divisor, 1)), exponent: -other.exponent, divisor: uint32(magnitude(other.digits)),
	})
}

// Cmp returns -1, 0 or 1 where d is less than, equal to or greater than other.
func (d Decimal) Cmp(other Decimal) int {
	if d.sameUnit(other) || other == (Decimal{}) && d.wide == nil {
		return cmp.Compare(d.digits, other.digits)
	}
	if x, y, ok := commonUnit(d, other); ok {
		return cmp.Compare(x.digits, y.digits)
	}
	return d.rat().Cmp(other.rat())
}

// Equal reports whether d and other are the same number, however they are spelled.
func (d Decimal) Equal(other Decimal) bool { return d.Cmp(other) == 0 }

// Huge reports whether d has thousands of digits, so that more arithmetic on it would be slow.
func (d Decimal) Huge() bool {
	return d.wide != nil && d.wide.Num().BitLen()+d.wide.Denom().BitLen() > maxBits
}

// Int returns d, and reports whether it is a whole number that fits.
func (d Decimal) Int() (int64, bool) {
	if d.sameUnit(Decimal{}) {
		return d.digits, true
	}
	exact := d.rat()
	return exact.Num().Int64(), exact.IsInt() && exact.Num().IsInt64()
}

func (d Decimal) sameUnit(other Decimal) bool {
	return d.exponent == other.exponent && d.divisor == other.divisor && d.wide == nil && other.wide == nil
}

// commonUnit writes both numbers with one exponent and divisor, if they then still fit.
func commonUnit(a, b Decimal) (x, y Decimal, ok bool) {
	exponent := min(a.exponent, b.exponent)
	if a.wide != nil || b.wide != nil || max(a.exponent, b.exponent)-exponent >= int32(len(powers)) {
		return a, b, false
	}
	x, y = Decimal{exponent: exponent, divisor: a.divisor}, Decimal{exponent: exponent, divisor: a.divisor}
	var xFits, yFits bool
	x.digits, xFits = times(a.digits, powers[a.exponent-exponent])
	y.digits, yFits = times(b.digits, powers[b.exponent-exponent])
	if ok = xFits && yFits; a.divisor == b.divisor || !ok {
		return x, y, ok
	}
	under, over := uint64(max(a.divisor, 1)), uint64(max(b.divisor, 1))
	x.digits, xFits = times(x.digits, over)
	y.digits, yFits = times(y.digits, under)
	x.divisor, y.divisor = uint32(under*over), uint32(under*over)
	return x, y, xFits && yFits && under*over <= math.MaxUint32
}

// times returns n × factor, and reports whether that fits in 63 bits and a sign.
func times(n int64, factor uint64) (int64, bool) {
	high, low := bits.Mul64(magnitude(n), factor)
	return n * int64(factor), high == 0 && low <= math.MaxInt64
}

func magnitude(n int64) uint64 {
	sign := n >> 63
	return uint64(n ^ sign - sign)
}
