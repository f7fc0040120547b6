package format

import "time"

// A Time is a time as a source with types has it.
type Time struct {
	// Clock is the instant or, for the other kinds, the time on the wall as if it were in UTC.
	Clock time.Time
	Kind  TimeKind
}

// TimeKind says how much a time tells.
type TimeKind uint8

// The kinds of time.
const (
	// Instant is a time with a zone.
	Instant TimeKind = iota
	// Local is a date and a time of day with no zone.
	Local
	// Day is a date alone, which stands for its midnight.
	Day
)

// In returns the time in a location, which is also the zone of a time that has none.
func (t Time) In(location *time.Location) time.Time {
	if t.Kind == Instant || location == time.UTC {
		return t.Clock.In(location)
	}
	clock := t.Clock.UTC()
	year, month, day := clock.Date()
	hour, minute, second := clock.Clock()
	return time.Date(year, month, day, hour, minute, second, clock.Nanosecond(), location)
}

// Append appends the time in ISO 8601.
func (t Time) Append(text []byte) []byte {
	layouts := [...]string{Instant: time.RFC3339Nano, Local: "2006-01-02T15:04:05.999999999", Day: time.DateOnly}
	return t.Clock.UTC().AppendFormat(text, layouts[t.Kind])
}
