package v1alpha1

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"paydirt.dev/paydirt/miner/fault"
)

// Window is a span of time. Each line is judged by itself. With only a column it keeps all lines, and
// the result states their first and last date.
//
// +kubebuilder:validation:XValidation:rule="has(self.from) || has(self.to) ? !has(self.last) : has(self.last) || has(self.column)",message="window needs either last, or one or both of from and to, or only a column"
// +kubebuilder:validation:XValidation:rule="!has(self.from) || !has(self.to) || size(self.from) > 10 || size(self.to) > 10 || self.from < self.to",message="from must be before to, which is exclusive"
// +kubebuilder:validation:XValidation:rule="!has(self.alignTo) || has(self.last)",message="alignTo needs last",fieldPath=".alignTo"
type Window struct {
	// Column is the column with each line's time. It may be unset only where a postgres query
	// applies @from and @to itself.
	// +optional
	Column Expression `json:"column,omitempty"`

	// Last is the window's length, such as 12h, 30d, 2w or 1mo. It counts back from the start of the
	// run or, in a schedule, from the slot.
	// +optional
	Last Length `json:"last,omitempty"`

	// AlignTo moves the end of last back to the start of its hour, day, week (Monday) or month in the
	// job's time zone. With Day, a last of 1d is yesterday. Unset, the end is not moved.
	// +optional
	AlignTo Period `json:"alignTo,omitempty"`

	// From is the inclusive start, such as 2026-03-01 or 2026-03-01T06:00:00Z. Unset, the window has
	// no start.
	// +optional
	From Bound `json:"from,omitempty"`

	// To is the exclusive end. Unset, the window has no end.
	// +optional
	To Bound `json:"to,omitempty"`

	// TimeZone, such as Europe/Paris, applies to the bounds and the lines that name none. Unset, it
	// is UTC.
	// +optional
	TimeZone TimeZone `json:"timeZone,omitempty"`
}

// Length is a duration in h, m and s, or a whole number of calendar days (d), weeks (w) or months (mo).
// ---
// The pattern comes first, because CEL's own message for what is no duration speaks of protobuf.
//
// +kubebuilder:validation:MaxLength=32
// +kubebuilder:validation:XValidation:rule="self.matches('^[1-9][0-9]{0,3}(d|w|mo)$') || self.matches('^[+]?([.0-9]+(h|m|s|ms|us|µs|μs|ns))+$') && duration(self) > duration('0s')",message="must be a positive length such as 90m, 12h, 30d, 2w or 1mo"
type Length string

// MarshalText writes a duration as Go does, so that 720h and 720h0m0s give a spec the same hash.
func (l Length) MarshalText() ([]byte, error) {
	if duration, err := time.ParseDuration(string(l)); err == nil {
		return []byte(duration.String()), nil
	}
	return []byte(l), nil
}

// parts returns what the length stands for: one of the three, or none where it is invalid.
func (l Length) parts() (months, days int, duration time.Duration) {
	match := regexp.MustCompile(`^([1-9][0-9]{0,3})(d|w|mo)$`).FindStringSubmatch(string(l))
	if match == nil {
		duration, _ = time.ParseDuration(string(l))
		return 0, 0, max(duration, 0)
	}
	count, _ := strconv.Atoi(match[1]) // It has up to four digits.
	switch match[2] {
	case "mo":
		return count, 0, 0
	case "w":
		return 0, 7 * count, 0
	default:
		return 0, count, 0
	}
}

// Period is a unit of the calendar.
//
// +kubebuilder:validation:Enum=Hour;Day;Week;Month
type Period string

// The periods that a window can be aligned to.
const (
	Hour  Period = "Hour"
	Day   Period = "Day"
	Week  Period = "Week"
	Month Period = "Month"
)

// Bound is a date, such as 2026-03-01, or a date and time, such as 2026-03-01T06:00:00Z.
// ---
// The timestamp fails on a day that does not exist. CEL's format.date would need Kubernetes 1.32.
//
// +kubebuilder:validation:MaxLength=40
// +kubebuilder:validation:XValidation:rule="self.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[-+][01][0-9]:[0-5][0-9])?)?$') && timestamp(self.substring(0, 10) + 'T00:00:00Z').getHours() == 0",message="must be a date such as 2026-03-01, or a date and time such as 2026-03-01T06:00:00Z"
type Bound string

// TimeZone is a name from the IANA database, such as Europe/Paris.
//
// +kubebuilder:validation:MaxLength=64
// +kubebuilder:validation:XValidation:rule="self.matches('^[A-Za-z][-+/_A-Za-z0-9]*$') && self != 'Local' && timestamp('2000-01-01T00:00:00Z').getHours(self) >= 0",message="timeZone must be an IANA name, such as Europe/Paris"
type TimeZone string

// Location returns the zone that z names, or UTC where it is empty.
func (z TimeZone) Location() (*time.Location, error) {
	location, err := time.LoadLocation(string(z))
	// Local would mean something else on each machine.
	if err != nil || z == "Local" {
		return nil, fault.InvalidSpec.Errorf("timeZone %q is not an IANA name, such as Europe/Paris", z)
	}
	return location, nil
}

func (d *Dataset) validateWindow() error {
	w := d.Window
	if w == nil {
		return nil
	}
	_, zoneErr := w.TimeZone.Location()
	months, days, duration := w.Last.parts()
	bounded := w.From != "" || w.To != ""
	return errors.Join(
		refuse(w.Column == "" && d.Source.Postgres == nil,
			"`dataset.window.column` is required, unless a postgres query applies @from and @to itself"),
		refuse(bounded && w.Last != "" || !bounded && w.Last == "" && w.Column == "",
			"`dataset.window` needs either last, or one or both of from and to, or only a column"),
		refuse(w.Last != "" && months+days == 0 && duration == 0, "`dataset.window.last` must be a positive length such as 90m, 12h, 30d, 2w or 1mo"),
		refuse(!slices.Contains([]Period{"", Hour, Day, Week, Month}, w.AlignTo), "`dataset.window.alignTo` must be Hour, Day, Week or Month"),
		refuse(w.AlignTo != "" && w.Last == "", "`dataset.window.alignTo` needs `dataset.window.last`"),
		zoneErr,
	)
}
