package v1alpha1

// Output says where the files with the whole result go.
//
// +kubebuilder:validation:XValidation:rule="[has(self.s3), has(self.gcs), has(self.azure), has(self.volume)].exists_one(set, set)",message="output needs exactly one of s3, gcs, azure and volume"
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

	// GCS is a prefix in a bucket of Google Cloud Storage.
	// +optional
	GCS *GCSLocation `json:"gcs,omitempty"`

	// Azure is a prefix in a container of Azure Blob Storage.
	// +optional
	Azure *AzureLocation `json:"azure,omitempty"`

	// Volume is a folder on a PersistentVolumeClaim.
	// +optional
	Volume *VolumePath `json:"volume,omitempty"`
}
