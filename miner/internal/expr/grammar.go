package expr

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

var keywords = []string{"and", "or", "not", "in", "between", "like", "regexp", "is", "null", "true", "false", "case", "when", "then", "else", "end"}

// parser is built on first use, so that a command with plain columns does not wait for it.
var parser = sync.OnceValue(func() *participle.Parser[disjunction] {
	tokens := lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `\s+|--[^\n]*`},
		{Name: "Number", Pattern: `(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`},
		{Name: "Word", Pattern: `[\pL_][\pL\pN\pM_]*`},
		{Name: "Quoted", Pattern: `"([^"]|"")+"`},
		{Name: "Text", Pattern: `'([^']|'')*'`},
		{Name: "Symbol", Pattern: `<>|!=|<=|>=|\|\||[-+*/=<>(),.]`},
	})
	symbol := tokens.Symbols()["Symbol"]
	return participle.MustBuild[disjunction](participle.Lexer(tokens), participle.Elide("Space"), participle.UseLookahead(0),
		participle.Map(func(t lexer.Token) (lexer.Token, error) {
			if word := strings.ToLower(t.Value); slices.Contains(keywords, word) {
				t.Type, t.Value = symbol, word
			}
			return t, nil
		}, "Word"))
})

// The rules, from the loosest to the tightest, are PostgreSQL's.
type (
	disjunction struct {
		Terms []conjunction `parser:"@@ ('or' @@)*"`
	}
	conjunction struct {
		Terms []negation `parser:"@@ ('and' @@)*"`
	}
	negation struct {
		Nots []string  `parser:"@'not'*"`
		Test predicate `parser:"@@"`
	}
	predicate struct {
		Left  concatenation  `parser:"@@"`
		Op    string         `parser:"( @('=' | '<>' | '!=' | '<=' | '>=' | '<' | '>')"`
		Right *concatenation `parser:"  @@"`
		Is    []string       `parser:"| @'is' @'not'? 'null'"`
		Match *match         `parser:"| @@ )?"`
	}
	match struct {
		Not     bool            `parser:"@'not'?"`
		In      []concatenation `parser:"( 'in' '(' @@ (',' @@)* ')'"`
		Between []concatenation `parser:"| 'between' @@ 'and' @@"`
		Op      string          `parser:"| @('like' | 'regexp')"`
		Pattern *concatenation  `parser:"  @@ )"`
	}
	concatenation struct {
		Terms []sum `parser:"@@ ('||' @@)*"`
	}
	sum struct {
		First product   `parser:"@@"`
		Rest  []summand `parser:"@@*"`
	}
	summand struct {
		Op   string  `parser:"@('+' | '-')"`
		Term product `parser:"@@"`
	}
	product struct {
		First operand  `parser:"@@"`
		Rest  []factor `parser:"@@*"`
	}
	factor struct {
		Op   string  `parser:"@('*' | '/')"`
		Term operand `parser:"@@"`
	}
	operand struct {
		Pos     lexer.Position
		Signs   []string      `parser:"@('+' | '-')*"`
		Number  string        `parser:"( @Number"`
		Text    string        `parser:"| @Text"`
		Keyword string        `parser:"| @('null' | 'true' | 'false')"`
		Group   *disjunction  `parser:"| '(' @@ ')'"`
		Case    *choice       `parser:"| @@"`
		Name    []string      `parser:"| @(Word | Quoted) ('.' @(Word | Quoted))*"`
		Args    []disjunction `parser:"  ('(' @@ (',' @@)* ')')? )"`
	}
	choice struct {
		Subject *disjunction  `parser:"'case' @@?"`
		Cases   []alternative `parser:"@@+"`
		Else    *disjunction  `parser:"('else' @@)? 'end'"`
	}
	alternative struct {
		When disjunction `parser:"'when' @@"`
		Then disjunction `parser:"'then' @@"`
	}
)

type rule interface{ tree() *node }

func trees[R rule](rules []R) []*node {
	nodes := make([]*node, len(rules))
	for i, r := range rules {
		nodes[i] = r.tree()
	}
	return nodes
}

// apply returns the node of an operator, which stands where its first operand does.
func apply(op string, args ...*node) *node { return &node{op: op, args: args, offset: args[0].offset} }

func chain[R rule](op string, terms []R) *node {
	n := terms[0].tree()
	for _, term := range terms[1:] {
		n = apply(op, n, term.tree())
	}
	return n
}

func negate(n *node, not bool) *node {
	if not {
		return apply("not", n)
	}
	return n
}

func (r disjunction) tree() *node   { return chain("or", r.Terms) }
func (r conjunction) tree() *node   { return chain("and", r.Terms) }
func (r concatenation) tree() *node { return chain("||", r.Terms) }

func (r negation) tree() *node {
	n := r.Test.tree()
	for range r.Nots {
		n = apply("not", n)
	}
	return n
}

func (r predicate) tree() *node {
	left, m := r.Left.tree(), r.Match
	switch {
	case r.Right != nil:
		return apply(strings.Replace(r.Op, "!=", "<>", 1), left, r.Right.tree())
	case r.Is != nil:
		return negate(apply("is null", left), len(r.Is) > 1)
	case m == nil:
		return left
	case m.In != nil:
		return negate(apply("in", append([]*node{left}, trees(m.In)...)...), m.Not)
	case m.Between != nil:
		return negate(apply("between", append([]*node{left}, trees(m.Between)...)...), m.Not)
	default:
		return negate(apply(m.Op, left, m.Pattern.tree()), m.Not)
	}
}

func (r sum) tree() *node {
	n := r.First.tree()
	for _, next := range r.Rest {
		n = apply(next.Op, n, next.Term.tree())
	}
	return n
}

func (r product) tree() *node {
	n := r.First.tree()
	for _, next := range r.Rest {
		n = apply(next.Op, n, next.Term.tree())
	}
	return n
}

func (r operand) tree() *node {
	n := &node{offset: r.Pos.Offset}
	switch {
	case r.Number != "":
		n.op, n.text = "number", r.Number
	case r.Text != "":
		n.op, n.text = "text", unquote(r.Text)
	case r.Keyword != "":
		n.op = r.Keyword
	case r.Group != nil:
		n = r.Group.tree()
	case r.Case != nil:
		r.Case.fill(n)
	case r.Args != nil:
		n.op, n.text, n.args = "call", strings.ToLower(strings.Join(r.Name, ".")), trees(r.Args)
	default:
		parts := make([]string, len(r.Name))
		for i, part := range r.Name {
			parts[i] = unquote(part)
		}
		n.op, n.text = "column", strings.Join(parts, ".")
	}
	for _, sign := range slices.Backward(r.Signs) {
		n = apply(sign, &node{op: "number", text: "0", offset: r.Pos.Offset}, n)
	}
	return n
}

func (r *choice) fill(n *node) {
	otherwise := &node{op: "null"}
	if r.Else != nil {
		otherwise = r.Else.tree()
	}
	for _, c := range r.Cases {
		n.args = append(n.args, c.When.tree(), c.Then.tree())
	}
	n.op, n.args = "case", append(n.args, otherwise)
	if r.Subject != nil {
		n.args = append(n.args, r.Subject.tree())
	}
}

func unquote(token string) string {
	quote := token[:1]
	if quote != `"` && quote != "'" {
		return token
	}
	return strings.ReplaceAll(token[1:len(token)-1], quote+quote, quote)
}
