//go:build integration

package store_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
	"paydirt.dev/paydirt/miner/source/locate"
	"paydirt.dev/paydirt/miner/source/store"
)

func TestRealStores(t *testing.T) {
	testserver.IsolateAWS(t)
	testserver.EachStore(t, testserver.Loopback, func(t *testing.T, s *testserver.Store) {
		for _, key := range sourcetest.Lake() {
			s.Put(t, key, []byte(path.Base(key)))
		}
		s.Put(t, "sales/folder/", nil)
		for name, test := range map[string]func(*testing.T, *testserver.Store){
			"patterns": testPatterns, "pages": testPages, "ranges": testRanges, "environment": testEnvironment, "refusals": testRefusals,
			"skipping": testSkipping,
		} {
			t.Run(name, func(t *testing.T) { test(t, s) })
		}
	})
}

func testPatterns(t *testing.T, s *testserver.Store) {
	for pattern, keys := range sourcetest.Patterns() {
		t.Run(pattern, func(t *testing.T) {
			var want []string
			for _, key := range keys {
				want = append(want, s.URL(key)+"="+path.Base(key))
			}
			sourcetest.Holds(t, store.New(s.At(pattern), s.ReadOnly), want...)
		})
	}
	s.Put(t, "unfinished/a.parquet", nil)
	sourcetest.Holds(t, store.New(s.At("unfinished"), s.ReadOnly), s.URL("unfinished/a.parquet="))
}

func testSkipping(t *testing.T, s *testserver.Store) {
	for _, key := range sourcetest.Partitions() {
		s.Put(t, key, []byte("x"))
	}
	sourcetest.SkipsFolders(t, func(pattern string) source.Source { return store.New(s.At(pattern), s.ReadOnly) })

	// A relay sees what is listed.
	target, _ := url.Parse(s.Endpoint)
	relay := httputil.NewSingleHostReverseProxy(target)
	relay.ModifyResponse = func(answer *http.Response) error {
		listing, err := io.ReadAll(answer.Body)
		if answer.Body = io.NopCloser(bytes.NewReader(listing)); bytes.Contains(listing, []byte("year=2026/store")) {
			t.Errorf("%s lists a skipped folder", answer.Request.URL)
		}
		return err
	}
	server := httptest.NewServer(relay)
	defer server.Close()
	at := s.At("parts/")
	at.Endpoint = server.URL
	skip := func(folder string) bool { return strings.HasSuffix(folder, "year=2026/") }
	if files, err := store.New(at, s.ReadOnly).Files(t.Context(), source.Window{Skip: skip}); err != nil || len(files) != 2 {
		t.Errorf("got %d files and %v", len(files), err)
	}
}

func testPages(t *testing.T, s *testserver.Store) {
	const count = 1010
	many := output.Store(s.At("many"), s.Secret)
	for i := range count {
		if _, err := many.Put(t.Context(), fmt.Sprintf("%04d.csv", i), "text/csv", func(io.Writer) error { return nil }); err != nil {
			t.Fatal(err)
		}
	}
	files, err := store.New(s.At("many/*.csv"), s.Secret).Files(t.Context(), source.Window{})
	if err != nil || len(files) != count || files[count-1].Name != s.URL("many/1009.csv") {
		t.Errorf("got %d files and %v, want %d", len(files), err, count)
	}
}

func testRanges(t *testing.T, s *testserver.Store) {
	content := noise(5 << 20)
	s.Put(t, "large/file", content)
	stream := open(t, store.New(s.At("large"), s.Secret))
	if got, err := io.ReadAll(io.NewSectionReader(stream, 4<<20-7, 2<<20)); err != nil || !bytes.Equal(got, content[4<<20-7:]) {
		t.Errorf("from an offset: read %d bytes and %v", len(got), err)
	}
	if got, err := io.ReadAll(stream); err != nil || !bytes.Equal(got, content) {
		t.Errorf("in order: read %d bytes and %v", len(got), err)
	}

	s.Put(t, "large/file", append(content[1:], 0))
	if _, err := stream.ReadAt(make([]byte, 1), 1); fault.KindOf(err) != fault.SourceUnavailable || !strings.Contains(err.Error(), "changed") {
		t.Errorf("once replaced: got %v", err)
	}
}

// testEnvironment reads as the commands do.
func testEnvironment(t *testing.T, s *testserver.Store) {
	variables := map[string]string{
		"AWS_ENDPOINT_URL": s.Endpoint, "STORAGE_EMULATOR_HOST": strings.TrimPrefix(s.Endpoint, "http://"),
		"AZURE_STORAGE_SERVICE_ENDPOINT": s.Endpoint + "/shop", "AZURE_STORAGE_ACCOUNT": s.Account, source.KeyAzureConnection: "",
	}
	maps.Copy(variables, s.Secret)
	for name, value := range variables {
		t.Setenv(name, value)
	}
	located, err := locate.New(nil).Source([]string{s.URL("sales/a.csv")}, "")
	if err != nil {
		t.Fatal(err)
	}
	sourcetest.Holds(t, located, s.URL("sales/a.csv=a.csv"))
	if s.Scheme == "az" {
		connection := "AccountName=shop;AccountKey=" + s.Secret[source.KeyAzureKey] + ";BlobEndpoint=" + s.Endpoint + "/shop"
		sourcetest.Holds(t, store.New(s.At("sales/a.csv"), source.Secret{source.KeyAzureConnection: connection}), s.URL("sales/a.csv=a.csv"))
	}
}

func testRefusals(t *testing.T, s *testserver.Store) {
	sourcetest.Fails(t, store.New(s.At("sales/z.csv"), s.Secret), fault.SourceRefused, "no data file is found at "+s.URL("sales/z.csv"))
	sourcetest.RefusesTables(t, func(pattern string) source.Source { return store.New(s.At(pattern), s.ReadOnly) })
	sourcetest.Fails(t, store.New(s.At("sales/[a"), s.Secret), fault.InvalidSpec, "valid glob")
	sourcetest.Fails(t, store.New(s.At("sales"), source.Secret{"password": "hunter2"}), fault.InvalidSpec, "the Secret needs", "hunter2")
	pond := *s
	pond.Bucket = "pond"
	sourcetest.Fails(t, store.New(pond.At("a"), s.Secret), fault.SourceRefused, "404")

	if secretKey := map[string]string{"s3": source.KeySecretAccessKey, "az": source.KeyAzureKey}[s.Scheme]; secretKey != "" {
		wrong := maps.Clone(s.Secret)
		wrong[secretKey] = "hunter22"
		sourcetest.Fails(t, store.New(s.At("sales/a.csv"), wrong), fault.SourceRefused, "403", "hunter22")
		sourcetest.Fails(t, store.New(s.At("sales/a.csv"), nil), fault.SourceRefused, "no credentials were found")
	}
}

// gsutil's option -z stores files so.
func TestGCSObjectWithContentEncoding(t *testing.T) {
	s := testserver.StartGCS(t, testserver.Loopback)
	var stored bytes.Buffer
	zipper := gzip.NewWriter(&stored)
	_, _ = zipper.Write(noise(3 << 20))
	zipper.Close()
	want := stored.String()
	answer, err := http.Post(s.Endpoint+"/upload/storage/v1/b/lake/o?uploadType=media&name=a.csv&contentEncoding=gzip", "text/csv", &stored)
	if err != nil {
		t.Fatal(err)
	}
	answer.Body.Close()
	if got, err := io.ReadAll(open(t, store.New(s.At("a.csv"), nil))); err != nil || string(got) != want {
		t.Errorf("read %d of %d bytes and %v", len(got), len(want), err)
	}
}
