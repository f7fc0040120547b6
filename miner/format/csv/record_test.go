package csv

import (
	"bytes"
	standard "encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"
)

// FuzzSplit holds the splitter against the standard library wherever that accepts the text, and the
// search for a place to cut against splitting from the start.
func FuzzSplit(f *testing.F) {
	f.Add("a,\"b,\"\"c\"\"\",\n\"x\ny\",é,3\n", false)
	f.Add("12\" pizza,\"a\",\"b\nc\nd", false)
	f.Add("\"Big\" mug, \"a\" ,\"\n\",\"\n", false)
	f.Add(`"7\", oak","\\",`+"\n\"a\\\"\n", true)
	f.Fuzz(func(t *testing.T, input string, backslashes bool) {
		text := slices.Grow([]byte(input+"\n"), 8)
		s := splitter{dialect: dialect{',', map[bool]Quote{true: Backslash}[backslashes]}}
		var records [][]string
		whole := 0
		for whole < len(text) {
			next, err := s.split(text, whole)
			if errors.Is(err, errStrayQuote) {
				return
			} else if err != nil {
				break
			}
			if text[whole] != '\n' {
				var record []string
				for _, field := range s.fields {
					record = append(record, string(field))
				}
				records = append(records, record)
			}
			whole = next
		}
		if got := s.wholeRecords(text); got != whole {
			t.Errorf("%q is cut at %d, want %d", text, got, whole)
		}
		reader := standard.NewReader(bytes.NewReader(text))
		reader.FieldsPerRecord = -1
		if want, err := reader.ReadAll(); err == nil && !backslashes && !strings.ContainsAny(input, " \r") && !slices.EqualFunc(records, want, slices.Equal) {
			t.Errorf("%q gives %q, want %q", text, records, want)
		}
	})
}
