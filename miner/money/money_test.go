package money_test

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/money"
)

func TestParseWritten(t *testing.T) {
	// Each text is given with what it means under a decimal point and under a decimal comma.
	for text, want := range map[string][2]string{
		"12": {"12", "12"}, "1e3": {"1000", "1000"}, "$ -": {"0", "0"}, "1 234": {"1234", "1234"},
		"$2.39 ": {"2.39", ""}, "-$40.00": {"-40", ""}, "(40.00)": {"-40", ""}, "40.5-": {"-40.5", ""}, "$.5": {"0.5", ""},
		"0,90 €": {"", "0.9"}, "1.234,56": {"", "1234.56"}, "1,234.56": {"1234.56", ""}, "−1\u202f234,5": {"", "-1234.5"},
		"1.234": {"1.234", "1234"}, "($1,234)": {"-1234", "-1.234"}, "0.234": {"0.234", ""}, "1234,567": {"", "1234.567"},
		"12,34,567": {"1234567", ""}, "1'234.5": {"1234.5", ""}, "EUR 1,5e1": {"", "15"}, "Rs.5": {"5", "5"},
		"2.550000000000000000000": {"2.55", ""}, "-0.12345678901234567890123": {"-0.12345678901234567890123", ""},
		"4,-": {"", "4"}, "-1.234,-- €": {"", "-1234"}, "Fr. 4.–": {"4", ""}, "4.50,-": {},
		"": {}, "-": {}, "5%": {}, "5k": {}, "5 PCS": {}, "1,23,4": {}, "1.2.3": {}, "(-4)": {}, "(4": {}, "1 2": {}, "1e9999": {}, "5¢": {},
	} {
		written := money.ParseWritten([]byte(text))
		var got [2]string
		for i, mark := range []money.Marks{money.Point, money.Comma} {
			if written.Marks&mark != 0 {
				got[i] = written.With(mark).String()
			}
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestProductRoundsOnceHalfToEven(t *testing.T) {
	for _, c := range [][3]string{
		{"0.0000005", "1", "0"}, {"0.0000015", "1", "0.000002"}, {"-0.0000025", "1", "-0.000002"},
		{"0.0000004", "3", "0.000001"}, {"0.00000050000000000000000001", "1", "0.000001"},
		{"0.30000000000000004", "80995", "24298.5"}, {"4000000000000000.0000", "1000.0", "4000000000000000000"},
		{"1e-300", "1e300", "1"}, {"1.5e3", "-2", "-3000"},
	} {
		x, _ := money.Parse([]byte(c[0]))
		y, _ := money.Parse([]byte(c[1]))
		var a money.Amounts
		if err := a.AppendProduct(x, y); err != nil || money.Format(a.Values[0], a.Places) != c[2] {
			t.Errorf("%s × %s = %v, %v; want %s", c[0], c[1], a, err, c[2])
		}
	}
}

func TestAmountsUseFewestPlaces(t *testing.T) {
	var a money.Amounts
	one := money.New(1, 0)
	for _, d := range []money.Decimal{money.New(300, -2), money.New(2500, -3), one} {
		if err := a.AppendProduct(d, one); err != nil {
			t.Fatal(err)
		}
	}
	if a.Places != 1 || [3]int64(a.Values) != [3]int64{30, 25, 10} {
		t.Errorf("got %v", a)
	}
	if err := a.AppendProduct(money.New(1, 18), one); !errors.Is(err, money.ErrOverflow) {
		t.Errorf("got %v, want an overflow", err)
	}
}

func TestFromFloatIsShortest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		f := float64(random.Int64N(1<<random.IntN(56))) / math.Pow10(random.IntN(6))
		if d, _ := money.FromFloat(f, 64); d.String() != strconv.FormatFloat(f, 'f', -1, 64) {
			t.Fatalf("%v became %s", f, d)
		}
	}
}

func TestArithmeticIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	operand := func() (money.Decimal, *big.Rat) {
		digits := random.Int64() >> random.IntN(64) * int64(1-2*random.IntN(2))
		if random.IntN(50) == 0 {
			digits = math.MinInt64
		}
		d := money.New(digits, 2-random.IntN(1+random.IntN(24)))
		exact, _ := new(big.Rat).SetString(d.String())
		return d, exact
	}
	for range 10_000 {
		d, exact := operand()
		for range 1 + random.IntN(4) {
			other, factor := operand()
			if got, want := d.Cmp(other), exact.Cmp(factor); got != want {
				t.Fatalf("%s against %s is %d", exact, factor, got)
			}
			switch step := random.IntN(4); {
			case step == 0:
				d, exact = d.Add(other), exact.Add(exact, factor)
			case step == 1:
				d, exact = other.Sub(d), exact.Sub(factor, exact)
			case step == 2 || exact.Sign() == 0:
				d, exact = d.Mul(other), exact.Mul(exact, factor)
			default:
				d, exact = other.Div(d), exact.Quo(factor, exact)
			}
		}
		var a money.Amounts
		if err := a.AppendProduct(d, money.New(1, 0)); err != nil {
			if exact.Abs(exact).Cmp(big.NewRat(9e12, 1)) < 0 {
				t.Fatalf("%s: %v", exact, err)
			}
			continue
		}
		got := big.NewRat(a.Values[0], money.Scale(a.Places))
		off := new(big.Rat).Sub(got, exact)
		odd := a.Places == money.MaxPlaces && a.Values[0]%2 != 0
		if side := off.Abs(off).Cmp(big.NewRat(1, 2e6)); side > 0 || side == 0 && odd {
			t.Fatalf("%s was rounded to %s", exact, got)
		}
	}
	if third := money.New(-2, 0).Div(money.New(3, 0)); third.String() != "-0.666667" || third.Mul(money.New(3, 0)).String() != "-2" {
		t.Errorf("-2/3 is %s", third)
	}
}

// FuzzProduct holds both parsers and the rounding against rational arithmetic.
func FuzzProduct(f *testing.F) {
	f.Add("1.2345675", "-3e-1")
	f.Add("($1,234.50)", "0.12345678901234567890123")
	f.Fuzz(func(t *testing.T, left, right string) {
		x := money.ParseWritten([]byte(left)).With(money.Point)
		y, ok := money.Parse([]byte(right))
		var a money.Amounts
		if !ok || a.AppendProduct(x, y) != nil {
			return
		}
		exact, _ := new(big.Rat).SetString(x.String())
		factor, _ := new(big.Rat).SetString(right)
		off := exact.Sub(exact.Mul(exact, factor), big.NewRat(a.Values[0], money.Scale(a.Places)))
		if off.Abs(off).Cmp(big.NewRat(1, 2e6)) > 0 {
			t.Errorf("%s × %s = %v", x, right, a)
		}
	})
}

// FuzzParseWritten holds people's spellings against those of programs, and each mark against the other.
func FuzzParseWritten(f *testing.F) {
	f.Add("-1234.5e1")
	f.Add("(1.234,50 €)")
	f.Fuzz(func(t *testing.T, text string) {
		written := money.ParseWritten([]byte(text))
		point := written.With(money.Point)
		if want, ok := money.Parse([]byte(text)); ok && written.Marks&money.Point != 0 && !point.Equal(want) {
			t.Errorf("%q is %s, want %s", text, point, want)
		}
		swapped := money.ParseWritten([]byte(strings.NewReplacer(".", ",", ",", ".").Replace(text)))
		if written.Marks&money.Point != 0 && swapped.Marks&money.Comma != 0 && !swapped.With(money.Comma).Equal(point) {
			t.Errorf("%q is %s, and %s with its marks swapped", text, point, swapped.With(money.Comma))
		}
	})
}
