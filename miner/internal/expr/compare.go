package expr

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/date"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/money"
)

// A comparison holds one value against several others, and evaluates it only once.
type comparison struct {
	// load evaluates the value, and reports false for NULL.
	load func() bool
	// against gives, for each of the others, -1, 0 or 1 where the value is less, equal or greater.
	against []Func[int]
}

// comparison gives all the operands one type. Ordered says that more than equality is asked.
func (c compiler) comparison(value *node, others []*node, ordered bool) comparison {
	all := append([]*node{value}, others...)
	switch k := commonKind(all); {
	case k == numberKind:
		return compare(all, c.number, money.Decimal.Cmp)
	case k == conditionKind:
		return compare(all, c.condition, compareTruths)
	case k == anyKind:
		return compare(all, c.untyped, func(a, b *untyped) int { return c.compareUntyped(a, b, ordered) })
	case !slices.ContainsFunc(all, func(n *node) bool { return n.kind() != anyKind && !n.isDate() }):
		// As text, 31/01/2026 would differ from 2026-01-31, and come after 2026-12-31.
		return compare(all, c.time, c.compareTimes)
	}
	// Equal text is still the same date, unless a function has spelled one side.
	meansTime := slices.ContainsFunc(all, func(n *node) bool {
		return ordered && n.kind() == anyKind || n.op == "call" && functions[n.text].part != nil
	})
	for _, n := range all {
		if n.kind() == conditionKind {
			c.reject(n, "text is needed here, and this is a condition")
		} else if meansTime && n.isOtherDate() {
			c.reject(n, "write a date as '2026-01-31', however the data spells it")
		}
	}
	return compare(all, c.text, bytes.Compare)
}

func compare[T any](nodes []*node, compile func(*node) Func[T], order func(a, b T) int) comparison {
	var value T
	first := compile(nodes[0])
	return comparison{
		load: func() (ok bool) {
			value, ok = first()
			return ok
		},
		against: each(nodes[1:], func(n *node) Func[int] {
			next := compile(n)
			return func() (int, bool) {
				other, ok := next()
				if !ok {
					return 0, false
				}
				return order(value, other), true
			}
		}),
	}
}

// find returns the index of the first other that is equal, or else their number. It reports false if a
// NULL leaves it unknown whether any is.
func (v comparison) find() (int, bool) {
	if !v.load() {
		return len(v.against), false
	}
	known := true
	for i, against := range v.against {
		sign, ok := against()
		if ok && sign == 0 {
			return i, true
		}
		known = known && ok
	}
	return len(v.against), known
}

// test applies an operator to the value, which is loaded, and one of the others.
func (v comparison) test(other int, op string) Func[bool] {
	against, outcome := v.against[other], outcomes[op]
	return func() (bool, bool) {
		sign, ok := against()
		return outcome[sign+1], ok
	}
}

// given loads the value before some tests.
func (v comparison) given(tests Func[bool]) Func[bool] {
	return func() (bool, bool) {
		if !v.load() {
			return false, false
		}
		return tests()
	}
}

func compareTruths(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}

func (c compiler) compareTimes(a, b *Time) int {
	sign := a.Readings[0].Compare(b.Readings[0])
	for _, x := range a.Readings {
		if slices.ContainsFunc(b.Readings, func(y time.Time) bool { return x.Compare(y) != sign }) {
			if len(a.Readings) == 1 {
				a = b
			}
			c.Fail(a.Doubt())
			break
		}
	}
	return sign
}

// isDate reports whether the node is text that starts with a date such as 2026-01-31.
func (n *node) isDate() bool {
	if n.op != "text" || len(n.text) < len(time.DateOnly) {
		return false
	}
	_, err := time.Parse(time.DateOnly, n.text[:len(time.DateOnly)])
	return err == nil && date.Parse([]byte(n.text), time.UTC).Orders != 0
}

// isOtherDate reports whether the node is text with a date in another spelling, such as 31/01/2026.
// Digits alone may well be an id.
func (n *node) isOtherDate() bool {
	return n.op == "text" && !n.isDate() && strings.Trim(n.text, "0123456789") != "" && date.Parse([]byte(n.text), time.UTC).Orders != 0
}

// An untyped value is a cell that stands only beside other cells, so that their contents give the type.
type untyped struct {
	Cell
	number Func[money.Decimal]
	time   Func[*Time]
	text   Func[[]byte]
}

func (c compiler) untyped(n *node) Func[*untyped] {
	if chosen := choose(c, n, c.untyped); chosen != nil {
		return chosen
	}
	at := c.bind(n, format.Column{Number: true, Time: true})
	u := &untyped{Cell: at, text: textCell(at), number: c.numberCell(at), time: c.timeCell(at.Row, at.Name, at.Get)}
	return func() (*untyped, bool) { return u, !convention.IsNull(at.Get()) }
}

func (u *untyped) isNumber() bool {
	cell := u.Get()
	return cell.Number != nil || cell.Time == nil && money.ParseWritten(cell.Text).Marks != 0
}

func (u *untyped) isTime() bool {
	cell := u.Get()
	return cell.Time != nil || cell.Number == nil && date.Parse(cell.Text, u.Row.Reader.Location()).Orders != 0
}

// compareUntyped compares numbers or times where both cells are such. Where only one is, they differ,
// and asking which is greater gives the other's error.
func (c compiler) compareUntyped(a, b *untyped, ordered bool) int {
	aNumber, bNumber := a.isNumber(), b.isNumber()
	if !aNumber || !bNumber {
		if aTime, bTime := a.isTime(), b.isTime(); aTime && bTime || ordered && (aTime && !aNumber || bTime && !bNumber) {
			x, xOK := a.time()
			y, yOK := b.time()
			if !xOK || !yOK {
				return 0
			}
			return c.compareTimes(x, y)
		}
	}
	if aNumber && bNumber || ordered && (aNumber || bNumber) {
		x, _ := a.number()
		y, _ := b.number()
		return x.Cmp(y)
	}
	x, _ := a.text()
	y, _ := b.text()
	return bytes.Compare(x, y)
}
