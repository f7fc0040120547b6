package plan_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/query"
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

func TestFiveThousandGroupsFitTheBudget(t *testing.T) {
	groups := make([]result.GroupResult, 5000)
	for i := range groups {
		r := &result.Result{Dataset: database.Summary{Transactions: 3, Lines: 5}, Items: []result.Item{{Name: "tea", Support: 3}}}
		r.Tracked = []result.Itemset{{Items: []int32{0}, Utility: -5, Support: 3}}
		if i%10 != 9 {
			r.Dataset.Transactions, r.Itemsets = 50, []result.Itemset{{Items: []int32{0}, Utility: 5, Support: 3}}
		}
		groups[i] = result.GroupResult{Values: []string{fmt.Sprintf("%04d", i)}, Result: r}
	}
	r, err := result.Join(result.Result{Query: query.Query{K: 1, Constraints: query.Constraints{MinSupport: 4}}}, groups)
	if err != nil {
		t.Fatal(err)
	}
	status := statusOf(r)
	if text, _ := json.Marshal(status); len(text) > plan.StatusBudget || len(text) < plan.StatusBudget*9/10 || !*status.Truncated || status.GroupCount != 5000 {
		t.Errorf("the status of %d groups takes %d bytes", status.GroupCount, len(text))
	}
	empty := slices.DeleteFunc(status.Groups, func(group v1alpha1.GroupSummary) bool { return !strings.Contains(group.Reason, "minSupport") })
	if len(empty) != 500 || len(status.Itemsets) < 1000 || len(status.Tracked) < 1000 || !strings.Contains(status.Advice, "500 of 5000 groups") {
		t.Errorf("it has %d empty groups, %d itemsets, %d tracked and the advice %q", len(empty), len(status.Itemsets), len(status.Tracked), status.Advice)
	}
}

func TestTheStatusHasEveryFieldOfASummary(t *testing.T) {
	for library, api := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[database.Summary](): reflect.TypeFor[v1alpha1.DatasetSummary](),
		reflect.TypeFor[database.Skipped](): reflect.TypeFor[v1alpha1.SkippedRows](),
	} {
		for field := range library.Fields() {
			if twin, _ := api.FieldByName(field.Name); twin.Tag != field.Tag {
				t.Errorf("%s lacks the field %s `%s`", api, field.Name, field.Tag)
			}
		}
	}
}
