// Package spmf reads the SPMF utility format: one transaction a line, as "items:total:utilities".
// It hides a quick path for the plain lines that benchmarks consist of, beside a general one.
package spmf

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/money"
)

// Direct is the number of small ids, each of which is its own code. A larger id or a name has a code from
// Direct up that holds only for one parser.
const Direct = 1 << 17

// Resembles reports whether text starts as an SPMF file does: past its comments, a total stands
// between the first line's items and utilities. A first line that is cut short may have only items.
func Resembles(head []byte) bool {
	for line := range bytes.Lines(bytes.TrimPrefix(head, []byte("\uFEFF"))) {
		if bytes.HasPrefix(line, []byte("@ITEM=")) {
			return true
		}
		if line = bytes.TrimSpace(line); isComment(line) {
			continue
		}
		ids, rest, _ := bytes.Cut(line, []byte{':'})
		total, utilities, _ := bytes.Cut(rest, []byte{':'})
		if _, ok := money.Parse(bytes.TrimSpace(total)); ok {
			return !bytes.ContainsAny(utilities, ",;|") && !bytes.ContainsAny(ids, ",;|")
		}
		return len(bytes.Trim(ids, "0123456789 ")) == 0
	}
	return false
}

func isComment(line []byte) bool {
	return len(line) == 0 || line[0] == '#' || line[0] == '%' || line[0] == '@'
}

// A Label is what an "@ITEM=id=name" line says.
type Label struct{ Item, Text string }

// Transactions is what one chunk holds.
type Transactions struct {
	// Block holds the items' codes. A transaction may repeat one.
	database.Block
	// Places is the number of decimal places in the utilities.
	Places int
	// Offsets holds where in the chunk each transaction starts.
	Offsets []int32
	Labels  []Label
}

// A Parser parses chunks, one at a time. The zero value is ready to use.
type Parser struct {
	large     dictionary.Dictionary
	ends      []int32
	offsets   []int32
	codes     []int32
	utilities money.Amounts
	labels    []Label
}

// Large returns the ids whose codes are Direct, Direct+1 and so on.
func (p *Parser) Large() *dictionary.Dictionary { return &p.large }

// Parse returns the chunk's transactions, which hold until the next call.
func (p *Parser) Parse(chunk text.Chunk) (Transactions, error) {
	// An item and its utility take 4 bytes or more. Pages that are never reached cost nothing.
	most := len(chunk.Text)/4 + 1
	p.codes, p.utilities.Values = slices.Grow(p.codes[:0], most), slices.Grow(p.utilities.Values[:0], most)
	p.ends, p.offsets, p.labels = slices.Grow(p.ends[:0], most), slices.Grow(p.offsets[:0], most), nil
	p.utilities.Reset()
	padded := chunk.Text[:len(chunk.Text)+text.Padding]
	for at := 0; at < len(chunk.Text); {
		lines := len(p.codes)
		next := p.plainLine(padded, at)
		if next < 0 {
			next = at + bytes.IndexByte(chunk.Text[at:], '\n') + 1
			if err := p.anyLine(chunk, bytes.TrimSpace(chunk.Text[at:next])); err != nil {
				return Transactions{}, chunk.Place(at).Errorf("%w", err)
			}
		}
		if len(p.codes) > lines {
			p.ends, p.offsets = append(p.ends, int32(len(p.codes))), append(p.offsets, int32(at))
		}
		at = next
	}
	block := database.Block{Ends: p.ends, Items: p.codes, Utilities: p.utilities.Values}
	return Transactions{block, p.utilities.Places, p.offsets, p.labels}, nil
}

// Code returns the code of an id.
func (p *Parser) Code(id []byte) (int32, bool) {
	id, ok := canonical(id)
	if !ok {
		return 0, false
	}
	if len(id) <= 6 && isDigits(id) {
		var code int32
		for _, c := range id {
			code = code*10 + int32(c-'0')
		}
		if code < Direct {
			return code, true
		}
	}
	return Direct + p.large.Add(id), true
}

func isDigits(text []byte) bool {
	return !slices.ContainsFunc(text, func(c byte) bool { return c-'0' > 9 })
}

// canonical drops a whole number's leading zeros. Any other id is a name, which has a letter and no
// delimiter, so that the rows of a table don't pass for transactions.
func canonical(id []byte) ([]byte, bool) {
	if !isDigits(id) {
		return id, bytes.ContainsFunc(id, unicode.IsLetter) && !bytes.ContainsAny(id, ",;|")
	}
	for len(id) > 1 && id[0] == '0' {
		id = id[1:]
	}
	return id, len(id) > 0
}

// splitItems splits at spaces or, where that gives too many, at tabs, so that names may have spaces.
func splitItems(ids, total, utilities []byte) [][]byte {
	items, count := bytes.Fields(ids), len(bytes.Fields(utilities))
	if len(items) <= count || !bytes.ContainsRune(ids, '\t') && !bytes.Equal(total, utilities) {
		return items
	}
	names := bytes.Split(bytes.TrimSpace(ids), []byte{'\t'})
	for i := range names {
		names[i] = bytes.TrimSpace(names[i])
		if _, ok := canonical(names[i]); !ok {
			return items
		}
	}
	return names
}

// anyLine takes every line that the format allows, and says what is wrong with any other.
func (p *Parser) anyLine(chunk text.Chunk, line []byte) error {
	if rest, ok := bytes.CutPrefix(line, []byte("@ITEM=")); ok {
		return p.label(chunk, rest)
	}
	if isComment(line) {
		return nil
	}
	ids, rest, _ := bytes.Cut(line, []byte{':'})
	total, rest, ok := bytes.Cut(rest, []byte{':'})
	// A fourth field has the transaction's time or period, or a figure for each item.
	utilities, fourth, _ := bytes.Cut(rest, []byte{':'})
	if !ok || len(bytes.Trim(fourth, "0123456789.- \t")) > 0 {
		hint := ""
		if chunk.Start.Number == 1 && len(p.ends) == 0 && bytes.ContainsAny(line, ",;\t|") {
			hint = "; for order lines, set `dataset.columns`"
		}
		return fmt.Errorf("expected items:total:utilities, found %s%s", format.Quote(line), hint)
	}
	lines := len(p.codes)
	if !chunk.Valid(ids) {
		return format.Undecodable(ids)
	}
	for _, id := range splitItems(ids, total, utilities) {
		code, ok := p.Code(id)
		if !ok {
			return fmt.Errorf("the item %s is neither a whole number of 0 or more nor a name with no comma, semicolon or bar", format.Quote(id))
		}
		p.codes = append(p.codes, code)
	}
	if _, ok := money.Parse(bytes.TrimSpace(total)); !ok {
		return fmt.Errorf("the total %s is not a number", format.Quote(total))
	}
	for field := range bytes.FieldsSeq(utilities) {
		utility, ok := money.Parse(field)
		if !ok {
			return fmt.Errorf("the utility %s is not a number", format.Quote(field))
		}
		if err := p.utilities.AppendProduct(utility, money.New(1, 0)); err != nil {
			return err
		}
	}
	if len(p.codes) != len(p.utilities.Values) {
		return fmt.Errorf("items and utilities differ in number: %d and %d", len(p.codes)-lines, len(p.utilities.Values)-lines)
	}
	if len(p.codes) == lines {
		return errors.New("the transaction has no items")
	}
	return nil
}

func (p *Parser) label(chunk text.Chunk, rest []byte) error {
	id, name, found := bytes.Cut(rest, []byte{'='})
	id, ok := canonical(bytes.TrimSpace(id))
	if !found || !ok {
		return fmt.Errorf("expected @ITEM=id=name, found %s", format.Quote("@ITEM="+string(rest)))
	}
	if !chunk.Valid(rest) {
		return format.Undecodable(rest)
	}
	p.labels = append(p.labels, Label{string(id), string(bytes.TrimSpace(name))})
	return nil
}
