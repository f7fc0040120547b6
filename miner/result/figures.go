package result

import (
	"strconv"

	"paydirt.dev/paydirt/miner/money"
)

// Evidence is what one more scan of the orders finds out about an itemset.
type Evidence struct {
	// Shares runs parallel to the itemset's items, and holds each one's part of its utility. It may be nil.
	Shares []int64
	// Measures is indexed by [Measure]. In a result that an earlier release stored, it lacks the
	// measures that were added since.
	Measures []int64
	// Orders lists the orders that hold the itemset. It is set only on request, and is never stored.
	Orders []Order
}

// An Order is one of the orders behind an itemset.
type Order struct {
	ID string
	// Utilities runs parallel to the itemset's items.
	Utilities []int64
}

// A Measure is a number in [Evidence.Measures]. Payloads store them by position, so a new one goes last.
type Measure int

const (
	// AffinityMillionths is the itemset's affinity times a million, or 0 where it has none.
	AffinityMillionths Measure = iota
	// TwiceMedian is twice the median of the itemset's utility in its orders, which makes it whole.
	TwiceMedian
	// LargestOrder is the itemset's utility in the order where that is highest.
	LargestOrder
	// MeasureCount is the number of measures.
	MeasureCount
)

func (m Measure) isAmount() bool { return m == TwiceMedian || m == LargestOrder }

// Measure returns one of the itemset's measures, if it is known.
func (s *Itemset) Measure(m Measure) (value int64, known bool) {
	if s.Evidence == nil || int(m) >= len(s.Evidence.Measures) || s.Support == 0 {
		return 0, false
	}
	return s.Evidence.Measures[m], true
}

// Shares returns each item's part of the utility, or nil where that is not known.
func (s *Itemset) Shares() []int64 {
	if s.Evidence == nil {
		return nil
	}
	return s.Evidence.Shares
}

// A Figure is a number that reports give for an itemset. Every format takes its columns from [Figures].
type Figure struct {
	// Name is the figure's field in JSON and in the status.
	Name string
	// Title heads its column; a terminal shows the first word. A figure without one is only in the formats for programs.
	Title string
	// Meaning explains the figure to a reader of the HTML report. It continues a sentence after Title.
	Meaning string
	Unit    Unit
	// Append appends the figure as a decimal number, or nothing where the itemset has none.
	Append func(r *Result, text []byte, set *Itemset) []byte
}

// A Unit says what kind of number a figure is.
type Unit int

const (
	// Amount is exact money, with at most [money.MaxPlaces] decimal places.
	Amount Unit = iota
	// Count is a whole number.
	Count
	// Ratio is a factor, to 3 significant digits.
	Ratio
	// Fraction is a ratio that people read as a percentage.
	Fraction
)

// Figures lists all figures. A new one goes last, and also gets a field in [Described] and in the
// API's Itemset.
var Figures = []Figure{
	{"utility", "Utility", "is what a bundle’s items brought in, in the orders that hold them all.", Amount, (*Result).appendUtility},
	{"support", "Support", "is the number of orders that hold all of a bundle’s items.", Count, (*Result).appendSupport},
	{"lift", "", "", Ratio, (*Result).appendLift},
	{"affinity", "Affinity", "is how many times more often than chance the items sell together, at the least. " +
		"It takes two items and ten orders. It does not show that a promotion will add sales.", Ratio, (*Result).appendAffinity},
	{"medianPerOrder", "Median per order", "is what the bundle brought in on a typical order.", Amount, (*Result).appendMedian},
	{"largestOrderShare", "Largest order", "is the part of the bundle’s total that came from its one largest order.", Fraction, (*Result).appendLargestShare},
	{"confidence", "Confidence", "is the part of the chosen product’s orders that hold the whole bundle.", Fraction, (*Result).appendConfidence},
}

// Described is an itemset in words. Its JSON form is an element of status.itemsets. A figure is
// empty where the itemset has none.
type Described struct {
	// Group holds the values of the itemset's group.
	Group []string `json:"group,omitempty"`
	// For is the item whose list the itemset is in.
	For string `json:"for,omitempty"`
	// Items holds the items' names in byte order.
	Items []string `json:"items"`
	// Labels runs parallel to Items, with "" for an item that has no label. It is nil where none
	// of the items has one.
	Labels []string `json:"labels,omitempty"`
	// Utility is an exact decimal with no trailing zeros and no exponent.
	Utility           string `json:"utility"`
	Support           int64  `json:"support"`
	Lift              string `json:"lift,omitempty"`
	Affinity          string `json:"affinity,omitempty"`
	MedianPerOrder    string `json:"medianPerOrder,omitempty"`
	LargestOrderShare string `json:"largestOrderShare,omitempty"`
	Confidence        string `json:"confidence,omitempty"`
}

// Describe spells out one of r's itemsets, tracked or not.
func (r *Result) Describe(set Itemset) Described {
	described := Described{
		Group:             r.GroupAt(set.Group).Values,
		Items:             r.Names(&set),
		Utility:           string(r.appendUtility(nil, &set)),
		Support:           set.Support,
		Lift:              string(r.appendLift(nil, &set)),
		Affinity:          string(r.appendAffinity(nil, &set)),
		MedianPerOrder:    string(r.appendMedian(nil, &set)),
		LargestOrderShare: string(r.appendLargestShare(nil, &set)),
		Confidence:        string(r.appendConfidence(nil, &set)),
	}
	if item, ok := set.ForItem(); ok {
		described.For = r.Items[item].Name
	}
	if r.Labeled(&set) {
		for _, item := range set.Items {
			described.Labels = append(described.Labels, r.Items[item].Label)
		}
	}
	return described
}

func (r *Result) appendUtility(text []byte, set *Itemset) []byte {
	return money.Append(text, set.Utility, r.Places)
}

func (*Result) appendSupport(text []byte, set *Itemset) []byte {
	return strconv.AppendInt(text, set.Support, 10)
}

func (*Result) appendAffinity(text []byte, set *Itemset) []byte {
	if millionths, _ := set.Measure(AffinityMillionths); millionths > 0 {
		return appendRatio(text, millionths, 1e6)
	}
	return text
}

func (r *Result) appendMedian(text []byte, set *Itemset) []byte {
	twice, known := set.Measure(TwiceMedian)
	switch half := twice / 2; {
	case !known:
		return text
	case twice%2 == 0:
		return money.Append(text, half, r.Places)
	case r.Places < money.MaxPlaces && twice*5/5 == twice:
		return money.Append(text, twice*5, r.Places+1)
	default:
		// There is no room for one more place, so the half goes to the even neighbor.
		return money.Append(text, half+half%2, r.Places)
	}
}

func (*Result) appendLargestShare(text []byte, set *Itemset) []byte {
	if largest, _ := set.Measure(LargestOrder); largest > 0 && set.Utility > 0 {
		return appendRatio(text, largest, set.Utility)
	}
	return text
}

func (r *Result) appendConfidence(text []byte, set *Itemset) []byte {
	if item, ok := set.ForItem(); ok && set.Support > 0 && r.Items[item].Support > 0 {
		return appendRatio(text, set.Support, r.Items[item].Support)
	}
	return text
}

// appendRatio appends a / b, which are both above 0, to 3 significant digits.
func appendRatio(text []byte, a, b int64) []byte {
	var buffer [32]byte
	// A division and this conversion give the same digits on every platform.
	short := strconv.AppendFloat(buffer[:0], float64(a)/float64(b), 'e', 2, 64)
	exponent, _ := strconv.Atoi(string(short[len("1.23e"):]))
	return appendDigits(text, [3]byte{short[0], short[2], short[3]}, exponent)
}
