package report

import (
	"io"
	"strconv"
	"strings"
	"unicode"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// writeSPMF writes "2 4 #UTIL: 30". A skyline's lines also have the support, its other axis. The
// format knows no lists, so a line's list follows in the same style.
func writeSPMF(out io.Writer, r *result.Result) error {
	ids := spell(r, func(item result.Item) string { return spmfWord(item.Name) }).joinedBy(" ")
	return allRows(r).write(out, "", "", func(text []byte, row row) []byte {
		set := row.set
		text = ids.join(text, set.Items)
		if r.Query.Algorithm == query.SFU || row.tracked {
			text = strconv.AppendInt(append(text, " #SUP: "...), set.Support, 10)
		}
		text = money.Append(append(text, " #UTIL: "...), set.Utility, r.Places)
		if len(r.Groups) > 0 {
			text = append(text, " #GROUP:"...)
			for _, value := range r.Groups[set.Group].Values {
				text = append(append(text, ' '), spmfWord(value)...)
			}
		}
		if item, ok := set.ForItem(); ok {
			text = append(append(text, " #FOR: "...), ids.spellings[item]...)
		}
		if row.tracked && !r.Scored() {
			text = append(text, " #TRACKED"...)
		}
		return append(text, '\n')
	})
}

// spmfWord quotes a text that would not read back as one word. SPMF itself knows only numbers.
func spmfWord(text string) string {
	if text == "" || strings.ContainsFunc(text, unicode.IsSpace) || strings.ContainsAny(text, `#"`) || Printable(text) != text {
		return strconv.Quote(text)
	}
	return text
}
