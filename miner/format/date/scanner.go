package date

import (
	"bytes"
	"slices"
	"strings"
	"time"
)

const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// A scanner takes the parts of a date off the start of its text.
type scanner struct{ text []byte }

// number takes up to most digits.
func (s *scanner) number(most int) part {
	var p part
	for p.digits < min(most, len(s.text)) && s.text[p.digits]-'0' <= 9 {
		p.value, p.digits = p.value*10+int(s.text[p.digits]-'0'), p.digits+1
	}
	s.text = s.text[p.digits:]
	return p
}

// take takes the first of the words that the text starts with, in any case.
func (s *scanner) take(words ...string) bool {
	for _, word := range words {
		if len(s.text) >= len(word) && s.text[0]|0x20 == word[0]|0x20 && bytes.EqualFold(s.text[:len(word)], []byte(word)) {
			s.text = s.text[len(word):]
			return true
		}
	}
	return false
}

// char takes one of the ASCII characters.
func (s *scanner) char(chars string) bool {
	for i := 0; i < len(chars) && len(s.text) > 0; i++ {
		if s.text[0] == chars[i] {
			s.text = s.text[1:]
			return true
		}
	}
	return false
}

// skip takes any run of the characters, spaces included.
func (s *scanner) skip(chars string) {
	for len(s.text) > 0 && s.text[0]-'0' > 9 && (s.char(chars) || s.char(" ") || s.take("\u00a0", "\u202f")) {
	}
}

// name takes a whole or shortened English name, and returns its number from 1, or 0.
func (s *scanner) name(count int, name func(int) string) int {
	size := 0
	for size < len(s.text) && s.text[size]|0x20-'a' < 26 {
		size++
	}
	for i := 1; i <= count && size >= 3; i++ {
		if whole := name(i); size <= len(whole) && strings.EqualFold(whole[:size], string(s.text[:size])) {
			s.text = s.text[size:]
			return i
		}
	}
	return 0
}

func (s *scanner) date(d *Date) bool {
	if s.name(7, func(i int) string { return time.Weekday(i - 1).String() }) > 0 {
		s.skip(".,")
	}
	for i := range d.parts {
		if i > 0 {
			s.skip("-/.,")
		}
		before := s.text
		if d.parts[i] = s.number(5); d.parts[i].digits == 5 {
			s.text = before
			return i == 0 && s.compact(d)
		}
		if d.parts[i].digits > 0 {
			if len(s.text) > 1 && s.text[0] > '9' && s.text[1] > '9' {
				s.take("st", "nd", "rd", "th", "年", "月", "日")
			}
			continue
		}
		month := s.name(12, func(i int) string { return time.Month(i).String() })
		if month == 0 || i == 2 || d.fixed != 0 {
			return false
		}
		d.parts[i], d.fixed = part{month, 2}, []Orders{MDY, DMY}[i]
	}
	if d.parts[0].digits == 4 {
		d.fixed = YMD
	}
	return true
}

// compact takes a date with no separators: 20260131, or Unix time from 2001 to 2033 in seconds or
// their thousandths, millionths or billionths. A later one would look like 2026013108, with an hour.
func (s *scanner) compact(d *Date) bool {
	d.fixed = YMD
	digits := len(s.text) - len(bytes.TrimLeft(s.text, "0123456789"))
	if digits == 8 || digits == 14 {
		d.parts = [3]part{s.number(4), s.number(2), s.number(2)}
		return d.parts[0].value >= 1900 || d.parts[0].value == 1 // 00010101 and 29991212 stand for "always"
	}
	if digits < 10 || digits > 19 || digits%3 != 1 || s.text[0] != '1' {
		return false
	}
	t := time.Unix(int64(s.number(10).value), 0).UTC()
	if digits == 10 {
		s.char(".")
	}
	d.parts = [3]part{{t.Year(), 4}, {int(t.Month()), 2}, {t.Day(), 2}}
	d.clock, d.zoned = t.Sub(t.Truncate(24*time.Hour))+s.fraction(), true
	return len(s.text) == 0
}

func (s *scanner) fraction() time.Duration {
	p := s.number(9)
	for ; p.digits < 9; p.digits++ {
		p.value *= 10
	}
	s.number(9)
	return time.Duration(p.value)
}

func (s *scanner) clock(d *Date) bool {
	s.skip(".,")
	if len(s.text) == 0 || s.text[0] == '+' || s.text[0] == 'Z' {
		return true
	}
	if !s.char("Tt_") && s.take("at", "- ") {
		s.skip("")
	}
	hour := s.number(2)
	s.char(":.")
	minute := s.number(2)
	s.char(":.")
	second := s.number(2)
	if second.digits == 2 && s.char(".,") {
		d.clock = s.fraction()
	}
	s.skip("")
	if len(s.text) > 0 {
		if pm := s.take("pm", "p.m."); pm || s.take("am", "a.m.") {
			if hour.value < 1 || hour.value > 12 {
				return false
			}
			if hour.value %= 12; pm {
				hour.value += 12
			}
			minute.digits = 2 // 8 AM needs none
		}
	}
	d.clock += time.Duration(hour.value*3600+minute.value*60+second.value) * time.Second
	return hour.digits > 0 && minute.digits == 2 && minute.value < 60 && second.value <= 60 && d.clock <= 24*time.Hour
}

// zone takes an offset, UTC or an abbreviation.
func (s *scanner) zone(d *Date) bool {
	if s.skip(""); len(s.text) == 0 {
		return true
	}
	if size := len(s.text); size >= 3 && size <= 5 && len(bytes.TrimLeft(s.text, capitals)) == 0 && !slices.Contains([]string{"UTC", "GMT"}, string(s.text)) {
		d.UnknownZone, s.text = string(s.text), nil
		return true
	}
	d.zoned = s.take("Z", "UTC", "GMT")
	s.skip("")
	west := s.char("-")
	if !west && !s.char("+") {
		return true
	}
	hours := s.number(2)
	s.char(":")
	minutes := s.number(2)
	d.offset, d.zoned = time.Duration(hours.value*60+minutes.value)*time.Minute, true
	if west {
		d.offset = -d.offset
	}
	// A name after an offset, as in "+0100 CET", adds nothing.
	s.text = bytes.TrimLeft(s.text, " "+capitals)
	return hours.digits > 0 && hours.value < 24 && minutes.value < 60
}
