// Package pod is the program of a miner pod. It hides how a pod learns its task, reports progress,
// trades borders with other shards and hands in its result.
package pod

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/memory"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner/fault"
)

// Main runs the pod that its environment describes, and returns the exit code.
func Main() int {
	log := slog.New(slog.NewJSONHandler(os.Stderr, nil))
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	err := runInCluster(ctx, log)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		err = protocol.Interrupted.Errorf("the pod was told to stop")
	}
	failure := protocol.FailureOf(err)
	log.Error(failure.Message, "reason", failure.Reason)
	// The kubelet makes this file. Outside a pod there is none, and nobody to read it.
	if file, err := os.OpenFile(corev1.TerminationMessagePathDefault, os.O_WRONLY|os.O_TRUNC, 0); err == nil {
		fmt.Fprint(file, failure)
		file.Close()
	}
	return failure.ExitCode()
}

func runInCluster(ctx context.Context, log *slog.Logger) error {
	assignment, err := protocol.ReadAssignment(os.Getenv)
	if err != nil {
		return err
	}
	config, err := rest.InClusterConfig()
	if err != nil {
		return protocol.ResultUnreachable.Errorf("the pod has no access to the API server: %w", err)
	}
	config.Proxy = http.ProxyURL(nil) // The pod's proxy settings are for its sources.
	memory.Pace()
	return Pod{Assignment: assignment, Config: config, Root: "/", Log: log}.Run(ctx)
}

// A Pod is one try at one shard of a run, or at merging the shards.
type Pod struct {
	protocol.Assignment
	Config *rest.Config
	// Root is the folder below which the pod's volumes are mounted.
	Root string
	Log  *slog.Logger
}

// Run does the pod's work and hands in the result. It returns nil once the MiningResult has a
// payload, even if another pod wrote it.
func (p Pod) Run(ctx context.Context) error {
	results, err := newResultClient(p.Config, p.Namespace)
	if err != nil {
		return err
	}
	first := v1alpha1.Progress{Stage: v1alpha1.StageReading}
	if p.Merge {
		first.Stage = v1alpha1.StageMerging
	}
	own, room, err := results.announce(ctx, p.Result(), first)
	if err != nil {
		return err
	}
	if len(own.Status.Payload) > 0 {
		p.Log.Info("the result is already in", "result", p.Result())
		return nil
	}
	task, err := p.task(ctx, results, own)
	if err != nil {
		return err
	}

	var job string
	if owner := metav1.GetControllerOf(own); owner != nil {
		job = owner.Name
	}
	w := &work{Pod: p, room: room, reporter: newReporter(first), peers: newPeers(results.get)}
	w.run = w.newRun(task, job)
	p.Log.Info("started", "result", p.Result(), "threads", p.threads(), "memoryBytes", p.MemoryBytes)
	data, err := w.mine(ctx, results)
	status := w.reporter.latest()
	if err == nil {
		err = results.deliver(ctx, p.Result(), status, data)
	} else if ctx.Err() == nil {
		_ = results.write(ctx, p.Result(), status) // The failure matters more than its usage.
	}
	p.Log.Info("ended", "result", p.Result(), "payloadBytes", len(data), "usage", status.Usage)
	if w.partsAreSpent(ctx, results, err) {
		if err := w.run.RemoveParts(ctx); err != nil {
			p.Log.Warn("a shard's part stays in the output", "error", err)
		}
	}
	if err == nil && p.MergeInPlace && !p.Merge && w.peers.finished(ctx, w.otherShards()) {
		p.mergeInPlace(ctx)
	}
	return err
}

// mergeInPlace does the merging pod's work. If that fails, the controller starts such a pod, which
// retries or explains the failure. Two shards that finish together both merge, and write the same files.
func (p Pod) mergeInPlace(ctx context.Context) {
	p.Merge, p.Index = true, 0
	if err := p.Run(ctx); err != nil {
		p.Log.Warn("the merge is left to another pod", "error", err)
	}
}

// task returns the spec of the first shard's MiningResult, which may be the pod's own.
func (p Pod) task(ctx context.Context, results *resultClient, first *v1alpha1.MiningResult) (_ v1alpha1.MiningResultSpec, err error) {
	if name := p.ShardResult(0); name != first.Name {
		if first, err = results.await(ctx, name); err != nil {
			return v1alpha1.MiningResultSpec{}, err
		}
	}
	if first.Spec.Job == nil {
		return first.Spec, fault.Internal.Errorf("the MiningResult %s holds no task", first.Name)
	}
	first.Spec.Job.Default()
	return first.Spec, first.Spec.Job.Validate()
}

func (p Pod) threads() int {
	return memory.Threads(min(p.Cores, runtime.NumCPU()), p.MemoryBytes)
}

// pace returns a tenth of the time since start, within bounds. What is repeated at this pace is
// prompt in a short run and costs the API server little in a long one.
func pace(start time.Time, least time.Duration) time.Duration {
	return min(max(time.Since(start)/10, least), 10*time.Second)
}
