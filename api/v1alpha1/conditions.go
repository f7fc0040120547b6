package v1alpha1

// The types of conditions. Reconciling and Stalled are present only while true, and never together.
const (
	// ConditionReady is true once a job's result is in, and while a schedule can start jobs.
	ConditionReady = "Ready"
	// ConditionReconciling is true while a run waits or works.
	ConditionReconciling = "Reconciling"
	// ConditionStalled is true when nothing more will happen until the spec changes.
	ConditionStalled = "Stalled"
	// ConditionSuspended stands in place of Ready while a job is suspended. With Ready false, Flux would
	// wait for the job until its timeout.
	ConditionSuspended = "Suspended"
	// ConditionLastRunSucceeded tells how the latest finished slot of a schedule ended.
	ConditionLastRunSucceeded = "LastRunSucceeded"
	// ConditionDelayed is present, and true, while a slot of a schedule is held up.
	ConditionDelayed = "Delayed"
)

// The reasons of a run that waits or works.
const (
	ReasonStarting          = "Starting"
	ReasonQueued            = "Queued"
	ReasonInadmissible      = "Inadmissible"
	ReasonPreempted         = "Preempted"
	ReasonQuotaExceeded     = "QuotaExceeded"
	ReasonCreateRefused     = "CreateRefused"
	ReasonUnschedulable     = "Unschedulable"
	ReasonImagePullFailed   = "ImagePullFailed"
	ReasonSecretNotFound    = "SecretNotFound"
	ReasonConfigMapNotFound = "ConfigMapNotFound"
	ReasonClaimNotFound     = "ClaimNotFound"
	ReasonMountFailed       = "MountFailed"
	ReasonPodNotStarting    = "PodNotStarting"
	ReasonRunning           = "Running"
	ReasonRetrying          = "Retrying"
	ReasonRestoring         = "Restoring"
	ReasonSuspended         = "Suspended"
)

// The reasons of a run that has ended. A failure that the miner reports itself has its fault.Kind,
// such as InvalidData, as the reason.
const (
	ReasonSucceeded     = "Succeeded"
	ReasonOutOfMemory   = "OutOfMemory"
	ReasonEvicted       = "Evicted"
	ReasonPodFailed     = "PodFailed"
	ReasonResultLost    = "ResultLost"
	ReasonInvalidResult = "InvalidResult"
	ReasonReplaced      = "Replaced"
)

// The reasons that only a schedule has.
const (
	ReasonScheduled       = "Scheduled"
	ReasonInvalidSchedule = "InvalidSchedule"
	ReasonJobActive       = "JobActive"
	ReasonDataLate        = "DataLate"
	ReasonSlotMissed      = "SlotMissed"
)
