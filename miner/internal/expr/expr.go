// Package expr evaluates SQL expressions on rows. It hides the grammar, and that a cell has no type until
// its use gives it one. An expression is parsed once, and compiled into closures for each goroutine.
package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"

	"paydirt.dev/paydirt/miner/format"
)

// The limits of an expression, in bytes and in levels of parentheses and case.
const (
	MaxLength  = 4096
	MaxNesting = 32
)

// An Expr is a parsed expression. Any number of goroutines may compile it.
type Expr struct {
	source string
	root   *node
}

// A node is an operator with its operands, or else a value.
type node struct {
	// op is an operator as SQL spells it, or else column, number, text, null, true, false or call.
	op string
	// text is the name of a column or function, or what a literal holds.
	text string
	// The operands of a case are each condition and its result, the result otherwise, and any subject.
	args []*node
	// offset is where the node starts in the source.
	offset int
}

// Column returns the expression that is this column.
func Column(name string) *Expr { return &Expr{root: &node{op: "column", text: name}} }

// OnlyWords reports whether text has no symbol, number or keyword, and so can be nothing but a name. It
// spares most commands the building of the parser.
func OnlyWords(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != ' ' }) &&
		!slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return slices.Contains(keywords, word) })
}

// Parse reads an expression. Its error shows the place of the mistake.
func Parse(source string) (*Expr, error) {
	if len(source) > MaxLength {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", len(source), MaxLength)
	}
	e := &Expr{source: source}
	if err := e.checkNesting(); err != nil {
		return nil, err
	}
	syntax, err := parser().ParseString("", source)
	if err != nil {
		return nil, e.syntaxError(err)
	}
	e.root = syntax.tree()
	for n := range e.root.all {
		if err := checkCall(n); err != nil {
			return nil, e.errorf(n.offset, "%w", err)
		}
	}
	return e, nil
}

func (e *Expr) checkNesting() error {
	tokens, _ := parser().Lex("", strings.NewReader(e.source)) // parsing reports the error
	depth := 0
	for _, token := range tokens {
		switch token.Value {
		case "(", "case":
			if depth++; depth > MaxNesting {
				return e.errorf(token.Pos.Offset, "it is nested deeper than the limit of %d", MaxNesting)
			}
		case ")", "end":
			depth--
		}
	}
	return nil
}

func (e *Expr) syntaxError(err error) error {
	offset := 0
	if cause, ok := errors.AsType[participle.Error](err); ok {
		offset = cause.Position().Offset
	}
	rest := strings.TrimSpace(e.source[offset:])
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case rest == "":
		return errors.New("it ends too early")
	case !errors.As(err, new(*participle.UnexpectedTokenError)) && (first == '\'' || first == '"'):
		return e.errorf(offset, "the quote is never closed")
	case unicode.IsLetter(first):
		return e.errorf(offset, "this word can't stand here; a column's name goes between double quotes if it has spaces or is a word of SQL")
	default:
		return e.errorf(offset, "this can't stand here")
	}
}

// errorf returns an error about a place in the source.
func (e *Expr) errorf(offset int, message string, args ...any) error {
	return fmt.Errorf("%s: %w", e.place(offset), fmt.Errorf(message, args...))
}

func (e *Expr) place(offset int) string {
	return fmt.Sprintf("at character %d, %s", utf8.RuneCountInString(e.source[:offset])+1, format.Quote(e.source[offset:]))
}

// all yields the node and all below it.
func (n *node) all(yield func(*node) bool) { n.walk(yield) }

func (n *node) walk(yield func(*node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.args, func(arg *node) bool { return !arg.walk(yield) })
}

// Columns lists the names of the columns in use.
func (e *Expr) Columns() []string {
	var names []string
	for n := range e.root.all {
		if n.op == "column" && !slices.Contains(names, n.text) {
			names = append(names, n.text)
		}
	}
	return names
}

// IsColumn reports whether the expression is a column and no more.
func (e *Expr) IsColumn() bool { return e.root.op == "column" }

// TimeColumn returns the first column of which a part of a time is taken, or "".
func (e *Expr) TimeColumn() string {
	for n := range e.root.all {
		if n.op == "call" && functions[n.text].part != nil && n.args[0].op == "column" {
			return n.args[0].text
		}
	}
	return ""
}
