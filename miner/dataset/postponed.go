package dataset

import (
	"encoding/binary"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/record"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// postponed holds the rows of one piece that wait for a column's conventions, or for a value of their
// order. A file may be a stream, so it is never read twice.
type postponed struct {
	linePiece
	at    scan.Position
	place format.Place
	width int
	// packed holds each row's number, and then its record.
	packed []byte
}

// postpone adds a row of the piece at a position to list.
func postpone(list []postponed, piece linePiece, at scan.Position, row *format.Row) []postponed {
	if len(list) == 0 || list[len(list)-1].at != at {
		piece.rows = nil // it holds on to a buffer
		list = append(list, postponed{linePiece: piece, at: at, place: row.Place, width: len(row.Cells)})
	}
	p := &list[len(list)-1]
	p.packed = record.Append(binary.AppendUvarint(p.packed, uint64(row.Place.Number)), row.Cells...)
	return list
}

// replay is the [format.Piece] of the rows.
func (p postponed) replay(take func(*format.Row) error) error {
	decoder := record.NewDecoder(p.width)
	row := format.Row{Cells: decoder.Cells, Place: p.place}
	for rows := p.packed; len(rows) > 0; {
		number, size := binary.Uvarint(rows)
		row.Place.Number, rows = int64(number), decoder.Decode(rows[size:])
		if err := take(&row); err != nil {
			return err
		}
	}
	return nil
}
