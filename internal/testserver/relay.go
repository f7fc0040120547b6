package testserver

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
)

// Metered returns the store behind a relay at the same address, and the bytes that were fetched through it.
func (s Store) Metered(t testing.TB) (*Store, *atomic.Int64) {
	t.Helper()
	target, err := url.Parse(s.Endpoint)
	must(t, err)
	fetched, relay := new(atomic.Int64), httputil.NewSingleHostReverseProxy(target)
	relay.ModifyResponse = func(answer *http.Response) error {
		answer.Body = countedBody{answer.Body, fetched}
		return nil
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(target.Hostname(), "0"))
	must(t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: relay}}
	server.Start()
	t.Cleanup(server.Close)
	s.Endpoint = server.URL
	return &s, fetched
}

// A countedBody adds the bytes of an answer to a total.
type countedBody struct {
	io.ReadCloser
	total *atomic.Int64
}

func (b countedBody) Read(data []byte) (int, error) {
	n, err := b.ReadCloser.Read(data)
	b.total.Add(int64(n))
	return n, err
}
