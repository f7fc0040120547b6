package plugin_test

import (
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
)

func TestBackfillRefusals(t *testing.T) {
	n := newNamespace(t)
	n.schedule("weekly")
	n.job("single", 1)
	for flags, want := range map[string]string{
		"weekly":                                      "either --from and --to",
		"weekly --from 2026-03-01":                    "either --from and --to",
		"weekly --cancel --wait":                      "--cancel alone",
		"weekly --from 1/3/26 --to 2026-04-01":        `"1/3/26" is not a date`,
		"weekly --from 2026-03-02 --to 2026-03-08":    "no slot from 2026-03-02 00:00 UTC until before 2026-03-08",
		"weekly --from 2026-04-01 --to 2026-03-01":    "no slot",
		"weekly --from 2226-03-01 --to 2226-04-01":    "no slot",
		"weekly --from 1026-03-01 --to 2026-04-01":    "at most 10000 slots",
		"mj/single --from 2026-03-01 --to 2026-04-01": "name a MiningSchedule",
	} {
		n.expect(n.kubectl("backfill "+flags), console.ExitUsage, "", want)
	}
}

func TestBackfillIsRequestedFollowedAndCancelled(t *testing.T) {
	n := newNamespace(t)
	schedule := n.schedule("weekly")
	schedule.Spec.TimeZone = "Europe/Paris"
	n.must(env.Client.Update(t.Context(), schedule))
	const march = "backfill weekly --from 2026-03-01 --to 2026-03-29 "
	n.expect(n.kubectl(march+"--parallelism 2"), 0, "miningschedule/weekly backfill requested for 4 slots\n", "every slot reads the same data")
	n.awaitEdit(schedule)
	if got := schedule.Spec.Backfill; got.From != "2026-02-28T23:00:00Z" || got.To != "2026-03-28T23:00:00Z" || got.Parallelism != 2 {
		t.Errorf("the request is %+v", got)
	}
	for _, entry := range schedule.ManagedFields {
		if strings.HasPrefix(entry.Manager, "kubectl") {
			t.Errorf("Flux would undo the edit of %s", entry.Manager)
		}
	}
	n.expect(n.kubectl(march+"-w"), console.ExitFailure, "", "has a backfill under way")

	// Each request follows one that is done.
	for _, test := range []struct {
		progress v1alpha1.BackfillStatus
		want     outcome
	}{
		{v1alpha1.BackfillStatus{Succeeded: 4}, outcome{0, "miningschedule/weekly backfill succeeded\n", "requested for 4 slots"}},
		{v1alpha1.BackfillStatus{Succeeded: 3, Failed: 1, Failures: []string{"a: b"}}, outcome{console.ExitFailure, "", "1 of 4 slots failed: a: b"}},
	} {
		n.setScheduleStatus(schedule, v1alpha1.MiningScheduleStatus{Backfill: &v1alpha1.BackfillStatus{Failed: 9, Failures: []string{"old"}}})
		done := n.inBackground(march + "--wait")
		n.awaitEdit(schedule)
		n.setScheduleStatus(schedule, v1alpha1.MiningScheduleStatus{Backfill: &test.progress})
		n.expect(<-done, test.want.code, test.want.out, test.want.err)
	}

	done := n.inBackground(march + "--wait")
	n.awaitEdit(schedule)
	n.expect(n.kubectl("backfill weekly --cancel"), 0, "miningschedule/weekly backfill cancelled\n", "")
	n.expect(<-done, console.ExitFailure, "", "cancelled or replaced")
	var after v1alpha1.MiningSchedule
	if n.must(env.Client.Get(t.Context(), client.ObjectKeyFromObject(schedule), &after)); after.Spec.Backfill != nil {
		t.Errorf("the request is still %+v", after.Spec.Backfill)
	}
}
