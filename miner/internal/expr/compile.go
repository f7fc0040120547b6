package expr

import (
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/money"
)

// A Func gives an expression's value for the current row, or false for NULL. The value holds until the
// next call.
type Func[T any] func() (T, bool)

// A Row is the current row of a table.
type Row struct {
	Cells []format.Cell
	Place *format.Place
	// Reader reads the cells by the table's conventions.
	Reader *convention.Reader
	// Fetch is called before a cell is read while the row is Stale, so that a joined row is looked up
	// only if it is needed.
	Stale bool
	Fetch func()
}

// Refresh fetches the row if it is stale.
func (r *Row) Refresh() {
	if r.Stale {
		r.Stale = false
		r.Fetch()
	}
}

// A Cell is one of the current row's.
type Cell struct {
	Row   *Row
	Index int
	// Name is the column's, for messages.
	Name string
}

// Get returns the cell as it is now.
func (c Cell) Get() *format.Cell {
	c.Row.Refresh()
	return &c.Row.Cells[c.Index]
}

// A Time holds the times that a value may stand for: several while the order of day and month is open.
type Time struct {
	Readings []time.Time
	dates    *convention.Dates
	row      *Row
}

// Final reports whether the readings can no longer become fewer.
func (t *Time) Final() bool { return t.dates.Ended() }

// Doubt returns the error for readings that give different results.
func (t *Time) Doubt() error { return t.dates.Doubt(t.row.Place) }

// A Scope is what one goroutine's expressions share.
type Scope struct {
	// Line is the row that errors are about.
	Line *Row
	// Bind finds a column that an expression uses, with the type that it asks for.
	Bind func(format.Column) Cell
	// Err is the first error in evaluating, after which values mean nothing. The caller clears it.
	Err error
	// Invalid is the first error in compiling, after which no Func may be called.
	Invalid error
}

// Fail notes an error in evaluating.
func (s *Scope) Fail(err error) {
	if s.Err == nil {
		s.Err = err
	}
}

// Number compiles an expression that gives a number. Setting names it in messages.
func (s *Scope) Number(e *Expr, setting string) Func[money.Decimal] {
	return compiler{s, e, setting}.number(e.root)
}

// Text compiles an expression of any type, and gives its value as text.
func (s *Scope) Text(e *Expr, setting string) Func[[]byte] {
	return compiler{s, e, setting}.text(e.root)
}

// Condition compiles an expression that is true or false.
func (s *Scope) Condition(e *Expr, setting string) Func[bool] {
	return compiler{s, e, setting}.condition(e.root)
}

// Time compiles an expression that gives a time, or the text of one.
func (s *Scope) Time(e *Expr, setting string) Func[*Time] {
	return compiler{s, e, setting}.time(e.root)
}

type compiler struct {
	*Scope
	expr    *Expr
	setting string
}

// reject notes an error in compiling.
func (c compiler) reject(n *node, message string, args ...any) {
	if c.Invalid == nil {
		c.Invalid = fault.InvalidSpec.Errorf("%s, %w", c.setting, c.expr.errorf(n.offset, message, args...))
	}
}

// failAt notes an error in evaluating that is no one cell's.
func (c compiler) failAt(n *node, message string, args ...any) {
	if c.Err == nil {
		c.Err = c.Line.Place.Errorf("%s, %w", c.setting, c.expr.errorf(n.offset, message, args...))
	}
}

func (c compiler) bind(n *node, column format.Column) Cell {
	column.Name, column.Setting = n.text, c.setting
	if !c.expr.IsColumn() {
		column.Sparse, column.Setting = true, c.setting+" ("+c.expr.place(n.offset)+")"
		if c.expr.source[n.offset] == '"' {
			column.Setting = c.setting + " (in double quotes; text takes single ones)"
		}
	}
	return c.Bind(column)
}

// A kind is the type of a value.
type kind uint8

const (
	// anyKind is that of a cell or NULL, which take the type that their use asks for.
	anyKind kind = iota
	numberKind
	textKind
	conditionKind
)

func (k kind) String() string { return [...]string{"a column", "a number", "text", "a condition"}[k] }

func (n *node) kind() kind {
	switch n.op {
	case "column", "null":
		return anyKind
	case "number", "+", "-", "*", "/":
		return numberKind
	case "text", "||":
		return textKind
	}
	if results := n.results(); results != nil {
		return commonKind(results)
	}
	if n.op == "call" {
		return functions[n.text].kind
	}
	return conditionKind
}

// commonKind returns the type of values that stand beside each other. Text in quotes yields to a number.
func commonKind(nodes []*node) kind {
	common := anyKind
	for _, n := range nodes {
		if k := n.kind(); common == anyKind || k == numberKind {
			common = k
		}
	}
	return common
}

// results returns the values that a case or a coalesce chooses among, or nil.
func (n *node) results() []*node {
	if n.op == "call" && n.text == "coalesce" {
		return n.args
	} else if n.op != "case" {
		return nil
	}
	var results []*node
	for i := 1; i < n.otherwise(); i += 2 {
		results = append(results, n.args[i])
	}
	return append(results, n.args[n.otherwise()])
}

// otherwise returns the index of a case's last result.
func (n *node) otherwise() int { return (len(n.args) - 1) &^ 1 }

func constant[T any](value T, ok bool) Func[T] { return func() (T, bool) { return value, ok } }

func each[T any](nodes []*node, compile func(*node) T) []T {
	compiled := make([]T, len(nodes))
	for i, n := range nodes {
		compiled[i] = compile(n)
	}
	return compiled
}

// choose compiles what has the same meaning for every type: NULL, coalesce and case. For anything else
// it returns nil.
func choose[T any](c compiler, n *node, compile func(*node) Func[T]) Func[T] {
	var none T
	if n.op == "null" {
		return constant(none, false)
	}
	results := each(n.results(), compile)
	if len(results) == 0 {
		return nil
	}
	if n.op == "case" {
		branch := c.branch(n)
		return func() (T, bool) { return results[branch()]() }
	}
	return func() (T, bool) {
		for _, result := range results {
			if value, ok := result(); ok {
				return value, true
			}
		}
		return none, false
	}
}

// branch compiles which of its results a case takes.
func (c compiler) branch(n *node) func() int {
	var whens []*node
	for i := 0; i < n.otherwise(); i += 2 {
		whens = append(whens, n.args[i])
	}
	if subject := n.args[n.otherwise()+1:]; len(subject) > 0 {
		values := c.comparison(subject[0], whens, false)
		return func() int {
			at, _ := values.find()
			return at
		}
	}
	conditions := each(whens, c.condition)
	return func() int {
		for i, condition := range conditions {
			if holds, ok := condition(); holds && ok {
				return i
			}
		}
		return len(conditions)
	}
}
