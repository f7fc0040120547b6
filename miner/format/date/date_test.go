package date_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"paydirt.dev/paydirt/miner/format/date"
)

func TestParse(t *testing.T) {
	const midnight, eight = "2026-01-30T23:00:00Z", "2026-01-31T07:00:00Z"
	local := time.FixedZone("", 3600)
	for text, want := range map[string]string{
		"2026-01-31": midnight, "20260131": midnight, "31.01.2026": midnight, "Jan 31, 2026": midnight, "31-Jan-26": midnight,
		"Saturday, 31st January 2026": midnight, "2026年1月31日": midnight, "1/31/26 12:00 AM": midnight,
		"2026-01-31T07:00:00Z": eight, "2026-01-31 08:00:00.000+01": eight, "2026-01-31 12:30:00+05:30": eight,
		"2026/1/31 8:00": eight, "1/31/2026 8:00:00 am": eight, "Sat, 31 Jan 2026 02:00:00 -0500": eight,
		"1769842800": eight, "1769842800000": eight, "20260131080000": eight, "2026-01-31 07:00:00 UTC": eight,
		"29991212": "2999-12-11T23:00:00Z", "infinity": "9999-12-30T23:00:00Z", "-infinity": "0001-01-01T23:00:00Z", "31012026": "",
		"": "", "2026-02-30": "", "13/13/2026": "", "46053": "", "2026-01-31 25:00": "", "2026-01-31 08:00 CST": "", "2026-01": "",
	} {
		got := ""
		if d := date.Parse([]byte(text), time.UTC); d.Orders != 0 {
			got = d.Time(d.Orders&-d.Orders, local).UTC().Format(time.RFC3339Nano)
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestAZonesOwnAbbreviations(t *testing.T) {
	location, err := time.LoadLocation("America/Los_Angeles")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"Mar 2, 2026 9:15:02 AM PST": "2026-03-02 17:15:02", "Mar 20, 2026 1:00:00 PM PDT": "2026-03-20 20:00:00",
		// The hour that comes twice, and the name of winter in summer.
		"2026-11-01 01:30 PDT": "2026-11-01 08:30:00", "2026-11-01 01:30 PST": "2026-11-01 09:30:00", "2026-07-01 12:00 PST": "2026-07-01 20:00:00",
		"2026-07-01 12:00 GMT": "2026-07-01 12:00:00", "2026-07-01 12:00 CST": "CST",
	} {
		d := date.Parse([]byte(text), location)
		got := d.UnknownZone
		if d.Orders != 0 {
			got = d.Time(date.YMD, location).UTC().Format(time.DateTime)
		}
		if got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestOpenOrders(t *testing.T) {
	for text, want := range map[string]date.Orders{
		"01/02/2026": date.DMY | date.MDY, "13/02/2026": date.DMY, "2/13/26": date.MDY, "01/02/03": date.AnyOrder, "25/12/10": date.DMY | date.YMD,
	} {
		if got := date.Parse([]byte(text), time.UTC).Orders; got != want {
			t.Errorf("%q fits %03b, want %03b", text, got, want)
		}
	}
}

// FuzzParse holds that what the standard library reads as RFC 3339 is the same time here.
func FuzzParse(f *testing.F) {
	f.Add("2026-01-31T07:00:00.5-03:30")
	f.Add("Sat, 31 Jan 26 8:00 pm")
	f.Fuzz(func(t *testing.T, text string) {
		d := date.Parse([]byte(text), time.UTC)
		want, err := time.Parse(time.RFC3339Nano, text)
		if _, offset := want.Zone(); err != nil || want.Format(time.RFC3339Nano) != text || max(offset, -offset) >= 24*3600 {
			return
		}
		if d.Orders != date.AnyOrder || !d.Time(date.YMD, time.UTC).Equal(want) {
			t.Errorf("%q fits %03b, and is %v", text, d.Orders, d.Time(date.YMD, time.UTC))
		}
	})
}

// FuzzSpellings writes a time in each spelling, and wants it back.
func FuzzSpellings(f *testing.F) {
	f.Add(uint32(1769842800), int8(-14))
	f.Add(uint32(951782400), int8(0))
	f.Fuzz(func(t *testing.T, seconds uint32, quarterHours int8) {
		location := time.FixedZone("", int(quarterHours)%57*900)
		at := time.Unix(int64(seconds%3e9), 0).In(location)
		for layout, order := range map[string]date.Orders{
			time.RFC3339: date.YMD, time.DateTime: date.YMD, time.RFC1123Z: date.DMY, "20060102150405": date.YMD,
			"02.01.2006 15:04:05": date.DMY, "1/2/06 3:04:05 PM": date.MDY, "06-01-02 15:04:05 -07:00": date.YMD,
			"Monday, January 2, 2006 at 3:04:05 pm": date.MDY, "02-Jan-06 15.04.05": date.DMY,
		} {
			d := date.Parse([]byte(at.Format(layout)), location)
			if d.Orders&order == 0 || !d.Time(order, location).Equal(at) {
				t.Errorf("%q fits %03b, and is %v", at.Format(layout), d.Orders, d.Time(order, location))
			}
		}
	})
}
