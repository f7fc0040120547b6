// Package calendar lists a schedule's slots. It hides cron expressions, and the changes of the clock.
package calendar

import (
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/robfig/cron/v3"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/miner/format/date"
)

// A Calendar lists a schedule's slots.
//
// Where daylight saving time starts or ends, a schedule of chosen hours follows the wall clock: a time
// that comes twice runs the first time, and one that is skipped runs when the clocks jump. A schedule
// of every hour follows real time, and so neither pauses nor bunches up.
type Calendar struct {
	// fields is evaluated in UTC on wall clock readings, so the library never meets a clock change.
	fields *cron.SpecSchedule
	zone   *time.Location
}

// New returns the calendar of a schedule, or why it has no slot after now.
func New(spec *v1alpha1.MiningScheduleSpec, now time.Time) (Calendar, error) {
	zone, err := spec.TimeZone.Location()
	if err != nil {
		return Calendar{}, err
	}
	parsed, err := cron.ParseStandard("TZ=UTC " + spec.Schedule)
	if err != nil {
		return Calendar{}, fmt.Errorf("schedule %q: %w", spec.Schedule, err)
	}
	fields, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return Calendar{}, errors.New("schedule must be a cron expression, not an interval")
	}
	if fields.Next(now).IsZero() {
		return Calendar{}, fmt.Errorf("schedule %q names a date that never comes", spec.Schedule)
	}
	return Calendar{fields: fields, zone: zone}, nil
}

// Next returns the first slot after the given time. It goes through the spans in which the zone keeps
// one offset, as within each the wall clock is UTC shifted.
func (c Calendar) Next(after time.Time) time.Time {
	const allHours = 1<<24 - 1
	byWallClock := c.fields.Hour&allHours != allHours
	for at := after; ; {
		start, end := at.In(c.zone).ZoneBounds()
		if !end.IsZero() && !end.After(at) {
			end = at.Add(24 * time.Hour) // ZoneBounds takes a leap year to have 365 days.
		}
		offset := c.offset(at)
		// from is the wall clock reading up to which slots are spent.
		from := after.UTC().Add(offset)
		if !start.IsZero() {
			justBefore := start.UTC().Add(-time.Second)
			switch {
			case byWallClock && start.After(after):
				from = justBefore.Add(c.offset(justBefore))
			case byWallClock:
				from = later(from, justBefore.Add(c.offset(justBefore)))
			default:
				from = later(from, justBefore.Add(offset))
			}
		}
		wall := c.fields.Next(from)
		if wall.IsZero() {
			return wall
		}
		if slot := later(wall.Add(-offset), start); end.IsZero() || slot.Before(end) {
			return slot.UTC()
		}
		at = end
	}
}

// Format writes a slot as the schedule's author would.
func (c Calendar) Format(slot time.Time) string {
	return slot.In(c.zone).Format("2006-01-02 15:04 MST")
}

func (c Calendar) offset(at time.Time) time.Duration {
	_, seconds := at.In(c.zone).Zone()
	return time.Duration(seconds) * time.Second
}

// Latest returns the last slot after since and up to now, or the zero time. It looks back twice as far
// each time, so years of missed slots cost no more than a few.
func (c Calendar) Latest(since, now time.Time) (slot time.Time) {
	for back := time.Minute; ; back *= 2 {
		from := later(since, now.Add(-back))
		for next := c.Next(from); !next.IsZero() && !next.After(now); next = c.Next(next) {
			slot = next
		}
		if !slot.IsZero() || from.Equal(since) {
			return slot
		}
	}
}

// Between yields the slots from one time, inclusive, up to another.
func (c Calendar) Between(from, to time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		slot := c.Next(from.Add(-time.Nanosecond))
		for !slot.IsZero() && slot.Before(to) && yield(slot) {
			slot = c.Next(slot)
		}
	}
}

// Parse reads a date, or a date and time. One that names no zone is in the schedule's.
func (c Calendar) Parse(text string) (time.Time, error) {
	parsed := date.Parse([]byte(text), c.zone)
	if !parsed.Fixed() {
		return time.Time{}, fmt.Errorf("%q is not a date such as 2026-01-31 or a time such as 2026-01-31T08:00:00Z", text)
	}
	return parsed.Time(date.YMD, c.zone), nil
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
