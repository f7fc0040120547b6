package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// echo answers with the credentials that it was sent.
func echo(w http.ResponseWriter, r *http.Request) {
	_, _ = io.WriteString(w, r.Header.Get("Authorization")+r.Referer())
}

func redirect(w http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		w.Header().Set("Location", to)
		w.WriteHeader(http.StatusFound)
		return
	}
	echo(w, r)
}

func TestHTTPS(t *testing.T) {
	server := testserver.StartHTTPS(t, testserver.Loopback, http.HandlerFunc(redirect))
	token := server.Secret[source.KeyBearerToken]
	sourcetest.Holds(t, New(server.URL+"/a.csv?sig=a b", server.Secret), server.URL+"/a.csv=Bearer "+token)
	sourcetest.Fails(t, New(server.URL, source.Secret{source.KeyBearerToken: token}), fault.SourceRefused, "ca.crt", token)
	sourcetest.Fails(t, New(server.URL, source.Secret{source.KeyCA: server.Secret[source.KeyCA]}), fault.SourceRefused, "401 Unauthorized; for credentials")
	sourcetest.Fails(t, New(server.URL+"?to="+serve(t, echo), server.Secret), fault.SourceRefused, "to plain HTTP")
	sourcetest.Fails(t, New(strings.Replace(serve(t, echo), "http", "https", 1), nil), fault.SourceRefused, "does not speak TLS")
}

func TestCredentials(t *testing.T) {
	address := serve(t, echo)
	sourcetest.Holds(t, New(address, source.Secret{"bearerToken": "token\n"}), address+"=Bearer token")
	sourcetest.Holds(t, New(address, source.Secret{"username": "a", "password": "b"}), address+"=Basic YTpi")
	sourcetest.Holds(t, New(strings.Replace(address, "//", "//a:b@", 1), nil), address+"=Basic YTpi")
	sourcetest.Fails(t, New(address, source.Secret{"token": "hunter2"}), fault.InvalidSpec, "none of the keys", "hunter2")
	sourcetest.Fails(t, New(address, source.Secret{"bearerToken": "hunter2", "username": "a"}), fault.InvalidSpec, "both", "hunter2")
	sourcetest.Fails(t, New(address, source.Secret{"bearerToken": "hunter2\nX: y"}), fault.InvalidSpec, "line break", "hunter2")
}

func TestSecretGoesToTheNamedHostOnly(t *testing.T) {
	named, other, secret := serve(t, redirect), serve(t, echo), source.Secret{"bearerToken": "token"}
	sourcetest.Holds(t, New(named+"?to=/moved", secret), named+"=Bearer token")
	sourcetest.Holds(t, New(named+"?to="+other, secret), named+"=")

	for pair, want := range map[[2]string]bool{
		{"https://a.test", "https://A.test:443/x"}: true,
		{"http://a.test", "https://a.test"}:        true,
		{"https://a.test", "https://b.a.test"}:     false,
		{"https://a.test", "https://a.test:8443"}:  false,
		{"http://a.test:8080", "https://a.test"}:   false,
	} {
		from, _ := url.Parse(pair[0])
		to, _ := url.Parse(pair[1])
		if sameServer(from, to) != want {
			t.Errorf("sameServer%q is %v", pair, !want)
		}
	}
}

func TestFailures(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.String(), code) }
	}
	moved := func(to string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, http.StatusFound) }
	}
	cut := func(header http.Header) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header()["Content-Length"] = header["Content-Length"]
			_, _ = io.WriteString(w, "a,b\n")
			w.(http.Flusher).Flush()
			panic(http.ErrAbortHandler)
		}
	}
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		kind    fault.Kind
		text    string
	}{
		"missing":      {status(http.StatusNotFound), fault.SourceRefused, "/a.csv answered 404 Not Found"},
		"no body":      {status(http.StatusAccepted), fault.SourceRefused, "202"},
		"down":         {status(http.StatusBadGateway), fault.SourceUnavailable, "502"},
		"hangs up":     {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, fault.SourceUnavailable, "cannot reach"},
		"short":        {cut(http.Header{"Content-Length": {"100"}}), fault.SourceUnavailable, "broke off after 4 bytes"},
		"short chunks": {cut(nil), fault.SourceUnavailable, "broke off after 4 bytes"},
		"loop":         {moved("/a.csv?sig=hunter2"), fault.SourceRefused, "more than 10 times"},
		"to a file":    {moved("file:///a?sig=hunter2"), fault.SourceRefused, "not an HTTP address"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := strings.Replace(serve(t, c.handler), "//", "//analyst:hunter2@", 1) + "/a.csv?sig=hunter2"
			sourcetest.Fails(t, New(address, nil), c.kind, c.text, "analyst", "hunter2")
		})
	}
	for _, address := range []string{"", "sales.csv", "ftp://a:hunter2@host.invalid/a", "https://a:hunter2/x@host.invalid/a"} {
		sourcetest.Fails(t, New(address, nil), fault.InvalidSpec, "not of the form", "hunter2")
	}
}

func TestPasswordIsNotTakenForAPortAndPath(t *testing.T) {
	for _, password := range []string{"/hunter2", "123/hunter2", "123?hunter2", "123#hunter2"} {
		if d, err := newDownload("https://analyst:"+password+"@host.invalid/a", nil); err == nil {
			t.Errorf("messages would name %s", d.name)
		} else if strings.Contains(err.Error(), "123") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error quotes the password: %v", err)
		}
	}
	for _, address := range []string{"https://host.invalid/a@1.csv", "https://host.invalid:8443/a%401.csv", "https://analyst:hunter2@host.invalid:8443/a"} {
		if _, err := newDownload(address, nil); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestBusyServerIsRetried(t *testing.T) {
	var requests atomic.Int32
	address := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		_, _ = io.WriteString(w, "data")
	})
	sourcetest.Holds(t, New(address, nil), address+"=data")
}

func TestCancelEndsASilentDownload(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	reason := errors.New("told to stop")
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		cancel(reason)
		<-r.Context().Done()
	})
	if _, err := sourcetest.Read(ctx, New(address, nil), source.Window{}); !errors.Is(err, reason) {
		t.Errorf("got %v", err)
	}
}

// TestBodyThatEndsByClosing has a server that, like many, sends chunks only on a connection that
// is to stay open.
func TestBodyThatEndsByClosing(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Close || r.URL.Path != "/" {
			w.Header().Set("Transfer-Encoding", "identity")
		}
		_, _ = io.WriteString(w, r.URL.Query().Get("text"))
		w.(http.Flusher).Flush()
	})
	sourcetest.Holds(t, New(address+"/?text=a,b", nil), address+"/=a,b")
	sourcetest.Fails(t, New(address+"/old?text=a,b", nil), fault.SourceRefused, "neither a Content-Length nor chunks")
	sourcetest.Holds(t, New(address+"/old?text=PAR1", nil), address+"/old=PAR1")
}
