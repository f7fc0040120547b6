package dataset

import (
	"fmt"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/expr"
)

// ownQualifier is what a name starts with to mean the line's own cell, beyond doubt.
const ownQualifier = "line."

// A binder finds the columns that terms name, among those of one header and of the lookups.
type binder struct {
	scope expr.Scope
	line  expr.Row
	// file has these names.
	file  string
	names []string
	// columns lists what to read of the file. The order columns come first.
	columns []format.Column
	carried int
	joins   []*join
	// uses lists the cells that were bound so far. A lookup's cell brings those of its key.
	uses     []use
	warnings []string
}

type use struct {
	expr.Cell
	// qualified is set where the name said whose column it is.
	qualified bool
}

func hasColumn(names []string, name string) bool {
	return format.Column{Name: name}.Matches(names) != nil
}

// locate returns the lookup that has a column, or nil for the lines' own, and the name without a
// qualifier. The lines come first, and then the lookups in their order.
func (b *binder) locate(name string) (owner *join, bare string, found bool) {
	if hasColumn(b.names, name) {
		return nil, name, true
	}
	for i, j := range b.joins {
		if bare := strings.TrimPrefix(name, qualifier(i)); hasColumn(j.names, bare) && (name != bare || !j.matchedOn(name)) {
			return j, bare, true
		}
	}
	if bare, ok := strings.CutPrefix(name, ownQualifier); ok && hasColumn(b.names, bare) {
		return nil, bare, true
	}
	return nil, name, false
}

func (b *binder) has(name string) bool {
	_, _, found := b.locate(name)
	return found
}

// bind is [expr.Scope.Bind]. A column that nobody has is asked of the file, whose reader knows best
// whether it is missing.
func (b *binder) bind(c format.Column) expr.Cell {
	owner, bare, _ := b.locate(c.Name)
	qualified := bare != c.Name
	if c.Name = bare; !qualified {
		b.warnIfHidden(owner, bare)
	}
	cell := expr.Cell{Row: &b.line, Name: bare}
	if owner == nil {
		cell.Index = b.ask(c)
	} else {
		cell.Row, cell.Index = &owner.row, indexOf(owner.Columns, c, owner.names)
		b.uses = append(b.uses, owner.uses...)
	}
	b.uses = append(b.uses, use{cell, qualified})
	return cell
}

// ask returns the index of a column of the file.
func (b *binder) ask(c format.Column) int {
	asItIs := format.Column{Name: c.Name, Number: true, Time: true}
	if at := indexOf(b.columns[:b.carried], asItIs, b.names); at >= 0 {
		return at
	}
	if at := indexOf(b.columns, c, b.names); at >= 0 {
		return at
	}
	b.columns = append(b.columns, c)
	return len(b.columns) - 1
}

// indexOf returns where columns have the same one of the names as c, with the same type, or -1.
func indexOf(columns []format.Column, c format.Column, names []string) int {
	matches := c.Matches(names)
	return slices.IndexFunc(columns, func(known format.Column) bool {
		return known.Number == c.Number && known.Time == c.Time &&
			(known.Name == c.Name || matches != nil && slices.Equal(known.Matches(names), matches))
	})
}

// warnIfHidden warns where a later lookup has a column of the same name, other than its key.
func (b *binder) warnIfHidden(owner *join, name string) {
	first := slices.Index(b.joins, owner)
	whose, own := "the order lines", ownQualifier
	if owner != nil {
		whose, own = owner.file, qualifier(first)
	}
	for i, j := range b.joins {
		if i > first && hasColumn(j.names, name) && !hasColumn(j.keys, name) {
			b.warnings = append(b.warnings, fmt.Sprintf("the column %s is taken from %s, though %s has one too; to choose, write %s or %s",
				format.Quote(name), whose, j.file, format.Quote(own+name), format.Quote(qualifier(i)+name)))
		}
	}
}

// resolve returns what a term stands for in this file.
func (b *binder) resolve(t *term) *expr.Expr {
	e, err := t.resolve(b.has)
	if err == nil {
		return e
	}
	if b.scope.Invalid == nil {
		b.scope.Invalid = fault.InvalidSpec.Errorf("%s is not an expression (%w), nor is it a column of %s; %s",
			t.setting, err, b.file, format.ListColumns(b.names))
	}
	return expr.Column(t.text)
}

// usesOf returns the cells that some compiling binds.
func (b *binder) usesOf(compile func()) []use {
	start := len(b.uses)
	compile()
	return slices.Clip(b.uses[start:])
}

// own returns the uses that are of the file's own cells.
func (b *binder) own(uses []use) []use {
	return slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return u.Row != &b.line })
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
