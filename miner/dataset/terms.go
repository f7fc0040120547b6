package dataset

import (
	"slices"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/expr"
)

// A role is what a term's value is used as.
type role uint8

const (
	asText role = iota
	asNumber
	asTime
	asCondition
)

// A term is a setting that is a column's name or else an expression. Which it is depends on the file.
type term struct {
	text, setting string
	role          role
	// parsed is nil where the text is no expression, and syntax then may say why.
	parsed *expr.Expr
	syntax error
}

// newTerm returns nil for a setting that is unset.
func newTerm(text, field string, r role) *term {
	if text == "" {
		return nil
	}
	t := &term{text: text, setting: "`" + field + "`", role: r}
	if r == asCondition || !expr.OnlyWords(text) {
		t.parsed, t.syntax = expr.Parse(text)
	}
	return t
}

func newTerms(texts []string, field string) []*term {
	var terms []*term
	for _, text := range texts {
		terms = append(terms, newTerm(text, field, asText))
	}
	return terms
}

// resolve returns what the term stands for, among the columns that has knows. Text that looks like a
// mistyped name stays a column, so that the reader reports it missing.
func (t *term) resolve(has func(name string) bool) (*expr.Expr, error) {
	looksLikeFormula := strings.ContainsAny(t.text, `()'"*+|<>=`)
	switch {
	case t.role == asCondition:
		return t.parsed, t.syntax
	case has(t.text):
	case t.parsed == nil && looksLikeFormula:
		return nil, t.syntax
	case t.parsed == nil:
	case t.parsed.Columns() == nil:
		// Only an amount can be the same on every line.
		if t.role == asNumber {
			return t.parsed, nil
		}
	case looksLikeFormula || strings.Contains(t.text, " ") || slices.ContainsFunc(t.parsed.Columns(), has):
		return t.parsed, nil
	}
	return expr.Column(t.text), nil
}

// check compiles an expression in the term's role with no rows behind it, and tells each use of a column.
func (t *term) check(e *expr.Expr, use func(format.Column)) error {
	row := &expr.Row{Reader: (&convention.Table{Location: time.UTC}).NewReader()}
	scope := expr.Scope{Line: row, Bind: func(c format.Column) expr.Cell {
		use(c)
		return expr.Cell{Row: row}
	}}
	switch t.role {
	case asText:
		scope.Text(e, t.setting)
	case asNumber:
		scope.Number(e, t.setting)
	case asTime:
		scope.Time(e, t.setting)
	case asCondition:
		scope.Condition(e, t.setting)
	}
	return scope.Invalid
}

// lineTerms are all the settings that say how a row becomes an order line. One that is unset is nil.
type lineTerms struct {
	order, groups []*term
	// matches holds, for each lookup, what a line's key is made of.
	matches [][]*term
	// amount is the line's total or its quantity.
	item, label, amount, unitProfit, time, where *term
}

func (s Spec) terms() lineTerms {
	c := s.Columns
	t := lineTerms{
		order:      newTerms(c.Transaction, "dataset.columns.transaction"),
		groups:     newTerms(s.GroupBy, "groupBy"),
		item:       newTerm(c.Item, "dataset.columns.item", asText),
		label:      newTerm(c.Label, "dataset.columns.label", asText),
		amount:     newTerm(c.Utility, "dataset.columns.utility", asNumber),
		unitProfit: newTerm(c.UnitProfit, "dataset.columns.unitProfit", asNumber),
		where:      s.where(),
	}
	if t.amount == nil {
		t.amount = newTerm(c.Quantity, "dataset.columns.quantity", asNumber)
	}
	if s.Window != nil {
		t.time = newTerm(s.Window.Column, "dataset.window.column", asTime)
	}
	for _, l := range s.Lookups {
		var key []*term
		for _, m := range l.Match {
			key = append(key, newTerm(m.Column, "dataset.lookups.match", asText))
		}
		t.matches = append(t.matches, key)
	}
	return t
}

func (s Spec) where() *term { return newTerm(s.Where, "dataset.where", asCondition) }

// columns lists every column that the terms may turn out to use, with the types that they would ask for.
func (t lineTerms) columns() []format.Column {
	var columns []format.Column
	use := func(c format.Column) { columns = append(columns, c) }
	for _, t := range slices.Concat(t.order, t.groups, slices.Concat(t.matches...), []*term{t.item, t.label, t.amount, t.unitProfit, t.time, t.where}) {
		if t != nil && t.role != asCondition {
			_ = t.check(expr.Column(t.text), use) // a column suits every role
		}
		if t != nil && t.parsed != nil {
			_ = t.check(t.parsed, use) // it matters only if the text is no column's name
		}
	}
	return columns
}

func (s Spec) validateWhere() error {
	switch t := s.where(); {
	case t == nil:
		return nil
	case t.syntax != nil:
		return fault.InvalidSpec.Errorf("%s is not an expression: %w", t.setting, t.syntax)
	default:
		return t.check(t.parsed, func(format.Column) {})
	}
}
