package v1alpha1_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"paydirt.dev/paydirt/api/v1alpha1"
)

func spanOf(t *testing.T, window v1alpha1.Window, end time.Time) (from, to time.Time) {
	t.Helper()
	zone, err := window.TimeZone.Location()
	if err != nil {
		t.Fatal(err)
	}
	span := (&v1alpha1.MiningJobSpec{Dataset: v1alpha1.Dataset{Window: &window}}).LastSpan(end)
	return span.From.In(zone), span.To.In(zone)
}

func TestLastSpan(t *testing.T) {
	const layout = "2006-01-02T15:04Z07:00"
	for _, test := range []struct {
		last          v1alpha1.Length
		alignTo       v1alpha1.Period
		zone          v1alpha1.TimeZone
		end, from, to string
	}{
		{"720h", "", "", "2027-03-31T06:10Z", "2027-03-01T06:10Z", "2027-03-31T06:10Z"},
		{"24h", "", "Europe/Paris", "2027-03-28T06:00+02:00", "2027-03-27T05:00+01:00", "2027-03-28T06:00+02:00"},
		{"1d", "", "Europe/Paris", "2027-03-28T06:00+02:00", "2027-03-27T06:00+01:00", "2027-03-28T06:00+02:00"},
		{"1d", "Day", "Europe/Paris", "2027-03-28T22:30Z", "2027-03-28T00:00+01:00", "2027-03-29T00:00+02:00"},
		{"1d", "Day", "Europe/Paris", "2027-11-01T00:00+01:00", "2027-10-31T00:00+02:00", "2027-11-01T00:00+01:00"},
		{"1w", "Week", "America/New_York", "2027-03-21T23:59-04:00", "2027-03-08T00:00-05:00", "2027-03-15T00:00-04:00"},
		{"2w", "Week", "", "2027-01-04T00:00Z", "2026-12-21T00:00Z", "2027-01-04T00:00Z"},
		{"1mo", "Month", "Pacific/Auckland", "2027-04-30T13:00Z", "2027-04-01T00:00+13:00", "2027-05-01T00:00+12:00"},
		{"13mo", "Month", "", "2027-01-31T12:00Z", "2025-12-01T00:00Z", "2027-01-01T00:00Z"},
		{"1mo", "", "", "2028-03-31T12:00Z", "2028-02-29T12:00Z", "2028-03-31T12:00Z"},
		{"1h", "Hour", "Asia/Kolkata", "2027-01-04T10:20+05:30", "2027-01-04T09:00+05:30", "2027-01-04T10:00+05:30"},
		{"1h", "Hour", "Europe/Paris", "2027-10-31T02:30+01:00", "2027-10-31T02:00+02:00", "2027-10-31T02:00+01:00"},
		// Havana skips one midnight, and repeats another.
		{"1d", "Day", "America/Havana", "2027-03-14T06:00-04:00", "2027-03-13T00:00-05:00", "2027-03-14T01:00-04:00"},
		{"1d", "Day", "America/Havana", "2027-11-07T00:30-05:00", "2027-11-06T00:00-04:00", "2027-11-07T00:00-04:00"},
	} {
		end, err := time.Parse(layout, test.end)
		if err != nil {
			t.Fatal(err)
		}
		from, to := spanOf(t, v1alpha1.Window{Last: test.last, AlignTo: test.alignTo, TimeZone: test.zone}, end)
		if from.Format(layout) != test.from || to.Format(layout) != test.to {
			t.Errorf("%+v: got %s to %s", test, from.Format(layout), to.Format(layout))
		}
	}
}

func TestEachYesterdayIsOneWholeDay(t *testing.T) {
	for _, zone := range []v1alpha1.TimeZone{"Europe/Paris", "America/Havana", "America/Santiago", "Asia/Beirut", "Australia/Lord_Howe", "Pacific/Chatham"} {
		for end := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC); end.Year() == 2027; end = end.Add(11 * time.Hour) {
			from, to := spanOf(t, v1alpha1.Window{Last: "1d", AlignTo: v1alpha1.Day, TimeZone: zone}, end)
			day, lastSecond := from.Day(), to.Add(-time.Second)
			if from.Add(-time.Second).Day() == day || lastSecond.Day() != day || to.Day() == day || to.Day() != end.In(to.Location()).Day() {
				t.Fatalf("%s at %s: got %s to %s", zone, end, from, to)
			}
		}
	}
}
