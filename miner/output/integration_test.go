//go:build integration

package output_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/source/store"
)

func TestStores(t *testing.T) {
	testserver.IsolateAWS(t)
	testserver.EachStore(t, testserver.Loopback, func(t *testing.T, s *testserver.Store) {
		at := s.At("bundles")
		testDestination(t, output.Store(at, s.Secret), s.URL("bundles/"), func() []string { return names(t, store.New(at, s.Secret)) })
		testLatest(t, output.Store(s.At("latest"), s.Secret))

		if s.ReadOnly != nil {
			if err := output.Store(at, s.ReadOnly).Check(t.Context(), "run.csv"); fault.KindOf(err) != fault.OutputRefused || !strings.Contains(err.Error(), "403") {
				t.Errorf("with keys that only read: got %v", err)
			}
		}
		down := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		defer down.Close()
		at.Endpoint = down.URL
		if err := output.Store(at, s.ReadOnly).Check(t.Context(), "run.csv"); fault.KindOf(err) != fault.OutputUnavailable || strings.Contains(err.Error(), "sig=") {
			t.Errorf("with the store down: got %v", err)
		}
	})
}
