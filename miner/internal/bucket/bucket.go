// Package bucket is one way into S3, Google Cloud Storage and Azure Blob Storage, for the source and
// the output alike. It hides their credentials, protocols and errors, when to try again, and picking
// up a download that breaks off. Its errors have the kinds of a source.
package bucket

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
	"paydirt.dev/paydirt/miner/source"
)

// A Location is the one of package source/store.
type Location struct{ URL, Endpoint, Region, Account string }

// A Bucket is a place in one bucket or container.
type Bucket struct {
	// Path is the part of the URL after the bucket's name and its slash.
	Path string
	// root is the URL before Path.
	root      string
	driver    driver
	anonymous bool
}

// Connect takes credentials from the secret, or else from the environment. Where there are none,
// requests are anonymous, as a public bucket allows.
func Connect(ctx context.Context, at Location, secret source.Secret) (*Bucket, error) {
	scheme, name, path, err := parse(at)
	if err != nil {
		return nil, err
	}
	transport, err := remote.Transport(secret)
	if err != nil {
		return nil, err
	}
	transport.DisableCompression = true // Sizes and ranges count the bytes as they are stored.
	to := target{Location: at, bucket: name, secret: secret, client: &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	b := &Bucket{Path: path, root: scheme + "://" + name + "/"}
	b.driver = map[string]driver{"s3": &s3Driver{target: to}, "gs": &gcsDriver{target: to}, "az": &azureDriver{target: to}}[scheme]
	found, err := request(ctx, b, "get credentials for", path, func() (bool, error) { return b.driver.signIn(ctx) })
	if err != nil {
		return nil, err
	}
	b.anonymous = !found
	return b, b.do(ctx, "reach", path, func() error { return b.driver.connect(ctx) })
}

// parse quotes nothing in its errors, since what is wrong with a URL is often a credential in it.
// It is not url.Parse, for which the ? of a glob and the % of a key mean something else.
func parse(at Location) (scheme, name, path string, err error) {
	scheme, rest, _ := strings.Cut(at.URL, "://")
	name, path, _ = strings.Cut(rest, "/")
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_$"
	_, afterMark, _ := strings.Cut(path, "?")
	afterMark, _, _ = strings.Cut(afterMark, "/")
	if scheme != "s3" && scheme != "gs" && scheme != "az" || name == "" || strings.Trim(name, nameCharacters) != "" || strings.Contains(afterMark, "=") {
		return "", "", "", fault.InvalidSpec.Errorf("the URL is not of the form s3://bucket/path, gs://bucket/path or az://container/path, with no credentials or query string")
	}
	if at.Endpoint != "" {
		endpoint, err := url.Parse(at.Endpoint)
		if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.Host == "" || endpoint.User != nil || endpoint.RawQuery != "" {
			return "", "", "", fault.InvalidSpec.Errorf("the store's endpoint is not of the form https://host:port, with no credentials or query string")
		}
	}
	return scheme, name, path, nil
}

// URL returns the address of the object with this key.
func (b *Bucket) URL(key string) string { return b.root + key }

// Stat describes an object.
func (b *Bucket) Stat(ctx context.Context, key string) (Object, error) {
	return request(ctx, b, "read", key, func() (Object, error) { return b.driver.stat(ctx, key) })
}

// List returns one page of a listing.
func (b *Bucket) List(ctx context.Context, query Query) (Page, error) {
	return request(ctx, b, "list", query.Prefix, func() (Page, error) { return b.driver.list(ctx, query) })
}

// ListAll returns a whole listing as one page.
func (b *Bucket) ListAll(ctx context.Context, query Query) (all Page, err error) {
	for query.Limit = pageSize; ; {
		page, err := b.List(ctx, query)
		all.Objects, all.Folders = append(all.Objects, page.Objects...), append(all.Folders, page.Folders...)
		if query.Token = page.Next; page.Next == "" || err != nil {
			return all, err
		}
	}
}

// Write streams what write gives into an object, which appears only if write succeeds. It may call
// write again.
func (b *Bucket) Write(ctx context.Context, upload Upload, write func(io.Writer) error) error {
	_, err := remote.Retry(ctx, func() (any, error) {
		body, pipe := io.Pipe()
		written := make(chan error)
		go func() {
			err := write(pipe)
			pipe.CloseWithError(err)
			written <- err
		}()
		err := b.driver.write(ctx, upload, body)
		body.Close()
		if writeErr := <-written; writeErr != nil && !errors.Is(writeErr, io.ErrClosedPipe) {
			return nil, writeErr
		}
		return nil, b.explain("write", upload.Key, err)
	})
	return err
}

// Rehearse finds out whether an object could be written. It leaves none, and needs no right to delete.
func (b *Bucket) Rehearse(ctx context.Context, key string) error {
	return b.do(ctx, "write", key, func() error { return b.driver.rehearse(ctx, key) })
}

// Remove deletes an object, if it is there.
func (b *Bucket) Remove(ctx context.Context, key string) error {
	err := b.do(ctx, "remove", key, func() error { return b.driver.remove(ctx, key) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// request repeats a driver's call while the store is unavailable.
func request[T any](ctx context.Context, b *Bucket, verb, key string, call func() (T, error)) (T, error) {
	return remote.Retry(ctx, func() (T, error) {
		value, err := call()
		return value, b.explain(verb, key, err)
	})
}

func (b *Bucket) do(ctx context.Context, verb, key string, call func() error) error {
	_, err := request(ctx, b, verb, key, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

// Status returns the HTTP status of a request that failed, or 0 where there was no answer.
func Status(err error) int {
	refusal, _ := errors.AsType[answerError](err)
	return refusal.status
}

// explain turns a driver's error into a fault.
func (b *Bucket) explain(verb, key string, err error) error {
	if err == nil || fault.KindOf(err) != fault.Internal {
		return err
	}
	what := "cannot " + verb + " " + b.URL(key)
	if refusal := remote.Refusal(err); refusal != nil {
		return fault.SourceRefused.Errorf("%s: %w", what, refusal)
	}
	answer := b.driver.answer(err)
	if answer.status < http.StatusMultipleChoices {
		if inner, ok := errors.AsType[*url.Error](err); ok {
			err = inner.Err // The URL may hold a signature.
		}
		return fault.SourceUnavailable.Errorf("%s: %s", what, err.Error())
	}
	kind, hint := fault.SourceRefused, ""
	switch {
	case answer.transient || remote.TransientStatus(answer.status):
		kind = fault.SourceUnavailable
	case answer.hint != "":
		hint = "; " + answer.hint
	case b.anonymous && (answer.status == http.StatusUnauthorized || answer.status == http.StatusForbidden):
		hint = "; no credentials were found: name a Secret or use workload identity, or for the commands set " + b.driver.variables()
	}
	return kind.Errorf("%s: %w%s", what, answer, hint)
}
