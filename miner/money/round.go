package money

import (
	"math"
	"math/big"
	"math/bits"
)

// product returns a × b as amount × 10^-places, rounded half to even to at most MaxPlaces. It
// reports false where the amount passes 63 bits.
func product(a, b Decimal) (amount int64, places int, ok bool) {
	places = -int(a.exponent + b.exponent)
	high, size := bits.Mul64(magnitude(a.digits), magnitude(b.digits))
	if a.divisor|b.divisor != 0 || places > MaxPlaces {
		size, ok = round(high, size, uint64(max(a.divisor, 1))*uint64(max(b.divisor, 1)), MaxPlaces-places)
		places = MaxPlaces
	} else {
		ok = high == 0 && places >= 0
	}
	if !ok || size > math.MaxInt64 || a.wide != nil || b.wide != nil {
		return bigProduct(a, b)
	}
	if a.digits^b.digits < 0 {
		return -int64(size), places, true
	}
	return int64(size), places, true
}

// round returns a number of 128 bits × 10^shift / divisor, rounded half to even. It reports false where
// a step does not fit.
func round(high, low, divisor uint64, shift int) (uint64, bool) {
	var lost uint64
	switch {
	case max(shift, -shift) >= len(powers):
		return 0, false
	case shift < 0:
		lost, divisor = bits.Mul64(divisor, powers[-shift])
	default:
		lost = high
		high, low = bits.Mul64(low, powers[shift])
	}
	if lost != 0 || high >= divisor {
		return 0, false
	}
	quotient, rest := bits.Div64(high, low, divisor)
	if quotient > math.MaxInt64 {
		return 0, false
	}
	if rest > divisor-rest || rest == divisor-rest && quotient&1 == 1 {
		quotient++
	}
	return quotient, true
}

func bigProduct(a, b Decimal) (amount int64, places int, ok bool) {
	units, rest := roundedUnits(new(big.Rat).Mul(a.rat(), b.rat())), new(big.Int)
	for places = MaxPlaces; units.BitLen() > 63; places-- {
		if units.QuoRem(units, big.NewInt(10), rest); places == 0 || rest.Sign() != 0 {
			return 0, 0, false
		}
	}
	return units.Int64(), places, true
}

// roundedUnits returns exact × 10^MaxPlaces, rounded half to even.
func roundedUnits(exact *big.Rat) *big.Int {
	units := new(big.Int).Mul(exact.Num(), big.NewInt(Scale(MaxPlaces)))
	units, rest := units.QuoRem(units, exact.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).CmpAbs(exact.Denom()); side > 0 || side == 0 && units.Bit(0) == 1 {
		units.Add(units, big.NewInt(int64(exact.Sign())))
	}
	return units
}
