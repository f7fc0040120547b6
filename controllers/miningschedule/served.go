package miningschedule

import (
	"cmp"
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// served is the value of [v1alpha1.AnnotationServed]: the slots and the requests that need no more work.
// A backup often leaves out the status, and their jobs may have been pruned or be restored later.
type served struct {
	Slot     *metav1.Time `json:"slot,omitempty"`
	Rerun    string       `json:"rerun,omitempty"`
	Reruns   int32        `json:"reruns,omitempty"`
	Backfill string       `json:"backfill,omitempty"`
}

// recallServed starts the status of a restored schedule, so that it serves nothing twice.
func (p *pass) recallServed() {
	status := &p.schedule.Status
	var past served
	if status.ObservedGeneration >= 0 || json.Unmarshal([]byte(p.schedule.Annotations[v1alpha1.AnnotationServed]), &past) != nil {
		return
	}
	status.LastScheduleTime, status.Rerun, status.Reruns = past.Slot, past.Rerun, past.Reruns
	if past.Backfill != "" {
		status.Backfill = &v1alpha1.BackfillStatus{Request: past.Backfill}
	}
}

// recordServed copies from the saved status what recallServed needs.
func (p *pass) recordServed(ctx context.Context) error {
	status := &p.schedule.Status
	done := served{Slot: status.LastScheduleTime, Rerun: status.Rerun, Reruns: status.Reruns}
	if status.Backfill != nil && status.Backfill.Done() {
		done.Backfill = status.Backfill.Request
	}
	record, _ := json.Marshal(done) // Strings, numbers and times always encode.
	if cmp.Or(p.schedule.Annotations[v1alpha1.AnnotationServed], "{}") == string(record) {
		return nil
	}
	marked := p.schedule.DeepCopy()
	metav1.SetMetaDataAnnotation(&marked.ObjectMeta, v1alpha1.AnnotationServed, string(record))
	return writeError("annotating the schedule", p.Client.Patch(ctx, marked, client.MergeFromWithOptions(p.schedule, client.MergeFromWithOptimisticLock{})))
}
