package dataset

import (
	"time"
)

// noDay stands for a date that is not known.
const noDay = 0

const (
	secondsPerDay = 24 * 3600
	// farDays is how far from 1970 a date stands for "never" or "always", as 2999-12-31 does.
	farDays = 365 * 500
)

func (w *Window) bounded() bool { return w != nil && (!w.From.IsZero() || !w.To.IsZero()) }

func (w *Window) holds(t time.Time) bool {
	return w == nil || (w.From.IsZero() || !t.Before(w.From)) && (w.To.IsZero() || t.Before(w.To))
}

// readTime reports whether the row is in the window, if there is one, and notes its day. An open order of
// day and month does no harm to a line that is on one side of the window under each.
func (w *lineWorker) readTime() (inside bool, err error) {
	column, window := w.shared.terms.time, w.shared.spec.Window
	if column == nil {
		window = nil // the source applies it
	}
	w.current.Day = noDay
	t, ok := w.time()
	switch err := w.takeErr(); {
	case err != nil && (window != nil || undecided(err)):
		return false, err
	case !ok && window.bounded():
		return false, w.whyEmpty(column, w.timeUses,
			"the window needs a date; leave such rows out with `dataset.where`, or if only an order's first line has one, set `dataset.orderColumns`")
	case !ok || err != nil:
		return true, nil
	}
	inside = window.holds(t.Readings[0])
	if len(t.Readings) == 1 {
		if day := dayOf(t.Readings[0]); day > -farDays && day < farDays {
			w.current.Day = day
		}
		return inside, nil
	}
	for _, other := range t.Readings[1:] {
		if window.holds(other) != inside || inside && !t.Final() {
			return false, t.Doubt()
		}
	}
	w.counts.period.doubtful = w.counts.period.doubtful || inside
	return inside, nil
}

// dayOf returns the days since 1970 in the time's own zone.
func dayOf(t time.Time) int32 {
	const shift = 1 << 24 // makes times before 1970 round down too
	_, offset := t.Zone()
	return int32((t.Unix()+int64(offset)+shift*secondsPerDay)/secondsPerDay - shift)
}

// A period holds the first and last day of the lines in use.
type period struct {
	first, last int32
	// doubtful is set where a line's order of day and month stays open.
	doubtful bool
}

func (p *period) add(day int32) {
	if p.first == noDay {
		p.first, p.last = day, day
	} else if day != noDay {
		p.first, p.last = min(p.first, day), max(p.last, day)
	}
}

func (p *period) merge(other period) {
	p.add(other.first)
	p.add(other.last)
	p.doubtful = p.doubtful || other.doubtful
}

// dates returns the ends as dates, or "" where they are not known.
func (p *period) dates() (first, last string) {
	if p.first == noDay || p.doubtful {
		return "", ""
	}
	date := func(day int32) string { return time.Unix(int64(day)*secondsPerDay, 0).UTC().Format(time.DateOnly) }
	return date(p.first), date(p.last)
}
