package miningjob

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/plan"
)

// children are the objects that a MiningJob owns, of all its runs, as the caches have them. They
// share memory with the caches, and must not be changed.
type children []client.Object

func listChildren(ctx context.Context, cache client.Reader, job *v1alpha1.MiningJob) (all children, err error) {
	lists := []client.ObjectList{
		&batchv1.JobList{}, &rbacv1.RoleBindingList{}, &rbacv1.RoleList{}, &corev1.ServiceAccountList{}, &v1alpha1.MiningResultList{},
	}
	for _, list := range lists {
		if err := listOwned(ctx, cache, job, list); err != nil {
			return nil, err
		}
		err = errors.Join(err, meta.EachListItem(list, func(child runtime.Object) error {
			all = append(all, child.(client.Object))
			return nil
		}))
	}
	return all, err
}

// find returns the child of type T with this name, or nil.
func find[T client.Object](all children, name string) (none T) {
	for _, child := range all {
		if typed, ok := child.(T); ok && child.GetName() == name {
			return typed
		}
	}
	return none
}

func (all children) has(want client.Object) bool {
	return slices.ContainsFunc(all, func(child client.Object) bool {
		return reflect.TypeOf(child) == reflect.TypeOf(want) && child.GetName() == want.GetName()
	})
}

// delivered reports whether the MiningResult with this name has its payload.
func (all children) delivered(name string) bool {
	result := find[*v1alpha1.MiningResult](all, name)
	return result != nil && result.Status.Payload != nil
}

func (all children) finished(s step) bool {
	return !slices.ContainsFunc(s.results, func(name string) bool { return !all.delivered(name) })
}

// provide creates what a step's pods need and is lacking.
func (p *pass) provide(ctx context.Context, s step) error {
	wanted := append(access(p.job), taskResult(p.job))
	for _, name := range s.results {
		if name != s.task.ShardResult(0) {
			wanted = append(wanted, &v1alpha1.MiningResult{ObjectMeta: childMeta(p.job, name)})
		}
	}
	for _, child := range wanted {
		if p.children.has(child) {
			continue
		}
		if err := p.create(ctx, child); err != nil {
			return err
		}
	}
	return nil
}

// provideJob creates a step's Job, unless the old one is still being deleted or none is needed.
func (p *pass) provideJob(ctx context.Context, s step) error {
	if find[*batchv1.Job](p.children, s.job) != nil {
		return nil
	}
	if s.task.Merge {
		if merging, err := p.mergingInPlace(ctx); merging || err != nil {
			return err
		}
	}
	var ranges corev1.LimitRangeList
	if err := p.Live.List(ctx, &ranges, client.InNamespace(p.job.Namespace)); err != nil {
		return err
	}
	return p.create(ctx, p.Miner.batchJob(p.job, s, podResources(p.job.Spec.Pod.Resources, p.Miner.Resources, ranges.Items)))
}

// create succeeds also where the child exists and the cache is behind. The error need not say so: a
// quota refuses a second copy before the name is checked.
func (p *pass) create(ctx context.Context, child client.Object) error {
	err := p.Client.Create(ctx, child)
	if err == nil {
		return nil
	}
	existing := reflect.New(reflect.TypeOf(child).Elem()).Interface().(client.Object)
	if p.Live.Get(ctx, client.ObjectKeyFromObject(child), existing) == nil && metav1.IsControlledBy(existing, p.job) {
		return nil
	}
	return fmt.Errorf("creating %s %s: %w", kindOf(child), child.GetName(), err)
}

// taskResult returns the first shard's MiningResult, which tells all the run's pods what to do.
func taskResult(job *v1alpha1.MiningJob) *v1alpha1.MiningResult {
	spec := job.Spec.Within(job.Status.Window)
	spec.Pod = v1alpha1.Pod{}
	task := v1alpha1.MiningResultSpec{Job: spec, OutputName: plan.OutputName(job.Name, job.Status.StartTime.Time, runID(job))}
	if job.Schedule() != "" {
		task.Schedule, task.Slot = job.Schedule(), new(metav1.NewTime(job.Slot()))
	}
	return &v1alpha1.MiningResult{ObjectMeta: childMeta(job, searchStep(job).results[0]), Spec: task}
}

func kindOf(object client.Object) string { return reflect.TypeOf(object).Elem().Name() }
