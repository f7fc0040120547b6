package expr

import (
	"bytes"
	"slices"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// Rows stands for rows that are not read, of which only some columns' bounds are known. Wherever those
// leave any doubt, its answer is that a row may pass.
type Rows struct {
	// Bounds tells what is known of a column that is asked for with a type.
	Bounds func(format.Column) format.Bounds
	// Conventions returns new conventions with the table's settings.
	Conventions func(*scan.FirstError) *convention.Table
}

// MayHold reports whether a condition may be true for one of the rows.
func (r Rows) MayHold(condition *Expr) bool {
	mayBeTrue, _ := r.outcomes(condition, condition.root)
	return mayBeTrue
}

// Span returns the earliest and latest time that an expression may give. It reports false if that is not
// known, or if a row may have no time.
func (r Rows) Span(e *Expr) (first, last time.Time, ok bool) {
	p := r.newProbe(e)
	value := p.time(e.root)
	if !p.constant() && (!e.IsColumn() || !p.ordered() || p.bounds[0].Nulls) {
		return first, last, false
	}
	var ends [2]time.Time
	for end := range ends {
		p.moveTo(end)
		t, ok := value()
		if !ok || !p.sure() {
			return first, last, false
		}
		ends[end] = t.Readings[0]
	}
	return ends[0], ends[1], true
}

// outcomes reports whether a condition may be true, and whether it may be false. NULL is neither.
func (r Rows) outcomes(e *Expr, n *node) (mayBeTrue, mayBeFalse bool) {
	switch n.op {
	case "not":
		mayBeFalse, mayBeTrue = r.outcomes(e, n.args[0])
		return mayBeTrue, mayBeFalse
	case "and", "or":
		leftTrue, leftFalse := r.outcomes(e, n.args[0])
		rightTrue, rightFalse := r.outcomes(e, n.args[1])
		if n.op == "and" {
			return leftTrue && rightTrue, leftFalse || rightFalse
		}
		return leftTrue || rightTrue, leftFalse && rightFalse
	}
	p := r.newProbe(e)
	if condition := p.condition(n); p.constant() {
		p.moveTo(0)
		if holds, ok := condition(); p.sure() {
			return ok && holds, ok && !holds
		}
	} else if signs, ok := r.signs(e, n); ok {
		return n.decide(signs)
	}
	return true, true
}

// A signRange holds the least and greatest result of comparing the rows' values with a constant.
type signRange [2]int

func (s signRange) outcomes(op string) (mayBeTrue, mayBeFalse bool) {
	verdicts := outcomes[op]
	return slices.Contains(verdicts[s[0]+1:s[1]+2], true), slices.Contains(verdicts[s[0]+1:s[1]+2], false)
}

// signs compares a value that rises with its column with constants, at both ends of the column.
func (r Rows) signs(e *Expr, n *node) ([]signRange, bool) {
	if _, compares := outcomes[n.op]; !compares && n.op != "in" && n.op != "between" {
		return nil, false
	}
	value := n.args[0]
	if value.op == "call" && functions[value.text].rises {
		value = value.args[0]
	}
	p := r.newProbe(e)
	values := p.comparison(n.args[0], n.args[1:], n.ordered())
	if value.op != "column" || !p.ordered() || commonKind(n.args) == conditionKind {
		return nil, false
	}
	signs := make([]signRange, len(values.against))
	for end := range 2 {
		if p.moveTo(end); !values.load() {
			return nil, false
		}
		for i, against := range values.against {
			var ok bool
			if signs[i][end], ok = against(); !ok || !p.sure() || end == 1 && signs[i][1] < signs[i][0] {
				return nil, false
			}
		}
	}
	return signs, true
}

func (n *node) decide(signs []signRange) (mayBeTrue, mayBeFalse bool) {
	switch n.op {
	case "between":
		above, below := signs[0].outcomes(">=")
		within, beyond := signs[1].outcomes("<=")
		return above && within, below || beyond
	case "in":
		return slices.ContainsFunc(signs, func(s signRange) bool { return s[0] <= 0 && s[1] >= 0 }), !slices.Contains(signs, signRange{})
	default:
		return signs[0].outcomes(n.op)
	}
}

// A probe evaluates part of an expression on a row that is made of bounds.
type probe struct {
	compiler
	conventions *convention.Table
	// columns and bounds have an entry for each use of a column.
	columns []format.Column
	bounds  []format.Bounds
}

func (r Rows) newProbe(e *Expr) *probe {
	p := &probe{conventions: r.Conventions(new(scan.FirstError))}
	row := &Row{Place: new(format.Place), Reader: p.conventions.NewReader()}
	p.compiler = compiler{expr: e, Scope: &Scope{Line: row, Bind: func(c format.Column) Cell {
		p.columns, p.bounds, row.Cells = append(p.columns, c), append(p.bounds, r.Bounds(c)), append(row.Cells, format.Cell{})
		return Cell{Row: row, Index: len(row.Cells) - 1, Name: c.Name}
	}}}
	return p
}

// sure reports whether the values so far hold whatever the rest of the data has. A date such as 13/01/2026
// does, but the rest may need it to tell day from month.
func (p *probe) sure() bool { return p.Err == nil && !p.conventions.InfersDates() }

func single(b format.Bounds) bool {
	return b.Known && (!b.Nulls || b.Min.Empty() && b.Max.Empty()) && bytes.Equal(b.Min.AppendText(nil), b.Max.AppendText(nil))
}

// constant reports whether all rows have the same cells.
func (p *probe) constant() bool {
	return p.Invalid == nil && !slices.ContainsFunc(p.bounds, func(b format.Bounds) bool { return !single(b) })
}

// ordered reports whether one column is in use, and its bounds are in the order of the type that is asked.
func (p *probe) ordered() bool {
	if p.Invalid != nil || len(p.bounds) != 1 || !p.bounds[0].Known {
		return false
	}
	switch c, b := p.columns[0], p.bounds[0]; {
	case c.Number:
		return !c.Time && b.Min.Number != nil && b.Max.Number != nil
	case c.Time:
		return b.Min.Time != nil && b.Max.Time != nil
	default:
		return len(b.Max.Text) > 0 && !blankable(b)
	}
}

// blankable reports whether text within bounds may start with a space of any kind, which reading drops.
func blankable(b format.Bounds) bool {
	return len(b.Min.Text) == 0 || len(b.Max.Text) == 0 || b.Min.Text[0] <= ' ' || b.Max.Text[0] > '~'
}

// moveTo puts the lower bounds into the row, or for end 1 the upper ones.
func (p *probe) moveTo(end int) {
	for i, b := range p.bounds {
		cell := []format.Cell{b.Min, b.Max}[end]
		switch {
		case single(b):
			cell.Text = bytes.TrimSpace(cell.Text)
		case cell.Time != nil:
			cell.Time = new(clearOfClockChanges(*cell.Time, 2*end-1, p.conventions.Location))
		case cell.Number == nil && end == 0:
			cell.Text = leastTrimmed(b.Min.Text, b.Max.Text)
		}
		p.Line.Cells[i] = cell
	}
}

// leastTrimmed returns a lower bound for text within bounds, once spaces at its end are dropped: with
// the bounds "Newark" and "Newé", that may leave "New".
func leastTrimmed(least, most []byte) []byte {
	shared := true
	for i, c := range least {
		if c <= ' ' || c > '~' || !shared || i >= len(most) || most[i] > '~' {
			return least[:i]
		}
		shared = c == most[i]
	}
	return least
}

// clearOfClockChanges moves a bound outward where the clocks change near it, since a later time on the wall
// may there be an earlier instant.
func clearOfClockChanges(t format.Time, direction int, location *time.Location) format.Time {
	const margin = 48 * time.Hour
	_, before := t.Clock.Add(-margin).In(location).Zone()
	if _, after := t.Clock.Add(margin).In(location).Zone(); before != after {
		t.Clock = t.Clock.Add(time.Duration(direction) * margin)
	}
	return t
}
