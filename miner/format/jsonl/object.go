package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"paydirt.dev/paydirt/miner/format"
)

// A member is a key and a value as the text spells them, the key without its quotes. An element of a
// list has no key.
type member struct{ key, value []byte }

// members splits the object or list that text starts with, and returns what follows it, which is nil
// if it is malformed. Scalars are checked only if they are used. BenchmarkMembers shows why no library
// does this.
func members(text []byte, into []member) (found []member, after []byte) {
	if text[0] != '{' && text[0] != '[' {
		return nil, nil
	}
	keyed, closer := text[0] == '{', text[0]+('}'-'{')
	c, at := nextByte(text, 1)
	for c != closer {
		var key []byte
		if keyed {
			end := stringEnd(text, at)
			if c != '"' || end == 0 {
				return nil, nil
			}
			key = text[at+1 : end-1]
			if c, at = nextByte(text, end); c != ':' {
				return nil, nil
			}
			c, at = nextByte(text, at+1)
		}
		var end int
		switch c {
		case '"':
			end = stringEnd(text, at)
		case '{', '[':
			end = nestedEnd(text, at)
		default:
			end = wordEnd(text, at)
		}
		if end <= at {
			return nil, nil
		}
		into = append(into, member{key, text[at:end]})
		if c, at = nextByte(text, end); c == ',' {
			c, at = nextByte(text, at+1)
		} else if c != closer {
			return nil, nil
		}
	}
	return into, text[at+1:]
}

// malformed lets the standard parser say what is wrong with the value that text starts with.
func malformed(text []byte) error {
	cause := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage))
	line, _, _ := bytes.Cut(text, []byte{'\n'})
	if cause == nil {
		return fmt.Errorf("expected a JSON object, found %s", format.Quote(bytes.TrimSpace(line)))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](cause); ok && syntax.Offset > int64(len(line)) {
		cause = fmt.Errorf("%w, %d lines further down", cause, bytes.Count(text[:syntax.Offset], []byte{'\n'}))
	}
	return fmt.Errorf("%s is not valid JSON: %s", format.Quote(bytes.TrimSpace(line)), cause.Error())
}

// skipBetween passes over what may stand between two objects at the top: spaces, and an array's marks.
func skipBetween(text []byte) []byte {
	for len(text) > 0 && (text[0] <= ' ' || text[0] == ',' || text[0] == '[' || text[0] == ']') {
		text = text[1:]
	}
	return text
}

// nextByte returns the first byte from an offset on that is no space, or 0, and its offset.
func nextByte(text []byte, at int) (byte, int) {
	for ; at < len(text); at++ {
		if c := text[at]; c > ' ' {
			return c, at
		}
	}
	return 0, at
}

// stringEnd returns the offset past the string whose first quote is at an offset, or 0.
func stringEnd(text []byte, at int) int {
	for at++; at < len(text); at++ {
		if c := text[at]; c == '"' {
			return at + 1
		} else if c == '\\' {
			at++
		}
	}
	return 0
}

// endsWord is set for the bytes that end a number or a word such as null.
var endsWord = [256]bool{',': true, '}': true, ']': true, '"': true, ' ': true, '\t': true, '\r': true, '\n': true}

func wordEnd(text []byte, at int) int {
	for at < len(text) && !endsWord[text[at]] {
		at++
	}
	return at
}

// nestedEnd returns the offset past the object or list that starts at an offset, or 0.
func nestedEnd(text []byte, at int) int {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			if at = stringEnd(text, at) - 1; at < 0 {
				return 0
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}

// unquote returns the text between a string's quotes with its escapes resolved.
func unquote(raw []byte) ([]byte, error) {
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw, nil
	}
	var text string
	if err := json.Unmarshal([]byte(`"`+string(raw)+`"`), &text); err != nil {
		return nil, fmt.Errorf("%s is not a JSON string: %w", format.Quote(raw), err)
	}
	return []byte(text), nil
}
