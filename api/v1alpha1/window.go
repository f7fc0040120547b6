package v1alpha1

import (
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/miner/fault"
)

// Window is a span of time. Each line is judged by itself.
//
// +kubebuilder:validation:XValidation:rule="has(self.last) != (has(self.from) || has(self.to))",message="window needs either last, or one or both of from and to"
// +kubebuilder:validation:XValidation:rule="!has(self.from) || !has(self.to) || size(self.from) > 10 || size(self.to) > 10 || self.from < self.to",message="from must be before to, which is exclusive"
type Window struct {
	// Column is the column with each line's time. It may be unset only where a postgres query
	// applies @from and @to itself.
	// +optional
	Column ColumnName `json:"column,omitempty"`

	// Last is the window's length, such as 720h. It counts back from the start of the run or, in a
	// schedule, from the slot.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) > duration('0s')",message="last must be a positive duration in h, m and s, such as 720h for 30 days"
	// +optional
	Last *metav1.Duration `json:"last,omitempty"`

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
	return errors.Join(
		refuse(w.Column == "" && d.Source.Postgres == nil,
			"window.column is required, unless a postgres query applies @from and @to itself"),
		refuse((w.Last != nil) == (w.From != "" || w.To != ""), "window needs either last, or one or both of from and to"),
		refuse(w.Last != nil && w.Last.Duration <= 0, "window.last must be a positive duration"),
		zoneErr,
	)
}

// LastSpan returns the span that window.last stands for when counted back from end, or nil where
// the spec has no window.last.
func (s *MiningJobSpec) LastSpan(end time.Time) *Span {
	w := s.Dataset.Window
	if w == nil || w.Last == nil {
		return nil
	}
	// A status keeps whole seconds, and a run must get the same bounds before and after it is saved.
	end = end.Truncate(time.Second)
	return &Span{From: metav1.NewTime(end.Add(-w.Last.Duration).Truncate(time.Second)), To: metav1.NewTime(end)}
}

// Within returns a copy of the spec that has the span's bounds in place of window.last. A nil span
// changes nothing.
func (s *MiningJobSpec) Within(span *Span) *MiningJobSpec {
	s = s.DeepCopy()
	if w := s.Dataset.Window; w != nil && span != nil {
		w.Last = nil
		w.From = Bound(span.From.UTC().Format(time.RFC3339))
		w.To = Bound(span.To.UTC().Format(time.RFC3339))
	}
	return s
}
