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

	// JobTemplate is the job to create. A change applies to later jobs only.
	// +required
	JobTemplate JobTemplate `json:"jobTemplate"`
}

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

	// LastRun names the job that was created last.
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
}
