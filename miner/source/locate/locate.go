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
	"paydirt.dev/paydirt/miner/source/store"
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
// URL with the scheme http, https, s3, gs, az, postgres or postgresql. The query is for the last two.
//
// Credentials come from the environment: PAYDIRT_HTTP_TOKEN, or PAYDIRT_HTTP_USERNAME and
// PAYDIRT_HTTP_PASSWORD; the variables and files of each cloud; and those of libpq.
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
		case scheme == "s3" || scheme == "gs" || scheme == "az":
			objects, err := storeSource(scheme, scheme+arg[len(scheme):])
			if err != nil {
				return nil, err
			}
			sources = append(sources, objects)
		case scheme == "postgres" || scheme == "postgresql":
			sources, queried = append(sources, postgres.New(query, source.Secret{source.KeyURI: arg})), true
		default:
			return nil, fault.InvalidSpec.Errorf("%q is not one of the URL schemes http, https, s3, gs, az and postgres", scheme)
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
	return secretFrom(map[string]string{
		source.KeyBearerToken: "PAYDIRT_HTTP_TOKEN",
		source.KeyUsername:    "PAYDIRT_HTTP_USERNAME",
		source.KeyPassword:    "PAYDIRT_HTTP_PASSWORD",
	})
}

// secretFrom fills each key with its variable, where that is set.
func secretFrom(variables map[string]string) source.Secret {
	secret := source.Secret{}
	for key, variable := range variables {
		if value := os.Getenv(variable); value != "" {
			secret[key] = value
		}
	}
	return secret
}

// storeSource reads the variables that each cloud's own tools do, and its library does not.
func storeSource(scheme, address string) (source.Source, error) {
	at := store.Location{URL: address}
	var secret source.Secret
	switch bundle := os.Getenv("AWS_CA_BUNDLE"); {
	case scheme == "az":
		at.Account, at.Endpoint = os.Getenv("AZURE_STORAGE_ACCOUNT"), os.Getenv("AZURE_STORAGE_SERVICE_ENDPOINT")
		secret = secretFrom(map[string]string{
			source.KeyAzureKey: source.KeyAzureKey, source.KeyAzureSAS: source.KeyAzureSAS, source.KeyAzureConnection: source.KeyAzureConnection,
		})
	case scheme == "gs":
		if at.Endpoint = os.Getenv("STORAGE_EMULATOR_HOST"); at.Endpoint != "" && !strings.Contains(at.Endpoint, "://") {
			at.Endpoint = "http://" + at.Endpoint
		}
	case bundle != "":
		authorities, err := os.ReadFile(bundle)
		if err != nil {
			return nil, fault.InvalidSpec.Errorf("AWS_CA_BUNDLE: %w", err)
		}
		secret = source.Secret{source.KeyCA: string(authorities)}
	}
	return store.New(at, secret), nil
}
