//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/testserver"
)

// These benchmarks mine the files that hack/lake.sh has written to the folder LAKE, on the cluster's node.

const (
	lakeColumns = `dataset: {columns: {transaction: [order], item: item, quantity: quantity, unitProfit: unit_profit}}`
	ampleMemory = `pod: {resources: {limits: {cpu: "2", memory: 8Gi}}}`
	// The tests install the operator with no limits for miners, so a job names the default ones.
	defaultPod = `pod: {resources: {limits: {cpu: "2", memory: 2Gi}}}`
)

func lakeScenario(b *testing.B) (s scenario, lake string) {
	b.Helper()
	if lake = os.Getenv("LAKE"); lake == "" {
		b.Fatal("LAKE is not set: run make bench-scale")
	}
	must(b, deployDefault())
	return newScenario(b), lake
}

// finish waits for a long job, and returns the time of its stages.
func (s scenario) finish(job *v1alpha1.MiningJob) (spent time.Duration) {
	s.Helper()
	within(s, 20*time.Minute, s.shows(job, v1alpha1.ReasonSucceeded))
	for _, stage := range job.Status.Usage.Stages {
		spent += stage.Time.Duration
	}
	s.Logf("%s: %d lines, %+v", job.Name, job.Status.Dataset.Lines, *job.Status.Usage)
	return spent
}

// BenchmarkLakeInTheDefaultPod sets a billion lines in the default pod beside a hundred million in memory.
func BenchmarkLakeInTheDefaultPod(b *testing.B) {
	s, lake := lakeScenario(b)
	s.claimOf(lake)
	perLine := func(folder, pod string) float64 {
		source := fmt.Sprintf(`{k: 1000, dataset: {source: {volume: {claimName: %s, path: %s}}}}`, claimName, folder)
		job := s.apply(folder, lakeColumns, source, pod)
		return float64(s.finish(job)) / float64(job.Status.Dataset.Lines)
	}
	for b.Loop() {
		b.ReportMetric(perLine("hundred", ampleMemory), "ns/line-in-memory")
		b.ReportMetric(perLine("billion", defaultPod), "ns/line-of-a-billion")
	}
}

// BenchmarkLakeInShards mines each of 500 stores from S3: in one pod, in 8, and in 8 of which one is killed.
func BenchmarkLakeInShards(b *testing.B) {
	s, lake := lakeScenario(b)
	server := testserver.StartS3(b, hostIP)
	s.secret("lake", server.Secret)
	files, err := filepath.Glob(filepath.Join(lake, "stores/*/*"))
	must(b, err)
	size := 0
	for _, file := range files {
		data := readFile(b, file)
		server.Put(b, file[len(lake)+1:], data)
		size += len(data)
	}
	store, fetched := server.Metered(b)
	byStore := `{k: 10, groupBy: [store], dataset: {source: ` + storeLocation(store, "stores/") + `}}`
	result := func(job *v1alpha1.MiningJob) []v1alpha1.Itemset {
		s.finish(job)
		return findings(b, s.kubectl("paydirt", "results", job.Name, "-o", "json")).Itemsets
	}

	for b.Loop() {
		whole := s.apply("whole", lakeColumns, byStore, ampleMemory)
		want := result(whole)

		fetched.Store(0)
		sharded := s.apply("sharded", lakeColumns, byStore, defaultPod, `shards: 8`)
		equal(b, "the shards' itemsets", result(sharded), want)
		b.ReportMetric(float64(fetched.Load())/float64(size), "fetched/size")
		b.ReportMetric(s.slowestShard(sharded).Seconds()/whole.Status.Usage.CPUTime.Seconds(), "slowest-CPU/whole-CPU")

		killed := s.apply("killed", lakeColumns, byStore, defaultPod, `shards: 8`)
		s.killRunningPod(killed)
		equal(b, "the itemsets after a pod was killed", result(killed), want)
	}
}

// slowestShard returns the most CPU time that one of a job's pods reported.
func (s scenario) slowestShard(job *v1alpha1.MiningJob) (slowest time.Duration) {
	s.Helper()
	var results v1alpha1.MiningResultList
	s.list(&results, childrenOf(job))
	for _, result := range results.Items {
		if usage := result.Status.Usage; usage != nil {
			slowest = max(slowest, time.Duration(usage.CPUMilliseconds)*time.Millisecond)
		}
	}
	return slowest
}

func (s scenario) killRunningPod(job *v1alpha1.MiningJob) {
	s.Helper()
	eventually(s, func() error {
		pods := s.pods(job)
		at := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning })
		if at < 0 {
			return errors.New("no pod is running")
		}
		return cluster.Delete(s.Context(), &pods[at], client.GracePeriodSeconds(0))
	})
}
