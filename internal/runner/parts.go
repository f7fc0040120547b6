package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/result"
)

// partName starts with a dot, so that what reads the output's folder passes over it.
func (r *Run) partName(shard int) string { return fmt.Sprintf(".%s.part-%d", r.OutputName, shard) }

// putPart leaves a shard's result for the run that merges, and returns it without its itemsets.
func (r *Run) putPart(ctx context.Context, to output.Destination, part *result.Result) (Outcome, error) {
	data, err := payload.Encode(part, nil, payload.NoLimit)
	if err != nil {
		return Outcome{}, err
	}
	_, err = to.Put(ctx, r.partName(r.Options.Shard.Index), "application/octet-stream", func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	})
	mark := *part
	mark.Items, mark.Itemsets = nil, nil
	return Outcome{Result: &mark}, err
}

func (r *Run) mergeParts(ctx context.Context, from output.Destination) (*result.Result, error) {
	parts := make([]*result.Result, r.Spec.Shards)
	for shard := range parts {
		data, err := from.Get(ctx, r.partName(shard))
		if err != nil {
			return nil, fmt.Errorf("reading what shard %d found: %w", shard, err)
		}
		part, err := payload.Decode(data, payload.NoLimit)
		if err != nil {
			return nil, fault.OutputRefused.Errorf("the output file %s is damaged: %w", r.partName(shard), err)
		}
		parts[shard] = part.Result
	}
	return result.Merge(parts)
}

// RemoveParts deletes the shards' parts from the output. It goes on after ctx ends, since a pod can
// be told to stop as soon as its result is in.
func (r *Run) RemoveParts(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	destination, _, err := plan.Output(r.Spec.Output, r.Objects)
	if err != nil {
		return err
	}
	for shard := range int(r.Spec.Shards) {
		err = errors.Join(err, destination.Remove(ctx, r.partName(shard)))
	}
	return err
}
