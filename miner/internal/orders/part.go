package orders

import (
	"slices"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/narrow"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// partLines keeps the part that is being filled within a core's own cache.
const partLines = 8 << 10

// A part holds lines in the order of the file, as runs of adjacent lines of one order and day.
type part struct {
	at scan.Position
	// name is that of the part's file, and file its number among those that gave lines.
	name string
	file int32
	// rows counts the lines, excluded ones too, and followers those that follow one of their order.
	rows, followers int64

	// runs holds each run's order, until gather turns that into where its lines go.
	runs          []int32
	lengths, days narrow.Ints

	items, utilities narrow.Ints
	numbering        []database.Item
	places           int
	// largest is the greatest utility without its sign.
	largest int64
	// from and to bound where the lines go.
	from, to int32
}

// unpack puts the part's lines into a block, whose Ends then hold each run's length.
func (p *part) unpack(scale int64, into *database.Block) {
	into.Ends = narrow.Unpack(&p.lengths, 1, into.Ends)
	into.Items = narrow.Lookup(&p.items, p.numbering, into.Items)
	into.Utilities = narrow.Unpack(&p.utilities, scale, into.Utilities)
}

// A Writer takes the lines of one goroutine, a piece of a file at a time, and packs them into parts.
type Writer struct {
	collector *Collector
	parts     []*part

	// The rest is the part that is being filled.
	part      part
	keys      keyList
	starts    []int32
	days      []int32
	items     []database.Item
	utilities money.Amounts
}

// StartPiece says where the next lines are from. The piece before must have been flushed.
func (w *Writer) StartPiece(at scan.Position) { w.part.at = at }

// Add takes a line whose utility is amount times unitProfit.
func (w *Writer) Add(order *Order, place *format.Place, item database.Item, amount, unitProfit money.Decimal) error {
	if err := w.enter(order, place); err != nil {
		return err
	}
	if err := w.utilities.AppendProduct(amount, unitProfit); err != nil {
		return place.Errorf("%w", err)
	}
	w.items = append(w.items, item)
	return nil
}

// Exclude takes a line of an excluded item. Its order counts, even if nothing is left of it.
func (w *Writer) Exclude(order *Order, place *format.Place) error { return w.enter(order, place) }

// enter makes the next line one of this order.
func (w *Writer) enter(order *Order, place *format.Place) error {
	if len(w.items) >= partLines || len(w.starts) >= partLines {
		if err := w.Flush(); err != nil {
			return err
		}
	}
	w.part.rows++
	if last := len(w.starts) - 1; last < 0 {
		w.part.at.Row, w.part.name = place.Number, place.File
	} else if string(order.ID) == string(w.keys.key(last)) {
		if w.part.followers++; order.Day == w.days[last] {
			return nil
		}
	}
	w.keys.add(order.ID)
	w.starts, w.days = append(w.starts, int32(len(w.items))), append(w.days, order.Day)
	return nil
}

// Flush ends a piece.
func (w *Writer) Flush() error {
	if len(w.starts) == 0 {
		return nil
	}
	p := new(w.part)
	p.runs, p.places = w.collector.index.number(&w.keys), w.utilities.Places
	lengths, end := w.starts, int32(len(w.items))
	for run, start := range slices.Backward(w.starts) {
		lengths[run], end = end-start, start
	}
	p.lengths, p.days, p.items = narrow.Pack(lengths), narrow.Pack(w.days), narrow.Pack(w.items)
	if values := w.utilities.Values; len(values) > 0 {
		least, most := slices.Min(values), slices.Max(values)
		p.utilities, p.largest = narrow.PackWithin(values, least, most), max(most, -least)
	}
	lines := w.collector.lines.Add(int64(max(len(w.items), len(w.starts))))
	w.parts, w.part = append(w.parts, p), part{at: p.at}
	w.starts, w.days, w.items = w.starts[:0], w.days[:0], w.items[:0]
	w.keys.reset()
	w.utilities.Reset()
	if lines > format.MaxLines {
		return fault.InvalidData.Errorf("the data set has more order lines than the limit of %d; set a window", format.MaxLines)
	}
	return nil
}

// Renumber makes each item i of the writer's lines stand for numbering[i].
func (w *Writer) Renumber(numbering []database.Item) {
	for _, p := range w.parts {
		p.numbering = numbering
	}
}
