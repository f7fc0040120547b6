package controllers_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

func TestALostShardIsRedoneAlone(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", shards(3))
	batch := c.awaitJob(job, "1")
	c.mine(batch, 0, "")
	c.mine(batch, 1, "")
	kept := c.result(job, "1-1")
	c.delete(c.result(job, "1-0"))
	c.mine(batch, 2, "")
	c.completeJob(batch)

	batch = c.awaitJob(job, "1-r1")
	if again := c.result(job, "1-1"); again.ResourceVersion != kept.ResourceVersion {
		t.Error("a finished shard was touched")
	}
	for _, index := range []int{2, 1, 0} {
		c.mine(batch, index, "")
	}
	c.awaitPaper(job, 1)
	c.awaitChildren(job, "MiningResult 1-0", "MiningResult 1-1", "MiningResult 1-2", "Job 1-r1")
}

func TestADeletedJobIsCreatedAgain(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", shards(2))
	first := c.awaitJob(job, "1")
	c.mine(first, 0, "")
	c.delete(first)
	c.mine(c.awaitJob(job, "1"), 1, "")
	c.awaitPaper(job, 1)
}

// lake returns a pod's root with the claim "lake", and the claim's folder.
func (c *cluster) lake() (root, dir string) {
	root = c.TempDir()
	dir = filepath.Join(root, protocol.ClaimDir("lake"))
	c.must(os.MkdirAll(dir, 0o750))
	return root, dir
}

func TestShardsOfAChangingSourceAreNeverMerged(t *testing.T) {
	c := newCluster(t)
	root, dir := c.lake()
	job := c.apply("paper", shards(2), func(job *v1alpha1.MiningJob) {
		job.Spec.Dataset.Source = v1alpha1.Source{Volume: &v1alpha1.VolumePath{ClaimName: "lake", Path: "sales.txt"}}
	})
	for _, suffix := range []string{"1", "2-r1", "3-r2", "4-r3"} {
		batch := c.awaitJob(job, suffix)
		for index := range 2 {
			c.must(os.WriteFile(filepath.Join(dir, "sales.txt"), []byte(strings.Repeat(paper, index+1)), 0o600))
			c.mine(batch, index, root)
		}
	}
	c.await(job, v1alpha1.PhaseFailed, "SourceChanged", "different data")
}

func withOutput(job *v1alpha1.MiningJob) {
	job.Spec.Output = &v1alpha1.Output{Volume: &v1alpha1.VolumePath{ClaimName: "lake"}}
}

func TestReportIsHeadedWithTheJobsName(t *testing.T) {
	c := newCluster(t)
	root, dir := c.lake()
	job := c.apply("paper", withOutput, func(job *v1alpha1.MiningJob) { job.Spec.Output.Formats = []string{"HTML"} })
	c.mine(c.awaitJob(job, "1"), 0, root)
	c.awaitPaper(job, 1)
	if page, err := os.ReadFile(filepath.Join(dir, job.Status.Output[0])); err != nil || !strings.Contains(string(page), ">paper</h1>") {
		t.Errorf("the report has another heading (%v)", err)
	}
}

func TestShardsWithOutputAreMergedByASecondJob(t *testing.T) {
	c := newCluster(t)
	root, dir := c.lake()
	job := c.apply("paper", shards(2), withOutput)
	batch := c.awaitJob(job, "1")
	c.mine(batch, 0, root)
	c.mine(batch, 1, root)
	merge := c.awaitJob(job, "1-merge")
	c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "")
	c.delete(c.result(job, "1-0")) // Its part is in the output already.

	c.mine(merge, 0, root)
	c.awaitPaper(job, 1)
	c.awaitChildren(job, "MiningResult 1-merged", "Job 1", "Job 1-merge")
	files, err := filepath.Glob(filepath.Join(dir, "paper-*.csv"))
	if err != nil || len(files) != 1 || len(job.Status.Output) != 1 || !strings.HasSuffix(job.Status.Output[0], filepath.Base(files[0])) {
		t.Errorf("the status names %q, and the volume has %q (%v)", job.Status.Output, files, err)
	}
}

func inQueue(queue string) func(*v1alpha1.MiningJob) {
	return func(job *v1alpha1.MiningJob) { job.Labels = map[string]string{v1alpha1.LabelKueueQueue: queue} }
}

func TestTheLastShardOfAQueuedJobMerges(t *testing.T) {
	c := newCluster(t)
	root, dir := c.lake()
	job := c.apply("paper", shards(2), withOutput, inQueue("batch"))
	batch := c.awaitJob(job, "1")
	c.addPod(batch, 1, working())
	c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "")
	c.mine(batch, 0, root)
	c.mine(batch, 1, root)
	c.awaitPaper(job, 1)
	c.awaitChildren(job, "MiningResult 1-merged", "Job 1")
	if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("the volume has %v (%v)", files, err)
	}

	t.Log("Where that pod ends without having merged, a second Job does.")
	c.edit(job, func() { job.Spec.Rerun = "a" })
	batch = c.awaitJob(job, "2")
	pod := c.addPod(batch, 1, working())
	c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "")
	for i, variable := range batch.Spec.Template.Spec.Containers[0].Env {
		if variable.Name == "PAYDIRT_MERGE_IN_PLACE" {
			batch.Spec.Template.Spec.Containers[0].Env[i].Value = "false"
		}
	}
	c.mine(batch, 0, root)
	c.mine(batch, 1, root)
	c.editStatus(pod, func() { pod.Status.Phase = "Succeeded" })
	c.mine(c.awaitJob(job, "2-merge"), 0, root)
	c.awaitPaper(job, 2)
}

func TestAWaitingJobFollowsItsQueueLabel(t *testing.T) {
	c := newCluster(t)
	job := c.apply("paper", inQueue("typo"))
	c.awaitJob(job, "1")
	c.edit(job, func() { inQueue("batch")(job) })
	c.eventually(func() string { return cmp.Diff("batch", c.awaitJob(job, "1").Labels[v1alpha1.LabelKueueQueue]) })

	t.Log("One that is at work stays where it is.")
	batch := c.awaitJob(job, "1")
	c.addPod(batch, 0, working())
	c.await(job, v1alpha1.PhaseRunning, v1alpha1.ReasonRunning, "")
	c.edit(job, func() { inQueue("other")(job) })
	if c.succeed(job, 1); c.awaitJob(job, "1").UID != batch.UID {
		t.Error("the Job was replaced")
	}
}

// shops has a hundred orders in seven shops.
func shops() string {
	random, text := rand.New(rand.NewPCG(1, 2)), "shop,order,item,profit\n"
	for order := range 100 {
		for _, item := range random.Perm(8)[:1+random.IntN(5)] {
			text += fmt.Sprintf("s%d,%d,%c,%d\n", order%7, order, 'A'+item, random.IntN(20)-2)
		}
	}
	return text
}

func TestGroupsAndListsCrossShardsAndTheMerge(t *testing.T) {
	t.Parallel()
	for _, question := range []string{`groupBy: [shop], track: [[A, B], [Z]]`, `perItem: true, track: [[A, B]]`, `groupBy: [shop], perItem: true`} {
		t.Run(question, func(t *testing.T) {
			c := newCluster(t)
			root, _ := c.lake()
			mine := func(name string, changes ...func(*v1alpha1.MiningJob)) v1alpha1.Findings {
				job := c.apply(name, append(changes, func(job *v1alpha1.MiningJob) {
					c.must(yaml.UnmarshalStrict([]byte(`{dataset: {columns: {transaction: [order], item: item, utility: profit}}, `+question+`}`), &job.Spec))
					job.Spec.Dataset.Source.Inline = shops()
				})...)
				batch := c.awaitJob(job, "1")
				for index := range int(job.Spec.Shards) {
					c.mine(batch, index, root)
				}
				if job.Spec.Output != nil {
					c.mine(c.awaitJob(job, "1-merge"), 0, root)
				}
				c.await(job, v1alpha1.PhaseSucceeded, v1alpha1.ReasonSucceeded, "")
				job.Status.Output = nil
				return job.Status.Findings
			}
			whole := mine("whole")
			if len(whole.Itemsets) < 21 {
				t.Fatalf("only %d itemsets", len(whole.Itemsets))
			}
			// With nine shards, some get no shop.
			for how, got := range map[string]v1alpha1.Findings{"shards": mine("sharded", shards(9)), "a merge": mine("merged", shards(3), withOutput)} {
				if diff := cmp.Diff(whole, got); diff != "" {
					t.Errorf("with %s (-whole +got):\n%s", how, diff)
				}
			}
		})
	}
}
