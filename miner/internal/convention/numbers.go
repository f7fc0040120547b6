package convention

import (
	"slices"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/money"
)

const eitherMark = money.Point | money.Comma

var markNames = map[money.Marks]string{money.Point: "a decimal point", money.Comma: "a decimal comma"}

// A numberColumn is what all goroutines know of a column of numbers.
type numberColumn struct {
	marks, currencies evidence
	// currencyBits gives each currency a bit, for the evidence.
	currencyBits  registry[money.Currency, atomic.Uint32]
	currencyCount atomic.Uint32
	// files settles the mark in each file alone, since another file may come from another locale.
	files registry[string, fileMarks]
}

// fileMarks holds the decimal marks that a file's values show.
type fileMarks struct {
	used atomic.Uint32
	// skipped is of the rows that are left out. It counts only if the rows in use show nothing.
	skipped atomic.Uint32
}

// Numbers reads one column's numbers.
type Numbers struct {
	reader *Reader
	name   string
	column *numberColumn

	// The rest is about the piece so far, and spares most values the shared state.
	fits     money.Marks
	currency money.Currency
	fileName string
	file     *fileMarks
}

// Numbers returns the reader of the column with this name.
func (r *Reader) Numbers(name string) *Numbers {
	if known := slices.IndexFunc(r.numbers, func(n *Numbers) bool { return n.name == name }); known >= 0 {
		return r.numbers[known]
	}
	n := &Numbers{reader: r, name: name, column: r.table.numbers.get(format.Fold(name))}
	n.startPiece()
	r.numbers = append(r.numbers, n)
	return n
}

func (n *Numbers) startPiece() {
	n.fits, n.currency = n.reader.table.DecimalMark, 0
	if n.fits == 0 {
		n.fits = eitherMark
	}
}

// Plain returns the number in a cell, if it is one that tells nothing new and depends on no other.
func (n *Numbers) Plain(cell *format.Cell) (money.Decimal, bool) {
	if cell.Number != nil {
		return *cell.Number, true
	}
	written := money.ParseShort(cell.Text)
	return written.Value, written.Marks&n.fits == n.fits && !written.Ambiguous()
}

// Read returns the number in a cell that is not empty. Its error may be [ErrUndecided].
func (n *Numbers) Read(cell *format.Cell, place *format.Place) (money.Decimal, error) {
	if cell.Number != nil {
		return *cell.Number, nil
	}
	t, text, written := n.reader.table, cell.Text, money.ParseWritten(cell.Text)
	if written.Marks == 0 {
		return money.Decimal{}, Errorf(place, n.name, "%s is not a number", format.Quote(cell.AppendText(nil)))
	}
	if written.Currency != 0 && written.Currency != n.currency {
		n.currency = written.Currency
		n.column.currencies.add(n.column.currencyBit(n.currency), n.reader.witness(text, place), t.Failure, n.name,
			"are in different currencies, which can't be added up; convert them, or keep to one with `dataset.where`")
	}
	switch {
	case t.DecimalMark != 0 && written.Marks&t.DecimalMark == 0:
		return money.Decimal{}, Errorf(place, n.name, "%s is not a number with %s, which `%s.decimalMark` sets",
			format.Quote(text), markNames[t.DecimalMark], t.Field)
	case t.DecimalMark != 0:
		return written.With(t.DecimalMark), nil
	case written.Ambiguous():
		return n.resolve(written, text, place)
	case written.Marks&n.fits != n.fits:
		n.fits = written.Marks
		n.marksOf(place).used.Or(uint32(written.Marks))
		n.column.marks.add(uint64(written.Marks), n.reader.witness(text, place), t.Failure, n.name,
			"have different decimal marks; one column has to keep to one")
	}
	return written.Value, nil
}

// resolve reads a value such as 1,234 by the other values in its file.
func (n *Numbers) resolve(written money.Written, text []byte, place *format.Place) (money.Decimal, error) {
	t, file := n.reader.table, n.marksOf(place)
	if used := money.Marks(file.used.Load()); used != 0 {
		return written.With(used), nil // with both marks, the run fails anyway
	}
	if !t.numbersEnded {
		return money.Decimal{}, ErrUndecided
	}
	if skipped := money.Marks(file.skipped.Load()); skipped == money.Point || skipped == money.Comma {
		return written.With(skipped), nil
	}
	return money.Decimal{}, Errorf(place, n.name,
		"%s is %s with a decimal point and %s with a decimal comma, and no value in this file's column tells which; "+
			"set `%s.decimalMark` to \".\" or \",\"",
		format.Quote(text), written.With(money.Point), written.With(money.Comma), t.Field)
}

// Skip learns the decimal mark from the cell of a row that is left out, which need not be a number.
func (n *Numbers) Skip(cell *format.Cell, place *format.Place) {
	if n.fits != eitherMark || cell.Number != nil {
		return
	}
	if marks := money.ParseWritten(cell.Text).Marks; marks == money.Point || marks == money.Comma {
		if file := n.marksOf(place); file.skipped.Load()&uint32(marks) == 0 {
			file.skipped.Or(uint32(marks))
		}
	}
}

func (n *Numbers) marksOf(place *format.Place) *fileMarks {
	if n.file == nil || n.fileName != place.File {
		n.fileName, n.file = place.File, n.column.files.get(place.File)
	}
	return n.file
}

func (c *numberColumn) currencyBit(currency money.Currency) uint64 {
	bit := c.currencyBits.get(currency)
	if bit.Load() == 0 {
		bit.CompareAndSwap(0, c.currencyCount.Add(1))
	}
	return 1 << (bit.Load() % 64)
}
