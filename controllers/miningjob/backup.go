package miningjob

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
	"paydirt.dev/paydirt/internal/pod/protocol"
)

// Backup tools restore an object without its status, or set the status a moment later. This file
// copies what a finished run leaves in statuses to places that arrive with the object.

// labelNoBackup keeps a run's working objects out of Velero's backups. Restored, they would have no
// owner, and a Job among them would mine again.
const labelNoBackup = "velero.io/exclude-from-backup"

// An outcome is the value of [v1alpha1.AnnotationOutcome]: the status of a run that has ended, less
// what its payloads hold.
type outcome struct {
	// Job tells a restored job from a copy of its manifest under another name.
	Job             string            `json:"job"`
	Run             v1alpha1.Run      `json:"run"`
	Window          *v1alpha1.Span    `json:"window,omitempty"`
	StartTime       metav1.Time       `json:"startTime"`
	CompletionTime  metav1.Time       `json:"completionTime"`
	Usage           *v1alpha1.Usage   `json:"usage,omitempty"`
	Reason          string            `json:"reason"`
	Message         string            `json:"message"`
	LastSuccess     *v1alpha1.Success `json:"lastSuccess,omitempty"`
	PreviousSuccess *v1alpha1.Success `json:"previousSuccess,omitempty"`
}

// recordOutcome makes a run that has ended safe to back up. The annotation comes last, and so shows
// that all is done.
func (p *pass) recordOutcome(ctx context.Context) error {
	status := &p.job.Status
	if status.Run == nil || status.StartTime == nil || status.CompletionTime == nil {
		return nil
	}
	state := condition.Get(status.Conditions)
	record, _ := json.Marshal(outcome{ // Strings, numbers and times always encode.
		Job: p.job.Name, Run: *status.Run, Window: status.Window, StartTime: *status.StartTime, CompletionTime: *status.CompletionTime,
		Usage: status.Usage, Reason: state.Reason, Message: state.Message, LastSuccess: status.LastSuccess, PreviousSuccess: status.PreviousSuccess,
	})
	if p.job.Annotations[v1alpha1.AnnotationOutcome] == string(record) {
		return nil
	}
	for _, name := range keptResults(p.job) {
		if err := p.copyPayload(ctx, name); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("copying the payload of MiningResult %s: %w", name, err)
		}
	}
	written := p.job.DeepCopy()
	metav1.SetMetaDataAnnotation(&written.ObjectMeta, v1alpha1.AnnotationOutcome, string(record))
	err := p.Client.Patch(ctx, written, client.MergeFromWithOptions(p.job, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return nil // That change's event follows.
	} else if err == nil {
		p.writes.record(p.job, written, p.now)
	}
	return err
}

// copyPayload puts a MiningResult's payload in its spec too, where etcd has room for both.
func (p *pass) copyPayload(ctx context.Context, name string) error {
	var stored v1alpha1.MiningResult
	if err := p.Live.Get(ctx, client.ObjectKey{Namespace: p.job.Namespace, Name: name}, &stored); err != nil || !metav1.IsControlledBy(&stored, p.job) {
		return err
	}
	kept := stored.DeepCopy()
	delete(kept.Labels, labelNoBackup)
	if text, _ := json.Marshal(kept); len(text)+base64.StdEncoding.EncodedLen(len(kept.Status.Payload)) <= protocol.MaxObject {
		kept.Spec.Payload = kept.Status.Payload
	}
	if equality.Semantic.DeepEqual(kept, &stored) {
		return nil
	}
	return p.Client.Patch(ctx, kept, client.MergeFrom(&stored))
}

// keptResults names the MiningResults of job's last two successful runs.
func keptResults(job *v1alpha1.MiningJob) (names []string) {
	for _, success := range []*v1alpha1.Success{job.Status.LastSuccess, job.Status.PreviousSuccess} {
		if success != nil {
			names = append(names, success.Results...)
		}
	}
	return names
}
