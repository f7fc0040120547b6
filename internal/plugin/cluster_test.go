package plugin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/internal/plugin"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/internal/testenv"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/source"
)

var env testenv.Env

func TestMain(m *testing.M) { testenv.Main(m, &env) }

// A namespace is on a real API server, where the test plays the operator and its pods.
type namespace struct {
	*testing.T
	name, kubeconfig string
}

func newNamespace(t *testing.T) namespace {
	t.Parallel()
	n := namespace{t, env.Namespace(t), filepath.Join(t.TempDir(), "kubeconfig")}
	n.must(os.WriteFile(n.kubeconfig, env.KubeConfig, 0o600))
	return n
}

func (n namespace) must(err error) {
	n.Helper()
	if err != nil {
		n.Fatal(err)
	}
}

// An outcome is all that a user sees of a command.
type outcome struct {
	code     int
	out, err string
}

// kubectl runs kubectl paydirt. The flags for the cluster follow the first word.
func (n namespace) kubectl(line string) outcome {
	words := strings.Split(line, " ")
	return n.execute(append([]string{words[0], "--kubeconfig", n.kubeconfig, "-n", n.name}, words[1:]...))
}

func (n namespace) execute(args []string) outcome {
	var out, err strings.Builder
	terminal := &console.Console{Out: &out, Err: &err}
	code := terminal.Execute(n.Context(), plugin.NewCommand(terminal), args)
	return outcome{code, out.String(), err.String()}
}

func (n namespace) inBackground(line string) <-chan outcome {
	done := make(chan outcome, 1)
	go func() { done <- n.kubectl(line) }()
	return done
}

// expect checks the exit code, all of standard output, and a part of standard error.
func (n namespace) expect(got outcome, code int, out, err string) {
	n.Helper()
	if got.code != code || got.out != out || !strings.Contains(got.err, err) {
		n.Errorf("got %+v\nwant %+v", got, outcome{code, out, err})
	}
}

func jobSpec(k int32) v1alpha1.MiningJobSpec {
	return v1alpha1.MiningJobSpec{K: k, Dataset: v1alpha1.Dataset{Table: v1alpha1.Table{Source: v1alpha1.Source{Inline: "1:1:1"}}}}
}

func (n namespace) job(name string, k int32) *v1alpha1.MiningJob {
	job := &v1alpha1.MiningJob{ObjectMeta: metav1.ObjectMeta{Namespace: n.name, Name: name}, Spec: jobSpec(k)}
	n.must(env.Client.Create(n.Context(), job))
	return job
}

func (n namespace) schedule(name string) *v1alpha1.MiningSchedule {
	schedule := &v1alpha1.MiningSchedule{
		ObjectMeta: metav1.ObjectMeta{Namespace: n.name, Name: name},
		Spec:       v1alpha1.MiningScheduleSpec{Schedule: "@weekly", JobTemplate: v1alpha1.JobTemplate{Spec: jobSpec(1)}},
	}
	n.must(env.Client.Create(n.Context(), schedule))
	n.setScheduleStatus(schedule, v1alpha1.MiningScheduleStatus{})
	return schedule
}

func (n namespace) setScheduleStatus(schedule *v1alpha1.MiningSchedule, status v1alpha1.MiningScheduleStatus) {
	status.ObservedGeneration = schedule.Generation
	condition.Set(&status.Conditions, condition.State{Holds: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonScheduled}, schedule.Generation, time.Now())
	schedule.Status = status
	n.must(env.Client.Status().Update(n.Context(), schedule))
}

func (n namespace) setState(job *v1alpha1.MiningJob, holds, reason, message string) {
	job.Status.ObservedGeneration = job.Generation
	condition.Set(&job.Status.Conditions, condition.State{Holds: holds, Reason: reason, Message: message}, job.Generation, time.Now())
	n.must(env.Client.Status().Update(n.Context(), job))
}

// succeed ends a run of job on these SPMF transactions. With locations, only a head is kept.
func (n namespace) succeed(job *v1alpha1.MiningJob, transactions string, shards int, locations ...string) {
	success := &v1alpha1.Success{Attempt: 1, CompletionTime: metav1.Now()}
	if last := job.Status.LastSuccess; last != nil {
		success.Attempt += last.Attempt
	}
	limit := protocol.MaxPayload
	if locations != nil {
		limit = 2000
	}
	for index := range shards {
		options := miner.Options{Query: job.Spec.Query(), Shares: true, Shard: query.Shard{Index: index, Count: shards}}
		part, err := miner.Run(n.Context(), dataset.Spec{Table: dataset.Table{Source: source.Bytes("sales.txt", []byte(transactions))}}, options)
		n.must(err)
		stored := &v1alpha1.MiningResult{ObjectMeta: metav1.ObjectMeta{
			Namespace: n.name, Name: fmt.Sprintf("%s-%d-%d", job.Name, success.Attempt, index),
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(job, v1alpha1.GroupVersion.WithKind("MiningJob"))},
		}}
		n.must(env.Client.Create(n.Context(), stored))
		stored.Status.Payload, err = payload.Encode(part, locations, limit)
		n.must(err)
		n.must(env.Client.Status().Update(n.Context(), stored))
		success.Results = append(success.Results, stored.Name)
	}
	found, err := env.Load(n.Context(), job, success.Results)
	n.must(err)
	plan.Succeeded(job, *found, time.Now())
	job.Status.LastSuccess, job.Status.PreviousSuccess = success, job.Status.LastSuccess
	n.must(env.Client.Status().Update(n.Context(), job))
}

// awaitEdit reloads object once its spec has changed.
func (n namespace) awaitEdit(object client.Object) {
	for before, tries := object.GetGeneration(), 0; object.GetGeneration() == before; tries++ {
		if tries == 1000 {
			n.Fatalf("the spec of %s does not change", object.GetName())
		}
		time.Sleep(20 * time.Millisecond)
		n.must(env.Client.Get(n.Context(), client.ObjectKeyFromObject(object), object))
	}
}
