package money

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Marks is a set of decimal marks.
type Marks uint8

// The decimal marks.
const (
	Point Marks = 1 << iota
	Comma
)

// Written is a number as a person wrote it, with a sign, a currency or grouped digits.
type Written struct {
	// Value is the number if the mark in it is a decimal mark.
	Value Decimal
	// Marks holds the decimal marks under which the text is a number, and is empty if it is none.
	Marks Marks
	// doubt is the one mark in a text such as 1,234, which may as well group digits.
	doubt Marks
	// Currency is 0 where the text names none.
	Currency Currency
}

// Ambiguous reports whether the number depends on the decimal mark.
func (w Written) Ambiguous() bool { return w.doubt != 0 }

// With returns the number under one of its decimal marks.
func (w Written) With(mark Marks) Decimal {
	if w.doubt != 0 && w.doubt != mark {
		return New(w.Value.digits, 0)
	}
	return w.Value
}

// ParseWritten reads such spellings as 2.39, -$40.00, (40.00), 0,90 €, 4,-, 1.234,56, 1 234.5 and 1e3.
func ParseWritten(text []byte) Written {
	if w := ParseShort(text); w.Marks != 0 {
		return w
	}
	core, negative, currency, ok := stripCurrency(text)
	if !ok {
		return Written{}
	}
	w := ParseShort(core)
	if w.Marks == 0 {
		// Two marks, or an exponent, leave no doubt.
		if d, ok := parseGrouped(core, '.'); ok {
			w = Written{Value: d, Marks: Point}
		}
		if d, ok := parseGrouped(core, ','); ok {
			w = Written{Value: d, Marks: w.Marks | Comma}
		}
	}
	if negative {
		w.Value = w.Value.Neg()
	}
	w.Currency = currency
	return w
}

// ParseShort is [ParseWritten] for what nearly all numbers are: up to 18 digits with at most one mark.
func ParseShort(text []byte) Written {
	if len(text) > 18 || len(text) == 0 {
		return Written{}
	}
	sign := int64(1)
	if text[0] == '-' && len(text) > 1 {
		text, sign = text[1:], -1
	}
	var digits int64
	mark := -1
	for i, c := range text {
		switch {
		case c-'0' <= 9:
			digits = digits*10 + int64(c-'0')
		case (c == '.' || c == ',') && mark < 0 && len(text) > 1:
			mark = i
		default:
			return Written{}
		}
	}
	if mark < 0 {
		return Written{Value: New(sign*digits, 0), Marks: Point | Comma}
	}
	w := Written{Value: New(sign*digits, mark+1-len(text)), Marks: Point}
	if text[mark] == ',' {
		w.Marks = Comma
	}
	if w.Value.exponent == -3 && mark >= 1 && mark <= 3 && text[0] != '0' {
		w.Marks, w.doubt = Point|Comma, w.Marks
	}
	return w
}

// stripCurrency takes the sign and the currency off a number, in whichever order they stand.
func stripCurrency(text []byte) (core []byte, negative bool, currency Currency, ok bool) {
	start := bytes.IndexFunc(text, isDigit)
	if start < 0 {
		// A spreadsheet's accounting format writes zero as "$ -".
		var a affixes
		return []byte("0"), false, 0, a.read(text) && a.currencies == 1 && a.minus == 1 && a.open+a.close+a.plus == 0
	}
	end := bytes.LastIndexFunc(text, isDigit) + 1
	if start > 0 && (text[start-1] == '.' || text[start-1] == ',') && (start == 1 || !isLetter(text[start-2])) {
		start--
	}
	suffix := text[end:]
	if len(suffix) > 1 && (suffix[0] == ',' || suffix[0] == '.') {
		// In 4,- the dash stands for no cents.
		if rest := bytes.TrimLeft(suffix[1:], "-–—"); len(rest) < len(suffix)-1 {
			end, suffix = end+1, rest
		}
	}
	var before, after affixes
	ok = before.read(text[:start]) && after.read(suffix) &&
		before.currencies+after.currencies <= 1 &&
		before.close+after.open+after.plus == 0 && before.open == after.close &&
		before.open+before.plus+before.minus+after.minus <= 1
	return text[start:end], before.open+before.minus+after.minus > 0, before.currency | after.currency, ok
}

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// affixes counts what stands on one side of the digits.
type affixes struct {
	minus, plus, open, close, currencies int
	currency                             Currency
}

func (a *affixes) read(text []byte) bool {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch {
		case r == '-' || r == '−' || r == '–':
			a.minus++
		case r == '+':
			a.plus++
		case r == '(':
			a.open++
		case r == ')':
			a.close++
		case unicode.IsSpace(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r):
		default:
			if size = currencySize(text); size == 0 {
				return false
			}
			a.currencies, a.currency = a.currencies+1, currencyOf(text[:size])
		}
		text = text[size:]
	}
	return true
}

// parseGrouped reads digits that may be grouped in threes, or as in India, by one separator.
func parseGrouped(text []byte, mark rune) (Decimal, bool) {
	plain := make([]byte, 0, 40)
	var separator rune
	var run, groups int
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r == mark || r == 'e' || r == 'E' {
			break
		}
		if isDigit(r) {
			plain, run = append(plain, byte(r)), run+1
		} else {
			if !slices.Contains([]rune{'.', ',', ' ', '\'', '’', '\u00a0', '\u202f', '\u2009'}, r) ||
				run == 0 || run > 3 || plain[0] == '0' || groups > 0 && (r != separator || run < 2) {
				return Decimal{}, false
			}
			separator, run, groups = r, 0, groups+1
		}
		text = text[size:]
	}
	if groups > 0 && (run != 3 || bytes.ContainsAny(text, "eE")) {
		return Decimal{}, false
	}
	if len(text) > 0 && rune(text[0]) == mark {
		plain, text = append(plain, '.'), text[1:]
	}
	return Parse(append(plain, text...))
}
