package dataset

import (
	"slices"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/carry"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/expr"
	"paydirt.dev/paydirt/miner/internal/orders"
	"paydirt.dev/paydirt/miner/money"
)

// A program is the terms, compiled for one header and one goroutine. What is unset is nil.
type program struct {
	binder
	where              expr.Func[bool]
	order, item, group key
	label              expr.Func[[]byte]
	amount, unitProfit *number
	// time is the window's column, or else one of which an expression takes a part.
	time     expr.Func[*expr.Time]
	timeUses []use
	watched  []watchedCell
	// plain is set where a line is only the file's cells, as they are.
	plain bool
	// byItem is the index of a lookup whose key is the item, or -1.
	byItem int
	// numbers and dates read each cell of the file that may be used as such.
	numbers []*convention.Numbers
	dates   []*convention.Dates
}

// A watchedCell is one that a filter or a group reads, and that may be filled on only one line of an order.
type watchedCell struct {
	expr.Cell
	*carry.Log
}

// compile leaves its error in p.scope.Invalid.
func (o *orderLines) compile(file string, names []string) *program {
	p, t := &program{binder: binder{file: file, names: names}}, o.terms
	p.line.Reader, p.scope = o.conventions.NewReader(), expr.Scope{Line: &p.line, Bind: p.bind}
	for _, name := range o.spec.OrderColumns {
		p.columns = append(p.columns, format.Column{Name: name, Setting: "`dataset.orderColumns`", Number: true, Time: true, Sparse: true})
	}
	p.carried = len(p.columns)
	for i, table := range o.lookups {
		p.addJoin(table, t.matches[i])
	}

	p.order, p.item = p.key(t.order, true, o.spec.Columns.noOrder()...), p.key([]*term{t.item}, true)
	p.byItem = slices.IndexFunc(p.joins, func(j *join) bool { return j.key.cell >= 0 && j.key.cell == p.item.cell })
	p.amount, p.unitProfit = p.number(t.amount), p.number(t.unitProfit)
	var optional []use
	if t.label != nil {
		optional = p.usesOf(func() { p.label = p.scope.Text(p.resolve(t.label), t.label.setting) })
	}
	choosers := p.usesOf(func() {
		if p.group = p.key(t.groups, false); t.where != nil {
			p.where = p.scope.Condition(t.where.parsed, t.where.setting)
		}
	})
	p.compileTime(t)

	for _, u := range p.own(slices.Concat(optional, p.group.uses)) {
		p.columns[u.Index].Sparse = true
	}
	for _, u := range p.own(p.item.uses) {
		p.columns[u.Index].Item = true
	}
	for _, u := range p.own(p.order.uses) {
		if u.Index < p.carried {
			p.scope.Invalid = fault.InvalidSpec.Errorf("%s tells which order a line is of, so it can't be in `dataset.orderColumns`", format.Quote(u.Name))
		}
	}
	p.watch(o, choosers)
	p.plain = p.order.cell >= 0 && p.item.cell >= 0 && p.amount.numbers != nil && (p.unitProfit == nil || p.unitProfit.numbers != nil) &&
		p.label == nil && p.where == nil && p.time == nil && len(t.groups)+len(p.joins)+p.carried == 0 && o.listed.prices == nil
	for _, c := range p.columns {
		p.numbers, p.dates = append(p.numbers, p.line.Reader.Numbers(c.Name)), append(p.dates, p.line.Reader.Dates(c.Name))
	}
	return p
}

func (p *program) compileTime(t lineTerms) {
	if t.time != nil {
		p.timeUses = p.usesOf(func() { p.time = p.scope.Time(p.resolve(t.time), t.time.setting) })
		return
	}
	for _, t := range slices.Concat(t.order, t.groups, []*term{t.where}) {
		if t == nil {
			continue
		}
		if name := p.resolve(t).TimeColumn(); name != "" {
			p.time = p.scope.Time(expr.Column(name), t.setting)
			return
		}
	}
}

// watch watches the cells that choose lines, but for those that every line needs anyway.
func (p *program) watch(o *orderLines, choosers []use) {
	needed := slices.Concat(p.order.uses, p.item.uses, p.amount.uses)
	if p.unitProfit != nil {
		needed = append(needed, p.unitProfit.uses...)
	}
	for _, u := range p.own(choosers) {
		if u.Index >= p.carried && !u.qualified && !slices.ContainsFunc(needed, func(n use) bool { return format.Fold(n.Name) == format.Fold(u.Name) }) {
			p.watched, needed = append(p.watched, watchedCell{u.Cell, o.watch(u.Name).NewLog()}), append(needed, u)
		}
	}
}

// start makes a row the current one.
func (p *program) start(row *format.Row) {
	p.line.Cells, p.line.Place = row.Cells, &row.Place
	for _, j := range p.joins {
		j.row.Stale = true
	}
}

// takeErr returns the error of what was evaluated since the last call.
func (p *program) takeErr() error {
	err := p.scope.Err
	if err != nil {
		p.scope.Err = nil
	}
	return err
}

// A number is an amount that every line needs.
type number struct {
	*term
	value expr.Func[money.Decimal]
	uses  []use
	// numbers is set where the amount is just the file's cell with this index.
	numbers *convention.Numbers
	cell    int
}

func (p *program) number(t *term) *number {
	if t == nil {
		return nil
	}
	n, e := &number{term: t}, p.resolve(t)
	n.uses = p.usesOf(func() { n.value = p.scope.Number(e, t.setting) })
	if e.IsColumn() && n.uses[len(n.uses)-1].Row == &p.line {
		n.numbers, n.cell = p.line.Reader.Numbers(n.uses[0].Name), n.uses[0].Index
	}
	return n
}

// read returns the current row's number.
func (p *program) read(n *number) (money.Decimal, error) {
	if n.numbers != nil {
		if value, ok := n.numbers.Plain(&p.line.Cells[n.cell]); ok {
			return value, nil
		}
	}
	value, ok := n.value()
	if err := p.takeErr(); ok || err != nil {
		return value, err
	}
	return value, p.whyEmpty(n.term, n.uses, "a number is needed; leave such rows out with `dataset.where`, or give them one with coalesce")
}

// whyEmpty returns the error for a value that is needed and is NULL.
func (p *program) whyEmpty(t *term, uses []use, need string) error {
	for _, u := range slices.Backward(uses) {
		if !convention.IsNull(u.Get()) {
			continue
		}
		cause := "the cell is empty"
		for _, j := range p.joins {
			if u.Row == &j.row && j.found < 0 {
				cause = "no row of " + j.file + " matches " + orders.QuoteID(j.key.id())
			} else if u.Row == &j.row {
				cause += " in " + j.row.Place.String()
			}
		}
		return convention.Errorf(p.line.Place, u.Name, "%s, and %s", cause, need)
	}
	return p.line.Place.Errorf("%s has no value, and %s", t.setting, need)
}
