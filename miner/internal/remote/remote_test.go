package remote

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"

	"paydirt.dev/paydirt/miner/fault"
)

// The addresses here are only values. No test dials them.
func TestCheckAddress(t *testing.T) {
	for _, address := range []string{
		"169.254.169.254", "169.254.170.2", "::ffff:169.254.169.254", "64:ff9b::a9fe:a9fe", "fe80::1%eth0", "fd00:ec2::254",
		"fd00:ec2::254%eth0", "fd00:ec2::23", "fd20:ce::254", "100.100.100.200", "168.63.129.16", "192.0.0.192", "224.0.0.251",
	} {
		if Refusal(checkAddress(netip.MustParseAddr(address))) == nil {
			t.Errorf("%s is allowed", address)
		}
	}
	for _, address := range []string{"127.0.0.1", "::1", "10.96.0.10", "192.168.1.1", "100.100.100.199", "fd00::1", "203.0.113.7", "64:ff9b::cb00:7107"} {
		if err := checkAddress(netip.MustParseAddr(address)); err != nil {
			t.Error(err)
		}
	}
}

func TestCheckProxied(t *testing.T) {
	for host, refused := range map[string]bool{
		"169.254.169.254": true, "2852039166": true, "0xA9FEA9FE": true, "0251.0376.0251.0376": true, "169.254.169.254.": true,
		"203.0.113.7": false,
	} {
		if err := checkProxied(t.Context(), host, checkAddress); (err != nil) != refused {
			t.Errorf("%s: got %v", host, err)
		}
	}
}

// The test's own server stands for a refused address, reached by a name.
func TestTransportChecksResolvedAddresses(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the server was reached") }))
	defer server.Close()
	proxy, _ := url.Parse(server.URL)
	refuse := func(address netip.Addr) error { return addressError(address.String()) }
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+net.JoinHostPort("localhost", proxy.Port()), nil)

	response, err := guardedTransport(nil, refuse, http.ProxyURL(nil)).RoundTrip(request)
	if err == nil {
		response.Body.Close()
	}
	if Refusal(err) == nil {
		t.Errorf("directly: got %v", err)
	}
	if _, err := guardedTransport(nil, refuse, http.ProxyURL(proxy)).Proxy(request); Refusal(err) == nil {
		t.Errorf("through a proxy: got %v", err)
	}
}

func TestStalledDownloadEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stream, _ := Download(t.Context(), "a.csv", func(ctx context.Context) (io.ReadCloser, error) {
			silent, writer := io.Pipe()
			context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
			return silent, nil
		})
		defer stream.Close()
		if _, err := io.ReadAll(stream); fault.KindOf(err) != fault.SourceUnavailable || !strings.Contains(err.Error(), "a.csv sent nothing") {
			t.Errorf("got %v", err)
		}
	})
}

func TestRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for kind, want := range map[fault.Kind]int{fault.SourceUnavailable: attempts, fault.SourceRefused: 1} {
			tries := 0
			_, err := Retry(t.Context(), func() (any, error) { tries++; return nil, kind.Errorf("no") })
			if tries != want || fault.KindOf(err) != kind {
				t.Errorf("%s: %d tries and %v, want %d", kind, tries, err, want)
			}
		}
	})
}
