package money

import (
	"math"
	"math/big"
	"strconv"
)

// A Decimal is an exact number of any precision: one that the data spells, or the result of arithmetic on
// such. The zero value is 0.
type Decimal struct {
	// The number is digits × 10^exponent, over divisor unless that is 0.
	digits   int64
	exponent int32
	divisor  uint32
	// wide stands in for all three where they are too small.
	wide *big.Rat
}

// Bounds on what Parse takes. They are past those of a double, and keep big arithmetic cheap.
const (
	maxDigits   = 400
	maxExponent = 999
)

var powers = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// Scale returns 10^places, for places from 0 to [MaxPlaces].
func Scale(places int) int64 { return int64(powers[places]) }

// New returns digits × 10^exponent.
func New(digits int64, exponent int) Decimal {
	return Decimal{digits: digits, exponent: int32(exponent)}
}

// FromBig returns digits × 10^exponent, and may change digits.
func FromBig(digits *big.Int, exponent int) Decimal {
	// Warehouses pad short numbers with many zeros.
	for unit, rest := big.NewInt(1e6), new(big.Int); !digits.IsInt64(); exponent += 6 {
		if digits.QuoRem(digits, unit, rest); rest.Sign() != 0 {
			return Decimal{wide: scaled(digits.Add(digits.Mul(digits, unit), rest), exponent)}
		}
	}
	return New(digits.Int64(), exponent)
}

// FromFloat returns the shortest decimal that reads back as f, a float of 32 or 64 bits. It
// reports false for an infinity or NaN.
func FromFloat(f float64, bitSize int) (Decimal, bool) {
	// No two decimals of 15 digits share a double, so one that reads back is the shortest.
	if cents := math.RoundToEven(f * 100); bitSize == 64 && math.Abs(cents) < 1e15 && cents/100 == f {
		return New(int64(cents), -2), true
	}
	var buffer [32]byte
	return Parse(strconv.AppendFloat(buffer[:0], f, 'e', -1, bitSize))
}

// Parse reads a number as programs write it: a sign, digits, a decimal point and an exponent.
func Parse(text []byte) (Decimal, bool) {
	body := text
	if len(body) > 0 && (body[0] == '-' || body[0] == '+') {
		body = body[1:]
	}
	var d Decimal
	point, end := -1, 0
	for ; end < len(body); end++ {
		if c := body[end] - '0'; c <= 9 {
			d.digits = d.digits*10 + int64(c)
		} else if body[end] == '.' && point < 0 {
			point = end
		} else {
			break
		}
	}
	count := end
	if point >= 0 {
		count, d.exponent = end-1, int32(point+1-end)
	}
	if count == 0 || count > maxDigits {
		return Decimal{}, false
	}
	if end < len(body) {
		exponent, err := strconv.Atoi(string(body[end+1:]))
		if body[end]|0x20 != 'e' || err != nil || exponent < -maxExponent || exponent > maxExponent {
			return Decimal{}, false
		}
		d.exponent += int32(exponent)
	}
	if count > 18 {
		return parseLong(body[:end], int(d.exponent), text[0] == '-'), true
	}
	if text[0] == '-' {
		d.digits = -d.digits
	}
	return d, true
}

// parseLong drops trailing zeros first: warehouses pad short numbers with many.
func parseLong(mantissa []byte, exponent int, negative bool) Decimal {
	digits := make([]byte, 0, 48)
	for _, c := range mantissa {
		if c != '.' {
			digits = append(digits, c)
		}
	}
	for len(digits) > 1 && digits[len(digits)-1] == '0' {
		digits, exponent = digits[:len(digits)-1], exponent+1
	}
	var d Decimal
	if small, err := strconv.ParseInt(string(digits), 10, 64); err == nil {
		d = New(small, exponent)
	} else {
		wide, _ := new(big.Int).SetString(string(digits), 10)
		d = FromBig(wide, exponent)
	}
	if negative {
		return d.Neg()
	}
	return d
}

// Pack returns d in 63 bits, for [Unpack], and reports whether it fits.
func (d Decimal) Pack() (int64, bool) {
	packed := d.digits<<8 | int64(uint8(d.exponent))
	return packed, Unpack(packed<<1>>1) == d
}

// Unpack returns the number that was packed.
func Unpack(packed int64) Decimal { return New(packed>>8, int(int8(packed))) }

func (d Decimal) rat() *big.Rat {
	if d.wide != nil {
		return d.wide
	}
	exact := scaled(big.NewInt(d.digits), int(d.exponent))
	return exact.Quo(exact, big.NewRat(int64(max(d.divisor, 1)), 1))
}

func scaled(digits *big.Int, exponent int) *big.Rat {
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(exponent, -exponent))), nil)
	if exponent < 0 {
		return new(big.Rat).SetFrac(digits, power)
	}
	return new(big.Rat).SetInt(power.Mul(power, digits))
}

// String writes d with no trailing zeros and no exponent. A quotient that never ends is rounded to
// [MaxPlaces].
func (d Decimal) String() string { return string(d.Append(make([]byte, 0, 24))) }

// Append appends what [Decimal.String] returns.
func (d Decimal) Append(text []byte) []byte {
	if d.wide == nil && d.divisor == 0 && d.exponent <= 0 && d.exponent > -19 {
		return Append(text, d.digits, int(-d.exponent))
	}
	exact := d.rat()
	places, ends := exact.FloatPrec()
	if !ends {
		return FromBig(roundedUnits(exact), -MaxPlaces).Append(text)
	}
	return append(text, exact.FloatString(places)...)
}
