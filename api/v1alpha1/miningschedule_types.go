package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// A MiningSchedule creates MiningJobs on a cron schedule, as a CronJob creates Jobs.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=msched,categories=paydirt
// +kubebuilder:printcolumn:name="Schedule",type=string,JSONPath=`.spec.schedule`
// +kubebuilder:printcolumn:name="Time zone",type=string,JSONPath=`.spec.timeZone`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Last run",type=string,JSONPath=`.status.lastRun`
// +kubebuilder:printcolumn:name="Last outcome",type=string,JSONPath=`.status.conditions[?(@.type=="LastRunSucceeded")].reason`
// +kubebuilder:printcolumn:name="Last success",type=date,JSONPath=`.status.lastSuccessfulTime`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type MiningSchedule struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says when to create which job.
	// +required
	Spec MiningScheduleSpec `json:"spec"`

	// Status describes the schedule's jobs.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status MiningScheduleStatus `json:"status,omitzero"`
}

// MiningScheduleList is a list of MiningSchedules.
//
// +kubebuilder:object:root=true
type MiningScheduleList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []MiningSchedule `json:"items"`
}

// ConcurrencyPolicy says what happens when a slot comes while a job is still active.
//
// +kubebuilder:validation:Enum=Allow;Forbid;Replace
type ConcurrencyPolicy string

// The concurrency policies, as on a CronJob.
const (
	AllowConcurrent   ConcurrencyPolicy = "Allow"
	ForbidConcurrent  ConcurrencyPolicy = "Forbid"
	ReplaceConcurrent ConcurrencyPolicy = "Replace"
)

// MiningScheduleSpec says when to create which job.
type MiningScheduleSpec struct {
	// Schedule is a cron expression of five fields, or one of @hourly, @daily, @weekly, @monthly and @yearly.
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:XValidation:rule="self.matches('^ *(@(hourly|daily|midnight|weekly|monthly|yearly|annually)|([-*?,/0-9A-Za-z]+ +){4}[-*?,/0-9A-Za-z]+) *$')",message="schedule must be five cron fields, such as '0 6 * * MON', or a name such as @daily; a time zone goes in timeZone"
	// +required
	Schedule string `json:"schedule"`

	// TimeZone, such as Europe/Paris, is the zone that the schedule's times are in.
	// +kubebuilder:default=UTC
	// +optional
	TimeZone TimeZone `json:"timeZone,omitempty"`

	// ConcurrencyPolicy says what happens when a slot comes while a job is still active: Allow runs
	// both, Forbid waits for the active job to end, and Replace deletes it. A job that is stuck
	// waiting is failed and replaced under each.
	// +kubebuilder:default=Forbid
	// +optional
	ConcurrencyPolicy ConcurrencyPolicy `json:"concurrencyPolicy,omitempty"`

	// StartingDeadlineSeconds is how late a slot may start. Unset, the latest missed slot starts
	// however late it is.
	// +kubebuilder:validation:Minimum=0
	// +optional
	StartingDeadlineSeconds *int64 `json:"startingDeadlineSeconds,omitempty"`

	// SuccessfulJobsHistoryLimit is the number of successful jobs to keep, with their results.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	// +kubebuilder:default=3
	// +optional
	SuccessfulJobsHistoryLimit *int32 `json:"successfulJobsHistoryLimit,omitempty"`

	// FailedJobsHistoryLimit is the number of failed jobs to keep.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	// +kubebuilder:default=1
	// +optional
	FailedJobsHistoryLimit *int32 `json:"failedJobsHistoryLimit,omitempty"`

	// Suspend keeps slots from starting. It does not affect active jobs or rerun.
	// +optional
	Suspend bool `json:"suspend,omitempty"`

	// Rerun starts a job now whenever it gets a new value, subject to concurrencyPolicy. Removing it
	// does nothing.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Rerun string `json:"rerun,omitempty"`

	// Backfill runs past slots, each over its own window, whenever its from, to or id gets a new value.
	// Removing it starts no more of them.
	// +optional
	Backfill *Backfill `json:"backfill,omitempty"`

	// JobTemplate is the job to create. A change applies to later jobs only.
	// +required
	JobTemplate JobTemplate `json:"jobTemplate"`
}

// Backfill asks for the slots of a span of time.
//
// +kubebuilder:validation:XValidation:rule="size(self.from) > 10 || size(self.to) > 10 || self.from < self.to",message="from must be before to, which is exclusive"
type Backfill struct {
	// From is the inclusive start. It is in the schedule's time zone, unless it names one.
	// +required
	From Bound `json:"from"`

	// To is the exclusive end. Slots that have not come when the backfill begins are left out.
	// +required
	To Bound `json:"to"`

	// Parallelism is the most slots that run at once. Unset, it is 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	// +optional
	Parallelism int32 `json:"parallelism,omitempty"`

	// ID tells this request from an earlier one for the same span.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	ID string `json:"id,omitempty"`
}

// BackfillStatus tells how far spec.backfill has come. It is done once next and active are both unset.
type BackfillStatus struct {
	// Request is a hash of the from, to and id that this status describes.
	Request string `json:"request"`

	// Next is the first slot that has not been started.
	// +optional
	Next *metav1.Time `json:"next,omitempty"`

	// To is the exclusive end of the slots to run.
	// +optional
	To *metav1.Time `json:"to,omitempty"`

	// Active lists the slots that have been started and have not ended.
	// +listType=atomic
	// +optional
	Active []metav1.Time `json:"active,omitempty"`

	// Succeeded counts the slots that have succeeded.
	// +optional
	Succeeded int32 `json:"succeeded,omitempty"`

	// Failed counts the slots that have failed.
	// +optional
	Failed int32 `json:"failed,omitempty"`

	// Failures names the first 20 of those, each with its cause, as their jobs may be pruned.
	// +listType=atomic
	// +optional
	Failures []string `json:"failures,omitempty"`
}

// Done reports whether no slot is left to start or to end.
func (s *BackfillStatus) Done() bool { return s.Next == nil && len(s.Active) == 0 }

// JobTemplate describes the MiningJobs of a schedule.
type JobTemplate struct {
	// Metadata is copied to each job.
	// +optional
	Metadata JobMetadata `json:"metadata,omitzero"`

	// Spec is each job's spec. Its window.last becomes from and to, counted back from the slot.
	// +required
	Spec MiningJobSpec `json:"spec"`
}

// JobMetadata is the metadata that a schedule gives its jobs.
type JobMetadata struct {
	// Labels are added to each job.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations are added to each job.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// MiningScheduleStatus describes a schedule's jobs.
type MiningScheduleStatus struct {
	// ObservedGeneration is the generation that this status describes, or -1 before the operator has
	// seen the schedule.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions holds Ready, Stalled or Reconciling while one of them is true, Delayed while a slot
	// is held up, and LastRunSucceeded once a job has ended.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// Active names the jobs that have not ended.
	// +listType=atomic
	// +optional
	Active []string `json:"active,omitempty"`

	// LastScheduleTime is the latest slot that a job was created for.
	// +optional
	LastScheduleTime *metav1.Time `json:"lastScheduleTime,omitempty"`

	// NextScheduleTime is the next slot. It is unset while the schedule is suspended.
	// +optional
	NextScheduleTime *metav1.Time `json:"nextScheduleTime,omitempty"`

	// Rerun is the last value of spec.rerun that a job was created for.
	// +optional
	Rerun string `json:"rerun,omitempty"`

	// Reruns counts the jobs that spec.rerun has started. It is part of their names.
	// +optional
	Reruns int32 `json:"reruns,omitempty"`

	// Backfill tells how far spec.backfill has come.
	// +optional
	Backfill *BackfillStatus `json:"backfill,omitempty"`

	// LastRun names the job that was last created for a new slot or a rerun.
	// +optional
	LastRun string `json:"lastRun,omitempty"`

	// LastFinishedRun names the job of the latest slot that has ended, which LastRunSucceeded describes.
	// +optional
	LastFinishedRun string `json:"lastFinishedRun,omitempty"`

	// LastFinishedSlot is that job's slot.
	// +optional
	LastFinishedSlot *metav1.Time `json:"lastFinishedSlot,omitempty"`

	// LastSuccessfulRun names the job of the latest slot that has a result.
	// +optional
	LastSuccessfulRun string `json:"lastSuccessfulRun,omitempty"`

	// LastSuccessfulSlot is that job's slot.
	// +optional
	LastSuccessfulSlot *metav1.Time `json:"lastSuccessfulSlot,omitempty"`

	// LastSuccessfulTime is when that job succeeded.
	// +optional
	LastSuccessfulTime *metav1.Time `json:"lastSuccessfulTime,omitempty"`

	// PreviousSuccessfulRun names the job of the latest slot before that one that has a result.
	// +optional
	PreviousSuccessfulRun string `json:"previousSuccessfulRun,omitempty"`

	// BundlesDigest is that of the latest result that had any data.
	// +optional
	BundlesDigest string `json:"bundlesDigest,omitempty"`

	// BundlesChangedTime is when a result last had an itemset more or less than the one before it.
	// +optional
	BundlesChangedTime *metav1.Time `json:"bundlesChangedTime,omitempty"`
}
