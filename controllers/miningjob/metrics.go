package miningjob

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// Metrics is a Prometheus collector of the runs that end, and of the jobs that exist.
type Metrics struct {
	cache     client.Reader
	runs      *prometheus.CounterVec
	durations *prometheus.HistogramVec
	jobs      *prometheus.Desc
	failed    *prometheus.Desc
}

// NewMetrics returns metrics that count the jobs in cache.
func NewMetrics(cache client.Reader) *Metrics {
	return &Metrics{
		cache: cache,
		runs: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "paydirt_runs_total", Help: "Runs that have ended.",
		}, []string{"outcome", "reason"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "paydirt_run_duration_seconds", Help: "Time from the start of a run to its end, waiting included.",
			Buckets: prometheus.ExponentialBuckets(1, 3, 11),
		}, []string{"outcome"}),
		jobs: prometheus.NewDesc("paydirt_jobs", "MiningJobs, by the phase and the reason of their latest run.",
			[]string{"namespace", "phase", "reason"}, nil),
		failed: prometheus.NewDesc("paydirt_job_failed", "1 for each failed MiningJob that no schedule controls.",
			[]string{"namespace", "miningjob", "reason"}, nil),
	}
}

func (m *Metrics) observe(ended *v1alpha1.MiningJobStatus, reason string) {
	outcome := string(ended.Phase)
	m.runs.WithLabelValues(outcome, reason).Inc()
	m.durations.WithLabelValues(outcome).Observe(ended.CompletionTime.Sub(ended.StartTime.Time).Seconds())
}

// Describe implements [prometheus.Collector].
func (m *Metrics) Describe(descriptions chan<- *prometheus.Desc) {
	m.runs.Describe(descriptions)
	m.durations.Describe(descriptions)
	descriptions <- m.jobs
	descriptions <- m.failed
}

// Collect implements [prometheus.Collector].
func (m *Metrics) Collect(metrics chan<- prometheus.Metric) {
	m.runs.Collect(metrics)
	m.durations.Collect(metrics)
	var jobs v1alpha1.MiningJobList
	if m.cache.List(context.Background(), &jobs, client.UnsafeDisableDeepCopy) != nil {
		return // The cache has not started.
	}
	counts := map[[3]string]int{}
	for _, job := range jobs.Items {
		reason := condition.Get(job.Status.Conditions).Reason
		if job.Status.Phase != "" {
			counts[[3]string{job.Namespace, string(job.Status.Phase), reason}]++
		}
		// A schedule keeps failed jobs as history, and has a metric for how it stands now.
		if owner := metav1.GetControllerOfNoCopy(&job); job.Status.Phase == v1alpha1.PhaseFailed && (owner == nil || owner.Kind != "MiningSchedule") {
			metrics <- prometheus.MustNewConstMetric(m.failed, prometheus.GaugeValue, 1, job.Namespace, job.Name, reason)
		}
	}
	for labels, count := range counts {
		metrics <- prometheus.MustNewConstMetric(m.jobs, prometheus.GaugeValue, float64(count), labels[:]...)
	}
}
