package dataset

import (
	"encoding/binary"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/scan"
	"paydirt.dev/paydirt/miner/money"
)

// postponed holds the rows of one piece that wait for a column's spelling to be settled. A file may
// be a stream, so it is never read twice.
type postponed struct {
	at    scan.Position
	place format.Place
	width int
	// rows holds each row's number, then for each cell twice its length (plus 1 for a number) and
	// its text.
	rows []byte
}

// postpone adds a row of the piece at a position to list.
func postpone(list []postponed, piece scan.Position, row *format.Row) []postponed {
	if len(list) == 0 || list[len(list)-1].at != piece {
		list = append(list, postponed{at: piece, place: row.Place, width: len(row.Cells)})
	}
	p := &list[len(list)-1]
	p.rows = binary.AppendUvarint(p.rows, uint64(row.Place.Number))
	for _, cell := range row.Cells {
		text, typed := cell.Text, 0
		if cell.Number != nil {
			text, typed = []byte(cell.Number.String()), 1
		}
		p.rows = append(binary.AppendUvarint(p.rows, uint64(2*len(text)+typed)), text...)
	}
	return list
}

// replay is the [format.Piece] of the rows.
func (p postponed) replay(take func(*format.Row) error) error {
	row := format.Row{Cells: make([]format.Cell, p.width), Place: p.place}
	numbers := make([]money.Decimal, p.width)
	next := func() int {
		value, size := binary.Uvarint(p.rows)
		p.rows = p.rows[size:]
		return int(value)
	}
	for len(p.rows) > 0 {
		row.Place.Number = int64(next())
		for i := range row.Cells {
			tag := next()
			row.Cells[i], p.rows = format.Cell{Text: p.rows[:tag/2]}, p.rows[tag/2:]
			if tag%2 == 0 {
				continue
			}
			var ok bool
			if numbers[i], ok = money.Parse(row.Cells[i].Text); ok {
				row.Cells[i].Number = &numbers[i]
			}
		}
		if err := take(&row); err != nil {
			return err
		}
	}
	return nil
}
