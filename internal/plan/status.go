package plan

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/result"
)

const (
	// StatusBudget is the most bytes that a MiningJob's status takes as JSON.
	StatusBudget = 256 << 10
	// findingsBudget leaves room for the conditions, and for the history of two runs of 64 shards.
	findingsBudget = StatusBudget - 12<<10
	// maxWarnings is more than a run gives. It keeps a payload from filling the status with them.
	maxWarnings = 20
)

// Succeeded puts a result in job's status, and marks the job Ready.
func Succeeded(job *v1alpha1.MiningJob, found payload.Payload, now time.Time) {
	status := &job.Status
	status.Findings = findings(found)
	status.ObservedGeneration = job.Generation
	status.Phase = v1alpha1.PhaseSucceeded
	status.CompletionTime = new(metav1.NewTime(now).Rfc3339Copy())
	status.Progress = nil
	condition.Set(&status.Conditions, condition.State{
		Holds: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonSucceeded, Message: summary(status.Findings),
	}, job.Generation, now)
}

func findings(found payload.Payload) v1alpha1.Findings {
	r := found.Result
	f := v1alpha1.Findings{
		Dataset:      new(convert[v1alpha1.DatasetSummary](r.Dataset)),
		ItemsetCount: new(int64(found.Count)),
		GroupCount:   int64(max(found.GroupCount, len(r.Groups))),
		Truncated:    new(false),
		Advice:       condition.Clip(r.Advice()),
		Output:       found.Locations,
	}
	for _, warning := range r.Warnings[:min(len(r.Warnings), maxWarnings)] {
		f.Warnings = append(f.Warnings, condition.Clip(warning))
	}
	// Itemsets and tracked ones are each sure of a third of the room, and all share what is left.
	room := findingsBudget - jsonSize(f) - len(`"groups":[],"itemsets":[],"tracked":[],`)
	describe := func(set result.Itemset) v1alpha1.Itemset { return v1alpha1.Itemset(r.Describe(set)) }
	_, itemsetsSize := fit(r.Itemsets, describe, room/3)
	_, trackedSize := fit(r.Tracked, describe, room/3)
	groups, groupsSize := fitGroups(r, room-itemsetsSize-trackedSize)
	f.Groups = groups
	f.Tracked, trackedSize = fit(r.Tracked, describe, room-groupsSize-itemsetsSize)
	f.Itemsets, _ = fit(r.Itemsets, describe, room-groupsSize-trackedSize)
	*f.Truncated = len(f.Itemsets) < found.Count || int64(len(f.Groups)) < f.GroupCount || len(f.Tracked) < len(r.Tracked)
	return f
}

// fit returns the API's form of the first values that fit in room bytes of JSON, and their size.
func fit[T, API any](values []T, describe func(T) API, room int) (kept []API, size int) {
	for _, value := range values {
		described := describe(value)
		more := jsonSize(described) + len(",")
		if size+more > room {
			break
		}
		kept, size = append(kept, described), size+more
	}
	return kept, size
}

// fitGroups prefers the empty groups, of which the itemsets tell nothing.
func fitGroups(r *result.Result, room int) ([]v1alpha1.GroupSummary, int) {
	emptyFirst := slices.SortedStableFunc(slices.Values(r.Groups), func(a, b result.Group) int { return min(a.Count, 1) - min(b.Count, 1) })
	kept, size := fit(emptyFirst, func(group result.Group) v1alpha1.GroupSummary { return v1alpha1.GroupSummary(r.DescribeGroup(group)) }, room)
	slices.SortFunc(kept, func(a, b v1alpha1.GroupSummary) int { return slices.Compare(a.Group, b.Group) })
	return kept, size
}

// convert returns the API's form of a value of the library, which has the same JSON.
func convert[API any](value any) (converted API) {
	data, _ := json.Marshal(value) // Strings and numbers always encode.
	_ = json.Unmarshal(data, &converted)
	return converted
}

func jsonSize(value any) int {
	data, _ := json.Marshal(value) // Strings and numbers always encode.
	return len(data)
}

func summary(f v1alpha1.Findings) string {
	count := *f.ItemsetCount
	if count == 0 {
		return f.Advice
	}
	message := fmt.Sprintf("found %d itemsets", count)
	if count == 1 {
		message = "found 1 itemset"
	}
	if f.GroupCount > 1 {
		message += fmt.Sprintf(" in %d groups", f.GroupCount)
	}
	if int64(len(f.Itemsets)) < count {
		message += fmt.Sprintf("; the status holds the first %d", len(f.Itemsets))
	}
	return message
}
