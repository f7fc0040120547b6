package store_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
)

// readsAs checks that the store's object is read with this key, and no Secret.
func readsAs(t *testing.T, keyID string, environment map[string]string) {
	s := faultyStore(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Authorization"); !strings.Contains(got, "Credential="+keyID+"/") {
			t.Errorf("signed as %q", got)
		}
		serve(w, r)
	})
	for name, value := range environment {
		t.Setenv(name, value)
	}
	sourcetest.Holds(t, s, "s3://lake/a="+content)
}

func answering(t *testing.T, text string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }))
	t.Cleanup(server.Close)
	return server.URL
}

func TestWebIdentityNeedsNoRegion(t *testing.T) {
	token := filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(token, []byte("token"), 0o600); err != nil {
		t.Fatal(err)
	}
	readsAs(t, "WEBKEY", map[string]string{
		"AWS_ROLE_ARN": "arn:aws:iam::123456789012:role/miner", "AWS_WEB_IDENTITY_TOKEN_FILE": token,
		"AWS_ENDPOINT_URL_STS": answering(t, `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
			<AccessKeyId>WEBKEY</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>
			<Expiration>2999-01-01T00:00:00Z</Expiration>
			</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`),
	})
}

// Go reads the proxy settings once, so the test runs again in a process of its own.
func TestPodIdentityTokenAvoidsTheProxy(t *testing.T) {
	if agent := os.Getenv("TEST_IDENTITY_AGENT"); agent != "" {
		readsAs(t, "PODKEY", map[string]string{"AWS_CONTAINER_CREDENTIALS_FULL_URI": agent, "AWS_CONTAINER_AUTHORIZATION_TOKEN": "token"})
		return
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the proxy got %v", r.Header) }))
	defer proxy.Close()
	// In capitals, the name is not one that Go keeps from the proxy by itself.
	agent := strings.Replace(answering(t, `{"AccessKeyId": "PODKEY", "SecretAccessKey": "s"}`), "127.0.0.1", "LOCALHOST", 1)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = []string{"TEST_IDENTITY_AGENT=" + agent, "HTTP_PROXY=" + proxy.URL}
	if log, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, log)
	}
}
