package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// A MiningResult is where one miner pod gets its task and reports to the operator. The operator
// creates it, and its MiningJob owns it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Job",type=string,JSONPath=`.metadata.ownerReferences[0].name`
// +kubebuilder:printcolumn:name="Stage",type=string,JSONPath=`.status.progress.stage`
// +kubebuilder:printcolumn:name="Percent",type=integer,JSONPath=`.status.progress.percent`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type MiningResult struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec is the run's task. Only the first shard's MiningResult has the job, and all pods read it there.
	// +optional
	Spec MiningResultSpec `json:"spec,omitzero"`

	// Status is written by the pod.
	// +kubebuilder:default={}
	// +optional
	Status MiningResultStatus `json:"status,omitzero"`
}

// MiningResultList is a list of MiningResults.
//
// +kubebuilder:object:root=true
type MiningResultList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []MiningResult `json:"items"`
}

// MiningResultSpec is a run's task.
type MiningResultSpec struct {
	// Job is the MiningJob's spec for this run, with window.last turned into from and to.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	Job *MiningJobSpec `json:"job,omitempty"`

	// OutputName is the name, without an ending, of the files that spec.output asks for.
	// +kubebuilder:validation:MaxLength=200
	// +optional
	OutputName string `json:"outputName,omitempty"`

	// Schedule names the MiningSchedule that created the job. It is unset for a job that stands alone.
	// +optional
	Schedule string `json:"schedule,omitempty"`

	// Slot is the time that the schedule created the job for.
	// +optional
	Slot *metav1.Time `json:"slot,omitempty"`

	// Payload is a copy of status.payload, for a backup that is restored without statuses. The operator
	// sets it after a successful run, where the object has room for both.
	// +optional
	Payload []byte `json:"payload,omitempty"`
}

// MiningResultStatus is what a miner pod reports.
//
// +kubebuilder:validation:XValidation:rule="!has(oldSelf.payload) || has(self.payload) && self.payload == oldSelf.payload",message="the payload is written only once"
type MiningResultStatus struct {
	// Progress is first set when the pod starts.
	// +optional
	Progress *Progress `json:"progress,omitempty"`

	// Usage comes with each report of progress, and when the pod ends.
	// +optional
	Usage *PodUsage `json:"usage,omitempty"`

	// Digest tells the data that a shard read from any other.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Digest string `json:"digest,omitempty"`

	// Border is what a shard has proven so far. Shards with the same digest prune by it.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Border []Step `json:"border,omitempty"`

	// Payload is the compressed result, of at most 1 MiB. It is unset until the pod has finished.
	// ---
	// A pattern stands in for the format "byte", which CEL decodes with the wrong base64 alphabet.
	// +kubebuilder:validation:Format=""
	// +kubebuilder:validation:Pattern=`^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$`
	// +kubebuilder:validation:MaxLength=1398104
	// +optional
	Payload []byte `json:"payload,omitempty"`
}

// Step is one step of a border.
type Step struct {
	// Count is a number of itemsets or, on a skyline, a support.
	Count int64 `json:"count"`

	// Utility is the utility that they reach, in the data's smallest unit.
	Utility int64 `json:"utility"`
}
