package v1alpha1

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// WindowZone returns the time zone of the window's bounds and calendar. It is empty for UTC.
func (d *Dataset) WindowZone() TimeZone {
	if d.Window == nil {
		return d.TimeZone
	}
	return cmp.Or(d.Window.TimeZone, d.TimeZone)
}

// FollowsCalendar reports whether the span that w.Last stands for depends on the time zone.
func (w *Window) FollowsCalendar() bool {
	months, days, _ := w.Last.parts()
	return months+days > 0 || w.AlignTo != ""
}

// LastSpan returns the span that window.last stands for when counted back from end, or nil where
// the spec has no window.last.
//
// Days and months are counted on the wall clock, so a day on which the clocks change is still one
// day, and the windows of successive days neither overlap nor leave a gap.
func (s *MiningJobSpec) LastSpan(end time.Time) *Span {
	w := s.Dataset.Window
	zone, err := s.Dataset.WindowZone().Location() // Validate reports the error.
	if w == nil || w.Last == "" || err != nil {
		return nil
	}
	// A status keeps whole seconds, and a run must get the same bounds before and after it is saved.
	end = end.Truncate(time.Second).In(zone)
	wall := wallClock(end)
	if start := w.AlignTo.start(wall); w.AlignTo == Hour {
		// Where an hour comes twice, each is a window of its own.
		end, wall = end.Add(start.Sub(wall)), start
	} else if w.AlignTo != "" {
		end, wall = firstInstant(start, zone), start
	}
	months, days, duration := w.Last.parts()
	from := end.Add(-duration).Truncate(time.Second)
	if duration == 0 {
		from = firstInstant(monthsBefore(wall, months).AddDate(0, 0, -days), zone)
	}
	return &Span{From: metav1.NewTime(from.UTC()), To: metav1.NewTime(end.UTC())}
}

// Within returns a copy of the spec that has the span's bounds in place of window.last. A nil span
// changes nothing.
func (s *MiningJobSpec) Within(span *Span) *MiningJobSpec {
	s = s.DeepCopy()
	if w := s.Dataset.Window; w != nil && span != nil {
		w.Last, w.AlignTo = "", ""
		w.From = Bound(span.From.UTC().Format(time.RFC3339))
		w.To = Bound(span.To.UTC().Format(time.RFC3339))
	}
	return s
}

// wallClock returns what the clocks in t's zone read, as a time in UTC, where every day has 24 hours.
func wallClock(t time.Time) time.Time { return t.UTC().Add(utcOffset(t)) }

func utcOffset(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}

// start returns the start of the period that a wall clock reading is in.
func (p Period) start(wall time.Time) time.Time {
	day := wall.Truncate(24 * time.Hour)
	switch p {
	case Hour:
		return wall.Truncate(time.Hour)
	case Day:
		return day
	case Week:
		return day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
	case Month:
		return day.AddDate(0, 0, 1-day.Day())
	default:
		return wall
	}
}

// monthsBefore stops at the end of a shorter month: a month before 31 March is the last of February.
func monthsBefore(wall time.Time, months int) time.Time {
	earlier := wall.AddDate(0, -months, 0)
	if earlier.Day() != wall.Day() {
		return earlier.AddDate(0, 0, -earlier.Day())
	}
	return earlier
}

// firstInstant returns when the zone's clocks first reach a reading. [time.Date] leaves that open for
// a reading that the clocks skip or repeat.
func firstInstant(wall time.Time, zone *time.Location) time.Time {
	before := wall.Add(-24 * time.Hour).In(zone)
	early := wall.Add(-utcOffset(before)).In(zone)
	if wallClock(early).Equal(wall) {
		return early
	}
	change, _ := early.ZoneBounds()
	if late := wall.Add(-utcOffset(early)); late.After(change) {
		return late
	}
	return change
}
