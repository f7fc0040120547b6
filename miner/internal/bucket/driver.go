package bucket

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"paydirt.dev/paydirt/miner/source"
)

// A driver speaks to one kind of store. It makes each request once, and returns its library's errors.
type driver interface {
	// signIn reports whether it found credentials. It comes first, and connect second.
	signIn(ctx context.Context) (found bool, err error)
	connect(ctx context.Context) error
	// variables names, for a message, where the commands find credentials.
	variables() string

	stat(ctx context.Context, key string) (Object, error)
	list(ctx context.Context, query Query) (Page, error)
	// read asks for the bytes of the object's version from offset up to end.
	read(ctx context.Context, o Object, offset, end int64) (download, error)
	write(ctx context.Context, upload Upload, body io.Reader) error
	rehearse(ctx context.Context, key string) error
	remove(ctx context.Context, key string) error

	// answer returns what the store said in one of the driver's errors. It is zero for no answer.
	answer(err error) answerError
}

// A target is what a driver is given.
type target struct {
	Location
	bucket string
	secret source.Secret
	// client refuses the addresses that no source may reach, and follows no redirect.
	client *http.Client
}

// isWithin reports whether the endpoint is the cloud's own, or over HTTPS in one of its domains. A
// token from the environment goes nowhere else, since whoever gets it can use it.
func (t target) isWithin(domains ...string) bool {
	endpoint, _ := url.Parse(t.Endpoint) // It has been checked.
	return t.Endpoint == "" || endpoint.Scheme == "https" &&
		slices.ContainsFunc(domains, func(domain string) bool { return strings.HasSuffix(endpoint.Hostname(), domain) })
}

// hasOtherKeys reports whether the secret is meant to hold credentials, once none are found in it.
func (t target) hasOtherKeys() bool { return len(t.secret) > 0 && t.secret.Get(source.KeyCA) == "" }

// An Object is one version of a key.
type Object struct {
	Key string
	// Version is the ETag or, in GCS, the generation.
	Version  string
	Size     int64
	Modified time.Time
	// Stamp is that of the [Upload]. A listing leaves it out.
	Stamp string
}

// A Query asks for the objects whose keys start with Prefix, in order of key.
type Query struct {
	Prefix string
	// Delimiter, if set, has the keys that go on past it listed as folders.
	Delimiter string
	// Token is the Next of the page before.
	Token string
	Limit int32
}

// pageSize is the most that every store lists at once.
const pageSize = 1000

// A Page is a part of a listing.
type Page struct {
	Objects []Object
	// Folders end in the delimiter.
	Folders []string
	// Next is empty on the last page.
	Next string
}

// An Upload describes an object that is to be written.
type Upload struct {
	Key, MediaType string
	// Stamp, if set, is kept in the object's metadata.
	Stamp string
	// Over, if set, is the only version that may be replaced. With no Version, there must be none.
	Over *Object
}

const (
	// stampKey is a name that all three stores take for metadata.
	stampKey = "paydirtslot"
	// An upload holds three parts in memory at most, beside a result that may nearly fill the pod.
	partSize, partsAtOnce = 8 << 20, 2
)

// A download is a store's answer to a request for a range.
type download struct {
	io.ReadCloser
	version, contentRange string
	length                int64
}

// An answerError is a store's refusal. It has the store's code but not its message, which may quote
// the credentials.
type answerError struct {
	status     int
	code, hint string
	// transient marks a refusal that may pass, though its status does not say so.
	transient bool
}

func (e answerError) Error() string {
	return fmt.Sprintf("the store answered %d %.64s", e.status, cmp.Or(e.code, http.StatusText(e.status)))
}

func (e answerError) Is(target error) bool {
	return target == fs.ErrNotExist && e.status == http.StatusNotFound
}

// value returns what an SDK's optional field points to, or zero.
func value[T any](field *T) (zero T) {
	if field == nil {
		return zero
	}
	return *field
}

// optional returns nil for the empty text.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
