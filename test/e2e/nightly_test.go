//go:build e2e

package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/parquet-go/parquet-go"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/source"
)

func TestANightlyScheduleFeedsAWarehouse(t *testing.T) {
	// Each killed operator's successor would otherwise wait for the lease to run out.
	must(t, deploy("leaderElection=false"))
	s := newScenario(t)
	store, warehouse := testserver.StartS3(t, hostIP), testserver.StartPostgres(t, hostIP)
	s.secret("lake", store.Secret)
	s.secret("warehouse", warehouse.Secret)
	killOperator := func() {
		for _, pod := range operatorPods(t) {
			must(t, client.IgnoreNotFound(cluster.Delete(t.Context(), &pod, client.GracePeriodSeconds(0))))
		}
	}

	// Each slot reads the day before it. The newest was an hour ago, and each day's sales tell its age.
	newest := time.Now().UTC().Add(-time.Hour).Truncate(time.Minute)
	slot := func(age int) time.Time { return newest.AddDate(0, 0, -age) }
	jobOf := func(age int) *v1alpha1.MiningJob { return s.newJob("nightly-" + slot(age).Format("20060102-1504")) }
	deliver := func(age, profit int) string {
		day := slot(age + 1).Format(time.DateOnly)
		store.Put(t, "sales/"+day+".csv", fmt.Appendf(nil, "order,item,profit,at\n%[1]s-1,tea,%[2]d,%[1]s 23:59\n%[1]s-2,jam,1,%[1]s 00:00\n", day, profit))
		return fmt.Sprint(slot(age).Format(time.RFC3339), " ", profit)
	}
	rows := make([]string, 8)
	for age := 1; age <= 7; age++ {
		rows[age] = deliver(age, 100+age)
	}

	schedule := &v1alpha1.MiningSchedule{ObjectMeta: s.meta("nightly"), Spec: v1alpha1.MiningScheduleSpec{
		Schedule:                   fmt.Sprintf("%d %d * * *", newest.Minute(), newest.Hour()),
		SuccessfulJobsHistoryLimit: new(int32(4)),
		JobTemplate: v1alpha1.JobTemplate{Spec: s.newJob("", `
k: 1
dataset:
  columns: {transaction: [order], item: item, utility: profit}
  window: {column: at, last: 1d, alignTo: Day}
  minTransactions: 2
output: {formats: [Parquet], latest: bundles, postgres: {secretName: warehouse, table: bundles}}`,
			"dataset: {source: "+s3Location(store, "sales/")+"}", "output: "+s3Location(store, "out/")).Spec},
	}}
	s.create(schedule)
	// A new schedule owes no past slot. This one is told that it last ran a day ago, to spare the wait for the next.
	s.kubectl("patch", "miningschedule/nightly", "--subresource=status", "--type=merge", "--patch",
		fmt.Sprintf(`{"status": {"lastScheduleTime": %q}}`, slot(1).Format(time.RFC3339)))

	s.kubectl("wait", "miningschedule/nightly", "--for=jsonpath={.status.conditions[?(@.type==\"Delayed\")].reason}=DataLate", "--timeout", patience.String())
	equal(t, "files before the data has come", len(store.Keys(t, "out/")), 0)
	killOperator()
	rows[0] = deliver(0, 100)
	s.kubectl("wait", "miningschedule/nightly", "--for=condition=LastRunSucceeded", "--timeout", patience.String())

	s.kubectl("paydirt", "backfill", "nightly", "--from", slot(7).Format(time.DateOnly), "--to", newest.Format(time.DateOnly))
	awaitBackfill := func(slots int32) {
		eventually(t, func() error {
			if s.reload(schedule); schedule.Status.Backfill == nil || schedule.Status.Backfill.Succeeded < slots {
				return fmt.Errorf("the backfill is at %+v", schedule.Status.Backfill)
			}
			return nil
		})
	}
	awaitBackfill(1)
	killOperator()
	awaitBackfill(7)

	rows[2] = deliver(2, 999)
	old := jobOf(2)
	s.kubectl("paydirt", "rerun", old.Name)
	eventually(t, func() error {
		if s.readiness(old); old.Status.Run == nil || old.Status.Run.Attempt < 2 {
			return errors.New("the old slot has not started again")
		}
		return nil
	})
	killOperator()
	s.await(old, v1alpha1.ReasonSucceeded)

	connection, err := pgx.Connect(t.Context(), warehouse.Secret[source.KeyURI])
	must(t, err)
	defer connection.Close(t.Context())
	found, _ := connection.Query(t.Context(), `select to_char(slot, 'YYYY-MM-DD"T"HH24:MI:SS"Z" ') || utility from bundles order by slot desc`)
	table, err := pgx.CollectRows(found, pgx.RowTo[string])
	must(t, err)
	equal(t, "the table", table, rows)

	type bundle struct {
		Job  string    `parquet:"job"`
		Slot time.Time `parquet:"slot,timestamp(microsecond)"`
	}
	file := store.Get(t, "out/bundles.parquet")
	latest, err := parquet.Read[bundle](bytes.NewReader(file), int64(len(file)))
	must(t, err)
	equal(t, "the latest file", latest, []bundle{{jobOf(0).Name, newest}})
	runs := slices.DeleteFunc(store.Keys(t, "out/"), func(key string) bool { return !strings.HasPrefix(key, "out/nightly-") })
	equal(t, "files of single runs", len(runs), 9)
	equal(t, "the schedule's result", lines(findings(t, s.kubectl("paydirt", "results", "nightly", "-o", "json")).Itemsets), []string{"100 1 tea"})
}
