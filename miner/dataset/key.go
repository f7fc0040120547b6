package dataset

import (
	"slices"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/convention"
	"paydirt.dev/paydirt/miner/internal/expr"
	"paydirt.dev/paydirt/miner/internal/orders"
)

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
