package miningjob

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/controllers/internal/object"
	"paydirt.dev/paydirt/internal/condition"
)

// Restored objects have new UIDs and no owners, and arrive in any order.

// restoreLimit is how long a restored job waits for its MiningResults.
const restoreLimit = 10 * time.Minute

// recallOutcome gives a job that was restored without its status the run that had ended, so that it
// does not run again.
func (p *pass) recallOutcome() {
	status := &p.job.Status
	var past outcome
	if status.Run != nil || json.Unmarshal([]byte(p.job.Annotations[v1alpha1.AnnotationOutcome]), &past) != nil || past.Job != p.job.Name {
		return
	}
	p.recalled = true
	status.Run, status.Window, status.StartTime, status.Usage = &past.Run, past.Window, &past.StartTime, past.Usage
	status.LastSuccess, status.PreviousSuccess = past.LastSuccess, past.PreviousSuccess
	if past.Reason == v1alpha1.ReasonSucceeded && past.LastSuccess != nil && len(past.LastSuccess.Results) > 0 {
		p.set(waiting(v1alpha1.ReasonRestoring, "the job was restored from a backup, and waits for its MiningResults"))
		return
	}
	status.CompletionTime = &past.CompletionTime
	p.set(failed(past.Reason, past.Message))
}

func restoring(status *v1alpha1.MiningJobStatus) bool {
	return condition.Get(status.Conditions).Reason == v1alpha1.ReasonRestoring
}

// awaitResults shows a recalled success once its payloads are back.
func (p *pass) awaitResults(ctx context.Context) error {
	status := &p.job.Status
	if success := status.LastSuccess; p.children.finished(step{results: success.Results}) {
		_, err := p.showResult(ctx, success.Results, success.CompletionTime.Time)
		return err
	}
	if since := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReconciling).LastTransitionTime; p.reached(since.Add(restoreLimit)) {
		status.Run.SettingsHash = settingsHash(&p.job.Spec) // A change since the success asked for no new try.
		p.fail(failed(v1alpha1.ReasonResultLost, "the job was restored from a backup, but its result was not: set `rerun` to mine again"))
	}
	return nil
}

// adoptResults takes back the MiningResults that the status names and that have no owner.
func (p *pass) adoptResults(ctx context.Context) error {
	for _, name := range keptResults(p.job) {
		if find[*v1alpha1.MiningResult](p.children, name) != nil {
			continue
		}
		if err := p.adopt(ctx, client.ObjectKey{Namespace: p.job.Namespace, Name: name}); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("adopting MiningResult %s: %w", name, err)
		}
	}
	return nil
}

func (p *pass) adopt(ctx context.Context, key client.ObjectKey) error {
	var cached, orphan v1alpha1.MiningResult
	if err := p.Client.Get(ctx, key, &cached); err != nil || metav1.GetControllerOf(&cached) != nil {
		return err
	}
	// An author can write the annotation, but not a MiningResult's label.
	err := p.Live.Get(ctx, key, &orphan)
	if err != nil || metav1.GetControllerOf(&orphan) != nil || orphan.Labels[v1alpha1.LabelJob] != object.Label(p.job.Name) {
		return err
	}
	if orphan.Status.Payload == nil && orphan.Spec.Payload != nil {
		before := orphan.DeepCopy()
		orphan.Status.Payload = orphan.Spec.Payload
		if err := p.Client.Status().Patch(ctx, &orphan, client.MergeFrom(before)); err != nil {
			return err
		}
	}
	before := orphan.DeepCopy()
	orphan.Labels[v1alpha1.LabelJobUID] = string(p.job.UID)
	orphan.OwnerReferences = append(orphan.OwnerReferences, controllerRef(p.job))
	return p.Client.Patch(ctx, &orphan, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}
