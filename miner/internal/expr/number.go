package expr

import (
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/money"
)

func (c compiler) number(n *node) Func[money.Decimal] {
	if chosen := choose(c, n, c.number); chosen != nil {
		return chosen
	}
	switch n.op {
	case "column":
		return c.numberCell(c.bind(n, format.Column{Number: true}))
	case "number", "text":
		value, ok := money.Parse([]byte(n.text))
		if !ok {
			c.reject(n, "a number is needed here, and this is none that can be read")
		}
		return constant(value, true)
	case "+":
		return c.arithmetic(n, money.Decimal.Add)
	case "-":
		return c.arithmetic(n, money.Decimal.Sub)
	case "*":
		return c.arithmetic(n, money.Decimal.Mul)
	case "/":
		return c.arithmetic(n, func(a, b money.Decimal) money.Decimal {
			if b.Sign() == 0 {
				c.failAt(n.args[1], "%s is divided by zero; leave such rows out, or give them a value with case", a)
				return b
			}
			return a.Div(b)
		})
	}
	if n.kind() != numberKind {
		c.reject(n, "a number is needed here, and this is %s", n.kind())
		return nil
	}
	part := c.part(n)
	return func() (money.Decimal, bool) {
		value, ok := part()
		return money.New(int64(value), 0), ok
	}
}

func (c compiler) numberCell(at Cell) Func[money.Decimal] {
	scope, numbers := c.Scope, at.Row.Reader.Numbers(at.Name)
	return func() (money.Decimal, bool) {
		cell := at.Get()
		if value, ok := numbers.Plain(cell); ok {
			return value, true
		} else if cell.Empty() || scope.Err != nil {
			return money.Decimal{}, false
		}
		value, err := numbers.Read(cell, at.Row.Place)
		if err != nil {
			scope.Err = err
		}
		return value, err == nil
	}
}

func (c compiler) arithmetic(n *node, op func(a, b money.Decimal) money.Decimal) Func[money.Decimal] {
	left, right := c.number(n.args[0]), c.number(n.args[1])
	return func() (money.Decimal, bool) {
		a, aOK := left()
		b, bOK := right()
		if !aOK || !bOK {
			return money.Decimal{}, false
		}
		result := op(a, b)
		if result.Huge() {
			c.failAt(n, "the result has thousands of digits")
			return money.Decimal{}, false
		}
		return result, true
	}
}
