package orders

import (
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// A Writer takes the lines of one goroutine, a piece of a file at a time, and packs them into parts.
type Writer struct {
	collector  *Collector
	groups     groupTable
	numberings *numberings
	// parts holds the lines while they fit in memory, and spiller takes them from then on.
	parts   []*part
	spiller *spiller

	// piece counts the lines since the last flush.
	piece file
	draft draft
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
		return format.ErrTooManyLines
	}
	if len(w.draft.starts) == 0 {
		return nil
	}
	from := origin{at, f, w.numberings, w.draft.utilities.Places}
	if kept, full := w.keepInMemory(from); full {
		return c.startSpilling()
	} else if kept {
		return nil
	}
	return w.spiller.add(&w.draft, from)
}

// keepInMemory makes a part of the draft, unless lines go to disk by now. It also reports whether they have to from now on.
func (w *Writer) keepInMemory(from origin) (kept, full bool) {
	c := w.collector
	c.inMemory.RLock()
	defer c.inMemory.RUnlock()
	if w.spiller != nil {
		return false, false
	}
	p := w.draft.finish(from, c.index)
	w.parts = append(w.parts, p)
	parts := c.partBytes.Add(int64(p.size()))
	return true, c.Store.Memory > 0 && gatherBytes(parts, c.index.size.Load(), c.lines.Load()) > (c.Store.Memory-c.Reserved)/10*6
}

// Renumber makes each item i of the writer's lines stand for numbering[i].
func (w *Writer) Renumber(numbering []database.Item) { w.numberings.items = numbering }
