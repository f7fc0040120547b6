package source

import "strings"

// A Secret holds the credentials of a remote source, under the keys of a Kubernetes Secret.
type Secret map[string]string

// The keys of a [Secret].
const (
	// KeyBearerToken, or else KeyUsername and KeyPassword, are for an HTTP server.
	KeyBearerToken = "bearerToken"
	KeyUsername    = "username"
	KeyPassword    = "password"
	// KeyAccessKeyID, KeySecretAccessKey and KeySessionToken are for S3.
	KeyAccessKeyID     = "AWS_ACCESS_KEY_ID"
	KeySecretAccessKey = "AWS_SECRET_ACCESS_KEY"
	KeySessionToken    = "AWS_SESSION_TOKEN"
	// KeyAzureKey, KeyAzureSAS or KeyAzureConnection is for Azure. For GCS, a key that ends in .json
	// holds the key of a service account.
	KeyAzureKey        = "AZURE_STORAGE_KEY"
	KeyAzureSAS        = "AZURE_STORAGE_SAS_TOKEN"
	KeyAzureConnection = "AZURE_STORAGE_CONNECTION_STRING"
	// KeyURI is the connection string of a PostgreSQL database.
	KeyURI = "uri"
	// KeyCA holds, as PEM, authorities to trust for any source.
	KeyCA = "ca.crt"
)

// Get returns the value of key without the line break that echo and editors leave at its end.
func (s Secret) Get(key string) string { return strings.TrimRight(s[key], "\r\n") }
