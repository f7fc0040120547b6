package result

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/money"
)

// A Group is a part of the data that was mined alone, such as one store's orders.
type Group struct {
	// Values runs parallel to [database.Selection.GroupBy].
	Values []string `json:"values"`
	// Dataset describes the group's own lines.
	Dataset database.Summary `json:"dataset"`
	// Count is the number of the group's itemsets, tracked ones aside.
	Count int `json:"count,omitempty"`
	// Absent lists the included items that the group does not have.
	Absent []string `json:"absent,omitempty"`
	// Warnings holds those that concern this group and not all the data.
	Warnings []string `json:"warnings,omitempty"`
}

// GroupAt returns the group of an item or an itemset. In a result without groups, that is all the data.
func (r *Result) GroupAt(index int32) Group {
	if len(r.Groups) == 0 {
		return Group{Dataset: r.Dataset, Count: len(r.Itemsets), Absent: r.Absent}
	}
	return r.Groups[index]
}

// A DescribedGroup is a group in words. Its JSON form is an element of status.groups.
type DescribedGroup struct {
	Group        []string `json:"group"`
	Transactions int64    `json:"transactions"`
	ItemsetCount int64    `json:"itemsetCount"`
	// Reason says why the group has no itemsets.
	Reason string `json:"reason,omitempty"`
}

// DescribeGroup spells out one of r's groups.
func (r *Result) DescribeGroup(group Group) DescribedGroup {
	described := DescribedGroup{Group: group.Values, Transactions: group.Dataset.Transactions, ItemsetCount: int64(group.Count)}
	if r.Scored() {
		described.ItemsetCount = int64(len(r.Tracked) / len(r.Groups))
	} else if group.Count == 0 {
		described.Reason = r.whyEmpty(group)
	}
	return described
}

// FirstItem returns the index at which a group's items start among a result's.
func FirstItem(items []Item, group int32) int {
	at, _ := slices.BinarySearchFunc(items, group, func(item Item, group int32) int { return cmp.Compare(item.Group, group) })
	return at
}

// A GroupResult is the result of one group's lines alone.
type GroupResult struct {
	Values []string
	Result *Result
}

// Join returns one result for all the groups, which may come in any order. It takes from whole the
// query, the selection, the warnings about the data, and what else the groups' summaries do not add
// up to. Where whole has a Part, the groups are one shard's, and [Merge] joins the shards.
func Join(whole Result, groups []GroupResult) (*Result, error) {
	if whole.Part != nil {
		part := *whole.Part
		part.WholeGroups, whole.Part = true, &part
	}
	members := make([]member, len(groups))
	for i, g := range groups {
		own := slices.DeleteFunc(slices.Clone(g.Result.Warnings), func(warning string) bool { return slices.Contains(whole.Warnings, warning) })
		group := Group{Values: g.Values, Dataset: g.Result.Dataset, Count: len(g.Result.Itemsets), Absent: g.Result.Absent}
		if len(own) > 0 {
			group.Warnings = own
		}
		members[i] = member{group, g.Result, 0}
		whole.Stats.Add(g.Result.Stats)
	}
	return join(whole, members)
}

// A member is a group, and where its itemsets are.
type member struct {
	Group
	in    *Result
	index int
}

func join(r Result, members []member) (*Result, error) {
	slices.SortFunc(members, func(a, b member) int { return slices.Compare(a.Values, b.Values) })
	r.Groups, r.Items, r.Itemsets, r.Tracked, r.Absent = nil, nil, nil, nil, nil
	for _, m := range members {
		r.Places = max(r.Places, m.in.Places)
	}
	for i, m := range members {
		if i > 0 && slices.Equal(m.Values, members[i-1].Values) {
			return nil, fault.InvalidData.Errorf("two shards have lines of the group %.60q, though its folders belong to one: "+
				"make the lines agree with their folders' names, or set `shards` to 1", m.Values)
		}
		if err := r.addGroup(m); err != nil {
			return nil, err
		}
	}
	r.Renumber()
	r.sumGroups()
	if r.Part == nil {
		r.Warnings = append(slices.Clone(r.Warnings), r.groupWarnings()...)
	}
	return &r, nil
}

// addGroup appends a group, with copies of its items and itemsets.
func (r *Result) addGroup(m member) error {
	own := func(all []Itemset) []Itemset { return beforeGroup(all, m.index+1)[len(beforeGroup(all, m.index)):] }
	from, to := FirstItem(m.in.Items, int32(m.index)), FirstItem(m.in.Items, int32(m.index+1))
	items, itemsets, tracked := len(r.Items), len(r.Itemsets), len(r.Tracked)
	r.add(&Result{Items: m.in.Items[from:to], Itemsets: own(m.in.Itemsets), Tracked: own(m.in.Tracked)}, from)

	number := int32(len(r.Groups))
	r.Groups = append(r.Groups, m.Group)
	for i := range r.Items[items:] {
		r.Items[items+i].Group = number
	}
	added := Result{Itemsets: r.Itemsets[itemsets:], Tracked: r.Tracked[tracked:]}
	for set := range added.All() {
		if set.Group = number; r.Places > m.in.Places && !set.scale(money.Scale(r.Places-m.in.Places)) {
			return fault.InvalidData.Errorf("%w", money.ErrOverflow)
		}
	}
	return nil
}

// scale multiplies the itemset's amounts, and reports whether they still fit.
func (s *Itemset) scale(factor int64) (fit bool) {
	fit = true
	times := func(amounts ...int64) []int64 {
		amounts = slices.Clone(amounts)
		for i, amount := range amounts {
			fit = fit && max(amount, -amount) <= math.MaxInt64/factor
			amounts[i] *= factor
		}
		return amounts
	}
	s.Utility = times(s.Utility)[0]
	if old := s.Evidence; old != nil {
		s.Evidence = &Evidence{Shares: times(old.Shares...), Measures: slices.Clone(old.Measures)}
		for i, value := range old.Measures {
			if Measure(i).isAmount() {
				s.Evidence.Measures[i] = times(value)[0]
			}
		}
		for _, order := range old.Orders {
			s.Evidence.Orders = append(s.Evidence.Orders, Order{order.ID, times(order.Utilities...)})
		}
	}
	return fit
}

// sumGroups sets the parts of r's summary that follow from its groups', so that they do not depend
// on how the groups were dealt out to shards.
func (r *Result) sumGroups() {
	sum, total := &r.Dataset, new(big.Rat)
	sum.Transactions, sum.Lines, sum.NegativeLines, sum.RepeatedLines, sum.LargestTransaction = 0, 0, 0, 0, 0
	for _, group := range r.Groups {
		data := group.Dataset
		sum.Transactions += data.Transactions
		sum.Lines += data.Lines
		sum.NegativeLines += data.NegativeLines
		sum.RepeatedLines += data.RepeatedLines
		sum.LargestTransaction = max(sum.LargestTransaction, data.LargestTransaction)
		if utility, ok := new(big.Rat).SetString(data.TotalUtility); ok {
			total.Add(total, utility)
		}
	}
	places, _ := total.FloatPrec()
	sum.TotalUtility = total.FloatString(places)
}

// groupWarnings words the first few of the groups' own warnings, each once.
func (r *Result) groupWarnings() (warnings []string) {
	const few = 3
	groupsWith := map[string][]Group{}
	var texts []string
	for _, group := range r.Groups {
		for _, text := range group.Warnings {
			if groupsWith[text] = append(groupsWith[text], group); len(groupsWith[text]) == 1 {
				texts = append(texts, text)
			}
		}
	}
	for _, text := range texts[:min(len(texts), few)] {
		warnings = append(warnings, fmt.Sprintf("in %s: %s", nameGroups(groupsWith[text]), text))
	}
	if len(texts) > few {
		warnings = append(warnings, fmt.Sprintf("the groups have %d more warnings, which JSON lists", len(texts)-few))
	}
	return warnings
}

// Name returns the group's values as one text.
func (g Group) Name() string { return strings.Join(g.Values, ", ") }

func nameGroups(groups []Group) string {
	if len(groups) == 1 {
		return fmt.Sprintf("the group %.60q", groups[0].Name())
	}
	return fmt.Sprintf("%d groups, such as %.60q", len(groups), groups[0].Name())
}
