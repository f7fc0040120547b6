package miningschedule

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/condition"
)

// announce reports in Events what the saved status newly shows.
func (p *pass) announce() {
	before, after := &p.saved.Status, &p.schedule.Status
	for kind, troubled := range map[string]metav1.ConditionStatus{
		v1alpha1.ConditionStalled:          metav1.ConditionTrue,
		v1alpha1.ConditionDelayed:          metav1.ConditionTrue,
		v1alpha1.ConditionLastRunSucceeded: metav1.ConditionFalse,
	} {
		was, is := meta.FindStatusCondition(before.Conditions, kind), meta.FindStatusCondition(after.Conditions, kind)
		if is != nil && is.Status == troubled && (was == nil || was.Message != is.Message) {
			p.event(corev1.EventTypeWarning, nil, is.Reason, "%s", is.Message)
		}
	}
	if before.BundlesDigest != "" && before.BundlesDigest != after.BundlesDigest {
		p.event(corev1.EventTypeNormal, nil, "BundlesChanged", "itemsets have entered or left the result with MiningJob %s: see kubectl paydirt diff miningschedule/%s",
			after.LastSuccessfulRun, p.schedule.Name)
	}
	if was, is := before.Backfill, after.Backfill; is != nil && is.To != nil && is.Done() && (was == nil || was.Request != is.Request || !was.Done()) {
		if is.Failed == 0 {
			p.event(corev1.EventTypeNormal, nil, "BackfillSucceeded", "slots backfilled: %d", is.Succeeded)
		} else {
			p.event(corev1.EventTypeWarning, nil, "BackfillFailed", "slots backfilled: %d, and failed: %d; %s", is.Succeeded, is.Failed, is.Failures[0])
		}
	}
}

// event records an Event on the schedule. The related job may be nil.
func (p *pass) event(kind string, related runtime.Object, reason, format string, args ...any) {
	p.Recorder.Eventf(p.schedule, related, kind, reason, "Schedule", "%s", condition.Clip(fmt.Sprintf(format, args...)))
}
