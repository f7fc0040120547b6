package miningjob

import (
	"context"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// bulkyPageSize is how many objects with itemsets or payloads are held whole at once.
const bulkyPageSize = 10

// Informers makes the informers of the operator's caches.
type Informers struct {
	// PerNamespace is true where each informer serves one of the namespaces that were chosen.
	PerNamespace bool
}

// New has the signature that a controller-runtime cache asks for.
func (i Informers) New(source toolscache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	plain := toolscache.ToListerWatcherWithContext(source)
	adapted := &toolscache.ListWatch{ListWithContextFunc: plain.ListWithContext, WatchFuncWithContext: plain.WatchWithContext}
	switch kind.(type) {
	case *v1alpha1.MiningJob, *v1alpha1.MiningResult:
		adapted.ListWithContextFunc = slimPages(plain)
	}
	if i.PerNamespace {
		adapted.ListWithContextFunc = emptyIfForbiddenAtFirst(adapted.ListWithContextFunc)
	}
	return toolscache.NewSharedIndexInformer(adapted, kind, resync, indexers)
}

// emptyIfForbiddenAtFirst lets the operator start though a chosen namespace is gone, and its rights there
// with it. No controller starts until every informer has had one list. This informer then logs the
// refusals and keeps trying, so the namespace is served as soon as it is back.
func emptyIfForbiddenAtFirst(list toolscache.ListWithContextFunc) toolscache.ListWithContextFunc {
	var listed atomic.Bool
	return func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		found, err := list(ctx, options)
		if apierrors.IsForbidden(err) && !listed.Load() {
			found, err = &metav1.List{}, nil
		}
		if err == nil {
			listed.Store(true)
		}
		return found, err
	}
}

// slimPages lists a few objects at a time. Where the API server can't stream a list, an ordinary
// informer gets it in one piece, and so holds every result in the cluster before it drops the first.
func slimPages(whole toolscache.ListerWithContext) toolscache.ListWithContextFunc {
	pages := &pager.ListPager{PageSize: bulkyPageSize, PageFn: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		page, err := whole.ListWithContext(ctx, options)
		if err != nil {
			return nil, err
		}
		return page, meta.EachListItem(page, func(item runtime.Object) error {
			_, err := slim(item)
			return err
		})
	}}
	// The informer's own options ask for resource version 0, for which the server ignores a limit.
	return func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
		list, _, err := pages.ListWithAlloc(ctx, metav1.ListOptions{})
		return list, err
	}
}
