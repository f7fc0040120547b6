package expr

import (
	"regexp"
	"strings"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/dictionary"
	"paydirt.dev/paydirt/miner/money"
)

// outcomes says which signs of a comparison make each operator true: less, equal and greater.
var outcomes = map[string][3]bool{
	"=": {false, true, false}, "<>": {true, false, true},
	"<": {true, false, false}, "<=": {true, true, false}, ">": {false, false, true}, ">=": {false, true, true},
}

var truths = map[string]bool{
	"true": true, "t": true, "yes": true, "y": true, "1": true,
	"false": false, "f": false, "no": false, "n": false, "0": false,
}

// condition compiles SQL's logic of three values, in which NULL is unknown.
func (c compiler) condition(n *node) Func[bool] {
	if chosen := choose(c, n, c.condition); chosen != nil {
		return chosen
	}
	switch n.op {
	case "true", "false":
		return constant(n.op == "true", true)
	case "column":
		return c.truthCell(c.bind(n, format.Column{}))
	case "and", "or":
		return connected(c.condition(n.args[0]), c.condition(n.args[1]), n.op == "or")
	case "not":
		operand := c.condition(n.args[0])
		return func() (bool, bool) {
			holds, ok := operand()
			return !holds, ok
		}
	case "is null":
		operand := c.text(n.args[0])
		return func() (bool, bool) {
			_, ok := operand()
			return !ok, true
		}
	case "like", "regexp":
		return c.match(n)
	case "in":
		values := c.comparison(n.args[0], n.args[1:], false)
		return func() (bool, bool) {
			at, known := values.find()
			return at < len(n.args)-1, known
		}
	case "between":
		values := c.comparison(n.args[0], n.args[1:], true)
		return values.given(connected(values.test(0, ">="), values.test(1, "<="), false))
	}
	if n.kind() != conditionKind {
		c.reject(n, "a condition is needed here, and this is %s", n.kind())
		return nil
	}
	if commonKind(n.args) == numberKind {
		return numberTest(c.number(n.args[0]), c.number(n.args[1]), outcomes[n.op])
	}
	values := c.comparison(n.args[0], n.args[1:], n.ordered())
	return values.given(values.test(0, n.op))
}

// ordered reports whether a comparison asks more than equality.
func (n *node) ordered() bool { return n.op != "=" && n.op != "<>" && n.op != "in" }

// numberTest is the commonest filter, in a third of the calls that a [comparison] takes.
func numberTest(left, right Func[money.Decimal], outcome [3]bool) Func[bool] {
	return func() (bool, bool) {
		a, ok := left()
		if !ok {
			return false, false
		}
		b, ok := right()
		return outcome[a.Cmp(b)+1], ok
	}
}

// connected joins two conditions. The decisive value is true for "or" and false for "and". The right
// side is evaluated only if the left does not decide.
func connected(left, right Func[bool], decisive bool) Func[bool] {
	return func() (bool, bool) {
		a, aOK := left()
		if aOK && a == decisive {
			return decisive, true
		}
		b, bOK := right()
		return b, bOK && (aOK || b == decisive)
	}
}

func (c compiler) truthCell(at Cell) Func[bool] {
	value := textCell(at)
	return func() (bool, bool) {
		text, _ := value()
		holds, ok := truths[strings.ToLower(string(text))]
		if !ok && len(text) > 0 {
			c.Fail(convention.Errorf(at.Row.Place, at.Name, "%s is neither true nor false", format.Quote(text)))
		}
		return holds, ok
	}
}

// match remembers its verdicts, since a column mostly has few values and matching is slow.
func (c compiler) match(n *node) Func[bool] {
	const mostValues, longest = 1 << 16, 64
	text, pattern := c.text(n.args[0]), c.pattern(n.op, n.args[1])
	var known dictionary.Dictionary
	var verdicts []bool
	return func() (bool, bool) {
		value, ok := text()
		if !ok {
			return false, false
		}
		if at := known.Find(value); at >= 0 {
			return verdicts[at], true
		}
		matches := pattern.Match(value)
		if len(verdicts) < mostValues && len(value) <= longest {
			known.Add(value)
			verdicts = append(verdicts, matches)
		}
		return matches, true
	}
}

var likeToken = regexp.MustCompile(`(?s)\\.|.`)

func (c compiler) pattern(op string, n *node) *regexp.Regexp {
	if n.op != "text" {
		c.reject(n, "%s takes a pattern between single quotes", op)
	}
	source := n.text
	if op == "like" {
		source = `^` + likeToken.ReplaceAllStringFunc(source, func(token string) string {
			switch token {
			case "%":
				return ".*"
			case "_":
				return "."
			case `\`:
				c.reject(n, `the pattern ends with \, which escapes nothing`)
			}
			return regexp.QuoteMeta(strings.TrimPrefix(token, `\`))
		}) + `$`
	}
	pattern, err := regexp.Compile("(?s)" + source)
	if err != nil {
		c.reject(n, "%q", err.Error())
	}
	return pattern
}
