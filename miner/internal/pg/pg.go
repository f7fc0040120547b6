// Package pg connects to PostgreSQL, for the source and the output alike. It hides TLS, and which of
// the server's errors may pass. Its errors have the kinds of a source, and never quote the uri.
package pg

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"slices"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
)

// Configure reads the secret's uri and authorities.
func Configure(secret source.Secret) (*pgconn.Config, error) {
	uri := strings.TrimSpace(secret.Get(source.KeyURI))
	if uri == "" {
		return nil, fault.InvalidSpec.Errorf("the Secret has no key %s", source.KeyURI)
	}
	config, err := pgconn.ParseConfig(uri)
	if err != nil {
		return nil, fault.InvalidSpec.Errorf("the PostgreSQL uri is not of the form postgres://user:password@host:5432/database, " +
			"or has an option that is not valid; in a password, write / # ? @ and %% as %%2F %%23 %%3F %%40 and %%25")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, remote.ConnectTimeout)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "paydirt")
	roots, err := remote.Authorities(secret)
	if roots != nil {
		requireTLS(config, roots)
	}
	return config, err
}

// requireTLS makes an authority count: the default sslmode would check no certificate, and fall
// back to plain text. Only sslmode=disable and verify-ca keep their meaning.
func requireTLS(config *pgconn.Config, roots *x509.CertPool) {
	first := &pgconn.FallbackConfig{Host: config.Host, Port: config.Port, TLSConfig: config.TLSConfig}
	ways := slices.DeleteFunc(append([]*pgconn.FallbackConfig{first}, config.Fallbacks...),
		func(way *pgconn.FallbackConfig) bool { return way.TLSConfig == nil })
	if len(ways) == 0 {
		return
	}
	for _, way := range ways {
		way.TLSConfig.RootCAs = roots
		if way.TLSConfig.VerifyPeerCertificate == nil {
			way.TLSConfig.InsecureSkipVerify, way.TLSConfig.ServerName = false, way.Host
		}
	}
	config.Host, config.Port, config.TLSConfig, config.Fallbacks = ways[0].Host, ways[0].Port, ways[0].TLSConfig, ways[1:]
}

// Connect tries again while the server is unavailable.
func Connect(ctx context.Context, config *pgconn.Config) (*pgconn.PgConn, error) {
	return remote.Retry(ctx, func() (*pgconn.PgConn, error) { return connect(ctx, config) })
}

// connect words its errors itself. The driver's and the server's quote the user, the host and the
// database, any of which is a piece of the password when the uri is not escaped.
func connect(ctx context.Context, config *pgconn.Config) (*pgconn.PgConn, error) {
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err == nil {
		return conn, nil
	}
	kind, cause := fault.SourceUnavailable, "the connection broke off"
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		if kindOf(answer) != fault.SourceUnavailable {
			kind = fault.SourceRefused
		}
		cause = cmp.Or(map[string]string{
			"08P01": poolerCause(answer),
			"28P01": "the user or the password is wrong",
			"28000": "the server does not let this user connect from here",
			"3D000": "the database does not exist",
			"42501": "the user may not connect to the database",
			"42704": "the uri has an option that the server does not know",
			"53300": "the server has too many connections",
			"57P03": "the server is starting or stopping",
		}[answer.Code], "the server refused") + " (SQLSTATE " + answer.Code + ")"
	} else if is[*tls.CertificateVerificationError](err) || is[x509.UnknownAuthorityError](err) || is[x509.CertificateInvalidError](err) {
		kind, cause = fault.SourceRefused, "the server's certificate is expired, for another host, or from an authority that is not in the Secret's ca.crt (sslrootcert)"
	} else if strings.Contains(err.Error(), "server refused TLS connection") {
		kind, cause = fault.SourceRefused, "the server does not offer TLS, which sslmode or the Secret's ca.crt asks for"
	} else if is[*net.DNSError](err) {
		cause = "the host name does not resolve"
	} else if errno, ok := errors.AsType[syscall.Errno](err); ok {
		cause = errno.Error()
	} else if pgconn.Timeout(err) {
		cause = "the server did not answer in " + config.ConnectTimeout.String()
	}
	return nil, kind.Errorf("cannot connect to PostgreSQL: %s", cause)
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// Explain gives a kind to an error that came after the connection was made, and says what it ended.
func Explain(ctx context.Context, what string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return kindOf(answer).Errorf("%s failed: %s (SQLSTATE %s)", what, answer.Message, answer.Code)
	}
	// The cause is not wrapped: a caller of io.ReadFull would take io.ErrUnexpectedEOF for the end.
	return fault.SourceUnavailable.Errorf("%s broke off: %s", what, err.Error())
}

// kindOf sorts the server's error by its SQLSTATE, most by the class in the first two characters.
func kindOf(answer *pgconn.PgError) fault.Kind {
	switch answer.Code {
	case "08P01":
		if poolerCause(answer) != poolerBusy {
			return fault.SourceRefused
		}
	case "55P03": // A lock.
		return fault.SourceUnavailable
	case "42501", "53400", "57014": // A privilege, or a limit such as statement_timeout that the next try would meet too.
		return fault.SourceRefused
	}
	switch answer.Code[:min(2, len(answer.Code))] {
	case "08", "40", "53", "57", "58", "XX": // Connection, rollback, resources, operator, system, internal.
		return fault.SourceUnavailable
	case "22": // A value, such as a divisor of zero.
		return fault.InvalidData
	}
	return fault.InvalidSpec
}

const poolerBusy = "the connection pooler is full, or has no server"

// poolerCause goes by the message, since PgBouncer gives all its errors the code 08P01.
func poolerCause(answer *pgconn.PgError) string {
	for _, refusal := range []string{"authentication failed", "no such user", "no such database", "login rejected", "SSL required", "unsupported startup parameter"} {
		if strings.Contains(answer.Message, refusal) {
			return "the connection pooler says: " + refusal
		}
	}
	return poolerBusy
}
