package store_test

import (
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
	"paydirt.dev/paydirt/miner/source/store"
)

// These tests make the faults that a real store does not have on demand.

const content = "0123456789"

func keys() source.Secret {
	return source.Secret{source.KeyAccessKeyID: "KEYID", source.KeySecretAccessKey: "hunter2\n"}
}

// faultyStore has one object, whose HEAD always succeeds and whose GET is answered by get.
func faultyStore(t *testing.T, secret source.Secret, get http.HandlerFunc) source.Source {
	t.Helper()
	testserver.IsolateAWS(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Amz-Bucket-Region", "eu-north-1")
		if r.Method == http.MethodHead {
			serve(w, r)
		} else if !r.URL.Query().Has("list-type") {
			get(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return store.New(store.Location{URL: "s3://lake/a", Endpoint: server.URL}, secret)
}

func serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("ETag", `"1"`)
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

// cutWriter drops all of a body but its start.
type cutWriter struct {
	http.ResponseWriter
	keep int
}

func (w cutWriter) Write(p []byte) (int, error) {
	return w.ResponseWriter.Write(p[:min(len(p), w.keep)])
}

func TestDownloadResumes(t *testing.T) {
	s := faultyStore(t, keys(), func(w http.ResponseWriter, r *http.Request) { serve(cutWriter{w, 2}, r) })
	sourcetest.Holds(t, s, "s3://lake/a="+content)
}

func TestTruncatedBodyIsAnError(t *testing.T) {
	s := faultyStore(t, keys(), func(w http.ResponseWriter, r *http.Request) { serve(cutWriter{w, 0}, r) })
	sourcetest.Fails(t, s, fault.SourceUnavailable, "s3://lake/a broke off")
}

func TestIgnoredRangeIsAnError(t *testing.T) {
	s := faultyStore(t, keys(), func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(content[:4])) })
	sourcetest.Fails(t, s, fault.SourceRefused, "byte ranges")
}

// GCS answers so for an object that is stored with Content-Encoding: gzip.
func TestObjectServedDecompressedIsAnError(t *testing.T) {
	s := faultyStore(t, keys(), func(w http.ResponseWriter, _ *http.Request) {
		w.(http.Flusher).Flush()
		_, _ = io.WriteString(w, content+content)
	})
	sourcetest.Fails(t, s, fault.SourceRefused, "Content-Encoding")
}

func TestStoreWithoutRangesIsReadInOrder(t *testing.T) {
	s := faultyStore(t, keys(), func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, content) })
	sourcetest.Holds(t, s, "s3://lake/a="+content)
}

func TestWrongChecksumIsAnError(t *testing.T) {
	s := faultyStore(t, keys(), func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Amz-Checksum-Crc32", "AAAAAA==")
		_, _ = io.WriteString(w, content)
	})
	sourcetest.Fails(t, s, fault.SourceUnavailable, "checksum")
}

func TestRefusedHeadIsNotTakenForNoFile(t *testing.T) {
	testserver.IsolateAWS(t)
	for status, kind := range map[int]fault.Kind{http.StatusTooManyRequests: fault.SourceUnavailable, http.StatusForbidden: fault.SourceRefused} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodHead {
				w.WriteHeader(status)
			}
		}))
		defer server.Close()
		sourcetest.Fails(t, store.New(store.Location{URL: "s3://lake/a", Endpoint: server.URL, Region: "eu-north-1"}, keys()), kind, strconv.Itoa(status))
	}
}

func TestBusyStoreIsRetried(t *testing.T) {
	var busy atomic.Int32
	s := faultyStore(t, keys(), func(w http.ResponseWriter, r *http.Request) {
		if busy.Add(-1) >= 0 {
			http.Error(w, "<Error><Code>SlowDown</Code><Message>KEYID asks too often</Message></Error>", http.StatusServiceUnavailable)
			return
		}
		serve(w, r)
	})
	busy.Store(1)
	sourcetest.Holds(t, s, "s3://lake/a="+content)
	busy.Store(100)
	sourcetest.Fails(t, s, fault.SourceUnavailable, "503 SlowDown", "KEYID")
}

func TestRequestsAreSignedForTheBucketsRegion(t *testing.T) {
	s := faultyStore(t, keys(), func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Authorization"); !strings.Contains(got, "/eu-north-1/s3/") {
			t.Errorf("signed as %s", got)
		} else if strings.Contains(got, "accept-encoding") {
			t.Errorf("GCS rewrites a header that is signed in %s", got)
		}
		serve(w, r)
	})
	sourcetest.Holds(t, s, "s3://lake/a="+content)
}

func TestPublicBucketNeedsNoKeys(t *testing.T) {
	sourcetest.Holds(t, faultyStore(t, nil, serve), "s3://lake/a="+content)
}

func TestBrokenIdentityIsNotTakenForNone(t *testing.T) {
	s := faultyStore(t, nil, serve)
	t.Setenv("AWS_REGION", "eu-north-1")
	t.Setenv("AWS_ROLE_ARN", "arn:aws:iam::123456789012:role/miner")
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", t.TempDir()+"/missing")
	sourcetest.Fails(t, s, fault.SourceUnavailable, "cannot get credentials")
}

func TestStoreThatHangsUp(t *testing.T) {
	testserver.IsolateAWS(t)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	sourcetest.Fails(t, store.New(store.Location{URL: "s3://lake/a", Endpoint: server.URL}, keys()), fault.SourceUnavailable, "cannot reach s3://lake/a")
}

func TestPrivateAuthority(t *testing.T) {
	testserver.IsolateAWS(t)
	server := httptest.NewTLSServer(http.HandlerFunc(serve))
	defer server.Close()
	at, secret := store.Location{URL: "s3://lake/a", Endpoint: server.URL}, keys()
	sourcetest.Fails(t, store.New(at, secret), fault.SourceRefused, "ca.crt")
	secret[source.KeyCA] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	sourcetest.Holds(t, store.New(at, secret), "s3://lake/a="+content)
}

func TestInvalidLocation(t *testing.T) {
	testserver.IsolateAWS(t)
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	for _, at := range []store.Location{
		{URL: "lake/a", Endpoint: server.URL},
		{URL: "s3:///a", Endpoint: server.URL},
		{URL: "s3://KEYID:hunter2/x@lake/a", Endpoint: server.URL},
		{URL: "s3://lake/a?X-Amz-Signature=hunter2", Endpoint: server.URL},
		{URL: "s3://lake/a", Endpoint: server.Listener.Addr().String()},
		{URL: "s3://lake/a", Endpoint: "http://KEYID:hunter2@" + server.Listener.Addr().String()},
	} {
		sourcetest.Fails(t, store.New(at, keys()), fault.InvalidSpec, "not of the form", "KEYID", "hunter2")
	}
	misnamed := source.Secret{"accessKey": "KEYID"}
	sourcetest.Fails(t, store.New(store.Location{URL: "s3://lake/a", Endpoint: server.URL}, misnamed), fault.InvalidSpec, "AWS_ACCESS_KEY_ID", "KEYID")
}
