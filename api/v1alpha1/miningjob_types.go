package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A MiningJob finds the most valuable itemsets in one data set, and holds them in its status.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=mj,categories=paydirt
// +kubebuilder:printcolumn:name="Algorithm",type=string,JSONPath=`.spec.algorithm`
// +kubebuilder:printcolumn:name="K",type=integer,JSONPath=`.spec.k`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[0].reason`
// +kubebuilder:printcolumn:name="Itemsets",type=integer,JSONPath=`.status.itemsetCount`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.conditions[0].message`
type MiningJob struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec says what to mine. A change to anything that decides the result, or to output, starts a new run.
	// +required
	Spec MiningJobSpec `json:"spec"`

	// Status describes the latest run.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status MiningJobStatus `json:"status,omitzero"`
}

// MiningJobList is a list of MiningJobs.
//
// +kubebuilder:object:root=true
type MiningJobList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []MiningJob `json:"items"`
}

// MiningJobSpec says what to mine, and how to run it.
//
// +kubebuilder:validation:XValidation:rule="self.algorithm == 'SFU' || has(self.k)",message="k is required for TKO and TKU",fieldPath=".k"
// +kubebuilder:validation:XValidation:rule="self.algorithm != 'SFU' || !has(self.k)",message="k must not be set for SFU, which returns the whole skyline",fieldPath=".k"
// +kubebuilder:validation:XValidation:rule="!has(self.k) || self.k <= 20000 || has(self.output)",message="output is required where k is above 20000, because the result would not fit in the cluster",fieldPath=".output"
// +kubebuilder:validation:XValidation:rule="self.shards == 1 || !has(self.output) || has(self.output.s3) || has(self.output.gcs) || has(self.output.azure) || has(self.output.volume)",message="with shards, output needs a place for files, where the shards leave their parts",fieldPath=".output"
// +kubebuilder:validation:XValidation:rule="self.shards == 1 || !(has(self.dataset.source.postgres) || has(self.dataset.items) && has(self.dataset.items.source.postgres) || has(self.dataset.lookups) && self.dataset.lookups.exists(l, has(l.source.postgres)))",message="a postgres source can't be sharded, because each shard's query might see other rows",fieldPath=".shards"
// +kubebuilder:validation:XValidation:rule="!has(self.groupBy) || has(self.dataset.columns) || has(self.dataset.format) && self.dataset.format == 'Baskets'",message="groupBy needs order lines: set dataset.columns",fieldPath=".groupBy"
// +kubebuilder:validation:XValidation:rule="self.algorithm != 'SFU' || !has(self.constraints) || !has(self.constraints.disjoint) || !self.constraints.disjoint",message="disjoint has no meaning for SFU, which returns the whole skyline",fieldPath=".constraints.disjoint"
type MiningJobSpec struct {
	// Algorithm is TKO or TKU for the k itemsets of highest utility, or SFU for the skyline of
	// utility and support. TKO and TKU give the same result, and TKO is faster.
	// +kubebuilder:validation:Enum=TKO;TKU;SFU
	// +kubebuilder:default=TKO
	// +optional
	Algorithm string `json:"algorithm,omitempty"`

	// K is the number of itemsets to find. All that tie with the k-th are kept. TKO and TKU require
	// it, and SFU refuses it.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000
	// +optional
	K int32 `json:"k,omitempty"`

	// Dataset says where the transactions are, and how to read them.
	// +required
	Dataset Dataset `json:"dataset"`

	// Constraints narrow the itemsets that compete. They apply inside the search, so the result is
	// exact. Unset, every itemset competes.
	// +optional
	Constraints Constraints `json:"constraints,omitzero"`

	// GroupBy gives one result for each group of lines, such as each store or month(sold_at). Unset,
	// all lines are one group.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	GroupBy []Expression `json:"groupBy,omitempty"`

	// PerItem gives one list for each item: its best itemsets, with their confidence.
	// +optional
	PerItem bool `json:"perItem,omitempty"`

	// Track lists itemsets whose figures go in status.tracked, whatever their rank. No constraint but
	// exclude applies to them.
	// +kubebuilder:validation:MaxItems=1000
	// +listType=atomic
	// +optional
	Track []Bundle `json:"track,omitempty"`

	// Output writes the whole result to files or a table. Unset, the result is kept only in the cluster.
	// Required where k is above 20000.
	// +optional
	Output *Output `json:"output,omitempty"`

	// Shards is the number of pods that share the search. Each reads the whole data set and, with
	// groupBy, keeps only its own groups.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=64
	// +kubebuilder:default=1
	// +optional
	Shards int32 `json:"shards,omitempty"`

	// Rerun starts a new run whenever it gets a new value. Removing it does nothing.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Rerun string `json:"rerun,omitempty"`

	// Timeout limits the time that each pod works, such as 30m or 2h. Time spent waiting for a node
	// does not count. Unset, there is no limit.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="self.matches('^[+]?([0-9]*[.]?[0-9]*([hm]|[nuµm]?s))+$') && duration(self) > duration('0s')",message="timeout must be a positive duration in h, m and s, such as 90m"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`

	// Suspend stops a run that has not ended, and removes its pods. On resuming, the search starts over.
	// +optional
	Suspend bool `json:"suspend,omitempty"`

	// TTLSecondsAfterFinished removes the pods this long after a run ends. The MiningJob and its
	// result stay. Unset, the pods stay until the next run.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`

	// Pod adjusts the miner pods.
	// +optional
	Pod Pod `json:"pod,omitzero"`
}

// Bundle lists the ids of one itemset's items.
//
// +kubebuilder:validation:MinItems=1
// +kubebuilder:validation:MaxItems=256
// +kubebuilder:validation:items:MinLength=1
// +kubebuilder:validation:items:MaxLength=1024
// +listType=atomic
type Bundle []string

// Pod adjusts the miner pods. The image is the administrator's to choose.
type Pod struct {
	// Resources sizes each pod. The miner takes its thread count and its memory target from the
	// limits. A resource that is not named here has the operator's default.
	// +optional
	Resources Resources `json:"resources,omitzero"`

	// ServiceAccountName names the pods' service account, as for workload identity. Unset, each run
	// gets its own, which may only report that run's result.
	// +optional
	ServiceAccountName ObjectName `json:"serviceAccountName,omitempty"`

	// NodeSelector limits the pods to nodes with these labels.
	// +optional
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations let the pods run on tainted nodes.
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// PriorityClassName names the pods' PriorityClass. Unset, they have the cluster's default.
	// +optional
	PriorityClassName ObjectName `json:"priorityClassName,omitempty"`

	// Labels are added to the pods.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations are added to the pods.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// SecurityContext says whom the pods run as, to match the files on a volume.
	// +optional
	SecurityContext SecurityContext `json:"securityContext,omitzero"`
}

// Resources are the requests and limits of the miner's container.
// ---
// The rules also refuse an exponent of three digits or more, which takes unbounded time to compare.
type Resources struct {
	// Requests is what the scheduler sets aside for each pod.
	// +kubebuilder:validation:MaxProperties=8
	// +kubebuilder:validation:XValidation:rule="self.all(name, type(self[name]) == int || !self[name].matches('[eE].{3}') && isQuantity(self[name]))",message="each request must be a quantity, such as 500m or 2Gi"
	// +optional
	Requests corev1.ResourceList `json:"requests,omitempty"`

	// Limits is the most that each pod may use.
	// +kubebuilder:validation:MaxProperties=8
	// +kubebuilder:validation:XValidation:rule="self.all(name, type(self[name]) == int || !self[name].matches('[eE].{3}') && isQuantity(self[name]))",message="each limit must be a quantity, such as 500m or 2Gi"
	// +optional
	Limits corev1.ResourceList `json:"limits,omitempty"`
}

// SecurityContext says whom the miner runs as. It never runs as root.
type SecurityContext struct {
	// RunAsUser is the user ID. Unset, it is the image's.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	RunAsUser *int64 `json:"runAsUser,omitempty"`

	// RunAsGroup is the group ID. Unset, it is the image's.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	RunAsGroup *int64 `json:"runAsGroup,omitempty"`

	// FSGroup is the group that is given the volumes' files. Unset, their owners stay as they are.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=2147483647
	// +optional
	FSGroup *int64 `json:"fsGroup,omitempty"`
}

// ObjectName is the name of another object. One that has a namespace is in the MiningJob's.
//
// +kubebuilder:validation:MaxLength=253
// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
type ObjectName string
