package plan

import (
	"encoding/json"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/miner/payload"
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
		Truncated:    new(false),
		Advice:       condition.Clip(r.Advice()),
		Output:       found.Locations,
	}
	for _, warning := range r.Warnings[:min(len(r.Warnings), maxWarnings)] {
		f.Warnings = append(f.Warnings, condition.Clip(warning))
	}
	left := findingsBudget - jsonSize(f)
	for _, set := range r.Itemsets {
		itemset := v1alpha1.Itemset(r.Describe(set))
		if left -= jsonSize(itemset) + len(","); left < 0 {
			break
		}
		f.Itemsets = append(f.Itemsets, itemset)
	}
	*f.Truncated = len(f.Itemsets) < found.Count
	return f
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
	switch count := *f.ItemsetCount; {
	case count == 0:
		return f.Advice
	case *f.Truncated:
		return fmt.Sprintf("found %d itemsets; the status holds the first %d", count, len(f.Itemsets))
	case count == 1:
		return "found 1 itemset"
	default:
		return fmt.Sprintf("found %d itemsets", count)
	}
}
