package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"paydirt.dev/paydirt/miner/fault"
)

// Fold returns a column name without its case, spaces and underscores.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '\uFEFF' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Matches returns the indexes of the names that best match the column: those that are its name,
// or else those that fold to the same.
func (c Column) Matches(names []string) []int {
	var exact, folded []int
	want := Fold(c.Name)
	for i, name := range names {
		if strings.TrimSpace(name) == strings.TrimSpace(c.Name) {
			exact = append(exact, i)
		} else if Fold(name) == want {
			folded = append(folded, i)
		}
	}
	if exact != nil {
		return exact
	}
	return folded
}

// Locate returns the index of each column among a file's names.
func Locate(file string, columns []Column, names []string) ([]int, error) {
	indexes := make([]int, len(columns))
	for i, c := range columns {
		switch matches := c.Matches(names); len(matches) {
		case 0:
			return nil, c.Missing(file, names)
		case 1:
			indexes[i] = matches[0]
		default:
			return nil, fault.InvalidData.Errorf("%s: columns %d and %d both match %s, which %s names; rename one",
				file, matches[0]+1, matches[1]+1, Quote(c.Name), c.Setting)
		}
	}
	return indexes, nil
}

// Missing says that a file has these names, and not the column's.
func (c Column) Missing(file string, names []string) error {
	return fault.InvalidSpec.Errorf("%s has no column %s, which %s names; %s", file, Quote(c.Name), c.Setting, ListColumns(names))
}

// QuoteAll lists names in a message, or the first of very many.
func QuoteAll(names []string) string {
	const most = 60
	quoted := make([]string, min(len(names), most))
	for i := range quoted {
		quoted[i] = Quote(names[i])
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// ListColumns names a file's columns at the end of a message.
func ListColumns(names []string) string {
	list := QuoteAll(names)
	if slices.ContainsFunc(names, func(name string) bool { return !utf8.ValidString(name) || strings.ContainsRune(name, 0) }) {
		list += "; that is not text in UTF-8, so set `dataset.encoding` or `dataset.format`"
	}
	return "its columns are " + list
}

// Hints are texts that may be names of columns. A header is the line that has the most of them.
type Hints map[string]bool

// NewHints returns the hints for these texts.
func NewHints(texts ...string) Hints {
	hints := make(Hints, len(texts))
	for _, text := range texts {
		hints[Fold(text)] = true
	}
	delete(hints, "")
	return hints
}

// Count returns how many of the hints are among the names.
func (h Hints) Count(names []string) int {
	var found []string
	for _, name := range names {
		if name = Fold(name); h[name] && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	return len(found)
}

// All reports whether a count is the highest possible. Without hints, no count is.
func (h Hints) All(count int) bool { return count > 0 && count == len(h) }
