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
	keyed, closer, rest := text[0] == '{', text[0]+('}'-'{'), text[1:]
	after, closed := expect(rest, closer)
	for !closed {
		var m member
		var ok bool
		if rest = skipSpace(rest); keyed {
			size := stringSize(rest)
			if size == 0 {
				return nil, nil
			}
			m.key = rest[1 : size-1]
			if rest, ok = expect(rest[size:], ':'); !ok {
				return nil, nil
			}
			rest = skipSpace(rest)
		}
		size := valueSize(rest)
		if size == 0 {
			return nil, nil
		}
		m.value, rest = rest[:size], rest[size:]
		into = append(into, m)
		if after, ok = expect(rest, ','); ok {
			rest = after
		} else if after, closed = expect(rest, closer); !closed {
			return nil, nil
		}
	}
	return into, after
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

func skipSpace(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

func expect(text []byte, c byte) (rest []byte, ok bool) {
	if text = skipSpace(text); len(text) > 0 && text[0] == c {
		return text[1:], true
	}
	return nil, false
}

// stringSize returns the length of the string that text starts with, or 0.
func stringSize(text []byte) int {
	if len(text) == 0 || text[0] != '"' {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '"':
			return i + 1
		case '\\':
			i++
		}
	}
	return 0
}

// valueSize returns the length of the value that text starts with, or 0.
func valueSize(text []byte) int {
	if len(text) == 0 || text[0] == '"' {
		return stringSize(text)
	}
	if text[0] == '{' || text[0] == '[' {
		return nestedSize(text)
	}
	for i, c := range text {
		if c == ',' || c == '}' || c == ']' || c <= '"' {
			return i
		}
	}
	return 0
}

func nestedSize(text []byte) int {
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			size := stringSize(text[i:])
			if size == 0 {
				return 0
			}
			i += size - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1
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
