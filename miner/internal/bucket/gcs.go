package bucket

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/compute/metadata"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/internal/remote"
)

const gcsScope = "https://www.googleapis.com/auth/devstorage.read_write"

// gcsDriver is for Google Cloud Storage. It signs in with Google's library, and makes its six calls
// of the JSON API itself: the lightest client for those brings over 200 packages, gRPC among them.
type gcsDriver struct {
	target
	// tokens is nil where requests are anonymous.
	tokens oauth2.TokenSource
}

func (d *gcsDriver) variables() string { return "GOOGLE_APPLICATION_CREDENTIALS" }

func (d *gcsDriver) signIn(ctx context.Context) (found bool, err error) {
	var keys []string
	for name, key := range d.secret {
		if strings.HasSuffix(name, ".json") {
			keys = append(keys, key)
		}
	}
	// Tokens are renewed long after the call that connected has returned.
	ctx = context.WithoutCancel(ctx)
	switch {
	case len(keys) == 1:
		// Other kinds of credential name files and programs, which a Secret's author may not choose.
		account, err := google.JWTConfigFromJSON([]byte(keys[0]), gcsScope)
		if err != nil {
			return false, fault.InvalidSpec.Errorf("the Secret's JSON file is not the key of a Google service account")
		}
		d.tokens = account.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, d.client))
	case len(keys) > 1 || d.hasOtherKeys():
		return false, fault.InvalidSpec.Errorf("the Secret needs one key that ends in .json, with the key of a service account")
	case d.isWithin(".googleapis.com"):
		d.tokens, err = googleDefault(context.WithValue(ctx, oauth2.HTTPClient, remote.IdentityClient()))
	}
	if d.tokens != nil {
		_, err = d.tokens.Token()
	}
	return d.tokens != nil, err
}

// googleDefault returns Google's default credentials, if there are any, but in a pod never the node's.
func googleDefault(ctx context.Context) (oauth2.TokenSource, error) {
	found, err := google.FindDefaultCredentials(ctx, gcsScope)
	if err != nil {
		if os.Getenv("GOOGLE_APPLICATION_CREDENTIALS") != "" {
			return nil, fault.InvalidSpec.Errorf("%w", err)
		}
		return nil, nil
	}
	if found.JSON == nil && os.Getenv("KUBERNETES_SERVICE_HOST") != "" {
		// With workload identity, GKE puts a server of its own before the node's, and that one knows no machine.
		_, err := metadata.GetWithContext(ctx, "instance/machine-type")
		if !errors.As(err, new(metadata.NotDefinedError)) {
			return nil, err
		}
	}
	return found.TokenSource, nil
}

func (d *gcsDriver) connect(context.Context) error {
	d.Endpoint = strings.TrimSuffix(cmp.Or(d.Endpoint, "https://storage.googleapis.com"), "/")
	return nil
}

func (d *gcsDriver) objects() string { return "/storage/v1/b/" + d.bucket + "/o" }

func (d *gcsDriver) object(key string) string { return d.objects() + "/" + url.PathEscape(key) }

// send returns an error for any answer but a success.
func (d *gcsDriver) send(ctx context.Context, method, path string, query url.Values, header http.Header, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, d.Endpoint+path+"?"+query.Encode(), body)
	if err != nil {
		return nil, err
	}
	if header != nil {
		request.Header = header
	}
	if d.tokens != nil {
		token, err := d.tokens.Token()
		if err != nil {
			return nil, err
		}
		token.SetAuthHeader(request)
	}
	response, err := d.client.Do(request)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		response.Body.Close()
		return nil, answerError{status: response.StatusCode}
	}
	return response, err
}

// call sends a request, and decodes the answer into result unless that is nil.
func (d *gcsDriver) call(ctx context.Context, method, path string, query url.Values, header http.Header, body io.Reader, result any) error {
	response, err := d.send(ctx, method, path, query, header, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer, result)
}

// A gcsObject has the fields of the API's object resource that are used here.
type gcsObject struct {
	Name        string            `json:"name"`
	ContentType string            `json:"contentType,omitempty"`
	Generation  json.Number       `json:"generation,omitempty"`
	Size        int64             `json:"size,string,omitempty"`
	Updated     time.Time         `json:"updated,omitzero"`
	Metadata    map[string]string `json:"metadata,omitempty"`
}

func (o gcsObject) object() Object {
	return Object{o.Name, string(o.Generation), o.Size, o.Updated, o.Metadata[stampKey]}
}

func (d *gcsDriver) stat(ctx context.Context, key string) (Object, error) {
	var found gcsObject
	err := d.call(ctx, http.MethodGet, d.object(key), nil, nil, nil, &found)
	return found.object(), err
}

func (d *gcsDriver) list(ctx context.Context, q Query) (Page, error) {
	var listed struct {
		Items         []gcsObject
		Prefixes      []string
		NextPageToken string
	}
	query := url.Values{
		"prefix": {q.Prefix}, "maxResults": {strconv.Itoa(int(q.Limit))}, "fields": {"items(name,generation,size,updated),prefixes,nextPageToken"},
	}
	if q.Delimiter != "" {
		query.Set("delimiter", q.Delimiter)
	}
	if q.Token != "" {
		query.Set("pageToken", q.Token)
	}
	err := d.call(ctx, http.MethodGet, d.objects(), query, nil, nil, &listed)
	page := Page{Folders: listed.Prefixes, Next: listed.NextPageToken}
	for _, o := range listed.Items {
		page.Objects = append(page.Objects, o.object())
	}
	return page, err
}

func (d *gcsDriver) read(ctx context.Context, o Object, offset, end int64) (download, error) {
	// Unless gzip is accepted, GCS decompresses an object that is stored with it, and ignores the range.
	header := http.Header{"Range": {fmt.Sprintf("bytes=%d-%d", offset, end-1)}, "Accept-Encoding": {"gzip"}}
	got, err := d.send(ctx, http.MethodGet, d.object(o.Key), url.Values{"alt": {"media"}, "generation": {o.Version}}, header, nil) //nolint:bodyclose // The caller does.
	if err != nil {
		return download{}, err
	}
	return download{got.Body, got.Header.Get("X-Goog-Generation"), got.Header.Get("Content-Range"), got.ContentLength}, nil
}

// write streams the description and the content in one request, which makes no object unless it ends.
func (d *gcsDriver) write(ctx context.Context, u Upload, body io.Reader) error {
	described, query := gcsObject{Name: u.Key, ContentType: u.MediaType}, url.Values{"uploadType": {"multipart"}}
	if u.Stamp != "" {
		described.Metadata = map[string]string{stampKey: u.Stamp}
	}
	if u.Over != nil {
		query.Set("ifGenerationMatch", cmp.Or(u.Over.Version, "0"))
	}
	description, _ := json.Marshal(described) // Strings always encode.
	boundary := rand.Text()
	head := fmt.Sprintf("--%s\r\nContent-Type: application/json\r\n\r\n%s\r\n--%[1]s\r\nContent-Type: %[3]s\r\n\r\n", boundary, description, u.MediaType)
	return d.call(ctx, http.MethodPost, "/upload"+d.objects(), query, http.Header{"Content-Type": {"multipart/related; boundary=" + boundary}},
		io.MultiReader(strings.NewReader(head), body, strings.NewReader("\r\n--"+boundary+"--\r\n")), nil)
}

// rehearse starts a resumable upload, which is when GCS checks the right. Nobody sees it, and it lapses.
func (d *gcsDriver) rehearse(ctx context.Context, key string) error {
	description, _ := json.Marshal(gcsObject{Name: key}) // Strings always encode.
	return d.call(ctx, http.MethodPost, "/upload"+d.objects(), url.Values{"uploadType": {"resumable"}},
		http.Header{"Content-Type": {"application/json"}}, bytes.NewReader(description), nil)
}

func (d *gcsDriver) remove(ctx context.Context, key string) error {
	return d.call(ctx, http.MethodDelete, d.object(key), nil, nil, nil, nil)
}

func (d *gcsDriver) answer(err error) answerError {
	if denied, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return answerError{status: denied.Response.StatusCode, code: denied.ErrorCode}
	}
	answer, _ := errors.AsType[answerError](err)
	return answer
}
