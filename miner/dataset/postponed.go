package dataset

import (
	"encoding/binary"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/internal/record"
	"paydirt.dev/paydirt/miner/internal/scan"
)

// postponed holds the rows of one piece that wait for a column's conventions to be settled. A file may
// be a stream, so it is never read twice.
type postponed struct {
	at    scan.Position
	place format.Place
	width int
	// rows holds each row's number, and then its record.
	rows []byte
}

// postpone adds a row of the piece at a position to list.
func postpone(list []postponed, piece scan.Position, row *format.Row) []postponed {
	if len(list) == 0 || list[len(list)-1].at != piece {
		list = append(list, postponed{at: piece, place: row.Place, width: len(row.Cells)})
	}
	p := &list[len(list)-1]
	p.rows = record.Append(binary.AppendUvarint(p.rows, uint64(row.Place.Number)), row.Cells...)
	return list
}

// replay is the [format.Piece] of the rows.
func (p postponed) replay(take func(*format.Row) error) error {
	decoder := record.NewDecoder(p.width)
	row := format.Row{Cells: decoder.Cells, Place: p.place}
	for rows := p.rows; len(rows) > 0; {
		number, size := binary.Uvarint(rows)
		row.Place.Number, rows = int64(number), decoder.Decode(rows[size:])
		if err := take(&row); err != nil {
			return err
		}
	}
	return nil
}
