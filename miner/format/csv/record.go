package csv

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
)

// Quote says how a file quotes its cells.
type Quote string

// The ways to quote.
const (
	// Unset is Double, and refuses a record whose quotes may be plain text.
	Unset Quote = ""
	// Double writes a quote inside quotes twice.
	Double Quote = "Double"
	// Backslash puts a backslash before it, and before a backslash.
	Backslash Quote = "Backslash"
	// None takes every quote for text.
	None Quote = "None"
)

const (
	setBackslash = "if a quote inside quotes is written as \\\", as Spark does it, set `dataset.quote` to Backslash"
	setNone      = "if quotes are plain text in this file, set `dataset.quote` to None"
)

var (
	errOpenQuote  = errors.New("a cell starts with a quote that is never closed; " + setNone + "; " + setBackslash)
	errStrayQuote = errors.New("a cell starts with a quote, and text follows the one that closes it; " + setNone + "; " + setBackslash)
	errSwallowed  = errors.New("a cell starts with a quote, and what stands before the next one looks like other cells and rows; " +
		setNone + ", or to Double if it is all one cell")
)

// A dialect is how a file marks off its cells.
type dialect struct {
	delimiter byte
	quote     Quote
}

// A splitter splits records into fields. A quote is special only at the start of a field, so an
// inch mark in a name is plain text.
type splitter struct {
	dialect
	// fields holds the latest record. A field may have spaces or a carriage return around it.
	fields [][]byte
	// breaks counts the line feeds inside the latest record's fields.
	breaks    int
	unescaped []byte
}

// split reads the record at an offset and returns that of the next. Text ends with a line feed, and
// has room for a word after it.
func (s *splitter) split(text []byte, at int) (int, error) {
	fields, padded := s.fields[:0], text[:len(text)+8]
	s.breaks, s.unescaped = 0, s.unescaped[:0]
	for {
		start := at
		if c := text[at]; c == '"' || c == ' ' {
			field, end, err := s.quoted(text, at)
			if err != nil {
				return 0, err
			}
			fields, at = append(fields, field), end
		} else {
			at = fieldEnd(padded, at, s.delimiter)
			fields = append(fields, text[start:at])
		}
		if at++; text[at-1] == '\n' {
			s.fields = fields
			return at, nil
		}
	}
}

// fieldEnd returns the offset of the next delimiter or line feed, looking at 8 bytes at a time.
func fieldEnd(padded []byte, at int, delimiter byte) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; ; at += 8 {
		word := binary.LittleEndian.Uint64(padded[at:])
		// Both bytes are ASCII, so a byte with its top bit set is neither.
		if found := ((word ^ ones*uint64(delimiter) - ones) | (word ^ ones*'\n' - ones)) &^ word & tops; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
}

// field returns one of the latest record's fields, or nil past the last.
func (s *splitter) field(index int) []byte {
	if index < len(s.fields) {
		return s.fields[index]
	}
	return nil
}

// quoted reads a field that may have quotes around it, and returns the offset of its end.
func (s *splitter) quoted(text []byte, start int) (field []byte, end int, err error) {
	open, padded := start, text[:len(text)+8]
	for text[open] == ' ' {
		open++
	}
	if text[open] != '"' || s.quote == None {
		end = fieldEnd(padded, open, s.delimiter)
		return text[open:end], end, nil
	}
	end, breaks, escaped, backslashes := open, 0, false, s.quote == Backslash
	for closed := false; !closed; {
		if end+1 == len(text) {
			return nil, 0, errOpenQuote
		}
		switch end = fieldEnd(padded, end+1, '"'); {
		case text[end] == '\n':
			breaks++
		case backslashes && endsInEscape(text[:end]):
			escaped = true
		case text[end+1] == '"':
			end, escaped = end+1, true
		default:
			closed = true
		}
	}
	field = text[open+1 : end]
	for end++; text[end] == ' ' || text[end] == '\r'; {
		end++
	}
	if text[end] != s.delimiter && text[end] != '\n' {
		// As in `"Big" mug`, the quotes are text. Across lines, or past an escaped quote as in
		// `"7\"",2,"a"`, that could swallow whole rows or cells.
		if breaks > 0 || escaped || endsInEscape(field) {
			return nil, 0, errStrayQuote
		}
		end = fieldEnd(padded, end, s.delimiter)
		return text[open:end], end, nil
	}
	if s.breaks += breaks; escaped || backslashes && bytes.IndexByte(field, '\\') >= 0 {
		field = s.unescape(field, backslashes)
	}
	return field, end, nil
}

// endsInEscape reports whether text ends in a backslash that is not itself escaped.
func endsInEscape(text []byte) bool {
	return (len(text)-len(bytes.TrimRight(text, `\`)))%2 == 1
}

func (s *splitter) unescape(field []byte, backslashes bool) []byte {
	start := len(s.unescaped)
	for i := 0; i < len(field); i++ {
		if field[i] == '"' || backslashes && field[i] == '\\' && i+1 < len(field) && (field[i+1] == '"' || field[i+1] == '\\') {
			i++
		}
		s.unescaped = append(s.unescaped, field[i])
	}
	return s.unescaped[start:]
}

// wholeRecords returns the length of the whole records at the start of text, which has room for a
// word after it. It seldom has to look at more than the last few.
func (d dialect) wholeRecords(text []byte) int {
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	if d.quote == None || bytes.IndexByte(text, '"') < 0 {
		return len(text)
	}
	s := splitter{dialect: d}
	for at := s.lateRecord(text); at < len(text); {
		quote := bytes.IndexByte(text[at:], '"')
		if quote < 0 {
			break
		}
		at += bytes.LastIndexByte(text[at:at+quote], '\n') + 1
		next, err := s.split(text, at)
		if errors.Is(err, errOpenQuote) {
			return at
		} else if err != nil {
			break // the parser reports it
		}
		at = next
	}
	return len(text)
}

// lateRecord returns the offset of a record near the end of text, or 0. A quote with plain text
// before it and a field's end after it either closes a field or is text in an unquoted one: what
// follows is outside of quotes, whatever came before.
func (s *splitter) lateRecord(text []byte) int {
	for end, tries := len(text), 0; tries < 3; {
		quote := bytes.LastIndexByte(text[:end], '"')
		if quote <= 0 {
			break
		}
		before, after := text[quote-1], text[quote+1]
		if before != '"' && before != s.delimiter && before != ' ' && before != '\n' && before != '\\' &&
			(after == s.delimiter || after == '\n' || after == '\r') {
			if next, err := s.split(text, quote+1); err == nil {
				return next
			}
			tries++
		}
		end = quote
	}
	return 0
}
