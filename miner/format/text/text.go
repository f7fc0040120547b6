// Package text cuts a stream of text into chunks of whole records, which can be parsed side by
// side. It hides the encoding, the kind of line ending, and the count of lines.
package text

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"paydirt.dev/paydirt/miner/format"
)

const (
	// MaxLine is the most bytes in one line or record.
	MaxLine = 16 << 20
	// Padding is how far past its end a chunk can be resliced, so that parsers can load words.
	Padding = 64
	// chunkSize keeps a chunk, and what is parsed from it, within a core's own cache.
	chunkSize = 128 << 10
)

// pythonNames holds the names that users of pandas know and the web does not.
var pythonNames = map[string]string{"latin-1": "latin1", "utf-8-sig": "utf-8", "cp932": "shift_jis"}

// Encoding returns the encoding of this name. UTF-8, the default, passes through unchecked, so that
// only the columns in use have to be valid.
func Encoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	named, err := htmlindex.Get(cmp.Or(pythonNames[strings.ToLower(name)], name))
	if err != nil || named == encoding.Replacement {
		return nil, fmt.Errorf("%q is not a known encoding; try utf-8, utf-16le, windows-1252 or shift_jis", name)
	}
	if named == unicode.UTF8 {
		return encoding.Nop, nil
	}
	return named, nil
}

// A Chunk is a run of whole records in UTF-8. Where they are lines, its last byte is a line feed.
type Chunk struct {
	Text []byte
	// Start is the place of the first line.
	Start format.Place
	// Decoded is set where the file has another encoding, so that U+FFFD stands for invalid bytes.
	Decoded bool
	// Unterminated is set where the file itself lacks the last line feed.
	Unterminated bool
}

// Place returns the place of the byte at offset.
func (c Chunk) Place(offset int) format.Place {
	return format.Line(c.Start.File, c.Start.Number+int64(bytes.Count(c.Text[:offset], []byte{'\n'})))
}

// Valid reports whether part of the chunk was valid in the file's encoding.
func (c Chunk) Valid(part []byte) bool {
	// Text with UTF-8's byte order mark passes through any decoder unchecked.
	return utf8.Valid(part) && (!c.Decoded || !bytes.Contains(part, []byte("\uFFFD")))
}

// A Reader reads chunks, one at a time.
type Reader struct {
	// Cut returns the length of the whole records at the start of text. It starts as [WholeLines].
	Cut func(text []byte) int
	// Advice, if set, says what to do about a record that is too long.
	Advice string

	from    io.Reader
	next    format.Place
	rest    []byte // read, and not yet handed out
	err     error  // what ended reading
	decoded bool
	newline byte // 0 until the first line ending is seen
}

// WholeLines returns the length of the whole lines at the start of text.
func WholeLines(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 }

// NewReader reads the named file. A byte order mark overrides the encoding.
func NewReader(name string, from *bufio.Reader, enc encoding.Encoding) *Reader {
	r := &Reader{Cut: WholeLines, from: from, next: format.Line(name, 1)}
	// Text that needs no work skips the decoder's two copies.
	if first, _ := from.Peek(1); enc != encoding.Nop || len(first) == 1 && first[0] >= utf8.RuneSelf {
		r.from = transform.NewReader(from, unicode.BOMOverride(enc.NewDecoder()))
		r.decoded = enc != encoding.Nop
	}
	return r
}

// Peek returns the first chunk that has more than spaces and these characters, or io.EOF, and leaves it
// to be read again.
func (r *Reader) Peek(blank string) (Chunk, error) {
	var buffer []byte
	chunk, err := r.Next(&buffer)
	for err == nil && len(bytes.TrimLeft(chunk.Text, " \t\r\n"+blank)) == 0 {
		chunk, err = r.Next(&buffer)
	}
	if err != nil {
		return Chunk{}, err
	}
	r.next, r.rest = chunk.Start, buffer
	return chunk, nil
}

// Skip passes over the first bytes of the chunk that Peek returned.
func (r *Reader) Skip(c Chunk, size int) {
	r.next, r.rest = c.Place(size), r.rest[min(size, len(r.rest)):]
}

// Next returns the next chunk, in the memory of *buffer, or io.EOF after the last.
func (r *Reader) Next(buffer *[]byte) (Chunk, error) {
	*buffer = append((*buffer)[:0], r.rest...)
	text := *buffer
	end, unterminated := 0, false
	for size := chunkSize; end == 0; size = min(2*size, MaxLine+1) {
		text = r.fill(text, size)
		*buffer = text
		end = r.Cut(text)
		switch {
		case errors.Is(r.err, io.EOF) && len(text) == 0:
			return Chunk{}, io.EOF
		case end == 0 && len(text) > MaxLine:
			return Chunk{}, r.next.Errorf("the line is longer than the limit of %d MiB%s", MaxLine>>20, strings.TrimSuffix("; "+r.Advice, "; "))
		case errors.Is(r.err, io.EOF):
			if unterminated = text[len(text)-1] != '\n'; unterminated {
				text = append(text, '\n')
			}
			end = len(text)
		case end == 0 && r.err != nil:
			return Chunk{}, r.err
		}
	}
	chunk := Chunk{Text: text[:end], Start: r.next, Decoded: r.decoded, Unterminated: unterminated}
	r.next, r.rest = chunk.Place(end), append(r.rest[:0], text[end:]...)
	return chunk, nil
}

// Cutter makes a piece of each chunk that is left.
func (r *Reader) Cutter(parse func(Chunk, func(*format.Row) error) error) format.Cutter {
	return func(buffer *[]byte) (format.Piece, error) {
		chunk, err := r.Next(buffer)
		return func(take func(*format.Row) error) error { return parse(chunk, take) }, err
	}
}

// fill reads until text has size bytes or the stream ends.
func (r *Reader) fill(text []byte, size int) []byte {
	old := len(text)
	text = slices.Grow(text, max(size-old, 0)+1+Padding)
	for len(text) < size && r.err == nil {
		var n int
		n, r.err = r.from.Read(text[len(text):size])
		text = text[:len(text)+n]
	}
	if r.newline == 0 {
		r.newline = lineEnding(text)
	}
	if r.newline == '\r' {
		for i := old; i < len(text); i++ {
			if text[i] == '\r' {
				text[i] = '\n'
			}
		}
	}
	return text
}

// lineEnding returns the byte that ends the first line, or 0. Excel for the Mac writes a bare
// carriage return.
func lineEnding(text []byte) byte {
	at := bytes.IndexAny(text, "\r\n")
	if at < 0 {
		return 0
	}
	if after := bytes.TrimLeft(text[at:], "\r"); len(after) > 0 && after[0] != '\n' {
		return '\r'
	}
	return '\n'
}
