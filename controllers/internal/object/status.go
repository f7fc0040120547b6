package object

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ErrOutdated ends a pass whose object has changed or gone, and needs no retry: that change's event
// follows. No event follows other conflicts, such as that of two requests over a quota's count.
var ErrOutdated = errors.New("the object has changed")

// SaveStatus writes how object's status differs from saved's, unless the object has changed since then.
func SaveStatus(ctx context.Context, c client.StatusClient, object, saved client.Object) error {
	err := c.Status().Patch(ctx, object, client.MergeFromWithOptions(saved, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return ErrOutdated
	} else if err != nil {
		return fmt.Errorf("saving the status: %w", err)
	}
	return nil
}
