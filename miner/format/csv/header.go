package csv

import (
	"bytes"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/text"
)

// maxTitleLines is the most lines that may stand above the header.
const maxTitleLines = 100

type header struct {
	delimiter byte
	names     []string
	width     int
	// widest is more than width where rows end with a delimiter that the header lacks.
	widest int
	// end is the offset of the first row in the chunk.
	end int
}

// findHeader finds the first line that, with some delimiter, has the most hints.
func findHeader(chunk text.Chunk, hints format.Hints, delimiter byte) (header, error) {
	delimiters := []byte(",;\t|")
	if delimiter != 0 {
		delimiters = []byte{delimiter}
	}
	var best header
	bestFound := -1
	for at, line := 0, 0; at < len(chunk.Text) && line <= maxTitleLines && !hints.All(bestFound); line++ {
		for _, delimiter := range delimiters {
			s := splitter{delimiter: delimiter}
			end, err := s.split(chunk.Text, at)
			if err != nil || allBlank(s.fields) {
				continue
			}
			names := namesOf(s.fields)
			found := hints.Count(names)
			// Where no name matches, a title has fewer cells than the header, and data seldom twice as many.
			if found > bestFound || found == bestFound && len(names) >= 2*best.width {
				best, bestFound = header{delimiter: delimiter, names: names, width: len(names), end: end}, found
			}
		}
		at += bytes.IndexByte(chunk.Text[at:], '\n') + 1
	}
	if best.names == nil {
		return header{}, chunk.Start.Errorf("there is no header in the first %d lines", maxTitleLines)
	}
	best.widest = firstWidth(chunk.Text, best)
	return best, nil
}

func namesOf(fields [][]byte) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = string(bytes.TrimSpace(field))
	}
	return names
}

// firstWidth returns the least width of the first few rows, so that one bad row sets no example.
func firstWidth(text []byte, h header) int {
	s, least := splitter{delimiter: h.delimiter}, 0
	for at, rows := h.end, 0; at < len(text) && rows < 3; {
		var err error
		if at, err = s.split(text, at); err != nil {
			break
		}
		if !allBlank(s.fields) {
			if rows++; rows == 1 || len(s.fields) < least {
				least = len(s.fields)
			}
		}
	}
	return least
}
