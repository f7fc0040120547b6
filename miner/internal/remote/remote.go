// Package remote holds what the sources and the output share when they use the network: whom to
// trust, which addresses to refuse, when to try again and when to give up on a silent server.
package remote

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v5"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
)

const (
	// attempts is how often a request is made before its failure is reported. Longer outages are
	// for whoever runs the job to wait out.
	attempts = 4
	// ConnectTimeout bounds one attempt to reach a server.
	ConnectTimeout = 15 * time.Second
	// answerTimeout is generous because a server may build an export before it answers.
	answerTimeout = 5 * time.Minute
)

// Authorities returns the system's certificate authorities and the secret's, or nil where the
// secret adds none.
func Authorities(secret source.Secret) (*x509.CertPool, error) {
	if secret.Get(source.KeyCA) == "" {
		return nil, nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	if !pool.AppendCertsFromPEM([]byte(secret[source.KeyCA])) {
		return nil, fault.InvalidSpec.Errorf("the Secret's %s holds no certificate in PEM form", source.KeyCA)
	}
	return pool, nil
}

// Transport returns an HTTP transport that trusts the secret's authorities, uses the environment's
// proxy, and refuses link-local and cloud metadata addresses.
func Transport(secret source.Secret) (*http.Transport, error) {
	roots, err := Authorities(secret)
	if err != nil {
		return nil, err
	}
	return guardedTransport(roots, checkAddress, http.ProxyFromEnvironment), nil
}

func guardedTransport(roots *x509.CertPool, check func(netip.Addr) error, proxy func(*http.Request) (*url.URL, error)) *http.Transport {
	dialer := net.Dialer{
		Timeout: ConnectTimeout,
		// Control sees the very address that is dialled, so a name cannot change its answer after the check.
		Control: func(_, address string, _ syscall.RawConn) error {
			target, err := netip.ParseAddrPort(address)
			if err != nil {
				return err
			}
			return check(target.Addr())
		},
	}
	return &http.Transport{
		Proxy: func(request *http.Request) (*url.URL, error) {
			via, err := proxy(request)
			if via == nil || err != nil {
				return nil, err
			}
			return via, checkProxied(request.Context(), request.URL.Hostname(), check)
		},
		DialContext:           dialer.DialContext,
		TLSClientConfig:       &tls.Config{RootCAs: roots},
		TLSHandshakeTimeout:   ConnectTimeout,
		ResponseHeaderTimeout: answerTimeout,
		IdleConnTimeout:       30 * time.Second,
		MaxIdleConnsPerHost:   16,
	}
}

// IdentityProxy picks the proxy for a request that trades an identity token for keys. A proxy only
// tunnels HTTPS, but would read plain HTTP, which is how agents on the node are asked.
func IdentityProxy(request *http.Request) (*url.URL, error) {
	if request.URL.Scheme != "https" {
		return nil, nil
	}
	return http.ProxyFromEnvironment(request)
}

// IdentityClient returns a client for such requests. It may reach any address.
func IdentityClient() *http.Client {
	return &http.Client{Transport: &http.Transport{Proxy: IdentityProxy}, Timeout: 2 * ConnectTimeout}
}

// Refusal returns why a connection will fail however often it is tried, or nil where it may not.
func Refusal(err error) error {
	if refused, ok := errors.AsType[addressError](err); ok {
		return refused
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fault.SourceRefused.Errorf("%w; a private authority goes in the Secret's %s (SSL_CERT_FILE)", untrusted.Err, source.KeyCA)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return errors.New("the server does not speak TLS")
	}
	return nil
}

// TransientStatus reports whether an HTTP status may change with nothing else changed.
func TransientStatus(code int) bool {
	return code >= http.StatusInternalServerError && code != http.StatusNotImplemented ||
		code == http.StatusRequestTimeout || code == http.StatusTooManyRequests
}

// Retry calls try until it gives anything but an error that says that a server is unavailable, or
// the attempts are used up. The pauses vary, so that shards do not all return at once.
func Retry[T any](ctx context.Context, try func() (T, error)) (T, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = 200*time.Millisecond, 2
	value, err := backoff.Retry(ctx, func() (T, error) {
		value, err := try()
		if kind := fault.KindOf(err); kind != fault.SourceUnavailable && kind != fault.OutputUnavailable {
			err = backoff.Permanent(err)
		}
		return value, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(attempts))
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return value, err
}
