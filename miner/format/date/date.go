// Package date reads dates and times as people and programs write them. It hides the spellings, and
// leaves the order of day, month and year open where one value can't tell it.
package date

import (
	"bytes"
	"time"
)

// Orders is a set of orders of day, month and year.
type Orders uint8

// The orders.
const (
	DMY Orders = 1 << iota
	MDY
	YMD
	AnyOrder = DMY | MDY | YMD
)

// A Date is a date with a time of day, which may be midnight.
type Date struct {
	// Orders holds the orders under which the text is a date, and is empty if it is none. A text
	// that tells its own order, as ISO 8601 does, is the same date under all.
	Orders Orders
	// UnknownZone is set where the text would be a date, but for an abbreviation that the location does not use.
	UnknownZone string

	parts  [3]part
	fixed  Orders // the order that the text tells, if any
	clock  time.Duration
	offset time.Duration
	zoned  bool
}

type part struct{ value, digits int }

// Time returns the time under one of d.Orders, in location unless the text has a zone.
func (d *Date) Time(order Orders, location *time.Location) time.Time {
	if d.fixed != 0 {
		order = d.fixed
	}
	year, month, day := d.arrange(order)
	if d.zoned {
		location = time.UTC
	}
	clock := d.clock - d.offset
	return time.Date(year.year(), time.Month(month.value), day.value, 0, 0, int(clock/time.Second), int(clock%time.Second), location)
}

// Fixed reports whether the text tells its own order.
func (d *Date) Fixed() bool { return d.fixed != 0 }

func (d *Date) arrange(order Orders) (year, month, day part) {
	switch order {
	case DMY:
		return d.parts[2], d.parts[1], d.parts[0]
	case MDY:
		return d.parts[2], d.parts[0], d.parts[1]
	default:
		return d.parts[0], d.parts[1], d.parts[2]
	}
}

// year puts two digits between 1969 and 2068, as POSIX does.
func (p part) year() int {
	if p.digits == 2 {
		return 1969 + (p.value+31)%100
	}
	return p.value
}

func (d *Date) fits(order Orders) bool {
	year, month, day := d.arrange(order)
	return (year.digits == 2 || year.digits == 4) && month.digits <= 2 && day.digits <= 2 &&
		month.value >= 1 && month.value <= 12 && day.value >= 1 &&
		(day.value <= 28 || day.value <= time.Date(year.year(), time.Month(month.value+1), 0, 0, 0, 0, 0, time.UTC).Day())
}

// Parse reads such spellings as 2026-01-31T08:00:00Z, 31.01.2026 08:00, 1/31/26 8:00 AM,
// Jan 31, 2026, 31-Jan-26, 20260131 and Unix time. An abbreviation such as CST stands for several zones,
// so it has to be one that the location uses.
func Parse(text []byte, location *time.Location) Date {
	d := parse(text)
	if d.Orders == 0 {
		return Date{}
	}
	if d.UnknownZone != "" && !d.resolveZone(location) {
		return Date{UnknownZone: d.UnknownZone}
	}
	return d
}

// resolveZone looks for the abbreviation at the date itself, and then in the seasons around it: some
// programs write PST all year.
func (d *Date) resolveZone(location *time.Location) bool {
	at := d.Time(d.Orders&-d.Orders, location)
	for _, months := range []int{0, -3, 3, -6, 6} {
		if name, offset := at.AddDate(0, months, 0).Zone(); name == d.UnknownZone {
			d.UnknownZone, d.offset, d.zoned = "", time.Duration(offset)*time.Second, true
			return true
		}
	}
	return false
}

// infinities holds the dates that stand for PostgreSQL's.
var infinities = map[string]string{"infinity": "9999-12-31", "-infinity": "0001-01-02"}

func parse(text []byte) Date {
	if bytes.HasSuffix(text, []byte("infinity")) {
		text = []byte(infinities[string(text)])
	}
	var d Date
	s := scanner{text: text}
	if !s.date(&d) || !s.clock(&d) || !s.zone(&d) || len(s.text) > 0 {
		return Date{}
	}
	if d.fixed != 0 {
		if d.fits(d.fixed) {
			d.Orders = AnyOrder
		}
		return d
	}
	for order := DMY; order <= YMD; order <<= 1 {
		if d.fits(order) {
			d.Orders |= order
		}
	}
	return d
}
