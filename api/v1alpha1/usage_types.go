package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Usage is what a run's pods took. Where a pod was replaced, only its successor counts.
type Usage struct {
	// PeakMemory is the most memory that any one pod held, such as 412Mi.
	PeakMemory string `json:"peakMemory"`

	// CPUTime is the sum over all pods and threads.
	CPUTime metav1.Duration `json:"cpuTime"`

	// Stages lists the stages that the run reached, in order.
	// +listType=atomic
	// +optional
	Stages []StageUsage `json:"stages,omitempty"`

	// Version is the miner's version.
	// +optional
	Version string `json:"version,omitempty"`
}

// StageUsage is how long a stage took.
type StageUsage struct {
	// Stage is Reading, Searching, Merging or Writing.
	Stage string `json:"stage"`

	// Time is that of the slowest pod.
	Time metav1.Duration `json:"time"`
}

// PodUsage is what one pod has taken so far.
// ---
// It holds plain numbers, because text that fails to parse would stop the operator's whole cache.
type PodUsage struct {
	// PeakBytes is the most memory that the process has held.
	PeakBytes int64 `json:"peakBytes"`

	// CPUMilliseconds is the sum over all threads.
	CPUMilliseconds int64 `json:"cpuMilliseconds"`

	// StageMilliseconds has the time in each stage.
	// +kubebuilder:validation:MaxProperties=8
	// +optional
	StageMilliseconds map[string]int64 `json:"stageMilliseconds,omitempty"`

	// Version is the miner's version.
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Version string `json:"version,omitempty"`
}
