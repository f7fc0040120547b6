package v1alpha1

// The labels on what the operator creates.
const (
	// LabelJobUID holds the UID of the MiningJob that an object belongs to.
	LabelJobUID = "mining.paydirt.dev/job-uid"
	// LabelJob holds that MiningJob's name, shortened where it has more than 63 characters.
	LabelJob = "mining.paydirt.dev/job"
	// LabelAttempt holds the attempt number of the run that an object belongs to.
	LabelAttempt = "mining.paydirt.dev/attempt"
	// LabelScheduleUID holds the UID of the MiningSchedule that created a MiningJob.
	LabelScheduleUID = "mining.paydirt.dev/schedule-uid"
	// LabelSchedule holds that MiningSchedule's name, shortened like [LabelJob].
	LabelSchedule = "mining.paydirt.dev/schedule"
)

// The labels of a MiningJob that reach its batch Job, for Kueue.
const (
	// LabelKueueQueue names a LocalQueue.
	LabelKueueQueue = "kueue.x-k8s.io/queue-name"
	// LabelKueuePriority names a WorkloadPriorityClass.
	LabelKueuePriority = "kueue.x-k8s.io/priority-class"
)

// AnnotationOutcome holds the operator's record of how a MiningJob's latest finished run ended. By it, a
// job that is restored from a backup without its status does not run again.
const AnnotationOutcome = "mining.paydirt.dev/outcome"

// AnnotationServed holds the operator's record of the slots, reruns and backfill that a MiningSchedule has
// served. By it, a schedule that is restored without its status does not serve them again.
const AnnotationServed = "mining.paydirt.dev/served"

// The annotations on a MiningJob that a MiningSchedule created.
const (
	// AnnotationSlot holds the time that the job was scheduled for, in RFC 3339.
	AnnotationSlot = "mining.paydirt.dev/slot"
	// AnnotationRerun holds the value of the schedule's spec.rerun that started the job.
	AnnotationRerun = "mining.paydirt.dev/rerun"
	// AnnotationBackfill holds status.backfill.request of the schedule's backfill that last ran the job.
	AnnotationBackfill = "mining.paydirt.dev/backfill"
)
