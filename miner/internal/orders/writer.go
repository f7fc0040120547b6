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

// partLines keeps a draft within a core's own cache.
const partLines = 8 << 10

// A Writer takes the lines of one goroutine, a piece of a file at a time, and packs them into parts.
type Writer struct {
	collector  *Collector
	groups     groupTable
	numberings *numberings
	parts      []*part

	// piece counts the lines since the last flush.
	piece file
	draft draft
}

// A draft is a part that is being filled.
type draft struct {
	// keys, starts, groups and days have an element for each run.
	keys                 keyList
	starts, groups, days []int32
	items                []database.Item
	utilities            money.Amounts
}

// StartPiece says where the next lines are from. The piece before must have been flushed.
func (w *Writer) StartPiece(at scan.Position) { w.piece.at = at }

// Add takes a line whose utility is amount times unitProfit.
func (w *Writer) Add(order *Order, place *format.Place, item database.Item, amount, unitProfit money.Decimal) error {
	if own, err := w.enter(order, place); !own {
		return err
	}
	if err := w.draft.utilities.AppendProduct(amount, unitProfit); err != nil {
		return place.Errorf("%w", err)
	}
	w.draft.items = append(w.draft.items, item)
	return nil
}

// Exclude takes a line of an excluded item. Its order counts, even if nothing is left of it.
func (w *Writer) Exclude(order *Order, place *format.Place) error {
	own, err := w.enter(order, place)
	if own && w.collector.Grouped {
		w.groups.entries[w.groups.latest].excluded++
	}
	return err
}

// enter makes the next line one of this order, unless that is in another shard's group.
func (w *Writer) enter(order *Order, place *format.Place) (own bool, err error) {
	d := &w.draft
	if d.full() {
		if err := w.Flush(); err != nil {
			return false, err
		}
	}
	if w.piece.rows++; w.piece.rows == 1 {
		w.piece.at.Row, w.piece.name = place.Number, place.File
	}
	if w.collector.Grouped {
		if err := w.groups.enter(order.Group, w.collector.Shard); err != nil || !w.groups.entries[w.groups.latest].own {
			w.piece.foreign++
			return false, err
		}
	}
	if last := len(d.starts) - 1; last >= 0 && string(order.ID) == string(d.keys.key(last)) {
		if w.piece.followers++; order.Day == d.days[last] && w.groups.latest == d.groups[last] {
			return true, nil
		}
	}
	d.startRun(order.ID, w.groups.latest, order.Day)
	return true, nil
}

// Flush ends a piece.
func (w *Writer) Flush() error {
	if w.piece.rows == 0 {
		return nil
	}
	c, at := w.collector, w.piece.at
	f := c.count(&w.piece)
	lines := c.lines.Add(w.piece.rows - w.piece.foreign)
	if w.piece = (file{at: at}); lines > format.MaxLines {
		return fault.InvalidData.Errorf("the data set has more order lines than the limit of %d; set `dataset.window`", format.MaxLines)
	}
	if len(w.draft.starts) > 0 {
		p := w.draft.finish(c.index)
		p.at, p.file, p.numberings = at, f, w.numberings
		w.parts = append(w.parts, p)
	}
	return nil
}

// Renumber makes each item i of the writer's lines stand for numbering[i].
func (w *Writer) Renumber(numbering []database.Item) { w.numberings.items = numbering }

func (d *draft) full() bool { return len(d.items) >= partLines || len(d.starts) >= partLines }

func (d *draft) startRun(id []byte, group, day int32) {
	d.keys.add(id)
	d.starts, d.groups, d.days = append(d.starts, int32(len(d.items))), append(d.groups, group), append(d.days, day)
}

// finish returns the part, with its orders numbered by an index, and empties the draft.
func (d *draft) finish(orders *index) *part {
	p := &part{runs: orders.number(&d.keys), places: d.utilities.Places}
	lengths, end := d.starts, int32(len(d.items))
	for run, start := range slices.Backward(d.starts) {
		lengths[run], end = end-start, start
	}
	p.lengths, p.groups, p.days, p.items = narrow.Pack(lengths), narrow.Pack(d.groups), narrow.Pack(d.days), narrow.Pack(d.items)
	if values := d.utilities.Values; len(values) > 0 {
		least, most := slices.Min(values), slices.Max(values)
		p.utilities, p.largest = narrow.PackWithin(values, least, most), max(most, -least)
	}
	d.starts, d.groups, d.days, d.items = d.starts[:0], d.groups[:0], d.days[:0], d.items[:0]
	d.keys.reset()
	d.utilities.Reset()
	return p
}
