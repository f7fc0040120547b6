package payload

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/result"
)

// These bound what is copied from a payload into a status beside the itemsets.
const (
	maxLocations      = 8
	maxLocationLength = 4096
	maxDateLength     = 32
	maxAmountLength   = len("-9223372036854775808.")
)

// validate checks what the layout alone does not ensure. Its errors quote none of the payload.
func (p *Payload) validate() error {
	r := p.Result
	switch {
	case r.Query.Validate() != nil:
		return errors.New("its query is not valid")
	case r.Places < 0 || r.Places > money.MaxPlaces:
		return fmt.Errorf("it has %d decimal places", r.Places)
	case p.Count < len(r.Itemsets) || p.IsHead() && len(p.Locations) == 0:
		return fmt.Errorf("it counts %d itemsets and has %d", p.Count, len(r.Itemsets))
	case len(p.Locations) > maxLocations ||
		slices.ContainsFunc(p.Locations, func(l string) bool { return l == "" || len(l) > maxLocationLength }):
		return errors.New("its locations are too many, too long or empty")
	case !validSummary(r.Dataset) || slices.ContainsFunc(r.Groups, func(g result.Group) bool { return !validSummary(g.Dataset) }):
		return errors.New("its data set summary is not valid")
	case r.Part != nil && !validShard(r.Part.Shard):
		return errors.New("its shard is out of range")
	}
	for i, item := range r.Items {
		if item.Group < 0 || int(item.Group) >= max(len(r.Groups), 1) || i > 0 && result.CompareItems(r.Items[i-1], item) >= 0 {
			return fmt.Errorf("item %d is out of order", i+1)
		}
		if item.Support < 0 || item.Support > r.GroupAt(item.Group).Dataset.Transactions {
			return fmt.Errorf("item %d has an impossible support", i+1)
		}
	}
	for i, set := range r.Itemsets {
		problem := itemsetProblem(r, set)
		switch {
		case set.Utility < 1 || set.Support < 1:
			problem = "has no utility or no support"
		case i > 0 && result.Compare(r.Itemsets[i-1], set) >= 0:
			problem = cmp.Or(problem, "is repeated or out of order")
		}
		if problem != "" {
			return fmt.Errorf("itemset %d %s", i+1, problem)
		}
	}
	for i, set := range r.Tracked {
		problem := itemsetProblem(r, set)
		if i > 0 && r.Tracked[i-1].Group > set.Group {
			problem = "is out of order"
		}
		if problem != "" {
			return fmt.Errorf("tracked itemset %d %s", i+1, problem)
		}
	}
	return nil
}

func validSummary(s database.Summary) bool {
	least := min(s.Transactions, s.Items, s.Lines, s.NegativeLines, s.RepeatedLines, s.LargestTransaction,
		s.Skipped.OutsideWindow, s.Skipped.Excluded, s.Skipped.NoItem, s.Skipped.NoTransaction)
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(s.TotalUtility, "-"), ".")
	return least >= 0 && max(len(s.FirstDate), len(s.LastDate)) <= maxDateLength &&
		len(s.TotalUtility) <= maxAmountLength && strings.Trim(whole+fraction, "0123456789") == ""
}

func validShard(s query.Shard) bool {
	return s.Index >= 0 && s.Index < s.Count && s.Count <= query.MaxShards
}

func itemsetProblem(r *result.Result, set result.Itemset) string {
	var shared int64
	for _, share := range set.Shares() {
		shared += share
	}
	switch {
	case slices.ContainsFunc(set.Items, func(item int32) bool { return r.Items[item].Group != set.Group }):
		return "has an item of another group"
	case set.Support < 0 || slices.ContainsFunc(set.Items, func(item int32) bool { return r.Items[item].Support < set.Support }):
		return "has an impossible support"
	case set.Shares() != nil && (len(set.Shares()) != len(set.Items) || shared != set.Utility):
		return "has shares that do not add up to its utility"
	}
	return ""
}
