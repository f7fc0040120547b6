package pod

import (
	"context"
	"fmt"
	"sync"
	"time"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

// work is what a pod does between learning its task and having a payload.
type work struct {
	Pod
	job        *v1alpha1.MiningJobSpec
	outputName string
	// title is the MiningJob's name.
	title string
	// room is the largest payload that the pod's MiningResult can take.
	room  int
	news  *news
	peers *peers
	// output is nil where the job asks for none.
	output  output.Destination
	formats []report.Format
}

// grace is how long work that was told to stop may take. A read from a dead file server never ends.
const grace = 3 * time.Second

// watched returns the payload. Meanwhile it keeps the time, publishes news and follows the peers.
func (w *work) watched(ctx context.Context, results *results) ([]byte, error) {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	if limit := w.job.Timeout; limit != nil {
		defer time.AfterFunc(limit.Duration, func() { stop(timeoutError(w.job, *w.news.latest().Progress)) }).Stop()
	}
	background.Go(func() {
		w.news.publish(ctx, w.Log, func(status v1alpha1.MiningResultStatus) error { return results.write(ctx, w.Result(), status) })
	})
	if !w.Merge {
		background.Go(func() { w.peers.follow(ctx, w.otherShards()) })
	}

	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = w.produce(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		if err == nil || ctx.Err() == nil {
			return data, err
		}
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	return nil, context.Cause(ctx)
}

// otherShards starts after this one, so that the shards do not all read the same ones at once.
func (w *work) otherShards() (names []string) {
	for i := 1; i < w.shards(); i++ {
		names = append(names, w.ShardResult((w.Index+i)%w.shards()))
	}
	return names
}

func (w *work) shards() int { return int(w.job.Shards) }

func (w *work) produce(ctx context.Context) ([]byte, error) {
	find := w.mine
	if w.Merge {
		find = w.merge
	}
	r, err := find(ctx)
	if err != nil {
		return nil, err
	}
	var locations []string
	if w.output != nil {
		w.news.setStage(v1alpha1.StageWriting)
		if r.Part != nil {
			r, err = w.putPart(ctx, r)
		} else {
			err = outlast(ctx, func() (err error) {
				locations, err = output.Write(ctx, w.output, w.outputName, w.title, w.formats, r)
				return err
			})
		}
		if err != nil {
			return nil, err
		}
	}
	data, err := payload.Encode(r, locations, min(protocol.MaxPayload, w.room))
	// One shard often holds most of the result, so it may take the room that the others leave.
	if r.Part != nil && len(data) > protocol.MaxRunPayloads/w.shards() &&
		len(data)+w.peers.delivered(ctx, w.otherShards()) > protocol.MaxRunPayloads {
		return nil, payload.TooLarge("the shards' itemsets together")
	}
	return data, err
}

func (w *work) mine(ctx context.Context) (*result.Result, error) {
	data, err := plan.Dataset(w.job, plan.Through(mounts(w.Root)))
	if err != nil {
		return nil, err
	}
	if w.output != nil {
		if err := w.output.Check(ctx, w.outputName+w.formats[0].Extension()); err != nil {
			return nil, err
		}
	}
	options := plan.Options(w.job)
	options.Threads = w.threads()
	options.Shard = query.Shard{Index: w.Index, Count: w.shards()}
	options.Progress = w.news.setProgress
	options.Exchange = func(digest string, own query.Border) []query.Border {
		w.news.setBorder(digest, own)
		return w.peers.borders(digest)
	}
	return miner.Run(ctx, data, options)
}

// outlast waits out a short outage of the output, which would otherwise cost the whole search.
func outlast(ctx context.Context, try func() error) error {
	return persist(ctx, endPatience, func(err error) bool { return fault.KindOf(err) == fault.OutputUnavailable }, try)
}

// timeoutError names the remedies that suit the job and the stage that it had reached.
func timeoutError(job *v1alpha1.MiningJobSpec, at v1alpha1.Progress) error {
	var remedy string
	switch algorithm := query.Algorithm(job.Algorithm); {
	case at.Stage == v1alpha1.StageReading:
		remedy = "read less data, or give the pod more CPU in pod.resources"
	case at.Stage != v1alpha1.StageSearching:
		remedy = "check the output's store, or ask for fewer itemsets or formats"
	case algorithm == query.TKU:
		remedy = "set algorithm to TKO, which finds the same itemsets much sooner"
	default:
		remedy = "set constraints.maxItems"
		if job.Constraints.MaxItems > 0 {
			remedy = "lower constraints.maxItems"
		}
		remedy += ", raise constraints.minSupport"
		if algorithm != query.SFU {
			remedy += ", lower k"
		}
		remedy += ", add shards, or give the pod more CPU in pod.resources"
	}
	stage := at.Stage
	if at.Percent != nil {
		stage += fmt.Sprintf(" (about %d%% done)", *at.Percent)
	}
	return protocol.Timeout.Errorf("the timeout of %v passed in the stage %s: raise timeout, or %s", job.Timeout.Duration, stage, remedy)
}
