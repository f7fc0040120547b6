package calendar

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"paydirt.dev/paydirt/api/v1alpha1"
)

func calendarOf(t *testing.T, schedule string, zone v1alpha1.TimeZone) Calendar {
	t.Helper()
	slots, err := New(&v1alpha1.MiningScheduleSpec{Schedule: schedule, TimeZone: zone}, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	return slots
}

func TestClockChanges(t *testing.T) {
	const layout = "2006-01-02T15:04Z07:00"
	for _, test := range []struct {
		name, schedule string
		zone           v1alpha1.TimeZone
		// times has a start, and then each slot that follows.
		times string
	}{
		{"a skipped time runs at the jump", "30 2 * * *", "America/New_York",
			"2027-03-13T02:30-05:00 2027-03-14T03:00-04:00 2027-03-15T02:30-04:00"},
		{"several skipped times run once", "0,30 2,3 * * *", "America/New_York",
			"2027-03-14T00:00-05:00 2027-03-14T03:00-04:00 2027-03-14T03:30-04:00"},
		{"a repeated time runs once", "30 1 * * *", "America/New_York",
			"2027-11-06T01:30-04:00 2027-11-07T01:30-04:00 2027-11-08T01:30-05:00"},
		{"also when asked in the repeated hour", "30 1 * * *", "America/New_York",
			"2027-11-07T01:10-05:00 2027-11-08T01:30-05:00"},
		{"every hour runs in both repeated hours", "30 * * * *", "America/New_York",
			"2027-11-07T00:30-04:00 2027-11-07T01:30-04:00 2027-11-07T01:30-05:00 2027-11-07T02:30-05:00"},
		{"every hour keeps its pace over the jump", "30 * * * *", "America/New_York",
			"2027-03-14T01:30-05:00 2027-03-14T03:30-04:00"},
		{"midnight is skipped", "@daily", "America/Havana",
			"2027-03-13T00:00-05:00 2027-03-14T01:00-04:00 2027-03-15T00:00-04:00"},
		{"half an hour is skipped", "15 2 * * *", "Australia/Lord_Howe",
			"2027-10-02T02:15+10:30 2027-10-03T02:30+11:00 2027-10-04T02:15+11:00"},
		{"the last day of a leap year", "0 12 * * *", "Europe/Paris",
			"2040-12-30T12:00+01:00 2040-12-31T12:00+01:00 2041-01-01T12:00+01:00 2041-01-02T12:00+01:00"},
		{"a leap day", "0 0 29 2 *", "Europe/Paris",
			"2028-02-29T00:00+01:00 2032-02-29T00:00+01:00"},
	} {
		slots, times := calendarOf(t, test.schedule, test.zone), strings.Fields(test.times)
		at, err := time.Parse(layout, times[0])
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range times[1:] {
			if at = slots.Next(at); at.In(slots.zone).Format(layout) != want {
				t.Errorf("%s: got %s; want %s", test.name, at.In(slots.zone).Format(layout), want)
			}
		}
	}
}

func TestLatestIsTheLastOfAllMissedSlots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, schedule := range []string{"*/20 * * * *", "30 2 * * *", "* 2 * * SUN", "@monthly"} {
		slots := calendarOf(t, schedule, "Europe/Paris")
		for range 100 {
			since := time.Date(2027, 1, 1, 0, random.IntN(365*24*60), 0, 0, time.UTC)
			now := since.Add(time.Duration(random.IntN(1<<random.IntN(17))) * time.Minute)
			var want time.Time
			for next := slots.Next(since); !next.After(now); next = slots.Next(next) {
				want = next
			}
			if got := slots.Latest(since, now); !got.Equal(want) {
				t.Fatalf("%s from %s to %s: got %s; want %s", schedule, since, now, got, want)
			}
		}
	}
}

func TestInvalidSchedules(t *testing.T) {
	for _, schedule := range []string{"61 * * * *", "0 0 31 4 *", "@every 1h", ", * * * *", ""} {
		if _, err := New(&v1alpha1.MiningScheduleSpec{Schedule: schedule}, time.Now()); err == nil {
			t.Errorf("%q is accepted", schedule)
		}
	}
}

func TestBetweenStartsAtItsFirstTimeAndStopsBeforeTheSecond(t *testing.T) {
	slots := calendarOf(t, "@daily", "Europe/Paris")
	for bounds, want := range map[[2]string]int{
		{"2027-03-25", "2027-04-01"}:                          7,
		{"2027-03-25 00:00", "2027-04-01T00:00:00.5"}:         8,
		{"2027-03-25T00:00Z", "2027-03-27T00:00:00+01:00"}:    1,
		{"2027-03-24T23:00:00Z", "2027-03-25T00:00:01+01:00"}: 1,
		{"2027-03-25", "2027-03-25"}:                          0,
	} {
		from, fromErr := slots.Parse(bounds[0])
		to, toErr := slots.Parse(bounds[1])
		if got := slices.Collect(slots.Between(from, to)); len(got) != want || fromErr != nil || toErr != nil {
			t.Errorf("%q: got %v, %v, %v", bounds, got, fromErr, toErr)
		}
	}
	for _, text := range []string{"01/02/2027", "yesterday", "2027-02-30", ""} {
		if at, err := slots.Parse(text); err == nil {
			t.Errorf("%q is read as %s", text, at)
		}
	}
}
