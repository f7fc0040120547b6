package miningschedule

import (
	"errors"
	"fmt"
	"time"

	"github.com/robfig/cron/v3"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// A calendar lists a schedule's slots.
//
// Where daylight saving time starts or ends, a schedule of chosen hours follows the wall clock: a time
// that comes twice runs the first time, and one that is skipped runs when the clocks jump. A schedule
// of every hour follows real time, and so neither pauses nor bunches up.
type calendar struct {
	// fields is evaluated in UTC on wall clock readings, so the library never meets a clock change.
	fields *cron.SpecSchedule
	zone   *time.Location
}

func newCalendar(spec *v1alpha1.MiningScheduleSpec, now time.Time) (calendar, error) {
	zone, err := spec.TimeZone.Location()
	if err != nil {
		return calendar{}, err
	}
	parsed, err := cron.ParseStandard("TZ=UTC " + spec.Schedule)
	if err != nil {
		return calendar{}, fmt.Errorf("schedule %q: %w", spec.Schedule, err)
	}
	fields, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return calendar{}, errors.New("schedule must be a cron expression, not an interval")
	}
	if fields.Next(now).IsZero() {
		return calendar{}, fmt.Errorf("schedule %q names a date that never comes", spec.Schedule)
	}
	return calendar{fields: fields, zone: zone}, nil
}

// next returns the first slot after the given time. It goes through the spans in which the zone keeps
// one offset, as within each the wall clock is UTC shifted.
func (c calendar) next(after time.Time) time.Time {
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

// format writes a slot as the schedule's author would.
func (c calendar) format(slot time.Time) string {
	return slot.In(c.zone).Format("2006-01-02 15:04 MST")
}

func (c calendar) offset(at time.Time) time.Duration {
	_, seconds := at.In(c.zone).Zone()
	return time.Duration(seconds) * time.Second
}

// latest returns the last slot after since and up to now, or the zero time. It looks back twice as far
// each time, so years of missed slots cost no more than a few.
func (c calendar) latest(since, now time.Time) (slot time.Time) {
	for back := time.Minute; ; back *= 2 {
		from := later(since, now.Add(-back))
		for next := c.next(from); !next.IsZero() && !next.After(now); next = c.next(next) {
			slot = next
		}
		if !slot.IsZero() || from.Equal(since) {
			return slot
		}
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
