// Package jsonl reads JSON objects, on a line each or in an array, whose keys are the columns. It hides
// nested objects, lists of order lines, and a scanner that decodes only the values in use.
package jsonl

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/text"
)

const (
	// maxNames bounds the paths that are listed: an object's keys may be data, such as ids.
	maxNames = 1000
	// maxDepth bounds how far objects and lists are entered.
	maxDepth = 32
)

type table struct {
	lines *text.Reader
	file  string
	// names holds the paths met so far. Writers leave out keys whose value is null, so the first object
	// need not have them all.
	names []string

	columns, missing []format.Column
	// exact is set for a column that the file spells as it was asked for: no other key then matches.
	exact []bool

	// array is set where the file starts with one, and closed where what was read ends with one.
	array, closed bool
	// oneLine is set for an array whose objects share a line, so that places count objects.
	oneLine bool
	// before counts the objects in earlier chunks, and latest those in the chunk that was cut last.
	before, latest int64
}

// Open lists the paths at the start of a file, until it has met all the hints.
func Open(lines *text.Reader, hints format.Hints) (format.Table, error) {
	t := &table{lines: lines}
	lines.Cut, lines.Advice = t.wholeObjects, "put each order on a line of its own, as jq -c '.orders[]' does"
	first, err := lines.Peek("")
	if errors.Is(err, io.EOF) {
		return format.Empty{}, nil
	} else if err != nil {
		return nil, err
	}
	t.file, t.array = first.Start.File, bytes.HasPrefix(bytes.TrimSpace(first.Text), []byte("["))
	t.oneLine = t.array && t.latest > 1 && bytes.IndexByte(bytes.TrimSpace(first.Text), '\n') < 0
	found := 0
	err = t.survey(first, func(path string) { found += hints.Count([]string{path}) }, func() bool {
		return found >= len(hints) && hints.All(hints.Count(t.names))
	})
	switch {
	case err != nil || t.names != nil:
		return t, err
	case slices.Contains([]string{"[]", "{}"}, string(bytes.Join(bytes.Fields(first.Text), nil))):
		return format.Empty{}, nil
	default:
		return nil, first.Start.Errorf("expected JSON objects with keys, found %s", format.Quote(bytes.TrimSpace(first.Text)))
	}
}

func (t *table) Names() []string { return t.names }

func (t *table) Select(columns []format.Column) (format.Cutter, error) {
	t.columns, t.missing, t.exact = columns, slices.Clone(columns), make([]bool, len(columns))
	return t.next, nil
}

func (t *table) next(buffer *[]byte) (format.Piece, error) {
	chunk, err := t.lines.Next(buffer)
	switch {
	case !errors.Is(err, io.EOF) && err != nil:
		return nil, err
	case err != nil && t.array && !t.closed:
		return nil, fault.InvalidData.Errorf("%s: the file ends inside its array, so it may be cut short", t.file)
	case err != nil && len(t.missing) > 0:
		return nil, t.missing[0].Missing(t.file, t.names)
	case err != nil:
		return nil, err
	}
	if rest := bytes.TrimSpace(chunk.Text); len(rest) > 0 {
		t.closed = rest[len(rest)-1] == ']'
	}
	if t.oneLine {
		chunk.Start.Unit, chunk.Start.Number, t.before = "object", t.before+1, t.before+t.latest
	}
	// The parser reports a malformed object, after any fault in the rows before it.
	if t.survey(chunk, t.meet, func() bool { return len(t.missing) == 0 }) == nil {
		if i := slices.IndexFunc(t.missing, func(c format.Column) bool { return !c.Sparse }); i >= 0 {
			return nil, t.missing[i].Missing(t.file, t.names)
		}
	}
	columns, exact := t.columns, t.exact
	return func(take func(*format.Row) error) error { return newParser(columns, exact, chunk, take).parse() }, nil
}

// meet notes the columns that a path stands for.
func (t *table) meet(path string) {
	t.missing = slices.DeleteFunc(t.missing, func(c format.Column) bool { return c.Matches([]string{path}) != nil })
	for i, c := range t.columns {
		if c.Name == path && !t.exact[i] {
			t.exact = slices.Clone(t.exact) // pieces that are already handed out keep the old list
			t.exact[i] = true
		}
	}
}

var errDone = errors.New("the survey is done")

// survey tells meet of each different path in a chunk, until it is done.
func (t *table) survey(chunk text.Chunk, meet func(path string), done func() bool) error {
	known := make(map[string]bool)
	err := eachObject(chunk, func(found []member, _ format.Place) error {
		if done() {
			return errDone
		}
		eachPath(nil, found, 0, func(path []byte) {
			if known[string(path)] {
				return
			}
			name := string(path)
			if known[name] = true; len(t.names) < maxNames && !slices.Contains(t.names, name) {
				t.names = append(t.names, name)
			}
			meet(name)
		})
		return nil
	})
	if errors.Is(err, errDone) {
		return nil
	}
	return err
}

// eachPath visits the path of each value in an object that holds no others. It passes over what is malformed.
func eachPath(prefix []byte, found []member, depth int, visit func(path []byte)) {
	for _, m := range found {
		key, _ := unquote(m.key)
		visitValue(append(prefix, key...), m.value, depth, visit)
	}
}

func visitValue(path, value []byte, depth int, visit func(path []byte)) {
	var inner []member
	if depth < maxDepth && (value[0] == '{' || value[0] == '[') {
		inner, _ = members(value, nil)
	}
	switch {
	case len(inner) == 0:
		visit(path)
	case value[0] == '{':
		eachPath(append(path, '.'), inner, depth+1, visit)
	default:
		for _, element := range inner {
			visitValue(path, element.value, depth+1, visit)
		}
	}
}

// wholeObjects returns the length of the whole objects at the start of text.
func (t *table) wholeObjects(text []byte) int {
	// No string has a line break, and only at the top does one object follow another with no comma.
	if !t.array {
		if at := bytes.LastIndex(text, []byte("\n{")); at > 0 && bytes.HasSuffix(bytes.TrimSpace(text[:at]), []byte("}")) {
			return at + 1
		}
	}
	whole := 0
	for t.latest = 0; ; t.latest++ {
		rest := skipBetween(text[whole:])
		if len(rest) == 0 || rest[0] != '{' {
			return len(text) // the parser reports what is no object
		}
		size := nestedEnd(rest, 0)
		if size == 0 {
			return whole
		}
		whole = len(text) - len(rest) + size
	}
}

// eachObject visits the members of each object in a chunk.
func eachObject(chunk text.Chunk, visit func([]member, format.Place) error) error {
	var found []member
	place, counted, byLine := chunk.Start, 0, chunk.Start.Unit == "line"
	for rest := skipBetween(chunk.Text); len(rest) > 0; {
		if at := len(chunk.Text) - len(rest); byLine {
			place.Number, counted = place.Number+int64(bytes.Count(chunk.Text[counted:at], []byte{'\n'})), at
		}
		var after []byte
		if found, after = members(rest, found[:0]); after == nil {
			return place.Errorf("%w", malformed(rest))
		}
		if err := visit(found, place); err != nil {
			return err
		}
		if rest = skipBetween(after); !byLine {
			place.Number++
		}
	}
	return nil
}
