package miningjob

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// Metrics is a Prometheus collector of the runs that end, and of the jobs that exist.
type Metrics struct {
	cache             client.Reader
	runs, cpu, stages *prometheus.CounterVec
	durations, memory *prometheus.HistogramVec
	jobs, failed      *prometheus.Desc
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
		memory: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "paydirt_run_peak_memory_bytes", Help: "The most memory that any one pod of a run held.",
			Buckets: prometheus.ExponentialBuckets(64<<20, 2, 11),
		}, []string{"namespace", "version"}),
		cpu: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "paydirt_run_cpu_seconds_total", Help: "CPU time of the runs that have ended.",
		}, []string{"namespace", "version"}),
		stages: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "paydirt_run_stage_seconds_total", Help: "Time that the runs that have ended spent in each stage.",
		}, []string{"namespace", "version", "stage"}),
		jobs: prometheus.NewDesc("paydirt_jobs", "MiningJobs, by the phase and the reason of their latest run.",
			[]string{"namespace", "phase", "reason"}, nil),
		failed: prometheus.NewDesc("paydirt_job_failed", "1 for each failed MiningJob that no schedule controls.",
			[]string{"namespace", "miningjob", "reason"}, nil),
	}
}

func (m *Metrics) observe(job *v1alpha1.MiningJob, reason string) {
	ended := &job.Status
	outcome := string(ended.Phase)
	m.runs.WithLabelValues(outcome, reason).Inc()
	m.durations.WithLabelValues(outcome).Observe(ended.CompletionTime.Sub(ended.StartTime.Time).Seconds())
	if usage := ended.Usage; usage != nil {
		peak, _ := resource.ParseQuantity(usage.PeakMemory) // This pass wrote it.
		m.memory.WithLabelValues(job.Namespace, usage.Version).Observe(peak.AsApproximateFloat64())
		m.cpu.WithLabelValues(job.Namespace, usage.Version).Add(usage.CPUTime.Seconds())
		for _, stage := range usage.Stages {
			m.stages.WithLabelValues(job.Namespace, usage.Version, stage.Stage).Add(stage.Time.Seconds())
		}
	}
}

func (m *Metrics) ofRuns() []prometheus.Collector {
	return []prometheus.Collector{m.runs, m.durations, m.memory, m.cpu, m.stages}
}

// Describe implements [prometheus.Collector].
func (m *Metrics) Describe(descriptions chan<- *prometheus.Desc) {
	for _, collector := range m.ofRuns() {
		collector.Describe(descriptions)
	}
	descriptions <- m.jobs
	descriptions <- m.failed
}

// Collect implements [prometheus.Collector].
func (m *Metrics) Collect(metrics chan<- prometheus.Metric) {
	for _, collector := range m.ofRuns() {
		collector.Collect(metrics)
	}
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
