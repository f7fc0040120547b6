package report

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/result"
)

// The ways in which an itemset can differ between two results.
const (
	changeNew = "new"
	// changeGone means only that the itemset left its list. It may sell as well as before.
	changeGone = "gone"
	// changeMoved means another rank.
	changeMoved = "moved"
	// changeChanged means the same rank, with another utility or support.
	changeChanged = "changed"
)

// A Diff is what differs between an earlier and a later result.
type Diff struct {
	before, after *result.Result
	changes       []change
	counts        map[string]int
	unchanged     int
}

// A change has an itemset's row in each result. That of a result without the itemset is zero.
type change struct {
	kind          string
	before, after row
}

// NewDiff compares two results list by list. It pairs groups by their values, and items by their ids.
func NewDiff(before, after *result.Result) *Diff {
	d := &Diff{before: before, after: after, counts: map[string]int{}}
	earlier, later := comparedRows(before, after), comparedRows(after, before)
	// An itemset that is tracked twice has one twin for both of its rows.
	twins, firsts := make(map[string]int, earlier.count), make([]int, earlier.count)
	for i := range earlier.count {
		identity := earlier.at(i).identity()
		if _, known := twins[identity]; !known {
			twins[identity] = i
		}
		firsts[i] = twins[identity]
	}
	paired := make([]bool, earlier.count)
	for i := range later.count {
		c := change{after: later.at(i)}
		if j, ok := twins[c.after.identity()]; ok {
			c.before, paired[j] = earlier.at(j), true
		}
		d.add(c)
	}
	for i, first := range firsts {
		if !paired[first] {
			d.add(change{before: earlier.at(i)})
		}
	}
	// What left a list follows what is in it.
	slices.SortStableFunc(d.changes, func(a, b change) int { return slices.Compare(a.latest().list(), b.latest().list()) })
	return d
}

// comparedRows lets a result that was only scored be compared with one that was searched.
func comparedRows(r, other *result.Result) listing {
	if r.Scored() && len(other.Tracked) == 0 {
		return listingOf(r, r.Tracked, nil)
	}
	return allRows(r)
}

// StopAtEndOf says that head, one of the two results, is only the start of a longer one. What the other
// has past that end is then no change, since the rest of head may have it too.
func (d *Diff) StopAtEndOf(head *result.Result) {
	rows := allRows(head)
	last := map[bool]row{} // by whether it is tracked
	for _, i := range []int{len(head.Itemsets) - 1, rows.count - 1} {
		if i >= 0 {
			last[rows.at(i).tracked] = rows.at(i)
		}
	}
	d.changes = slices.DeleteFunc(d.changes, func(c change) bool {
		if c.before.r == head || c.after.r == head {
			return false
		}
		only := c.latest()
		end, ok := last[only.tracked]
		past := !ok || cmp.Or(slices.Compare(only.list(), end.list()), only.place-end.place) > 0
		if past {
			d.counts[c.kind]--
		}
		return past
	})
}

// list names the row's list in terms that hold in any result.
func (row row) list() []string {
	kind, item := "ranked", ""
	if row.tracked {
		kind = "tracked"
	}
	if index, ok := row.set.ForItem(); ok {
		item = row.r.Items[index].Name
	}
	return append(append([]string{kind}, row.r.GroupAt(row.set.Group).Values...), item)
}

// identity is equal for the same itemset in the same list of any result.
func (row row) identity() string { return fmt.Sprintf("%q%q", row.list(), row.r.Names(row.set)) }

func (d *Diff) add(c change) {
	switch {
	case c.before.set == nil:
		c.kind = changeNew
	case c.after.set == nil:
		c.kind = changeGone
	case c.before.place != c.after.place && !c.after.tracked:
		c.kind = changeMoved
	case c.gain().Sign() != 0 || c.before.set.Support != c.after.set.Support:
		c.kind = changeChanged
	default:
		d.unchanged++
		return
	}
	d.changes = append(d.changes, c)
	d.counts[c.kind]++
}

func (c change) latest() row {
	if c.after.set == nil {
		return c.before
	}
	return c.after
}

// gain is the change in utility of an itemset that both results have. Their decimal places may
// differ, so it may not fit in 64 bits.
func (c change) gain() *big.Rat {
	gain := big.NewRat(c.after.set.Utility, money.Scale(c.after.r.Places))
	return gain.Sub(gain, big.NewRat(c.before.set.Utility, money.Scale(c.before.r.Places)))
}

// exactGain returns the gain as a decimal, or "" for an itemset that only one result has.
func (c change) exactGain() string {
	if c.before.set == nil || c.after.set == nil {
		return ""
	}
	gain := c.gain()
	places, _ := gain.FloatPrec()
	return gain.FloatString(places)
}

// Changed reports whether any itemset, rank, utility or support differs.
func (d *Diff) Changed() bool { return len(d.changes) > 0 }

// BundlesChanged reports whether an itemset has entered or left a list.
func (d *Diff) BundlesChanged() bool { return d.counts[changeNew]+d.counts[changeGone] > 0 }

// Summary counts the itemsets by their change, in one line.
func (d *Diff) Summary() string {
	if !d.Changed() {
		return "no change in " + counted(d.unchanged, "itemset")
	}
	var parts []string
	for _, kind := range []string{changeNew, changeGone, changeMoved, changeChanged} {
		parts = append(parts, groupedInt(d.counts[kind])+" "+kind)
	}
	summary := strings.Join(parts, ", ") + ", " + groupedInt(d.unchanged) + " unchanged"
	if d.counts[changeGone] > 0 {
		summary += " (gone means only that it left the list: it may sell as before)"
	}
	return summary
}

// Write writes the itemsets that differ, as a [Table] or as [JSON].
func (d *Diff) Write(w io.Writer, format Format, options Options) error {
	rows := listing{len(d.changes), func(i int) row {
		row := d.changes[i].latest()
		row.index = i
		return row
	}}
	switch format {
	case Table:
		return d.writeTable(w, rows, options.Width)
	case JSON:
		return d.writeJSON(w, rows)
	default:
		return fmt.Errorf("a diff has no format %q", format)
	}
}

func (d *Diff) writeTable(out io.Writer, rows listing, width int) error {
	if !d.Changed() {
		return nil
	}
	columnOf := func(title string, amount bool, cell func(text []byte, c change) []byte) column {
		return column{title: title, amount: amount, cell: func(text []byte, row row) []byte { return cell(text, d.changes[row.index]) }}
	}
	rank := func(text []byte, row row) []byte {
		if row.set == nil {
			return text
		}
		return rankColumn.number(text, row)
	}
	// One result may have groups, or a list for each item, though the other has not.
	var firsts []row
	for _, r := range []*result.Result{d.before, d.after} {
		if all := allRows(r); all.count > 0 {
			firsts = append(firsts, all.at(0))
		}
	}
	return writeGrid(out, "", rows, append(keyColumns(width, firsts...),
		columnOf("CHANGE", false, func(text []byte, c change) []byte { return append(text, c.kind...) }),
		columnOf("#", false, func(text []byte, c change) []byte { return rank(text, c.after) }),
		columnOf("WAS", false, func(text []byte, c change) []byte { return rank(text, c.before) }),
		columnOf("UTILITY", true, func(text []byte, c change) []byte {
			if c.kind == changeGone {
				text = append(text, "was "...)
			}
			return money.Append(text, c.latest().set.Utility, c.latest().r.Places)
		}),
		columnOf("+/-", true, func(text []byte, c change) []byte {
			gain := c.exactGain()
			if gain != "" && gain != "0" && gain[0] != '-' {
				text = append(text, '+')
			}
			return append(text, gain...)
		}),
	), width, d.before, d.after)
}

func (d *Diff) writeJSON(out io.Writer, rows listing) error {
	before, after := newItemsetJSON(d.before), newItemsetJSON(d.after)
	side := func(text []byte, rankName, name string, itemsets itemsetJSON, row row) []byte {
		if row.set == nil {
			return text
		}
		if !row.tracked {
			text = fmt.Appendf(text, ",%q:%d", rankName, row.place)
		}
		return itemsets.append(fmt.Appendf(text, ",%q:", name), row)
	}
	head := fmt.Sprintf("{\n  \"unchanged\": %d,\n  \"changes\"", d.unchanged)
	return writeJSONList(out, head, "\n}\n", rows, func(text []byte, row row) []byte {
		c := d.changes[row.index]
		text = fmt.Appendf(text, `{"change":%q`, c.kind)
		text = side(text, "rankBefore", "before", before, c.before)
		text = side(text, "rankAfter", "after", after, c.after)
		if gain := c.exactGain(); gain != "" {
			text = fmt.Appendf(text, `,"utilityChange":%q`, gain)
		}
		return append(text, '}')
	})
}
