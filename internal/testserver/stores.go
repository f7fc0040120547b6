//go:build unix

package testserver

import (
	"crypto/rand"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/sas"

	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/store"
)

// A Store is an object store of any kind, with one empty bucket.
type Store struct {
	Scheme, Bucket, Endpoint string
	// Account is for Azure.
	Account string
	// Secret may do anything, and ReadOnly only list and read. The emulator of GCS asks for neither.
	Secret, ReadOnly source.Secret
}

// EachStore runs test on a store of each kind, listening at ip.
func EachStore(t *testing.T, ip string, test func(*testing.T, *Store)) {
	t.Run("S3", func(t *testing.T) { test(t, &StartS3(t, ip).Store) })
	t.Run("GCS", func(t *testing.T) { test(t, StartGCS(t, ip)) })
	t.Run("Azure", func(t *testing.T) { test(t, StartAzure(t, ip)) })
}

// StartGCS runs fake-gcs-server from PATH, listening at ip.
func StartGCS(t testing.TB, ip string) *Store {
	t.Helper()
	port := freePorts(t, ip, 1)[0]
	s := &Store{Scheme: "gs", Bucket: "lake", Endpoint: "http://" + net.JoinHostPort(ip, port)}
	server := exec.Command(program(t, "fake-gcs-server", "github.com/fsouza/fake-gcs-server with go install"),
		"-scheme=http", "-host="+ip, "-port="+port, "-backend=memory", "-log-level=error")
	serve(t, server, os.Kill, func() error {
		answer, err := http.Post(s.Endpoint+"/storage/v1/b", "application/json", strings.NewReader(`{"name": "lake"}`))
		if err != nil {
			return err
		}
		if answer.Body.Close(); answer.StatusCode != http.StatusOK {
			return errors.New(answer.Status)
		}
		return nil
	})
	return s
}

// StartAzure runs azurite-blob from PATH, listening at ip.
func StartAzure(t testing.TB, ip string) *Store {
	t.Helper()
	port, key := freePorts(t, ip, 1)[0], base64.StdEncoding.EncodeToString([]byte(rand.Text()))
	s := &Store{Scheme: "az", Bucket: "lake", Account: "shop", Endpoint: "http://" + net.JoinHostPort(ip, port), Secret: source.Secret{source.KeyAzureKey: key}}
	shared, err := container.NewSharedKeyCredential(s.Account, key)
	must(t, err)
	client, err := container.NewClientWithSharedKeyCredential(s.Endpoint+"/shop/lake", shared,
		&container.ClientOptions{ClientOptions: azcore.ClientOptions{Retry: policy.RetryOptions{MaxRetries: -1}}})
	must(t, err)
	signed, err := client.GetSASURL(sas.ContainerPermissions{Read: true, List: true}, time.Now().Add(time.Hour), nil)
	must(t, err)
	s.ReadOnly = source.Secret{source.KeyAzureSAS: signed[strings.IndexByte(signed, '?'):]}

	server := exec.Command(program(t, "azurite-blob", "azurite from npm"), "--blobHost", ip, "--blobPort", port,
		"--inMemoryPersistence", "--silent", "--disableTelemetry", "--skipApiVersionCheck")
	server.Dir, server.Env = t.TempDir(), append(os.Environ(), "AZURITE_ACCOUNTS="+s.Account+":"+key)
	serve(t, server, os.Kill, func() error {
		_, err := client.Create(t.Context(), nil)
		return err
	})
	return s
}

// URL returns the address of a path in the bucket.
func (s *Store) URL(path string) string { return s.Scheme + "://" + s.Bucket + "/" + path }

// At returns the location of a path in the bucket.
func (s *Store) At(path string) store.Location {
	return store.Location{URL: s.URL(path), Endpoint: s.Endpoint, Account: s.Account}
}

// Put stores an object.
func (s *Store) Put(t testing.TB, key string, content []byte) {
	t.Helper()
	_, err := output.Store(s.At(""), s.Secret).Put(t.Context(), key, "application/octet-stream", func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
	must(t, err)
}

// Get returns an object's content.
func (s *Store) Get(t testing.TB, key string) []byte {
	t.Helper()
	content, err := output.Store(s.At(""), s.Secret).Get(t.Context(), key)
	must(t, err)
	return content
}
