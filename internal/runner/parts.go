package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"time"

	"paydirt.dev/paydirt/internal/plan"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/payload"
	"paydirt.dev/paydirt/miner/result"
)

// partName starts with a dot, so that what reads the output's folder passes over it.
func (r *Run) partName(shard int) string { return fmt.Sprintf(".%s.part-%d", r.OutputName, shard) }

// checkParts finds out whether a part could be read back and removed.
func (r *Run) checkParts(ctx context.Context, in output.Destination) error {
	probe := r.partName(r.Options.Shard.Index) + "-" + rand.Text()
	if _, err := in.Put(ctx, probe, "application/octet-stream", func(io.Writer) error { return nil }); err != nil {
		return err
	}
	_, err := in.Get(ctx, probe)
	return cmp.Or(err, in.Remove(context.WithoutCancel(ctx), probe))
}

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
	mark.Groups, mark.Items, mark.Itemsets, mark.Tracked = nil, nil, nil, nil
	return Outcome{Result: &mark}, err
}

func (r *Run) mergeParts(ctx context.Context, from output.Destination) (*result.Result, error) {
	parts := make([]*result.Result, r.Spec.Shards)
	for shard := range parts {
		data, err := from.Get(ctx, r.partName(shard))
		if errors.Is(err, fs.ErrNotExist) {
			// This kind has the run start over.
			return nil, fault.SourceChanged.Errorf("what shard %d found is gone from the output, which all the pods must share", shard)
		} else if err != nil {
			return nil, fmt.Errorf("reading what shard %d found: %w", shard, err)
		}
		part, err := payload.Decode(data, payload.NoLimit)
		if err != nil {
			return nil, fault.OutputRefused.Errorf("the output file %s is damaged: %w", r.partName(shard), err)
		}
		parts[shard] = part.Result
	}
	r.sweep(ctx, from, time.Now())
	return result.Merge(parts)
}

// RemoveParts deletes the shards' parts from the output. It goes on after ctx ends, since a pod can
// be told to stop as soon as its result is in.
func (r *Run) RemoveParts(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 20*time.Second)
	defer cancel()
	target, err := plan.Output(r.Spec.Output, r.Objects)
	if err != nil {
		return err
	}
	for shard := range int(r.Spec.Shards) {
		err = errors.Join(err, target.Files.Remove(ctx, r.partName(shard)))
	}
	return err
}

// abandonedAfter is the age at which another job's part or draft counts as left behind. A run that
// still wants the part starts over.
const abandonedAfter = 7 * 24 * time.Hour

// sweep removes what pods that were killed could not: the parts of this job's earlier attempts, and
// any that are old. It is a courtesy, so an output that may not be listed is no error.
func (r *Run) sweep(ctx context.Context, in output.Destination, now time.Time) {
	hidden, _ := in.Hidden(ctx)
	// The name is of the form that plan.OutputName gives. The run's id is the job's and the attempt.
	partName := regexp.MustCompile(`^\..+-\d{8}T\d{6}Z-(\w+)-(\d+)\.part-\d+(-\w+)?$`)
	runOf := func(name string) (job string, attempt int) {
		if found := partName.FindStringSubmatch(name); found != nil {
			job = found[1]
			attempt, _ = strconv.Atoi(found[2])
		}
		return job, attempt
	}
	ownJob, ownAttempt := runOf(r.partName(0))
	for name, written := range hidden {
		job, attempt := runOf(name)
		stale := now.Sub(written) > abandonedAfter
		if job != "" && job == ownJob {
			stale = attempt < ownAttempt
		}
		if stale && (job != "" || output.IsDraft(name)) {
			_ = in.Remove(ctx, name)
		}
	}
}
