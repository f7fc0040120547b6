package v1alpha1

// Output says where the whole result goes: to files in one place, to a table, or to both.
//
// +kubebuilder:validation:XValidation:rule="[has(self.s3), has(self.gcs), has(self.azure), has(self.volume)].filter(set, set).size() in (has(self.postgres) ? [0, 1] : [1])",message="output needs exactly one of s3, gcs, azure and volume, or postgres, or both"
// +kubebuilder:validation:XValidation:rule="!has(self.latest) || has(self.s3) || has(self.gcs) || has(self.azure) || has(self.volume)",message="latest needs a place for files",fieldPath=".latest"
type Output struct {
	// Formats lists the files to write, one for each format.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=5
	// +kubebuilder:validation:items:Enum=CSV;JSON;HTML;SPMF;Parquet
	// +kubebuilder:default={CSV}
	// +listType=set
	// +optional
	Formats []string `json:"formats,omitempty"`

	// Latest, such as bundles, also keeps bundles.csv and so on for each format. They are replaced
	// whole, and never by an older slot or an empty data set. Unset, each run has only its own files.
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-._A-Za-z0-9]{0,99}$`
	// +optional
	Latest string `json:"latest,omitempty"`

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

	// Postgres is a table that gets a row for each itemset. With shards, it needs a place for files too.
	// +optional
	Postgres *PostgresTable `json:"postgres,omitempty"`
}

// HasFiles reports whether the output has a place for files.
func (o *Output) HasFiles() bool {
	return o.S3 != nil || o.GCS != nil || o.Azure != nil || o.Volume != nil
}

// PostgresTable is a table in which a run replaces its slot's rows or, outside a schedule, its job's.
type PostgresTable struct {
	// SecretName names a Secret with uri, and optionally ca.crt.
	// +required
	SecretName ObjectName `json:"secretName"`

	// Table is the table's name, such as analytics.bundles. It is created if need be.
	// +kubebuilder:validation:Pattern=`^([A-Za-z_][A-Za-z0-9_]{0,62}[.])?[A-Za-z_][A-Za-z0-9_]{0,62}$`
	// +required
	Table string `json:"table"`
}
