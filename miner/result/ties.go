package result

import (
	"cmp"
	"fmt"
	"slices"

	"paydirt.dev/paydirt/miner/internal/goal"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
)

// A Cut is a utility (and, on a skyline, a support) at which more than [query.MaxTies] itemsets tie.
type Cut struct {
	Utility int64 `json:"utility"`
	Support int32 `json:"support"`
}

// NoteCuts warns that ties were cut. A shard only records it, since other shards may yet beat them.
func (r *Result) NoteCuts(cuts []goal.Point) {
	if r.Part != nil {
		for _, at := range cuts {
			r.Part.Cuts = append(r.Part.Cuts, Cut(at))
		}
	} else if len(cuts) > 0 {
		r.Warnings = append(slices.Clip(r.Warnings), r.tieWarning(cuts))
	}
}

func (r *Result) tieWarning(cuts []goal.Point) string {
	place, kept := "for last place", fmt.Sprintf("the list is cut at %d", r.Query.K)
	if r.Query.Algorithm == query.SFU {
		place, kept = "at a point of the skyline", "only the first is listed there"
	}
	if len(cuts) > 1 {
		place = fmt.Sprintf("%s in %d cases, the highest", place, len(cuts))
	}
	highest := slices.MaxFunc(cuts, func(a, b goal.Point) int { return cmp.Compare(a.Utility, b.Utility) })
	return fmt.Sprintf("more than %d itemsets tie %s with utility %s, so %s; free items cause such ties, and `constraints.exclude` leaves them out",
		query.MaxTies, place, money.Format(highest.Utility, r.Places), kept)
}
