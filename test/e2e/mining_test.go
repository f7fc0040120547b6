//go:build e2e

package e2e

import (
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// queries holds a spec and the same in flags, for each algorithm.
var queries = map[string]struct {
	spec  string
	flags []string
}{
	"tko": {`{algorithm: TKO, k: 100}`, []string{"-k", "100"}},
	"tku": {`{algorithm: TKU, k: 100}`, []string{"-k", "100"}},
	"sfu": {`{algorithm: SFU}`, []string{"--algorithm", "SFU"}},
}

func TestPaperExample(t *testing.T) {
	s := parallel(t)
	var sample v1alpha1.MiningJob
	must(t, yaml.UnmarshalStrict(readFile(t, checkout, "config/samples/mining_v1alpha1_miningjob.yaml"), &sample))
	apply := func(name, algorithm string, k int32) *v1alpha1.MiningJob {
		job := &v1alpha1.MiningJob{ObjectMeta: s.meta(name), Spec: *sample.Spec.DeepCopy()}
		job.Spec.Algorithm, job.Spec.K = algorithm, k
		s.create(job)
		return job
	}
	tko, tku, sfu := apply("tko", "TKO", 6), apply("tku", "TKU", 6), apply("sfu", "SFU", 0)
	s.succeeds(tko, paperTop)
	s.succeeds(tku, paperTop)
	s.succeeds(sfu, paperSkyline)
	equal(t, "summary", *tko.Status.Dataset,
		v1alpha1.DatasetSummary{Transactions: 5, Items: 7, Lines: 21, TotalUtility: "96", Files: 1, LargestTransaction: 6})
}

// The README's manifest gives one result on a cluster, through the plugin, and with no cluster.
func TestReadmeJob(t *testing.T) {
	s := parallel(t)
	manifest := filepath.Join(checkout, readmeJob)
	want := findings(t, run(t, t.TempDir(), "paydirt", "run", "-f", manifest, "-o", "json"))

	s.kubectl("apply", "--filename", manifest)
	got := findings(t, s.kubectl("paydirt", "results", "best-bundles", "--wait", "-o", "json"))
	equal(t, "the plugin's result", got, want)

	job := s.newJob("best-bundles")
	s.succeeds(job, lines(want.Itemsets))
	equal(t, "labels and lift", job.Status.Itemsets, want.Itemsets)

	s.kubectl("apply", "--filename", manifest)
	s.succeeds(job, lines(want.Itemsets))
	equal(t, "runs after applying the same again", job.Status.Run.Attempt, 1)
}

func TestPluginRerunsAndCompares(t *testing.T) {
	s := parallel(t)
	job := s.apply("paper", paperSpec, inlinePaper)
	s.succeeds(job, paperTop)

	equal(t, "the rerun's result", lines(findings(t, s.kubectl("paydirt", "rerun", "paper", "--wait", "-o", "json")).Itemsets), paperTop)
	s.succeeds(job, paperTop)
	equal(t, "runs", job.Status.Run.Attempt, 2)

	// Waiting must not pass on the result of the spec before.
	s.patch(job, `spec: {k: 1}`)
	s.kubectl("wait", "--for=condition=Ready", "miningjob/paper", "--timeout", patience.String())
	s.readiness(job)
	equal(t, "itemsets after kubectl wait", lines(job.Status.Itemsets), paperTop[:1])
	contains(t, "diff", s.kubectl("paydirt", "diff", "paper"), "gone", "36")
	s.succeeds(job, paperTop[:1])
}
