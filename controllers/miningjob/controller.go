// Package miningjob runs MiningJobs. It hides how a run maps to batch Jobs, MiningResults and their
// rights. It never reads a data set or mines.
//
// Each pass compares the spec with the recorded run, and the run with its children, so it does not
// matter which event caused it. A decision is saved in the status before anything follows from it:
// a run before its children are created, and an outcome before they are removed. The operator may
// therefore stop between any two API calls.
package miningjob

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/internal/object"
)

// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningjobs,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningjobs/status,verbs=patch
// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningjobs/finalizers,verbs=update
// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningresults,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningresults/status,verbs=get;patch
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups="",resources=pods;events,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=limitranges,verbs=list
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// A Reconciler runs MiningJobs.
type Reconciler struct {
	// Client reads from caches that are set up with [CacheRules].
	Client client.Client
	// Live reads from the API server.
	Live     client.Reader
	Recorder events.EventRecorder
	Clock    clock.PassiveClock
	Metrics  *Metrics
	Miner    Miner

	writes writeLog
	// decoding lets one run's payloads be expanded at a time, which bounds the operator's memory.
	decoding sync.Mutex
}

// A pass is one reconciliation of one MiningJob.
type pass struct {
	*Reconciler
	// job has the status as decided so far, and saved has it as the API server does.
	job, saved *v1alpha1.MiningJob
	children   children
	now        time.Time
	// wake is how soon another pass is due without any event. Zero means never.
	wake time.Duration
	// recalled is true where this pass took the status from the annotation of a restored job.
	recalled bool
}

// Reconcile brings one MiningJob's children and status up to date.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	job := &v1alpha1.MiningJob{}
	if err := r.Client.Get(ctx, request.NamespacedName, job); err != nil || job.DeletionTimestamp != nil {
		r.writes.forget(request.NamespacedName)
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if r.writes.superseded(job) {
		return reconcile.Result{}, nil // The newer version's event follows.
	}
	p := &pass{Reconciler: r, job: job, saved: job.DeepCopy(), now: r.Clock.Now()}
	if err := p.run(ctx); err != nil && !errors.Is(err, object.ErrOutdated) {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: p.wake}, nil
}

func (p *pass) run(ctx context.Context) (err error) {
	if p.children, err = listChildren(ctx, p.Client, p.job); err != nil {
		return err
	}
	p.recallOutcome()
	if p.followSpec() {
		if err := p.save(ctx); err != nil {
			return err
		}
	}
	var advanceErr error
	if active(p.job) {
		advanceErr = p.advance(ctx)
	}
	if err := p.save(ctx); err != nil {
		return err
	}
	return cmp.Or(p.adoptResults(ctx), p.sweep(ctx), p.recordOutcome(ctx), advanceErr)
}

// reached reports whether at has come, and otherwise asks for a pass then.
func (p *pass) reached(at time.Time) bool {
	wait := at.Sub(p.now)
	if wait > 0 && (p.wake == 0 || wait < p.wake) {
		p.wake = wait
	}
	return wait <= 0
}
