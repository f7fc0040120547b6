//go:build flux

package controllers_test

import (
	"fmt"
	"net"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/plugin"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/internal/testenv"
)

// A gitOps is a cluster whose namespace Flux's own controllers keep in step with a copy of examples/gitops.
type gitOps struct {
	*cluster
	repository, kubeconfig string
	source, kustomization  *unstructured.Unstructured
}

func newGitOps(t *testing.T) *gitOps {
	programs := os.Getenv("FLUX")
	if programs == "" {
		t.Fatal("FLUX must name the folder that hack/flux.sh fills; `make test-flux` sets it")
	}
	g := &gitOps{cluster: newCluster(t), repository: t.TempDir(), kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	_, err := envtest.InstallCRDs(env.Config, envtest.CRDInstallOptions{Paths: []string{filepath.Join(programs, "crds")}, MaxTime: time.Minute})
	g.must(err)
	g.must(os.WriteFile(g.kubeconfig, env.KubeConfig, 0o600))

	g.must(os.CopyFS(filepath.Join(g.repository, "examples/gitops"), os.DirFS(testenv.Path("examples/gitops"))))
	g.git("init", "--initial-branch=main")
	g.commit("kustomization.yaml", "  - namespace.yaml\n", "") // The test's operator has its own namespace.
	server := httptest.NewServer(&cgi.Handler{
		Path: filepath.Join(g.git("--exec-path"), "git-http-backend"),
		Env:  []string{"GIT_PROJECT_ROOT=" + g.repository, "GIT_HTTP_EXPORT_ALL=1"},
	})
	t.Cleanup(server.Close)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	g.must(err)
	storage := listener.Addr().String()
	g.must(listener.Close())
	g.startController(filepath.Join(programs, "source-controller"), "--storage-path", t.TempDir(), "--storage-addr", storage, "--storage-adv-addr", storage)
	g.startController(filepath.Join(programs, "kustomize-controller"))

	example, err := os.ReadFile(testenv.Path("examples/gitops/flux/paydirt.yaml"))
	g.must(err)
	objects := map[string]*unstructured.Unstructured{}
	for document := range strings.SplitSeq(string(example), "\n---\n") {
		object := &unstructured.Unstructured{}
		g.must(yaml.Unmarshal([]byte(document), object))
		object.SetNamespace(g.namespace)
		objects[object.GetKind()] = object
	}
	g.source, g.kustomization = objects["GitRepository"], objects["Kustomization"]
	g.must(unstructured.SetNestedField(g.source.Object, server.URL+"/.git", "spec", "url"))
	g.must(unstructured.SetNestedField(g.kustomization.Object, g.namespace, "spec", "targetNamespace"))
	g.create(g.source)
	g.create(g.kustomization)
	return g
}

func (g *gitOps) startController(program string, args ...string) {
	var log strings.Builder
	command := exec.CommandContext(g.Context(), program, append(args, "--metrics-addr=0", "--health-addr=127.0.0.1:0", "--watch-all-namespaces=false")...)
	command.Env = []string{"KUBECONFIG=" + g.kubeconfig, "RUNTIME_NAMESPACE=" + g.namespace, "TMPDIR=" + g.TempDir()}
	command.Stdout, command.Stderr = &log, &log
	g.must(command.Start())
	g.Cleanup(func() {
		if _ = command.Wait(); g.Failed() { // The end of the test has killed it.
			g.Log(program, log.String())
		}
	})
}

func (g *gitOps) git(args ...string) string {
	g.Helper()
	command := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	command.Dir, command.Env = g.repository, []string{"GIT_CONFIG_NOSYSTEM=1"}
	out, err := command.CombinedOutput()
	if err != nil {
		g.Fatalf("%s: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out))
}

// commit replaces text in one of the analyses' files.
func (g *gitOps) commit(file, before, after string) {
	g.Helper()
	path := filepath.Join(g.repository, "examples/gitops/analyses", file)
	text, err := os.ReadFile(path)
	if g.must(err); !strings.Contains(string(text), before) {
		g.Fatalf("%s lacks %q", file, before)
	}
	g.must(os.WriteFile(path, []byte(strings.Replace(string(text), before, after, 1)), 0o600))
	g.git("add", ".")
	g.git("commit", "--message", "Change "+file)
	if g.source != nil {
		g.requestSync(g.source)
	}
}

// requestSync does what `flux reconcile` does, and returns the request's mark.
func (g *gitOps) requestSync(object *unstructured.Unstructured) string {
	mark := time.Now().Format(time.RFC3339Nano)
	g.must(env.Client.Patch(g.Context(), object, client.RawPatch(types.MergePatchType,
		fmt.Appendf(nil, `{"metadata": {"annotations": {"reconcile.fluxcd.io/requestedAt": %q}}}`, mark))))
	return mark
}

// awaitKustomization waits until what describe makes of the Kustomization's status has this text.
func (g *gitOps) awaitKustomization(describe func(status map[string]any) string, want string) {
	g.Helper()
	g.eventually(func() string {
		g.must(env.Client.Get(g.Context(), client.ObjectKeyFromObject(g.kustomization), g.kustomization))
		if status, _ := g.kustomization.Object["status"].(map[string]any); !strings.Contains(describe(status), want) {
			return fmt.Sprintf("want %q; got %v", want, status)
		}
		return ""
	})
}

// awaitHealth waits for Flux's verdict on the latest commit. In the status Unknown, it waits for the jobs.
func (g *gitOps) awaitHealth(health string) {
	g.Helper()
	g.awaitKustomization(func(status map[string]any) (verdict string) {
		conditions, _ := status["conditions"].([]any)
		for _, c := range conditions {
			if c := c.(map[string]any); c["type"] == "Healthy" {
				verdict = fmt.Sprint(c["status"], " ", status["lastAttemptedRevision"])
			}
		}
		return verdict
	}, health+" main@sha1:"+g.git("rev-parse", "HEAD"))
}

// keepsFluxWaiting outlasts a round of Flux's health check, which starts as Unknown even where all is well.
func (g *gitOps) keepsFluxWaiting() {
	g.Helper()
	g.awaitHealth("Unknown")
	time.Sleep(6 * time.Second)
	g.awaitHealth("Unknown")
}

// syncAgain has Flux apply the same commit once more.
func (g *gitOps) syncAgain() {
	g.Helper()
	g.awaitKustomization(func(status map[string]any) string { return fmt.Sprint(status["lastHandledReconcileAt"]) }, g.requestSync(g.kustomization))
}

func (g *gitOps) plugin(args ...string) {
	g.Helper()
	var out strings.Builder
	terminal := &console.Console{Out: &out, Err: &out}
	if terminal.Execute(g.Context(), plugin.NewCommand(terminal), append(args, "--kubeconfig", g.kubeconfig, "-n", g.namespace)) != 0 {
		g.Fatal(out.String())
	}
}

// finish mines an attempt of job on the ConfigMap that its spec names, mounted as a kubelet would.
func (g *gitOps) finish(job *v1alpha1.MiningJob, attempt int) {
	g.Helper()
	g.eventually(func() string {
		err := env.Client.Get(g.Context(), client.ObjectKeyFromObject(job), job)
		return cmp.Diff(true, err == nil && job.Status.Run != nil && int(job.Status.Run.Attempt) == attempt)
	})
	data := &corev1.ConfigMap{ObjectMeta: g.meta(string(job.Spec.Dataset.Source.ConfigMap.Name))}
	g.refresh(data)
	root := g.TempDir()
	mount := filepath.Join(root, protocol.ConfigMapDir(data.Name))
	g.must(os.MkdirAll(mount, 0o700))
	g.must(os.WriteFile(filepath.Join(mount, "orders.csv"), []byte(data.Data["orders.csv"]), 0o600))
	g.mine(g.awaitJob(job, fmt.Sprint(attempt)), 0, root)
	g.await(job, v1alpha1.PhaseSucceeded, v1alpha1.ReasonSucceeded, "")
}

// stands checks that job is as this attempt left it, however often Flux applies it.
func (g *gitOps) stands(job *v1alpha1.MiningJob, attempt int32) {
	g.Helper()
	g.awaitHealth("True")
	g.syncAgain()
	if g.await(job, v1alpha1.PhaseSucceeded, v1alpha1.ReasonSucceeded, ""); job.Status.Run.Attempt != attempt {
		g.Errorf("the job is at run %d, not %d", job.Status.Run.Attempt, attempt)
	}
}

func TestFluxAndJobs(t *testing.T) {
	g := newGitOps(t)
	job := &v1alpha1.MiningJob{ObjectMeta: g.meta("best-pairs")}
	g.keepsFluxWaiting()
	g.finish(job, 1)
	g.stands(job, 1)

	t.Log("Other settings start no run, and the TTL leaves Flux nothing to put back")
	g.commit("job.yaml", "ttlSecondsAfterFinished: 3600", "ttlSecondsAfterFinished: 0\n  shards: 1\n  timeout: 1h")
	g.awaitChildren(job, "MiningResult 1-0")
	g.stands(job, 1)

	t.Log("New data starts one run, and the old result does not count as healthy")
	g.commit("orders.csv", "5,tea,3.40", "5,tea,30.40")
	g.keepsFluxWaiting()
	g.finish(job, 2)
	g.stands(job, 2)
	if best := job.Status.Itemsets[0]; best.Utility != "35.4" {
		t.Errorf("the best pair is %+v", best)
	}

	t.Log("The plugin's rerun outlasts a sync")
	g.plugin("rerun", job.Name)
	g.finish(job, 3)
	if g.stands(job, 3); job.Spec.Rerun == "" {
		t.Error("Flux has removed spec.rerun")
	}

	t.Log("A rerun in Git starts a run, and one more each time that Flux puts it back")
	g.commit("job.yaml", "k: 3", "k: 3\n  rerun: march")
	g.finish(job, 4)
	g.stands(job, 4)
	g.plugin("rerun", job.Name)
	g.finish(job, 5)
	g.requestSync(g.kustomization)
	g.finish(job, 6)
	g.stands(job, 6)

	t.Log("A failure ends the health check long before its timeout, and a suspended job does not hold it")
	g.commit("job.yaml", "k: 3", "k: 4")
	g.failWith(job, 7, "InvalidData")
	g.awaitHealth("False")
	g.commit("job.yaml", "k: 4", "k: 5\n  suspend: true")
	g.awaitHealth("True")
	g.await(job, v1alpha1.PhaseSuspended, v1alpha1.ReasonSuspended, "")

	t.Log("A job that leaves Git is deleted")
	g.commit("kustomization.yaml", "  - job.yaml\n", "")
	g.eventually(func() string {
		return cmp.Diff(true, apierrors.IsNotFound(env.Client.Get(t.Context(), client.ObjectKeyFromObject(job), job)))
	})
}

func TestFluxAndSchedules(t *testing.T) {
	g := newGitOps(t)
	g.finish(&v1alpha1.MiningJob{ObjectMeta: g.meta("best-pairs")}, 1)
	g.awaitHealth("True")
	schedule := &v1alpha1.MiningSchedule{ObjectMeta: g.meta("weekly-skyline")}
	job := func(suffix string) *v1alpha1.MiningJob {
		return &v1alpha1.MiningJob{ObjectMeta: g.meta("weekly-skyline-" + suffix)}
	}

	t.Log("A backfill and a rerun that waits both outlast a sync")
	g.plugin("rerun", schedule.Name)
	first := g.awaitRun(schedule, "weekly-skyline-rerun-1")
	g.plugin("rerun", schedule.Name)
	g.plugin("backfill", schedule.Name, "--from", "2024-01-01", "--to", "2024-01-15", "--parallelism", "1")
	g.syncAgain()
	g.finish(job("20240101-0500"), 1)
	g.syncAgain()
	g.finish(job("20240108-0500"), 1)
	g.awaitEvent(schedule, corev1.EventTypeNormal, "BackfillSucceeded")
	g.finish(first, 1)

	t.Log("A schedule stays healthy when its job fails, and Flux prunes none of its jobs")
	g.failWith(g.awaitRun(schedule, "weekly-skyline-rerun-2"), 1, "InvalidData")
	g.commit("schedule.yaml", "MON", "TUE")
	g.awaitHealth("True")
	g.awaitSchedule(schedule, v1alpha1.ReasonScheduled, "",
		job("20240101-0500").Name, job("20240108-0500").Name, first.Name, job("rerun-2").Name)

	t.Log("It is not healthy while its template makes jobs that are stuck, and is once that is mended")
	g.plugin("rerun", schedule.Name)
	g.findNoNode(g.awaitJob(g.awaitRun(schedule, "weekly-skyline-rerun-3"), "1"))
	g.awaitDelay(schedule, v1alpha1.ReasonUnschedulable, "")
	g.requestSync(g.kustomization)
	g.keepsFluxWaiting()
	g.edit(schedule, func() { schedule.Spec.JobTemplate.Spec.Pod.NodeSelector = map[string]string{"pool": "large"} })
	g.awaitHealth("True")

	t.Log("An invalid schedule fails the health check")
	g.commit("schedule.yaml", "0 6 * * TUE", "0 6 30 2 *")
	g.awaitHealth("False")
}
