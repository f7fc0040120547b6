package v1alpha1

import "time"

// Schedule returns the name of the MiningSchedule that created the job, shortened as in
// [LabelSchedule], or "" for a job that stands alone.
func (j *MiningJob) Schedule() string { return j.Labels[LabelSchedule] }

// Slot returns the time that a schedule created the job for, or the zero time for a job that stands
// alone. Several jobs may have the same slot.
func (j *MiningJob) Slot() time.Time {
	if j.Schedule() == "" {
		return time.Time{}
	}
	if slot, err := time.Parse(time.RFC3339, j.Annotations[AnnotationSlot]); err == nil {
		return slot.UTC()
	}
	return j.CreationTimestamp.UTC()
}
