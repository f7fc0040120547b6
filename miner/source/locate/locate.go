// Package locate turns a command line's arguments into a source. It hides which scheme is which
// source and where each finds its credentials.
package locate

import (
	"cmp"
	"io"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/postgres"
	"paydirt.dev/paydirt/miner/source/s3"
	"paydirt.dev/paydirt/miner/source/web"
)

// A Locator finds the sources of one command.
type Locator struct {
	stdin io.Reader
	// server is the one that gets the HTTP credentials: the first that was named.
	server string
}

// New returns the locator of a command with this standard input.
func New(stdin io.Reader) *Locator { return &Locator{stdin: stdin} }

// Source returns the data set that args name together. Each is a path, a glob, "-" for stdin, or a
// URL with the scheme http, https, s3, postgres or postgresql. The query is for the last two.
//
// Credentials come from the environment: PAYDIRT_HTTP_TOKEN, or PAYDIRT_HTTP_USERNAME and
// PAYDIRT_HTTP_PASSWORD; the variables and files of the AWS SDK; and those of libpq.
func (l *Locator) Source(args []string, query string) (source.Source, error) {
	var sources []source.Source
	var paths []string
	queried := false
	for i, arg := range args {
		scheme, _, isURL := strings.Cut(arg, "://")
		switch scheme = strings.ToLower(scheme); {
		case slices.Contains(args[:i], arg) && (isURL || arg == "-"):
			// Like a file, what is named twice is read once.
		case arg == "-":
			sources = append(sources, source.Reader("standard input", l.stdin))
		case !isURL:
			paths = append(paths, arg)
		case scheme == "http" || scheme == "https":
			sources = append(sources, web.New(arg, l.httpSecret(arg)))
		case scheme == "s3":
			secret, err := s3Secret()
			if err != nil {
				return nil, err
			}
			sources = append(sources, s3.New(s3.Location{URL: arg}, secret))
		case scheme == "postgres" || scheme == "postgresql":
			sources, queried = append(sources, postgres.New(query, source.Secret{source.KeyURI: arg})), true
		default:
			return nil, fault.InvalidSpec.Errorf("%q is not one of the URL schemes http, https, s3 and postgres", scheme)
		}
	}
	if query != "" && !queried {
		return nil, fault.InvalidSpec.Errorf("a query needs a postgres:// URL to run on")
	}
	if len(paths) > 0 || len(sources) == 0 {
		sources = slices.Insert(sources, 0, source.Paths(paths...))
	}
	return source.Join(sources...), nil
}

// httpSecret keeps the credentials, which may have been set long ago for something else, from all
// servers but one, and from a network that could read them.
func (l *Locator) httpSecret(address string) source.Secret {
	target, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return nil
	}
	server := target.Scheme + "://" + strings.ToLower(target.Host)
	l.server = cmp.Or(l.server, server)
	loopback := strings.EqualFold(target.Hostname(), "localhost") || net.ParseIP(target.Hostname()).IsLoopback()
	if server != l.server || target.Scheme != "https" && !loopback {
		return nil
	}
	secret := source.Secret{}
	for key, variable := range map[string]string{
		source.KeyBearerToken: "PAYDIRT_HTTP_TOKEN",
		source.KeyUsername:    "PAYDIRT_HTTP_USERNAME",
		source.KeyPassword:    "PAYDIRT_HTTP_PASSWORD",
	} {
		if value := os.Getenv(variable); value != "" {
			secret[key] = value
		}
	}
	return secret
}

// s3Secret holds only the authorities. The SDK finds the keys by itself.
func s3Secret() (source.Secret, error) {
	name := os.Getenv("AWS_CA_BUNDLE")
	if name == "" {
		return nil, nil
	}
	bundle, err := os.ReadFile(name)
	if err != nil {
		return nil, fault.InvalidSpec.Errorf("AWS_CA_BUNDLE: %w", err)
	}
	return source.Secret{source.KeyCA: string(bundle)}, nil
}
