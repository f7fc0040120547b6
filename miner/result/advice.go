package result

import (
	"fmt"
	"strings"

	"paydirt.dev/paydirt/miner/database"
)

const (
	// fewTransactions is the support up to which an itemset is an anecdote rather than a pattern.
	fewTransactions = 2
	// manyItems is the size above which an itemset with more items than transactions is no bundle,
	// but what a few giant orders happen to share.
	manyItems = 10
)

// Advice returns one line that says why r is empty, or which constraint would make it more useful.
// It returns "" where there is nothing to say. A constraint that is already set is not advised.
func (r *Result) Advice() string {
	switch {
	case r.Scored():
		return ""
	case len(r.Itemsets) == 0 && len(r.Groups) == 0:
		return "no itemsets: " + r.whyEmpty(r.GroupAt(0))
	}
	var single, rare, giant int
	for _, set := range r.Itemsets {
		if len(set.Items) == 1 {
			single++
		}
		if set.Support <= fewTransactions {
			rare++
		} else if int64(len(set.Items)) > max(manyItems, set.Support) {
			giant++
		}
	}
	count, limits := len(r.Itemsets), r.Query.Constraints
	advice := r.emptyGroups()
	if 2*single > count && limits.MinItems == 0 && limits.MaxItems != 1 {
		if r.Dataset.LargestTransaction == 1 {
			return oneItemEach
		}
		advice = append(advice, partOf(single, count, "is a single item", "are single items")+
			": set `constraints.minItems` to 2 for bundles")
	}
	if 2*rare > count && limits.MinSupport == 0 && r.Dataset.Transactions > fewTransactions {
		advice = append(advice, partOf(rare, count, "rests", "rest")+
			" on one or two transactions: set `constraints.minSupport` for bundles that recur")
	}
	if 2*giant > count && limits.MaxItems == 0 {
		advice = append(advice, partOf(giant, count, "is", "are")+
			" what a few large orders share: set `constraints.maxItems` for smaller bundles")
	}
	return strings.Join(advice, "; ")
}

const oneItemEach = "every transaction has one item: check that `dataset.columns.transaction` names the order and not the line"

func partOf(part, count int, singular, plural string) string {
	if count == 1 {
		return "the only itemset " + singular
	}
	return fmt.Sprintf("%d of %d itemsets %s", part, count, plural)
}

// emptyGroups counts the groups that have no itemsets, and gives the commonest reason.
func (r *Result) emptyGroups() []string {
	var empty, commonest []Group
	byReason, reason := map[string][]Group{}, ""
	for _, group := range r.Groups {
		if group.Count > 0 {
			continue
		}
		why := r.whyEmpty(group)
		empty, byReason[why] = append(empty, group), append(byReason[why], group)
		if len(byReason[why]) > len(commonest) {
			commonest, reason = byReason[why], why
		}
	}
	if len(empty) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("no itemsets in %d of %d groups (in %s, %s)", len(empty), len(r.Groups), nameGroups(commonest), reason)}
}

// whyEmpty names no figure of the group's own, so that groups with the same cause get the same words.
func (r *Result) whyEmpty(group Group) string {
	data, limits := group.Dataset, r.Query.Constraints
	switch {
	case data.Lines == 0:
		return r.whyNoLines(data.Skipped)
	case len(group.Absent) > 0 && len(r.Groups) > 0:
		return fmt.Sprintf("no order has the included item %.60q", group.Absent[0])
	case len(group.Absent) > 0:
		return fmt.Sprintf("the data has no item %q: `constraints.include` takes ids as the data spells them, not labels", group.Absent[0])
	case int64(limits.MinSupport) > data.Transactions:
		return fmt.Sprintf("`constraints.minSupport` is %d, and there are fewer transactions", limits.MinSupport)
	case limits.MinItems > 1 && r.Dataset.LargestTransaction == 1:
		return oneItemEach
	case int64(limits.MinItems) > data.LargestTransaction:
		return fmt.Sprintf("`constraints.minItems` is %d, and no transaction has so many items", limits.MinItems)
	case data.NegativeLines == data.Lines:
		return "every line's utility is negative"
	}
	if inForce := r.constraintNames(); len(inForce) > 0 {
		return "none with a utility above 0 meets the constraints: loosen " + strings.Join(inForce, " or ")
	}
	return "none has a utility above 0"
}

func (r *Result) whyNoLines(skipped database.Skipped) string {
	switch {
	case skipped.Excluded > 0:
		return "`constraints.exclude` leaves no line"
	case skipped.OutsideWindow > 0 || !r.Selection.From.IsZero() || !r.Selection.To.IsZero():
		return "no line falls in `dataset.window`"
	case skipped.NoItem > 0:
		return "no row has both an item and a transaction id: check `dataset.columns.item`"
	case skipped.NoTransaction > 0:
		return "no row has both an item and a transaction id: check `dataset.columns.transaction`"
	default:
		return "the data has no transactions"
	}
}

// constraintNames lists the constraints that can rule an itemset out.
func (r *Result) constraintNames() []string {
	limits := r.Query.Constraints
	var names []string
	for _, constraint := range []struct {
		name    string
		inForce bool
	}{
		{"`constraints.minSupport`", limits.MinSupport > 1},
		{"`constraints.minItems`", limits.MinItems > 1},
		{"`constraints.maxItems`", limits.MaxItems > 0},
		{"`constraints.include`", len(limits.Include) > 0},
		{"`constraints.closed`", limits.Closed},
	} {
		if constraint.inForce {
			names = append(names, constraint.name)
		}
	}
	return names
}
