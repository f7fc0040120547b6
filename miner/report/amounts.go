package report

import (
	"math"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/result"
)

// amounts writes utilities with one number of decimal places, so that their points line up.
type amounts struct{ places, shown int }

// amountsOf shows the fewest places that keep every utility of r exact, but both digits of cents.
func amountsOf(r *result.Result) amounts {
	a, unit := amounts{places: r.Places}, unitOf(r)
	for _, set := range r.Itemsets {
		for unit > 1 && set.Utility%unit != 0 {
			unit, a.shown = unit/10, a.shown+1
		}
	}
	if a.shown == 1 && r.Places > 1 {
		a.shown = 2
	}
	return a
}

// unitOf returns the utility in r that stands for 1.
func unitOf(r *result.Result) int64 { return int64(math.Pow10(r.Places)) }

// totalUtility returns the data set's total with at least the places of the itemsets' utilities.
func totalUtility(r *result.Result) string {
	return grouped(string(padPlaces([]byte(Printable(r.Dataset.TotalUtility)), 0, amountsOf(r).shown)))
}

func (a amounts) append(text []byte, amount int64) []byte {
	return padPlaces(money.Append(text, amount, a.places), len(text), a.shown)
}
