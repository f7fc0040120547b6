package miningschedule

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// NewMetrics returns a Prometheus collector of the schedules in cache. It reads their status at each
// scrape, so the figures survive a restart and go with their schedule.
func NewMetrics(cache client.Reader) prometheus.Collector {
	describe := func(name, help string, labels ...string) *prometheus.Desc {
		return prometheus.NewDesc("paydirt_schedule_"+name, help, append([]string{"namespace", "schedule"}, labels...), nil)
	}
	lastSuccess := describe("last_success_timestamp_seconds", "When a job of the schedule last succeeded.")
	changed := describe("bundles_changed_timestamp_seconds", "When an itemset last entered or left the schedule's result.")
	failed := describe("failed", "1 while the schedule's latest finished slot has failed.", "miningjob", "reason")
	delayed := describe("delayed", "1 while a slot of the schedule is held up.", "reason")

	return prometheus.CollectorFunc(func(metrics chan<- prometheus.Metric) {
		var schedules v1alpha1.MiningScheduleList
		if cache.List(context.Background(), &schedules, client.UnsafeDisableDeepCopy) != nil {
			return // The cache has not started.
		}
		for _, schedule := range schedules.Items {
			gauge := func(description *prometheus.Desc, value int64, labels ...string) {
				labels = append([]string{schedule.Namespace, schedule.Name}, labels...)
				metrics <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value), labels...)
			}
			status := &schedule.Status
			if at := status.LastSuccessfulTime; at != nil {
				gauge(lastSuccess, at.Unix())
			}
			if at := status.BundlesChangedTime; at != nil {
				gauge(changed, at.Unix())
			}
			if c := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionLastRunSucceeded); c != nil && c.Status == metav1.ConditionFalse {
				gauge(failed, 1, status.LastFinishedRun, c.Reason)
			}
			if c := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionDelayed); c != nil {
				gauge(delayed, 1, c.Reason)
			}
		}
	})
}
