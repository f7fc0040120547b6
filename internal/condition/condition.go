// Package condition writes conditions as kstatus reads them. It hides which conditions go with
// which state, so that no object is ever both Stalled and Reconciling.
package condition

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
)

// A State is how an object stands.
type State struct {
	// Holds is the one of Ready, Reconciling, Stalled and Suspended that is true.
	Holds   string
	Reason  string
	Message string
}

var kinds = []string{v1alpha1.ConditionReady, v1alpha1.ConditionReconciling, v1alpha1.ConditionStalled, v1alpha1.ConditionSuspended}

// Set makes conditions say state, and marks them all as describing generation.
func Set(conditions *[]metav1.Condition, state State, generation int64, now time.Time) {
	for _, kind := range kinds {
		if kind == state.Holds || kind == v1alpha1.ConditionReady && state.Holds != v1alpha1.ConditionSuspended {
			meta.SetStatusCondition(conditions, New(kind, kind == state.Holds, state.Reason, state.Message, now))
		} else {
			meta.RemoveStatusCondition(conditions, kind)
		}
	}
	Observe(*conditions, generation)
}

// Observe marks conditions as describing generation.
func Observe(conditions []metav1.Condition, generation int64) {
	for i := range conditions {
		conditions[i].ObservedGeneration = generation
	}
}

// New returns a condition that took its status at the given time.
func New(kind string, holds bool, reason, message string, at time.Time) metav1.Condition {
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	return metav1.Condition{
		Type: kind, Status: status, Reason: reason, Message: Clip(message), LastTransitionTime: metav1.NewTime(at).Rfc3339Copy(),
	}
}

// Get returns the state that conditions say. It is zero where there are none.
func Get(conditions []metav1.Condition) State {
	ready := cmp.Or(meta.FindStatusCondition(conditions, v1alpha1.ConditionReady), meta.FindStatusCondition(conditions, v1alpha1.ConditionSuspended))
	if ready == nil {
		return State{}
	}
	state := State{Reason: ready.Reason, Message: ready.Message}
	if i := slices.IndexFunc(kinds, func(kind string) bool { return meta.IsStatusConditionTrue(conditions, kind) }); i >= 0 {
		state.Holds = kinds[i]
	}
	return state
}

// Clip makes text one line that fits in an Event.
func Clip(text string) string {
	const limit, more = 1024, "..."
	text = strings.ReplaceAll(text, "\n", "; ")
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(more)], "") + more
}
