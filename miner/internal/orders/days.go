package orders

import (
	"math"

	"paydirt.dev/paydirt/miner/internal/narrow"
)

// daySpans counts the orders that have a date, and those that have several. A till that restarts its
// numbers every day makes one order of all receipts with the same number.
type daySpans struct{ dated, spanning int64 }

func (s *daySpans) count(b *batch) {
	const counted = math.MinInt32
	var first, days []int32
	for _, p := range b.parts {
		days = narrow.Unpack(&p.days, 1, days)
		for run, day := range days {
			order := p.runs[run]
			if day == 0 || order == dropped {
				continue
			}
			if first == nil {
				first = make([]int32, b.limit())
			}
			switch first[order] {
			case day, counted:
			case 0:
				first[order] = day
				s.dated++
			default:
				first[order] = counted
				s.spanning++
			}
		}
	}
}

func (s daySpans) warnings() []string {
	if 2*s.spanning <= s.dated {
		return nil
	}
	return []string{"most orders have lines on more than one day: " +
		"if order numbers start again each day, add the day to `dataset.columns.transaction`"}
}
