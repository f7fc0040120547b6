package cli

import (
	"fmt"
	"regexp"
	"strings"

	"paydirt.dev/paydirt/miner/report"
)

// shellLine joins words into a line that a POSIX shell splits into the same words, and in which it
// expands nothing.
func shellLine(words ...string) string {
	plain := regexp.MustCompile(`^[-\w./][-\w./:,@%+=]*$`)
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plain.MatchString(word):
			quoted[i] = word
		case report.Printable(word) != word:
			quoted[i] = escapeBytes(word)
		case strings.Contains(word, "'") && !strings.ContainsAny(word, "$`!\\"):
			quoted[i] = `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
		default:
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// escapeBytes quotes a word that a terminal could not show as it is, such as one with a line break.
func escapeBytes(word string) string {
	var text strings.Builder
	for _, b := range []byte(word) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&text, `\%03o`, b)
		} else {
			text.WriteByte(b)
		}
	}
	return "$'" + text.String() + "'"
}
