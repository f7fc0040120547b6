package miningschedule

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/internal/object"
)

// loadJobs reads the schedule's jobs, and records them in the status.
//
// It goes by the schedule's label, which a restore keeps and the admission policy guards. An
// ownerReference proves nothing: any author can write one, and a restore drops it.
func (p *pass) loadJobs(ctx context.Context, reader client.Reader) error {
	var list v1alpha1.MiningJobList
	err := reader.List(ctx, &list, client.InNamespace(p.schedule.Namespace), client.MatchingLabels{v1alpha1.LabelSchedule: object.Label(p.schedule.Name)})
	if err != nil {
		return err
	}
	p.jobs = nil
	for i := range list.Items {
		job := &list.Items[i]
		// A copy of a job has its labels, but not its name.
		named := job.Name == p.slotName(job.Slot()) || p.rerunNumber(job) > 0
		if named && (orphan(job) || metav1.IsControlledBy(job, p.schedule)) {
			p.jobs = append(p.jobs, job)
		}
	}
	p.recordJobs()
	return nil
}

func (p *pass) sortJobs() {
	slices.SortFunc(p.jobs, func(a, b *v1alpha1.MiningJob) int {
		return cmp.Or(a.Slot().Compare(b.Slot()), cmp.Compare(p.rerunNumber(a), p.rerunNumber(b)))
	})
}

// jobsThat returns the jobs that pass a test, in the order of their slots.
func (p *pass) jobsThat(test func(*v1alpha1.MiningJob) bool) []*v1alpha1.MiningJob {
	return slices.DeleteFunc(slices.Clone(p.jobs), func(job *v1alpha1.MiningJob) bool { return !test(job) })
}

func orphan(job *v1alpha1.MiningJob) bool { return metav1.GetControllerOfNoCopy(job) == nil }
func active(job *v1alpha1.MiningJob) bool { return !ended(job) && job.DeletionTimestamp == nil }

func ended(job *v1alpha1.MiningJob) bool {
	return job.Status.CompletionTime != nil && job.Status.ObservedGeneration == job.Generation
}

func succeeded(job *v1alpha1.MiningJob) bool {
	return meta.IsStatusConditionTrue(job.Status.Conditions, v1alpha1.ConditionReady)
}

// hasResult also holds while a job that has succeeded is run again, and after that run has failed.
func hasResult(job *v1alpha1.MiningJob) bool { return job.Status.LastSuccess != nil }

func (p *pass) slotName(slot time.Time) string { return p.jobName(slot.UTC().Format("20060102-1504")) }
func (p *pass) rerunName(number int32) string  { return p.jobName(fmt.Sprint("rerun-", number)) }

func (p *pass) jobName(suffix string) string {
	return object.Shorten(p.schedule.Name, validation.DNS1123SubdomainMaxLength-len("-")-len(suffix)) + "-" + suffix
}

// rerunNumber returns the number in the name of a job that spec.rerun started, and 0 for any other.
func (p *pass) rerunNumber(job *v1alpha1.MiningJob) int32 {
	number, err := strconv.ParseInt(job.Name[strings.LastIndex(job.Name, "-")+1:], 10, 32)
	if err != nil || job.Name != p.rerunName(int32(number)) {
		return 0
	}
	return int32(number)
}

// own marks job as this schedule's for a slot, and has it deleted with the schedule.
func (p *pass) own(job *v1alpha1.MiningJob, slot time.Time) {
	metav1.SetMetaDataAnnotation(&job.ObjectMeta, v1alpha1.AnnotationSlot, slot.UTC().Format(time.RFC3339))
	metav1.SetMetaDataLabel(&job.ObjectMeta, v1alpha1.LabelSchedule, object.Label(p.schedule.Name))
	metav1.SetMetaDataLabel(&job.ObjectMeta, v1alpha1.LabelScheduleUID, string(p.schedule.UID))
	if orphan(job) {
		job.OwnerReferences = append(job.OwnerReferences, *metav1.NewControllerRef(p.schedule, v1alpha1.GroupVersion.WithKind("MiningSchedule")))
	}
}

// adopt takes over the jobs that a restore, or an earlier schedule of this name, left without an owner.
// It also writes down the slot of a job that has only its creation time for one, which a restore would reset.
func (p *pass) adopt(ctx context.Context) error {
	unmarked := func(job *v1alpha1.MiningJob) bool {
		return orphan(job) || job.Annotations[v1alpha1.AnnotationSlot] == ""
	}
	for _, job := range p.jobsThat(unmarked) {
		// The jobs may be orphans because this very schedule is being deleted with --cascade=orphan.
		if err := p.checkCurrent(ctx); err != nil {
			return err
		}
		if err := p.editJob(ctx, job, func(job *v1alpha1.MiningJob) { p.own(job, job.Slot()) }); err != nil {
			return err
		}
	}
	return nil
}

// editJob saves a change to job, unless the job has changed since it was read.
func (p *pass) editJob(ctx context.Context, job *v1alpha1.MiningJob, change func(*v1alpha1.MiningJob)) error {
	patch := client.MergeFromWithOptions(job.DeepCopy(), client.MergeFromWithOptimisticLock{})
	change(job)
	return writeError("changing MiningJob "+job.Name, p.Client.Patch(ctx, job, patch))
}

// deleteJob leaves a job alone that has changed since it was read: it may have been run again, or
// have just succeeded.
func (p *pass) deleteJob(ctx context.Context, job *v1alpha1.MiningJob) error {
	err := p.Client.Delete(ctx, job, client.Preconditions{UID: &job.UID, ResourceVersion: &job.ResourceVersion},
		client.PropagationPolicy(metav1.DeletePropagationBackground))
	return writeError("deleting MiningJob "+job.Name, client.IgnoreNotFound(err))
}

func writeError(doing string, err error) error {
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return object.ErrOutdated
	} else if err != nil {
		return fmt.Errorf("%s: %w", doing, err)
	}
	return nil
}
