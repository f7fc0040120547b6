package miningjob

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"paydirt.dev/paydirt/api/v1alpha1"
)

const (
	// workers spend their time waiting for the API server, whose own fairness limits them.
	workers = 16
	// ownerIndex finds objects by the UID of their controller, and Events by that of their subject.
	ownerIndex = "owner"
	// resultIndex finds MiningJobs by the names of the MiningResults that they keep.
	resultIndex = "result"
)

// SetUp has mgr run the reconciler.
func (r *Reconciler) SetUp(ctx context.Context, mgr manager.Manager) error {
	for _, kind := range append(childKinds(), &corev1.Pod{}, &corev1.Event{}) {
		if err := mgr.GetFieldIndexer().IndexField(ctx, kind, ownerIndex, ownerUID); err != nil {
			return err
		}
	}
	err := mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.MiningJob{}, resultIndex, func(job client.Object) []string {
		return keptResults(job.(*v1alpha1.MiningJob))
	})
	if err != nil {
		return err
	}
	b := builder.ControllerManagedBy(mgr).
		For(&v1alpha1.MiningJob{}).
		Watches(&corev1.Pod{}, handler.EnqueueRequestsFromMapFunc(r.jobAbove)).
		Watches(&corev1.Event{}, handler.EnqueueRequestsFromMapFunc(r.jobAbove)).
		Watches(&v1alpha1.MiningResult{}, handler.EnqueueRequestsFromMapFunc(r.formerOwners)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			// No event tells that a quota or a policy now admits a child, so the wait stays short.
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](50*time.Millisecond, 30*time.Second),
		})
	for _, kind := range childKinds() {
		b = b.Owns(kind)
	}
	return b.Complete(r)
}

func ownerUID(object client.Object) []string {
	if event, ok := object.(*corev1.Event); ok && event.InvolvedObject.UID != "" {
		return []string{string(event.InvolvedObject.UID)}
	}
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return []string{string(owner.UID)}
	}
	return nil
}

// listOwned fills list with objects that share memory with the cache.
func listOwned(ctx context.Context, cache client.Reader, owner client.Object, list client.ObjectList) error {
	return cache.List(ctx, list, client.InNamespace(owner.GetNamespace()),
		client.MatchingFields{ownerIndex: string(owner.GetUID())}, client.UnsafeDisableDeepCopy)
}

// formerOwners returns the jobs that may adopt a restored MiningResult.
func (r *Reconciler) formerOwners(ctx context.Context, result client.Object) (requests []reconcile.Request) {
	var jobs v1alpha1.MiningJobList
	if metav1.GetControllerOfNoCopy(result) == nil &&
		r.Client.List(ctx, &jobs, client.InNamespace(result.GetNamespace()), client.MatchingFields{resultIndex: result.GetName()}) == nil {
		for _, job := range jobs.Items {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&job)})
		}
	}
	return requests
}

// jobAbove follows an Event to its subject, a pod to its Job, and a Job to its MiningJob. Where a link
// is not cached yet, that link's own event follows.
func (r *Reconciler) jobAbove(ctx context.Context, object client.Object) []reconcile.Request {
	key := client.ObjectKey{Namespace: object.GetNamespace()}
	var kind string
	kind, key.Name = above(object)
	for _, link := range []client.Object{&corev1.Pod{}, &batchv1.Job{}} {
		if kind == kindOf(link) && r.Client.Get(ctx, key, link) == nil {
			kind, key.Name = above(link)
		}
	}
	if kind != "MiningJob" {
		return nil
	}
	return []reconcile.Request{{NamespacedName: key}}
}

func above(object client.Object) (kind, name string) {
	if event, ok := object.(*corev1.Event); ok {
		return event.InvolvedObject.Kind, event.InvolvedObject.Name
	}
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		return owner.Kind, owner.Name
	}
	return "", ""
}
