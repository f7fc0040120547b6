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

// A key is an id that one or more terms make up.
type key struct {
	parts []keyPart
	uses  []use
	// cell is the index of the file's cell that is the whole key, or -1. It spares a plain read two calls.
	cell   int
	line   *expr.Row
	cells  []format.Cell
	joined []byte
}

type keyPart struct {
	*term
	value expr.Func[[]byte]
}

// key compiles an id. With checked, one that has lost digits is an error. These words stand for none.
func (p *program) key(terms []*term, checked bool, missing ...string) key {
	k := key{cell: -1, line: &p.line, cells: make([]format.Cell, len(terms))}
	start := len(p.uses)
	for _, t := range terms {
		e := p.resolve(t)
		value := p.scope.Text(e, t.setting)
		if e.IsColumn() {
			cell := p.uses[len(p.uses)-1].Cell
			if value = p.cleaned(value, cell, checked, missing); len(terms) == 1 && cell.Row == &p.line && cell.Index >= p.carried {
				k.cell = cell.Index
			}
		}
		k.parts = append(k.parts, keyPart{t, value})
	}
	k.uses = slices.Clip(p.uses[start:])
	return k
}

// cleaned reads a column's text as an id. What an expression gives is taken as it is.
func (p *program) cleaned(text expr.Func[[]byte], cell expr.Cell, checked bool, missing []string) expr.Func[[]byte] {
	ids := p.line.Reader.IDs(cell.Name, missing...)
	return func() ([]byte, bool) {
		id, ok := text()
		if !ok || convention.Ordinary(id) {
			return id, ok
		} else if !checked {
			return convention.CleanID(id), true
		}
		id, err := ids.Read(id, cell.Row.Place)
		p.scope.Fail(err)
		return id, true
	}
}

// id returns the key of the current row, which is empty if any part is.
func (k *key) id() []byte {
	if k.cell >= 0 {
		if text := k.line.Cells[k.cell].Text; convention.Ordinary(text) {
			return text
		}
	}
	if k.evaluate(); len(k.cells) == 1 {
		return k.cells[0].Text
	}
	k.joined = orders.JoinID(k.joined[:0], k.cells)
	return k.joined
}

// evaluate leaves the value of each part in k.cells.
func (k *key) evaluate() {
	for i, part := range k.parts {
		text, ok := part.value()
		if k.cells[i].Text = text; !ok {
			k.cells[i].Text = nil
		}
	}
}

// A number is an amount that every line needs.
type number struct {
	*term
	value expr.Func[money.Decimal]
	uses  []use
	// numbers is set where the amount is just the file's cell with this index, which spares a call.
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
	value, ok := n.value()
	if err := p.takeErr(); ok || err != nil {
		return value, err
	}
	return value, p.whyEmpty(n.term, n.uses, "a number is needed; leave such rows out with `dataset.where`, or give them one with coalesce")
}

// whyEmpty returns the error for a value that is needed and is NULL.
func (p *program) whyEmpty(t *term, uses []use, need string) error {
	for _, u := range slices.Backward(uses) {
		if !u.Get().Empty() {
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

// A join is a lookup as one program sees it.
type join struct {
	*joined
	row  expr.Row
	key  key
	uses []use
	// found is the number of the key that was last looked up, or -1 where it has no match.
	found int32
}

// matchedOn reports whether the lines' column with this name is part of the key. The lookup's own
// column of that name is then not kept.
func (j *join) matchedOn(name string) bool {
	return slices.ContainsFunc(j.key.parts, func(part keyPart) bool { return part.text == name })
}

// addJoin makes a lookup's columns known. Its key may come from the lookups before it.
func (p *program) addJoin(table *joined, match []*term) {
	j, cursor := &join{joined: table, key: p.key(match, false)}, table.NewCursor()
	j.uses, j.row = j.key.uses, expr.Row{Cells: cursor.Cells, Place: &cursor.Place, Reader: table.Conventions.NewReader()}
	j.row.Fetch = func() { j.found = cursor.Find(j.key.id()) }
	p.joins = append(p.joins, j)
}
