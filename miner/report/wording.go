package report

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// wording puts a result in the words of a manager, who knows bundles and orders and not itemsets and
// transactions.
type wording struct {
	r     *result.Result
	names spellings
	// measure is what the utility is called.
	measure string
	// large is set where the amounts run into thousands, so that cents only distract.
	large bool
}

// longestMeasure keeps a long formula out of headings. The page then states it once.
const longestMeasure = 30

func newWording(r *result.Result) wording {
	w := wording{r: r, names: distinctNames(r), measure: "Value"}
	if name := r.Selection.UtilityName; name != "" && len(name) <= longestMeasure {
		w.measure = Printable(name)
	}
	thousands := 10_000 * money.Scale(r.Places)
	w.large = slices.ContainsFunc(r.Listed(), func(set result.Itemset) bool { return set.Utility >= thousands })
	return w
}

func (w wording) money(amount int64) string { return w.round(money.Append(nil, amount, w.r.Places)) }

// round rounds a decimal for reading, but never to nothing.
func (w wording) round(decimal []byte) string {
	value, places := parseFloat(decimal), 2
	switch size := math.Abs(value); {
	case size > 0 && size < 0.01:
		return string(decimal)
	case size >= 10_000 || w.large && size >= 100 || w.r.Places == 0 && value == math.Trunc(value):
		places = 0
	}
	return strconv.FormatFloat(value, 'f', places, 64)
}

// figure returns an itemset's figure for reading, or "" where it has none.
func (w wording) figure(figure *result.Figure, set *result.Itemset) string {
	switch text := figure.Append(w.r, nil, set); {
	case len(text) > 0 && figure.Unit == result.Amount:
		return w.round(text)
	case len(text) > 0 && figure.Unit == result.Fraction:
		return string(appendPercent(nil, parseFloat(text)))
	default:
		return string(text)
	}
}

func (w wording) title(figure result.Figure) string {
	return cmp.Or(map[string]string{"utility": w.measure, "support": "Orders"}[figure.Name], figure.Title)
}

// groupBy calls a group by month(sold_at) a month.
func (w wording) groupBy() (names []string) {
	partOfTime := regexp.MustCompile(`(?i)^\s*(year|quarter|month|week|day|weekday|hour)\s*\([^()]*\)\s*$`)
	for _, column := range w.r.Selection.GroupBy {
		names = append(names, Printable(partOfTime.ReplaceAllString(column, "$1")))
	}
	return names
}

// lists names what the result has a list for each of, or is "" where it has one list.
func (w wording) lists() string {
	keys := w.groupBy()
	if w.r.Query.PerItem {
		keys = append(keys, "product")
	}
	return strings.Join(keys, " and ")
}

// goal says what was asked for, of a result that has so many itemsets.
func (w wording) goal(count int) string {
	q, each := w.r.Query, w.lists()
	if each != "" {
		each = ", for each " + each
	}
	top := fmt.Sprintf("The top %s by %s%s.", counted(q.K, "bundle"), w.measure, each)
	switch {
	case w.r.Scored():
		return "How the chosen bundles did" + each + "."
	case q.Algorithm == query.SFU:
		return fmt.Sprintf("The bundles that no other beats on both %s and orders%s.", w.measure, each)
	case each == "" && count > q.K:
		return fmt.Sprintf("%s Ties for last place bring the count to %s.", top, groupedInt(count))
	case each == "" && count > 0 && count < q.K:
		return fmt.Sprintf("%s The data has only %s.", top, groupedInt(count))
	default:
		return top
	}
}

const dayLayout = "2 Jan 2006"

// period says which days the data is from.
func (w wording) period() string {
	first, err := time.Parse(time.DateOnly, w.r.Dataset.FirstDate)
	last, _ := time.Parse(time.DateOnly, w.r.Dataset.LastDate)
	switch selection := w.r.Selection; {
	case err == nil && first.Equal(last):
		return "Orders of " + first.Format(dayLayout)
	case err == nil:
		return "Orders from " + first.Format(dayLayout) + " to " + last.Format(dayLayout)
	case !selection.From.IsZero() || !selection.To.IsZero():
		return "Covers the period below"
	default:
		return "Covers all the data"
	}
}

func (w wording) constraints() (phrases []string) {
	add := func(inForce bool, phrase string) {
		if inForce {
			phrases = append(phrases, Printable(phrase))
		}
	}
	limits, selection := w.r.Query.Constraints, w.r.Selection
	included, excluded := slices.Clone(limits.Include), slices.Clone(selection.Exclude)
	for _, item := range w.r.Items {
		if i := slices.Index(limits.Include, item.Name); i >= 0 {
			included[i] = fullName(item)
		}
	}
	for i := range min(len(excluded), len(selection.ExcludeLabels)) {
		excluded[i] = fullName(result.Item{Name: excluded[i], Label: selection.ExcludeLabels[i]})
	}
	add(!selection.From.IsZero(), "From "+instant(selection.From))
	add(!selection.To.IsZero(), "Before "+instant(selection.To))
	add(len(selection.UtilityName) > longestMeasure, w.measure+" is "+selection.UtilityName)
	add(selection.Where != "", "Only lines where "+selection.Where)
	add(limits.MinAffinity != "", "Sold together at least "+limits.MinAffinity+" times as often as by chance")
	add(limits.Disjoint, "No product in two bundles")
	add(limits.MinItems > 0, "At least "+counted(limits.MinItems, "item"))
	add(limits.MaxItems > 0, "At most "+counted(limits.MaxItems, "item"))
	add(limits.MinSupport > 0, "In at least "+counted(limits.MinSupport, "order"))
	add(len(included) > 0, "With "+strings.Join(included, plus))
	add(len(excluded) > 0 && w.r.Dataset.Skipped.Excluded > 0, "Without "+strings.Join(excluded, ", "))
	add(limits.Closed, "No bundle that a larger one matches order for order")
	return phrases
}

func instant(t time.Time) string {
	if hour, minute, second := t.Clock(); hour+minute+second == 0 {
		return t.Format(dayLayout)
	}
	return t.Format(dayLayout + ", 15:04 MST")
}

// remarks says what was read and what was left out.
func (w wording) remarks() string {
	var sentences []string
	add := func(inForce bool, sentence string) {
		if inForce {
			sentences = append(sentences, sentence+".")
		}
	}
	data := w.r.Dataset
	read, skipped := whatWasRead(data), skippedRows(data.Skipped)
	add(data.LargestTransaction > 0, "The largest order has "+counted(data.LargestTransaction, "item"))
	add(data.NegativeLines > 0, "Returns and losses: "+counted(data.NegativeLines, "line"))
	add(read != "", "Read: "+read)
	add(skipped != "", "Left out: "+skipped)
	return plainWords(strings.Join(sentences, " "))
}

// plainWords rewords one of the program's own sentences. It leaves settings and quoted names alone.
func plainWords(sentence string) string {
	plain := map[string]string{"itemset": "bundle", "an itemset": "a bundle", "transaction": "order", "a transaction": "an order", "utility": "value"}
	return regexp.MustCompile("`[^`]*`"+`|"(?:[^"\\]|\\.)*"|(?:\ban )?itemset|(?:\ba )?transaction|utility`).
		ReplaceAllStringFunc(Printable(sentence), func(match string) string { return cmp.Or(plain[match], match) })
}
