// Package miningschedule creates a MiningSchedule's jobs, and prunes them. It hides how a slot is
// kept from starting twice, and what is done about one that is late, stuck or asked for again.
//
// A job is named by its slot, so creating it again fails. Its slot is saved in the status before any
// job is pruned, so the record outlives the job. The decision to create one is taken on live objects,
// never on the caches.
package miningschedule

import (
	"cmp"
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/internal/object"
	"paydirt.dev/paydirt/internal/calendar"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/miner/fault"
)

// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningschedules,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningschedules/status,verbs=patch
// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningschedules/finalizers,verbs=update
// +kubebuilder:rbac:groups=mining.paydirt.dev,resources=miningjobs,verbs=get;list;watch;create;patch;delete

// A Reconciler runs MiningSchedules.
type Reconciler struct {
	// Client reads from caches.
	Client client.Client
	// Live reads from the API server.
	Live     client.Reader
	Recorder events.EventRecorder
	Clock    clock.PassiveClock
	// Abandon fails a job's active run.
	Abandon func(ctx context.Context, job *v1alpha1.MiningJob, reason, message string) error
}

// SetUp has mgr run the reconciler.
func (r *Reconciler) SetUp(mgr manager.Manager) error {
	return builder.ControllerManagedBy(mgr).
		For(&v1alpha1.MiningSchedule{}).
		Watches(&v1alpha1.MiningJob{}, handler.EnqueueRequestsFromMapFunc(r.scheduleOf)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 4,
			// A failed pass sets no timer for the next slot, so the wait stays below a minute.
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](50*time.Millisecond, 30*time.Second),
		}).
		Complete(r)
}

// scheduleOf finds the schedule that a job's label names. The label may hold only the start of the name.
func (r *Reconciler) scheduleOf(ctx context.Context, job client.Object) []reconcile.Request {
	label := job.GetLabels()[v1alpha1.LabelSchedule]
	var schedules v1alpha1.MiningScheduleList
	if label == "" || r.Client.List(ctx, &schedules, client.InNamespace(job.GetNamespace()), client.UnsafeDisableDeepCopy) != nil {
		return nil
	}
	for _, schedule := range schedules.Items {
		if object.Label(schedule.Name) == label {
			return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(&schedule)}}
		}
	}
	return nil
}

// A pass is one reconciliation of one MiningSchedule.
type pass struct {
	*Reconciler
	// schedule has the status as decided so far, and saved has it as the API server does.
	schedule, saved *v1alpha1.MiningSchedule
	calendar        calendar.Calendar
	// jobs are in the order of their slots.
	jobs []*v1alpha1.MiningJob
	now  time.Time
}

// Reconcile starts the job that is due, if any, and brings the status and the history up to date.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	schedule := &v1alpha1.MiningSchedule{}
	if err := r.Client.Get(ctx, request.NamespacedName, schedule); err != nil || schedule.DeletionTimestamp != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	p := &pass{Reconciler: r, schedule: schedule, saved: schedule.DeepCopy(), now: r.Clock.Now()}
	if err := p.run(ctx); err != nil && !errors.Is(err, object.ErrOutdated) {
		return reconcile.Result{}, err
	}
	next := schedule.Status.NextScheduleTime
	if next == nil {
		return reconcile.Result{}, nil
	}
	wake := next.Time
	if job, at := p.nextRetry(); job != nil && at.After(p.now) {
		wake = at
	}
	return reconcile.Result{RequeueAfter: max(wake.Sub(r.Clock.Now()), time.Millisecond)}, nil
}

func (p *pass) run(ctx context.Context) error {
	p.recallServed()
	if err := p.loadJobs(ctx, p.Client); err != nil {
		return err
	}
	state, held, startErr := p.advance(ctx)
	if errors.Is(startErr, object.ErrOutdated) {
		return startErr
	}
	p.recordDelay(held)
	p.schedule.Status.ObservedGeneration = p.schedule.Generation
	condition.Set(&p.schedule.Status.Conditions, state, p.schedule.Generation, p.now)
	if err := p.save(ctx); err != nil {
		return err
	}
	if err := p.adopt(ctx); err != nil {
		return err
	}
	return cmp.Or(p.recordServed(ctx), p.prune(ctx), startErr)
}

// advance starts what is due, and returns how the schedule stands and what holds it up.
func (p *pass) advance(ctx context.Context) (_ condition.State, _ delay, err error) {
	spec, status := &p.schedule.Spec, &p.schedule.Status
	status.NextScheduleTime = nil
	if p.calendar, err = calendar.New(spec, p.now); err != nil {
		return condition.State{Holds: v1alpha1.ConditionStalled, Reason: v1alpha1.ReasonInvalidSchedule, Message: err.Error()}, delay{}, nil
	}
	if err := validateTemplate(&spec.JobTemplate); err != nil {
		return condition.State{Holds: v1alpha1.ConditionStalled, Reason: string(fault.InvalidSpec), Message: "jobTemplate: " + err.Error()}, delay{}, nil
	}
	if !spec.Suspend {
		status.NextScheduleTime = new(metav1.NewTime(p.calendar.Next(p.now)))
	}
	// Each is tried whatever becomes of the others, so that a refused one blocks nothing else.
	if err := errors.Join(p.startDue(ctx), p.retryLate(ctx), p.backfill(ctx)); err != nil {
		refusal := p.refusal(err)
		return condition.State{Holds: v1alpha1.ConditionReconciling, Reason: refusal.reason, Message: refusal.message}, refusal, err
	}
	held := p.findDelay()
	return p.state(held), held, nil
}

// state returns how a valid schedule stands that was refused nothing.
func (p *pass) state(held delay) condition.State {
	switch {
	case p.schedule.Spec.Suspend:
		return condition.State{Holds: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonSuspended, Message: "no slot starts while spec.suspend is true"}
	case p.templateIsStuck():
		return condition.State{Holds: v1alpha1.ConditionReconciling, Reason: held.reason, Message: held.message}
	}
	message := "the next slot is " + p.calendar.Format(p.schedule.Status.NextScheduleTime.Time)
	if held.message != "" {
		message = held.message + "; " + message
	}
	return condition.State{Holds: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonScheduled, Message: message}
}

// confirm replaces what the caches said of the jobs with what the API server says.
func (p *pass) confirm(ctx context.Context) error {
	if err := p.checkCurrent(ctx); err != nil {
		return err
	}
	return p.loadJobs(ctx, p.Live)
}

// checkCurrent returns [object.ErrOutdated] where the schedule has changed since it was read.
func (p *pass) checkCurrent(ctx context.Context) error {
	var live v1alpha1.MiningSchedule
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.schedule), &live); client.IgnoreNotFound(err) != nil {
		return err
	}
	if live.ResourceVersion != p.schedule.ResourceVersion {
		return object.ErrOutdated
	}
	return nil
}

func (p *pass) save(ctx context.Context) error {
	if equality.Semantic.DeepEqual(p.saved.Status, p.schedule.Status) {
		return nil
	}
	if err := object.SaveStatus(ctx, p.Client, p.schedule, p.saved); err != nil {
		return err
	}
	p.announce()
	return nil
}
