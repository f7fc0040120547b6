// Package web reads a data set from an HTTP or HTTPS server. It hides credentials, redirects and
// retries.
package web

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
)

const maxRedirects = 10

// New reads the one file at address. The secret, which may be nil, goes to the host that address
// names and to no other. Link-local and cloud metadata addresses are refused.
func New(address string, secret source.Secret) source.Source {
	return source.Func(func(context.Context, source.Window) ([]source.File, error) {
		d, err := newDownload(address, secret)
		if err != nil {
			return nil, err
		}
		open := func(ctx context.Context) (io.ReadCloser, error) {
			return remote.Retry(ctx, func() (io.ReadCloser, error) { return remote.Download(ctx, d.name, d.follow) })
		}
		return []source.File{{Name: d.name, Size: -1, Open: open}}, nil
	})
}

type download struct {
	start *url.URL
	// name is start without the parts that hold credentials.
	name          string
	authorization string
	transport     *http.Transport
}

func newDownload(address string, secret source.Secret) (*download, error) {
	start, err := url.Parse(strings.TrimSpace(address))
	if err != nil || !isWeb(start) || mayHoldPassword(start) {
		// The parser's own message would quote the address with its credentials.
		return nil, fault.InvalidSpec.Errorf("the URL is not of the form https://host/path; in a password, write / # ? and %% as %%2F %%23 %%3F and %%25; " +
			"after a port, write @ as %%40")
	}
	d := &download{start: start, name: start.Scheme + "://" + start.Host + start.EscapedPath()}
	if d.authorization, err = authorization(start.User, secret); err != nil {
		return nil, err
	}
	if d.transport, err = remote.Transport(secret); err != nil {
		return nil, err
	}
	return d, nil
}

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }

// mayHoldPassword reports whether u's port may be the start of a password. In
// https://user:123/secret@host, the parser takes the user for the host and the rest for the path.
func mayHoldPassword(u *url.URL) bool {
	rest := u.EscapedPath() + u.RawQuery + u.EscapedFragment()
	return strings.HasSuffix(u.Host, ":") || u.Port() != "" && strings.Contains(rest, "@")
}

// authorization returns the header of that name. Credentials in the URL come before the secret's.
func authorization(user *url.Userinfo, secret source.Secret) (string, error) {
	basic := func(name, password string) string {
		return "Basic " + base64.StdEncoding.EncodeToString([]byte(name+":"+password))
	}
	token, name, password := secret.Get(source.KeyBearerToken), secret.Get(source.KeyUsername), secret.Get(source.KeyPassword)
	switch {
	case user != nil:
		password, _ = user.Password()
		return basic(user.Username(), password), nil
	case token != "" && name+password != "":
		return "", fault.InvalidSpec.Errorf("the Secret has both a bearerToken and a username or password: keep one kind")
	case strings.ContainsFunc(token, unicode.IsControl):
		return "", fault.InvalidSpec.Errorf("the Secret's bearerToken holds a line break or another control character")
	case token != "":
		return "Bearer " + token, nil
	case name+password != "":
		return basic(name, password), nil
	case len(secret) > 0 && secret.Get(source.KeyCA) == "":
		return "", fault.InvalidSpec.Errorf("the Secret has none of the keys bearerToken, username, password and ca.crt")
	}
	return "", nil
}

// follow takes the redirects itself. An [http.Client] would pass credentials to subdomains and
// other ports, send the query string as the Referer, and quote it in errors.
func (d *download) follow(ctx context.Context) (io.ReadCloser, error) {
	target := d.start
	for range maxRedirects + 1 {
		response, err := d.get(ctx, target)
		if err != nil {
			return nil, err
		}
		if response.StatusCode == http.StatusOK {
			return d.whole(response)
		}
		response.Body.Close()
		location := response.Header.Get("Location")
		if response.StatusCode/100 != 3 || location == "" {
			return nil, d.statusError(target, response.StatusCode)
		}
		next, err := target.Parse(location)
		if err != nil || !isWeb(next) {
			return nil, fault.SourceRefused.Errorf("%s redirects to something that is not an HTTP address", d.name)
		}
		if target.Scheme == "https" && next.Scheme == "http" {
			return nil, fault.SourceRefused.Errorf("%s redirects from HTTPS to plain HTTP at %s", d.name, next.Host)
		}
		target = next
	}
	return nil, fault.SourceRefused.Errorf("%s redirects more than %d times", d.name, maxRedirects)
}

// whole refuses a body that ends only by the closing of its connection, since a crash looks the same.
// Compressed data and Parquet pass: their readers notice a missing end.
func (d *download) whole(response *http.Response) (io.ReadCloser, error) {
	if response.ContentLength >= 0 || len(response.TransferEncoding) > 0 || response.Uncompressed {
		return response.Body, nil
	}
	body := bufio.NewReader(response.Body)
	head, _ := body.Peek(4)
	for _, magic := range []string{"\x1f\x8b", "\x28\xb5\x2f\xfd", "PK\x03\x04", "PAR1"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return struct {
				io.Reader
				io.Closer
			}{body, response.Body}, nil
		}
	}
	response.Body.Close()
	return nil, fault.SourceRefused.Errorf("%s comes with neither a Content-Length nor chunks, so a download that breaks off would pass for the whole file: "+
		"have the server send one of them, or compress the file", d.name)
}

func (d *download) get(ctx context.Context, target *url.URL) (*http.Response, error) {
	sent := *target
	sent.RawQuery = strings.ReplaceAll(sent.RawQuery, " ", "%20") // The parser escapes only the path's.
	request := &http.Request{Method: http.MethodGet, URL: &sent, Header: http.Header{"User-Agent": {"paydirt"}}}
	if d.authorization != "" && sameServer(d.start, target) {
		request.Header.Set("Authorization", d.authorization)
	}
	response, err := d.transport.RoundTrip(request.WithContext(ctx))
	if refusal := remote.Refusal(err); refusal != nil {
		return nil, fault.SourceRefused.Errorf("cannot read %s: %w", d.name, refusal)
	} else if err != nil {
		return nil, fault.SourceUnavailable.Errorf("cannot reach %s: %s", d.name, err.Error())
	}
	return response, nil
}

// sameServer reports whether target is the server that the user named, or that server over TLS.
func sameServer(named, target *url.URL) bool {
	port := func(u *url.URL) string {
		return cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	}
	upgraded := target.Scheme == "https" && port(named) == "80" && port(target) == "443"
	return strings.EqualFold(named.Hostname(), target.Hostname()) && (port(named) == port(target) || upgraded)
}

// statusError quotes none of the answer, which may repeat the request's credentials.
func (d *download) statusError(target *url.URL, code int) error {
	kind, hint := fault.SourceRefused, ""
	denied := code == http.StatusUnauthorized || code == http.StatusForbidden
	switch {
	case remote.TransientStatus(code):
		kind = fault.SourceUnavailable
	case denied && !sameServer(d.start, target):
		hint = " after a redirect to " + target.Host + ", which is not sent the credentials"
	case denied && d.authorization == "":
		hint = "; for credentials, name a Secret, or set PAYDIRT_HTTP_TOKEN, which goes only to the command's first server and only over HTTPS"
	}
	return kind.Errorf("%s answered %d %s%s", d.name, code, http.StatusText(code), hint)
}
