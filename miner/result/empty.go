package result

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/internal/affinity"
)

const oneItemEach = "every transaction has one item: check that `dataset.columns.transaction` names the order and not the line"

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
	case limits.MinAffinity != "" && data.Transactions < affinity.MinSupport:
		return fmt.Sprintf("`constraints.minAffinity` needs at least %d transactions", affinity.MinSupport)
	case data.NegativeLines == data.Lines:
		return "every line's utility is negative"
	}
	if limits.MinAffinity != "" && len(r.constraintPaths()) == 1 {
		return fmt.Sprintf("no items with a utility above 0 sell together %s times as often as by chance, in %d or more transactions: "+
			"lower `constraints.minAffinity`, set `constraints.minItems` to 2 in its place, or mine categories", limits.MinAffinity, affinity.MinSupport)
	}
	if inForce := r.constraintPaths(); len(inForce) > 0 {
		return "none with a utility above 0 meets the constraints: loosen " + strings.Join(inForce, " or ")
	}
	return "none has a utility above 0"
}

func (r *Result) whyNoLines(skipped database.Skipped) string {
	switch {
	case skipped.Filtered > 0 && skipped.Excluded == 0:
		return "`dataset.where` leaves no line"
	case skipped.Excluded > 0:
		return "`constraints.exclude` leaves no line"
	case skipped.OutsideWindow > 0 || !r.Selection.From.IsZero() || !r.Selection.To.IsZero():
		return "no line falls in `dataset.window`"
	case r.Dataset.UnreadFolders+r.Dataset.UnreadRows > 0:
		return "`dataset.where` leaves no line"
	case skipped.NoItem > 0:
		return "no row has both an item and a transaction id: check `dataset.columns.item`"
	case skipped.NoTransaction > 0:
		return "no row has both an item and a transaction id: check `dataset.columns.transaction`"
	default:
		return "the data has no transactions"
	}
}

// constraintPaths lists the constraints that are set and can rule out every itemset.
func (r *Result) constraintPaths() (paths []string) {
	var set map[string]any
	text, _ := json.Marshal(r.Query.Constraints) // Strings and numbers always encode.
	_ = json.Unmarshal(text, &set)
	delete(set, "disjoint")
	for _, name := range slices.Sorted(maps.Keys(set)) {
		paths = append(paths, "`constraints."+name+"`")
	}
	return paths
}
