package pod

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"paydirt.dev/paydirt/internal/pod/protocol"
)

// partsAreSpent reports whether no pod will need the shards' parts in the output, now that this one
// ends with err. Only pods can remove them, since the operator has no access to the output.
func (w *work) partsAreSpent(ctx context.Context, results *resultClient, err error) bool {
	switch {
	case w.shards() == 1 || w.run.Spec.Output == nil:
		return false
	case err == nil:
		return w.Merge
	case ctx.Err() == nil:
		// A merge in a shard's pod is tried again in a pod of its own.
		return protocol.FailureOf(err).ExitCode() == protocol.ExitFatal && (!w.Merge || !w.MergeInPlace)
	}
	// The pod was told to stop. Unlike an eviction, the end of a run takes its MiningResults and rights.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	_, err = results.get(ctx, w.Result())
	return apierrors.IsNotFound(err) || apierrors.IsForbidden(err)
}
