package plan_test

import (
	"slices"
	"testing"
	"time"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/result"
)

func statusOf(r *result.Result) v1alpha1.MiningJobStatus {
	var job v1alpha1.MiningJob
	plan.Succeeded(&job, payload.Payload{Result: r, Count: len(r.Itemsets)}, time.Now())
	return job.Status
}

func TestWarningsReachTheStatus(t *testing.T) {
	warnings := []string{"ties were cut", "most orders span days"}
	if got := statusOf(&result.Result{Warnings: warnings}).Warnings; !slices.Equal(got, warnings) {
		t.Errorf("got %q", got)
	}
}
