package v1alpha1

// Output says where the files with the whole result go.
//
// +kubebuilder:validation:XValidation:rule="has(self.s3) != has(self.volume)",message="output needs exactly one of s3 and volume"
type Output struct {
	// Formats lists the files to write, one for each format.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=4
	// +kubebuilder:validation:items:Enum=CSV;JSON;HTML;SPMF
	// +kubebuilder:default={CSV}
	// +listType=set
	// +optional
	Formats []string `json:"formats,omitempty"`

	// S3 is a prefix in a bucket.
	// +optional
	S3 *S3Location `json:"s3,omitempty"`

	// Volume is a folder on a PersistentVolumeClaim.
	// +optional
	Volume *VolumePath `json:"volume,omitempty"`
}
