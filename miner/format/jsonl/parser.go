package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/text"
	"paydirt.dev/paydirt/miner/money"
)

// A node is a path in the objects, and what is wanted of it.
type node struct {
	// prefix is the path with a dot after it, or empty at the top.
	prefix string
	// columns holds those that the path names, and within those that it names or leads to.
	columns, within []int
	// rows is set where each element of a list at this path is a row.
	rows bool

	children map[string]*node
	// layout holds the keys of the object before, which the next mostly repeats.
	layout []key
	// members is the buffer for the objects at this path.
	members []member
}

type key struct {
	spelling []byte
	*node
}

// A list is one whose elements are rows. It waits until the values around it are known.
type list struct {
	*node
	elements []member
	depth    int
}

// A parser turns the objects of one chunk into rows.
type parser struct {
	columns []format.Column
	exact   []bool
	chunk   text.Chunk
	valid   bool
	take    func(*format.Row) error

	cells   []format.Cell
	numbers []money.Decimal
	filled  []bool
	waiting list
	// row is a copy of the cells, since its taker may change them.
	row format.Row
}

func newParser(columns []format.Column, exact []bool, chunk text.Chunk, take func(*format.Row) error) *parser {
	count := len(columns)
	return &parser{
		columns: columns, exact: exact, chunk: chunk, valid: chunk.Valid(chunk.Text), take: take,
		cells: make([]format.Cell, count), numbers: make([]money.Decimal, count), filled: make([]bool, count),
	}
}

func (p *parser) parse() error {
	top := new(node)
	return eachObject(p.chunk, func(found []member, place format.Place) error {
		p.row.Place = place
		clear(p.cells)
		clear(p.filled)
		if err := p.object(top, found, 0); err != nil {
			return err
		}
		return p.emit()
	})
}

// emit hands over the cells as a row or, where a list waits, as a row for each of its elements.
func (p *parser) emit() error {
	l := p.waiting
	if l.node == nil {
		p.row.Cells = append(p.row.Cells[:0], p.cells...)
		return p.take(&p.row)
	}
	for _, element := range l.elements {
		p.waiting = list{}
		for _, column := range l.within {
			p.cells[column], p.filled[column] = format.Cell{}, false
		}
		if err := p.value(l.node, element.value, l.depth); err != nil {
			return err
		}
		if err := p.emit(); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) object(n *node, found []member, depth int) error {
	for i, m := range found {
		child := p.child(n, i, m.key)
		var err error
		if c := m.value[0]; c != '{' && c != '[' && len(child.columns) == 1 {
			if err = p.fill(child.columns[0], m.value); err != nil { // the usual case, without a call of value
				err = p.columnError(child.columns[0], err)
			}
		} else if child.within != nil {
			err = p.value(child, m.value, depth)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) value(n *node, value []byte, depth int) error {
	if value[0] == '[' && depth < maxDepth {
		return p.list(n, value, depth+1)
	}
	for _, column := range n.columns {
		if err := p.columnError(column, p.fill(column, value)); err != nil {
			return err
		}
	}
	if value[0] != '{' || depth >= maxDepth {
		return nil
	}
	var after []byte
	if n.members, after = members(value, n.members[:0]); after == nil {
		return p.row.Place.Errorf("%w", malformed(value))
	}
	return p.object(n, n.members, depth+1)
}

// list takes a list of one element as that element. A longer one has to be the list of rows: any other
// would count a line's amount once for each element.
func (p *parser) list(n *node, value []byte, depth int) error {
	elements, after := members(value, nil)
	switch {
	case after == nil:
		return p.row.Place.Errorf("%w", malformed(value))
	case len(elements) == 0:
		return nil
	case len(elements) > 1 && n.rows && p.waiting.node == nil:
		p.waiting = list{n, elements, depth}
		return nil
	case len(elements) > 1 && !p.columns[n.within[0]].Sample:
		return p.columnError(n.within[0], format.ErrSeveralValues)
	}
	return p.value(n, elements[0].value, depth)
}

// columnError returns nil for no cause, and for a column that is only a sample.
func (p *parser) columnError(column int, cause error) error {
	if cause == nil || p.columns[column].Sample {
		return nil
	}
	return p.row.Place.Errorf("column %s: %w", format.Quote(p.columns[column].Name), cause)
}

// child returns the node of an object's i-th key.
func (p *parser) child(n *node, i int, spelling []byte) *node {
	if i == len(n.layout) {
		n.layout = append(n.layout, key{})
	} else if bytes.Equal(n.layout[i].spelling, spelling) {
		return n.layout[i].node
	}
	child := n.children[string(spelling)]
	if child == nil {
		name, _ := unquote(spelling) // a malformed key matches nothing
		if child = p.newNode(n.prefix + string(name)); n.children == nil {
			n.children = make(map[string]*node)
		}
		n.children[string(spelling)] = child
	}
	n.layout[i] = key{spelling, child}
	return child
}

func (p *parser) newNode(path string) *node {
	n := &node{prefix: path + "."}
	folded := format.Fold(n.prefix)
	for i, c := range p.columns {
		named := c.Name == path || !p.exact[i] && c.Matches([]string{path}) != nil
		if named {
			n.columns = append(n.columns, i)
		}
		if named || strings.HasPrefix(format.Fold(c.Name), folded) {
			n.within = append(n.within, i)
		}
	}
	n.rows = slices.ContainsFunc(n.within, func(i int) bool { return format.TellsRows(p.columns, i) })
	return n
}

func (p *parser) fill(column int, value []byte) (err error) {
	if p.filled[column] {
		return errors.New("the object has the key twice")
	}
	if !p.valid && !p.chunk.Valid(value) {
		return format.Undecodable(value)
	}
	p.filled[column] = true
	cell := &p.cells[column]
	if value[0] == '"' {
		cell.Text, err = unquote(value[1 : len(value)-1])
		return err
	}
	switch string(value) {
	case "null", "NaN": // Python writes a missing float as NaN
		return nil
	case "true", "false":
		cell.Text = value
		return nil
	}
	if value[0] == '{' {
		return errors.New("it is an object; name one of its fields by its path, as in product.id")
	}
	// An id is mostly digits, which need no parsing.
	if cell.Text = value; !p.columns[column].Number && !slices.ContainsFunc(value, func(c byte) bool { return c-'0' > 9 }) {
		return nil
	}
	var ok bool
	if p.numbers[column], ok = money.Parse(value); !ok {
		return fmt.Errorf("%s is neither a string nor a number", format.Quote(value))
	}
	if p.columns[column].Number {
		cell.Number = &p.numbers[column]
	} else {
		cell.Text = bytes.TrimSuffix(value, []byte(".0")) // pandas writes a column of ids with a gap as floats
	}
	return nil
}
