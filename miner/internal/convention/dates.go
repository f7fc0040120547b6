package convention

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"paydirt.dev/paydirt/miner/format"
	"paydirt.dev/paydirt/miner/format/date"
)

var orderNames = map[date.Orders]string{date.DMY: "DMY", date.MDY: "MDY", date.YMD: "YMD"}

// A spelling is a column's dates that have one separator. 01.02.2026 and 01/02/2026 come from
// different locales, so one says nothing of the other.
type spelling struct {
	column    string
	separator byte
}

// A dateColumn is what all goroutines know of a spelling. Its order of day and month is settled over
// all files, since a file of one day can seldom tell its own.
type dateColumn struct {
	orders   evidence
	ruledOut atomic.Uint32
	files    registry[string, fileOrders]
}

// fileOrders tells whether a file's dates were read in an order that only other files show.
type fileOrders struct {
	ruledOut atomic.Uint32
	relied   atomic.Bool
}

// Dates reads one column's dates and times.
type Dates struct {
	reader *Reader
	name   string

	// latest is the text that readings stands for. The lines of an order mostly share their time.
	latest   []byte
	readings []time.Time

	// The rest is about the piece so far, and spares most values the shared state.
	separator byte
	fits      date.Orders
	column    *dateColumn
	file      *fileOrders
}

// Dates returns the reader of the column with this name.
func (r *Reader) Dates(name string) *Dates {
	if known := slices.IndexFunc(r.dates, func(d *Dates) bool { return d.name == name }); known >= 0 {
		return r.dates[known]
	}
	d := &Dates{reader: r, name: name}
	r.dates = append(r.dates, d)
	return d
}

func (d *Dates) startPiece() { d.latest, d.column = d.latest[:0], nil }

// Read returns the times that a cell, which is not empty, may stand for. They hold until the next call.
// There are several while the order of day and month is open: if that matters, call [Dates.Doubt].
func (d *Dates) Read(cell *format.Cell, place *format.Place) ([]time.Time, error) {
	text := cell.Text
	if cell.Number != nil {
		text = cell.AppendText(nil) // such as 20260131, in a column that also serves as a number
	}
	if cell.Time != nil {
		d.latest, d.readings = d.latest[:0], append(d.readings[:0], cell.Time.In(d.reader.table.Location))
	} else if !bytes.Equal(text, d.latest) {
		d.latest, d.readings = d.latest[:0], d.readings[:0]
		if err := d.parse(text, place); err != nil {
			return nil, Errorf(place, d.name, "%w", err)
		}
		d.latest = append(d.latest, text...)
	}
	return d.readings, nil
}

// Ended reports whether the readings of a cell can no longer become fewer.
func (d *Dates) Ended() bool { return d.reader.table.datesEnded }

// Doubt returns the error for the latest cell's several readings. It may be [ErrUndecided].
func (d *Dates) Doubt(place *format.Place) error {
	if !d.Ended() {
		return ErrUndecided
	}
	return Errorf(place, d.name, "%s may be %s or %s, and no value in the column tells which; set `%s.dateOrder` to DMY, MDY or YMD",
		format.Quote(d.latest), d.readings[0].Format("2 January 2006"), d.readings[1].Format("2 January 2006"), d.reader.table.Field)
}

func (d *Dates) parse(text []byte, place *format.Place) error {
	t, value := d.reader.table, date.Parse(text, d.reader.table.Location)
	orders := date.YMD
	switch {
	case value.UnknownZone != "":
		return fmt.Errorf("%s is in %s, which the time zone %s does not use; set `dataset.timeZone` to one that does, such as America/Los_Angeles for PST",
			format.Quote(text), value.UnknownZone, t.Location)
	case value.Orders == 0 && len(bytes.Trim(text, "0123456789.,")) == 0 && bytes.Count(text, []byte(".")) < 2:
		return fmt.Errorf("%s is a number, not a date; if it is a spreadsheet's count of days, "+
			"format the column as a date and save it again", format.Quote(text))
	case value.Orders == 0:
		return fmt.Errorf("%s is not a date such as 2026-01-31, 31/01/2026 08:00 or Jan 31, 2026", format.Quote(text))
	case value.Fixed():
	case t.DateOrder == 0:
		orders = d.settle(&value, text, place)
	case value.Orders&t.DateOrder == 0:
		return fmt.Errorf("%s is not a date in the order %s, which `%s.dateOrder` sets", format.Quote(text), orderNames[t.DateOrder], t.Field)
	default:
		orders = t.DateOrder
	}
	d.readings = d.appendReadings(d.readings, &value, orders)
	return nil
}

func (d *Dates) appendReadings(readings []time.Time, value *date.Date, orders date.Orders) []time.Time {
	location := d.reader.table.Location
	for order := date.DMY; order <= date.YMD; order <<= 1 {
		if orders&order == 0 {
			continue
		}
		if reading := value.Time(order, location).In(location); !slices.ContainsFunc(readings, reading.Equal) {
			readings = append(readings, reading)
		}
	}
	return readings
}

// settle learns from a value that does not tell its own order, and returns the orders that are left.
func (d *Dates) settle(value *date.Date, text []byte, place *format.Place) date.Orders {
	t := d.reader.table
	if separator := separatorOf(text); d.column == nil || d.separator != separator {
		d.separator, d.fits, d.column = separator, date.AnyOrder, t.dates.get(spelling{format.Fold(d.name), separator})
		d.file = d.column.files.get(place.File)
	}
	if value.Orders&d.fits != d.fits {
		d.fits &= value.Orders
		d.column.ruledOut.Or(uint32(date.AnyOrder &^ value.Orders))
		d.file.ruledOut.Or(uint32(date.AnyOrder &^ value.Orders))
		d.column.orders.add(uint64(value.Orders), d.reader.witness(text, place), t.Failure, d.name,
			"have day, month and year in different orders; one column has to keep to one")
	}
	if !d.file.relied.Load() && len(d.appendReadings(make([]time.Time, 0, 3), value, value.Orders)) > 1 {
		d.file.relied.Store(true)
	}
	if left := value.Orders &^ date.Orders(d.column.ruledOut.Load()); left != 0 {
		return left
	}
	return value.Orders // the run fails anyway
}

// separatorOf returns what follows a date's first number.
func separatorOf(text []byte) byte {
	for i := 1; i < len(text); i++ {
		if text[i-1]-'0' <= 9 && text[i]-'0' > 9 {
			return text[i]
		}
	}
	return 0
}

// InfersDates reports whether a date was read that does not tell its own order, with none set.
func (t *Table) InfersDates() bool { return len(t.dates.values) > 0 }

// Warnings names a file whose dates were read in an order that only other files show.
func (t *Table) Warnings() []string {
	var warnings []string
	for _, column := range t.dates.values {
		left := date.AnyOrder &^ date.Orders(column.ruledOut.Load())
		for name, file := range column.files.values {
			if bits.OnesCount8(uint8(left)) == 1 && file.relied.Load() && file.ruledOut.Load() != column.ruledOut.Load() {
				warnings = append(warnings, fmt.Sprintf("the dates in %s don't tell day from month, and were read as %s, like those of other files; "+
					"if all files are from one locale, set `%s.dateOrder` to say so", name, orderNames[left], t.Field))
			}
		}
	}
	slices.Sort(warnings)
	return warnings[:min(len(warnings), 1)]
}
