package pod

import (
	"context"
	"sync"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/internal/runner"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
)

// work is what a pod does between learning its task and having a payload.
type work struct {
	Pod
	run *runner.Run
	// room is the largest payload that the pod's MiningResult can take.
	room     int
	reporter *reporter
	peers    *peers
}

// newRun returns the pod's part of a task of the named MiningJob.
func (w *work) newRun(task v1alpha1.MiningResultSpec, job string) *runner.Run {
	of := report.Run{Namespace: w.Namespace, Job: job, Schedule: task.Schedule}
	if task.Slot != nil {
		of.Slot = task.Slot.Time
	}
	objects := mounts(w.Root)
	return &runner.Run{
		Spec: task.Job, Open: plan.Through(objects), Objects: objects,
		Of: of, OutputName: task.OutputName, Merge: w.Merge, InPod: true, Memory: w.MemoryBytes,
		Options: miner.Options{
			Threads: w.threads(), Shares: true, Shard: query.Shard{Index: w.Index, Count: int(task.Job.Shards)},
			Progress: w.reporter.setProgress,
			Exchange: func(digest string, own query.Border) []query.Border {
				w.reporter.setBorder(digest, own)
				return w.peers.borders(digest)
			},
		},
	}
}

// mine returns the payload. Meanwhile it publishes its progress and follows the peers.
func (w *work) mine(ctx context.Context, results *resultClient) ([]byte, error) {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	background.Go(func() {
		w.reporter.publish(ctx, w.Log, func(status v1alpha1.MiningResultStatus) error { return results.write(ctx, w.Result(), status) })
	})
	background.Go(func() { w.reporter.logProgress(ctx, w.Log) })
	if !w.Merge {
		background.Go(func() { w.peers.follow(ctx, w.otherShards()) })
	}
	found, err := w.run.Do(ctx)
	if err != nil {
		return nil, err
	}
	data, err := payload.Encode(found.Result, found.Locations, min(protocol.MaxPayload, w.room))
	// One shard often holds most of the result, so it may take the room that the others leave.
	if found.Result.Part != nil && len(data) > protocol.MaxRunPayloads/w.shards() &&
		len(data)+w.peers.delivered(ctx, w.otherShards()) > protocol.MaxRunPayloads {
		return nil, payload.TooLarge("the shards' itemsets together")
	}
	return data, err
}

// otherShards starts after this one, so that the shards do not all read the same ones at once.
func (w *work) otherShards() (names []string) {
	for i := 1; i < w.shards(); i++ {
		names = append(names, w.ShardResult((w.Index+i)%w.shards()))
	}
	return names
}

func (w *work) shards() int { return int(w.run.Spec.Shards) }
