//go:build linux

package bucket

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
)

const bearer = `{"access_token": "granted", "token_type": "Bearer", "expires_in": 3600}`

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestGoogleServiceAccountKey(t *testing.T) {
	private, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/token" && r.PostFormValue("assertion") != "":
			_, _ = io.WriteString(w, bearer)
		case r.Header.Get("Authorization") == "Bearer granted":
			_, _ = io.WriteString(w, `{"name": "a", "size": "3"}`)
		default:
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	connect := func(kind, tokenPath string) (*Bucket, error) {
		key, _ := json.Marshal(map[string]string{
			"type": kind, "client_email": "miner@shop.invalid", "token_uri": address + tokenPath,
			"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(private)})),
		})
		return Connect(t.Context(), Location{URL: "gs://lake/a", Endpoint: address}, source.Secret{"shop-1f3a.json": string(key)})
	}
	b, err := connect("service_account", "/token")
	if err != nil {
		t.Fatal(err)
	}
	if o, err := b.Stat(t.Context(), "a"); err != nil || o.Size != 3 {
		t.Errorf("got %+v and %v", o, err)
	}
	if _, err := connect("service_account", "/revoked"); fault.KindOf(err) != fault.SourceRefused {
		t.Errorf("a revoked key gives %v", err)
	}
	if _, err := connect("external_account", "/token"); fault.KindOf(err) != fault.InvalidSpec {
		t.Errorf("another kind of credential gives %v", err)
	}
}

// The test's own server stands for the metadata server.
func TestPodNeverTakesGoogleNodeIdentity(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", "")
	for _, c := range []struct {
		inPod              string
		workloadPool, want bool
	}{{"yes", true, true}, {"yes", false, false}, {"", false, true}} {
		t.Setenv("KUBERNETES_SERVICE_HOST", c.inPod)
		t.Setenv("GCE_METADATA_HOST", strings.TrimPrefix(serve(t, func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "/machine-type") && c.workloadPool {
				w.WriteHeader(http.StatusNotFound)
			} else if strings.HasSuffix(r.URL.Path, "/token") && !c.want {
				t.Error("the node's token was asked for")
			}
			_, _ = io.WriteString(w, bearer)
		}), "http://"))
		if found, err := new(gcsDriver).signIn(t.Context()); found != c.want || err != nil {
			t.Errorf("%+v: got %v and %v", c, found, err)
		}
	}
}

// Go reads the trusted authorities once, so the test runs again in a process of its own.
func TestAzureWorkloadIdentity(t *testing.T) {
	if os.Getenv("TEST_AZURE_CHILD") != "" {
		if found, err := new(azureDriver).signIn(t.Context()); !found || err != nil {
			t.Errorf("got %v and %v", found, err)
		}
		return
	}
	authority := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.Method == http.MethodGet {
			fmt.Fprintf(w, `{"issuer": "https://%s/adfs", "authorization_endpoint": "https://%[1]s/adfs/authorize", "token_endpoint": "https://%[1]s/adfs/token"}`, r.Host)
		} else if r.PostFormValue("client_assertion") == "projected" {
			_, _ = io.WriteString(w, bearer)
		}
	}))
	defer authority.Close()
	file := func(name string, content []byte) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	// For the tenant adfs, the library does not ask Microsoft's servers about the authority.
	child.Env = []string{
		"TEST_AZURE_CHILD=1", "AZURE_TENANT_ID=adfs", "AZURE_CLIENT_ID=miner", "AZURE_AUTHORITY_HOST=" + authority.URL,
		"AZURE_FEDERATED_TOKEN_FILE=" + file("token", []byte("projected")),
		"SSL_CERT_FILE=" + file("ca.crt", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Certificate().Raw})),
	}
	if log, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, log)
	}
}

// The addresses here are only values. No test dials them.
func TestIdentityStaysWithinItsCloud(t *testing.T) {
	for endpoint, want := range map[string]bool{
		"": true, "https://storage-shop.p.googleapis.com": true,
		"http://storage.googleapis.com": false, "https://storage.googleapis.com.invalid": false, "https://host.invalid/.googleapis.com": false,
	} {
		if got := (target{Location: Location{Endpoint: endpoint}}).isWithin(".googleapis.com"); got != want {
			t.Errorf("%q: got %v", endpoint, got)
		}
	}
}
