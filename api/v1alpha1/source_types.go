package v1alpha1

// Source is one place that holds data.
//
// +kubebuilder:validation:XValidation:rule="[has(self.inline), has(self.configMap), has(self.volume), has(self.http), has(self.s3), has(self.gcs), has(self.azure), has(self.postgres)].exists_one(set, set)",message="source needs exactly one of inline, configMap, volume, http, s3, gcs, azure and postgres"
type Source struct {
	// Inline is the data itself, up to 128 KiB.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=131072
	// +kubebuilder:validation:XValidation:rule="size(bytes(self)) <= 131072",message="inline holds at most 128 KiB: use a configMap or a volume for more"
	// +optional
	Inline string `json:"inline,omitempty"`

	// ConfigMap is one key of a ConfigMap. Editing the ConfigMap starts no run.
	// +optional
	ConfigMap *ConfigMapKey `json:"configMap,omitempty"`

	// Volume is a file, a folder or a glob on a PersistentVolumeClaim.
	// +optional
	Volume *VolumePath `json:"volume,omitempty"`

	// HTTP is a file on a web server.
	// +optional
	HTTP *HTTPSource `json:"http,omitempty"`

	// S3 is an object, a prefix or a glob in S3 or a compatible store.
	// +optional
	S3 *S3Location `json:"s3,omitempty"`

	// GCS is an object, a prefix or a glob in Google Cloud Storage.
	// +optional
	GCS *GCSLocation `json:"gcs,omitempty"`

	// Azure is a blob, a prefix or a glob in Azure Blob Storage.
	// +optional
	Azure *AzureLocation `json:"azure,omitempty"`

	// Postgres is the rows of a PostgreSQL query.
	// +optional
	Postgres *PostgresSource `json:"postgres,omitempty"`
}

// ConfigMapKey is one key of a ConfigMap.
type ConfigMapKey struct {
	// Name is the ConfigMap's name.
	// +required
	Name ObjectName `json:"name"`

	// Key is the key, in data or binaryData. It serves as the file's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	// +required
	Key string `json:"key"`
}

// VolumePath is a path on a PersistentVolumeClaim.
type VolumePath struct {
	// ClaimName is the claim's name.
	// +required
	ClaimName ObjectName `json:"claimName"`

	// Path starts at the volume's root. Unset, it is the root.
	// +kubebuilder:validation:MaxLength=1024
	// +kubebuilder:validation:XValidation:rule="!self.startsWith('/') && !('/' + self + '/').contains('/../')",message="path must be relative to the volume's root, without '..'"
	// +optional
	Path string `json:"path,omitempty"`
}

// HTTPSource is a file on a web server.
type HTTPSource struct {
	// URL is the file's address.
	// +kubebuilder:validation:MaxLength=8192
	// +kubebuilder:validation:XValidation:rule="self.matches('^https?://[^/?#@]+([/?#].*)?$')",message="url must start with http:// or https:// and a host; credentials belong in a Secret"
	// +required
	URL string `json:"url"`

	// SecretName names a Secret with bearerToken, or username and password, and optionally ca.crt.
	// Unset, the request is anonymous.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`
}

// S3Location is a place in S3 or a compatible store.
type S3Location struct {
	// URL has the form s3://bucket/path.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:XValidation:rule="self.matches('^s3://[^/?#@]+(/.*)?$')",message="url must have the form s3://bucket/path"
	// +required
	URL string `json:"url"`

	// Endpoint is the address of a compatible store. Unset, it is AWS.
	// +optional
	Endpoint Endpoint `json:"endpoint,omitempty"`

	// Region is the bucket's region. Unset, it is the AWS SDK's default, or else us-east-1.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Region string `json:"region,omitempty"`

	// SecretName names a Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and optionally
	// AWS_SESSION_TOKEN and ca.crt. Unset, the pod's workload identity applies, if it has one.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`
}

// GCSLocation is a place in Google Cloud Storage.
type GCSLocation struct {
	// URL has the form gs://bucket/path.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:XValidation:rule="self.matches('^gs://[^/?#@]+(/.*)?$')",message="url must have the form gs://bucket/path"
	// +required
	URL string `json:"url"`

	// Endpoint is the address of a private endpoint or an emulator. Unset, it is Google's public one.
	// +optional
	Endpoint Endpoint `json:"endpoint,omitempty"`

	// SecretName names a Secret with a service account's key, under any name that ends in .json, and
	// optionally ca.crt. Unset, the pod's workload identity applies, if it has one.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`
}

// AzureLocation is a place in Azure Blob Storage.
type AzureLocation struct {
	// URL has the form az://container/path.
	// +kubebuilder:validation:MaxLength=2048
	// +kubebuilder:validation:XValidation:rule="self.matches('^az://[^/?#@]+(/.*)?$')",message="url must have the form az://container/path"
	// +required
	URL string `json:"url"`

	// Account is the name of the storage account.
	// +kubebuilder:validation:Pattern=`^[a-z0-9]{3,24}$`
	// +required
	Account string `json:"account"`

	// Endpoint is the account's address in another cloud or an emulator. Unset, it is in Azure's
	// public cloud.
	// +optional
	Endpoint Endpoint `json:"endpoint,omitempty"`

	// SecretName names a Secret with AZURE_STORAGE_KEY, AZURE_STORAGE_SAS_TOKEN or
	// AZURE_STORAGE_CONNECTION_STRING, and optionally ca.crt. Unset, the pod's workload identity
	// applies, if it has one.
	// +optional
	SecretName ObjectName `json:"secretName,omitempty"`
}

// Endpoint is the address of an object store.
//
// +kubebuilder:validation:MaxLength=2048
// +kubebuilder:validation:XValidation:rule="size(self) == 0 || self.matches('^https?://[^/?#@]+([/?#].*)?$')",message="endpoint must start with http:// or https:// and a host; credentials belong in a Secret"
type Endpoint string

// PostgresSource is the rows of a PostgreSQL query.
type PostgresSource struct {
	// SecretName names a Secret with uri, and optionally ca.crt.
	// +required
	SecretName ObjectName `json:"secretName"`

	// Query runs in a read-only transaction. It may use the window's bounds as @from and @to.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=65536
	// +required
	Query string `json:"query"`
}
