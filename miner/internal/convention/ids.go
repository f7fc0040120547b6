package convention

import (
	"bytes"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/money"
)

const (
	// sheetDigits is how many digits of a number a spreadsheet keeps. It writes zeros for the rest.
	sheetDigits = 15
	// provingZeros is how many such zeros, over distinct ids, are not chance.
	provingZeros = 6

	exportAgain = "export the column as text, and don't open the file in a spreadsheet"
)

// Missing reports whether a cell's text is empty, or a word that programs write for a missing value.
func Missing(text []byte) bool {
	switch string(text) {
	case "", "NULL", "null", `\N`, "NaN", "#N/A", "<NA>":
		return true
	}
	return false
}

// IsNull reports whether a cell has no value, or only a word for that.
func IsNull(cell *format.Cell) bool {
	return cell.Number == nil && cell.Time == nil && Missing(cell.Text)
}

// CleanID returns the id that a text stands for. That is none for the words that programs write for a
// missing value, 101 for the 101.0 that pandas writes once a column has a gap, and 100000 for R's 1e+05.
func CleanID(text []byte) []byte {
	if Missing(text) {
		return nil
	}
	if shortened(text) {
		value, _ := money.Parse(text)
		return value.Append(nil)
	}
	// Three zeros stay, since 1.000 may be a thousand.
	if whole, zeros, _ := bytes.Cut(text, []byte(".")); (string(zeros) == "0" || string(zeros) == "00") && digits(bytes.TrimPrefix(whole, []byte("-"))) {
		return whole
	}
	return text
}

// Ordinary reports cheaply whether an id surely needs no cleaning and no check.
func Ordinary(text []byte) bool {
	n := len(text)
	if n < 3 || n > sheetDigits {
		return n > 0 && n < 3 && text[0] <= '9'
	}
	return text[n-2] != '.' && text[n-3] != '.' && text[n-3] != '+' && (text[0]-'0' <= 9 || n > 4)
}

func digits(text []byte) bool {
	return len(text) > 0 && !slices.ContainsFunc(text, func(c byte) bool { return c-'0' > 9 })
}

// An idColumn notices that all long ids of a column end in a spreadsheet's zeros.
type idColumn struct {
	// whole is set by an id that has more digits than a spreadsheet keeps.
	whole atomic.Bool

	mu    sync.Mutex
	first witness
	zeros map[string]int
}

// IDs reads one column's ids.
type IDs struct {
	reader  *Reader
	name    string
	column  *idColumn
	missing []string
}

// IDs returns the reader of the column with this name, in which these words too stand for no id.
func (r *Reader) IDs(name string, missing ...string) *IDs {
	return &IDs{reader: r, name: name, column: r.table.ids.get(name), missing: missing}
}

// Read returns the id that [CleanID] gives, and refuses one that has lost digits.
func (i *IDs) Read(text []byte, place *format.Place) ([]byte, error) {
	if scientific(text) && !shortened(text) {
		return nil, Errorf(place, i.name, "%s is a long id that was rounded, so that it may stand for several; %s", format.Quote(text), exportAgain)
	}
	if slices.Contains(i.missing, string(text)) {
		return nil, nil
	}
	text = CleanID(text)
	if len(text) <= sheetDigits || i.column.whole.Load() || !digits(text) {
		return text, nil
	}
	// An id with many more zeros is more likely a time in nanoseconds.
	switch kept := len(bytes.TrimRight(bytes.TrimLeft(text, "0"), "0")); {
	case kept > sheetDigits || text[0] == '0':
		i.column.whole.Store(true)
	case kept >= sheetDigits-1:
		i.column.suspect(i.reader.witness(text, place))
	}
	return text, nil
}

// scientific reports whether the text is such as 1.30001E+18.
func scientific(text []byte) bool {
	n := len(text)
	if n < 5 || text[n-3] != '+' || text[n-4]|0x20 != 'e' || !digits(text[n-2:]) || !digits(text[:1]) {
		return false
	}
	return n == 5 || (text[1] == '.' || text[1] == ',') && digits(text[2:n-4])
}

// shortened reports whether the text is an exact id with an exponent, as R writes one where that is
// shorter. Spreadsheets write a capital E, and most other programs round to six digits.
func shortened(text []byte) bool {
	n := len(text)
	if !scientific(text) || text[n-4] != 'e' || text[1] == ',' || n == len("1.23456e+11") {
		return false
	}
	exponent := 10*int(text[n-2]-'0') + int(text[n-1]-'0')
	return n <= exponent && exponent < sheetDigits
}

func (c *idColumn) suspect(w witness) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.zeros == nil || w.at.Before(c.first.at) {
		c.first = w
	}
	if c.zeros == nil {
		c.zeros = make(map[string]int)
	}
	if len(c.zeros) < provingZeros {
		c.zeros[w.value] = min(len(w.value)-sheetDigits, provingZeros-1)
	}
}

// CheckIDs refuses a column whose long ids all end in a spreadsheet's zeros. Call it after the last row.
func (t *Table) CheckIDs() error {
	for _, name := range slices.Sorted(maps.Keys(t.ids.values)) {
		c, zeros := t.ids.values[name], 0
		for _, count := range c.zeros {
			zeros += count
		}
		if zeros >= provingZeros && !c.whole.Load() {
			return Errorf(&c.first.place, name, "%s has only zeros after its %dth digit, and so have all other long ids, "+
				"as when a spreadsheet rounds them; %s", format.Quote(c.first.value), sheetDigits, exportAgain)
		}
	}
	return nil
}
