package dataset

import (
	"encoding/binary"
	"sync/atomic"

	"paydirt.dev/paydirt/miner/database"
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
	// packed holds each row's number, and then its record. Once the piece is read, kept takes them over.
	packed []byte
	kept   database.List[byte]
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

// keep ends the piece. Rows go to scratch disk once all that wait take an eighth of the memory.
func (p *postponed) keep(store *database.Store, waiting *atomic.Int64) error {
	onDisk := store.Memory > 0 && waiting.Add(int64(cap(p.packed))) > store.Memory/8
	p.kept, p.packed = database.NewList(store, p.packed, onDisk), nil
	return store.Err()
}

// replay returns the rows as a piece again.
func (p postponed) replay(store *database.Store) format.Piece {
	return func(take func(*format.Row) error) error {
		rows, decoder := p.kept.Values(new([]byte)), record.NewDecoder(p.width)
		row, err := format.Row{Cells: decoder.Cells, Place: p.place}, store.Err()
		for len(rows) > 0 && err == nil {
			number, size := binary.Uvarint(rows)
			row.Place.Number, rows = int64(number), decoder.Decode(rows[size:])
			err = take(&row)
		}
		return err
	}
}
