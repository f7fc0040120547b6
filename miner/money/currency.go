package money

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/currency"
)

// A Currency tells one currency from another, and nothing more.
type Currency uint32

// currencyOf takes the commonest currencies' codes for their symbols.
func currencyOf(sign []byte) Currency {
	switch sign = bytes.TrimSuffix(sign, []byte(".")); string(sign) {
	case "USD", "US$":
		sign = []byte("$")
	case "EUR":
		sign = []byte("€")
	case "GBP":
		sign = []byte("£")
	case "JPY", "円", "￥":
		sign = []byte("¥")
	case "Kr":
		sign = []byte("kr")
	}
	return Currency(xxhash.Sum64(sign)) | 1
}

// currencyWords are the usual signs that are letters. A word such as "k" or "CR" changes the number,
// so no other is taken.
var currencyWords = [...]string{"kr", "Kr", "zł", "Kč", "Ft", "Fr", "lei", "Rs", "Rp", "RM", "R", "TL", "руб", "円", "元", "원"}

// currencySize returns the length of the currency that text starts with, or 0: a symbol such as €
// or US$, an ISO 4217 code, or a usual word.
func currencySize(text []byte) int {
	word := text[:len(text)-len(bytes.TrimLeftFunc(text, unicode.IsLetter))]
	next, size := utf8.DecodeRune(text[len(word):])
	if unicode.Is(unicode.Sc, next) && next != '¢' && len(word) <= 3 && !bytes.ContainsFunc(word, unicode.IsLower) {
		return len(word) + size
	}
	if slices.Contains(currencyWords[:], string(word)) {
		if next == '.' {
			return len(word) + 1
		}
		return len(word)
	}
	if _, err := currency.ParseISO(string(word)); err == nil {
		return len(word)
	}
	return 0
}
