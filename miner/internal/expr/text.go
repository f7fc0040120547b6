package expr

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/money"
)

func (c compiler) text(n *node) Func[[]byte] {
	switch n.kind() {
	case numberKind:
		return written(c.number(n), func(text []byte, d money.Decimal) []byte { return d.Append(text) })
	case conditionKind:
		return written(c.condition(n), strconv.AppendBool)
	}
	if chosen := choose(c, n, c.text); chosen != nil {
		return chosen
	}
	switch {
	case n.op == "column":
		return textCell(c.bind(n, format.Column{}))
	case n.op == "text":
		return constant([]byte(n.text), true)
	case n.op == "||":
		return concatenated(c.text(n.args[0]), c.text(n.args[1]))
	case n.text == "upper":
		return mapped(c.text(n.args[0]), unicode.ToUpper)
	case n.text == "lower":
		return mapped(c.text(n.args[0]), unicode.ToLower)
	case n.text == "substr":
		return c.substring(n)
	default:
		return c.partText(n)
	}
}

// textCell writes out a number or a time, which the cell may hold for another use.
func textCell(at Cell) Func[[]byte] {
	var buffer []byte
	return func() ([]byte, bool) {
		cell := at.Get()
		if cell.Number == nil && cell.Time == nil {
			if convention.Missing(cell.Text) {
				return nil, false
			}
			return cell.Text, true
		}
		buffer = cell.AppendText(buffer[:0])
		return buffer, true
	}
}

// written turns values into text, in a buffer of its own.
func written[T any](value Func[T], write func([]byte, T) []byte) Func[[]byte] {
	var buffer []byte
	return func() ([]byte, bool) {
		v, ok := value()
		if !ok {
			return nil, false
		}
		buffer = write(buffer[:0], v)
		return buffer, true
	}
}

func concatenated(left, right Func[[]byte]) Func[[]byte] {
	var buffer []byte
	return func() ([]byte, bool) {
		a, aOK := left()
		b, bOK := right()
		if !aOK || !bOK {
			return nil, false
		}
		buffer = append(append(buffer[:0], a...), b...)
		return buffer, true
	}
}

func mapped(text Func[[]byte], change func(rune) rune) Func[[]byte] {
	return written(text, func(buffer, text []byte) []byte {
		for _, r := range string(text) {
			buffer = utf8.AppendRune(buffer, change(r))
		}
		return buffer
	})
}

// substring counts characters from 1. As in SQL, a start before that uses up some of the length.
func (c compiler) substring(n *node) Func[[]byte] {
	text, numbers := c.text(n.args[0]), each(n.args[1:], c.integer)
	return func() ([]byte, bool) {
		value, textOK := text()
		from, fromOK := numbers[0]()
		if !textOK || !fromOK {
			return nil, false
		}
		value = value[characters(value, from-1):]
		if len(numbers) == 1 {
			return value, true
		}
		length, ok := numbers[1]()
		if !ok {
			return nil, false
		} else if length < 0 {
			c.failAt(n.args[2], "the length is %d, which is below 0", length)
		}
		return value[:characters(value, length+min(from-1, 0))], true
	}
}

// characters returns the size of up to so many characters at the start of text.
func characters(text []byte, count int64) int {
	size := 0
	for ; count > 0 && size < len(text); count-- {
		_, width := utf8.DecodeRune(text[size:])
		size += width
	}
	return size
}

func (c compiler) integer(n *node) Func[int64] {
	number := c.number(n)
	return func() (int64, bool) {
		value, ok := number()
		whole, fits := value.Int()
		if ok && (!fits || whole != int64(int32(whole))) {
			c.failAt(n, "%s is not a whole number of up to 32 bits", value)
			return 0, false
		}
		return whole, ok
	}
}
