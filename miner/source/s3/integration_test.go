//go:build integration

package s3_test

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"strings"
	"testing"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
	"paydirt.dev/paydirt/miner/source/s3"
)

func TestRealStore(t *testing.T) {
	testserver.IsolateAWS(t)
	store := testserver.StartS3(t, testserver.Loopback)
	at := func(path string) s3.Location { return s3.Location{URL: store.URL(path), Endpoint: store.Endpoint} }
	for _, key := range sourcetest.Lake() {
		store.Put(t, key, []byte(path.Base(key)))
	}
	store.Put(t, "sales/folder/", nil)

	for pattern, keys := range sourcetest.Patterns() {
		t.Run(pattern, func(t *testing.T) {
			var want []string
			for _, key := range keys {
				want = append(want, store.URL(key)+"="+path.Base(key))
			}
			sourcetest.Holds(t, s3.New(at(pattern), store.ReadOnly), want...)
		})
	}

	t.Run("more than one page", func(t *testing.T) {
		const count = 1010
		for i := range count {
			store.Put(t, fmt.Sprintf("many/%04d.csv", i), []byte("x"))
		}
		files, err := s3.New(at("many/*.csv"), store.Secret).Files(t.Context(), source.Request{})
		if err != nil || len(files) != count || files[count-1].Name != store.URL("many/1009.csv") {
			t.Errorf("got %d files and %v, want %d", len(files), err, count)
		}
	})

	t.Run("ranges", func(t *testing.T) {
		content := noise(5 << 20)
		store.Put(t, "large", content)
		stream := open(t, s3.New(at("large"), store.Secret))
		if got, err := io.ReadAll(io.NewSectionReader(stream, 4<<20-7, 2<<20)); err != nil || !bytes.Equal(got, content[4<<20-7:]) {
			t.Errorf("from an offset: read %d bytes and %v", len(got), err)
		}
		if got, err := io.ReadAll(stream); err != nil || !bytes.Equal(got, content) {
			t.Errorf("in order: read %d bytes and %v", len(got), err)
		}

		store.Put(t, "large", append(content[1:], 0))
		if _, err := stream.ReadAt(make([]byte, 1), 1); fault.KindOf(err) != fault.SourceUnavailable || !strings.Contains(err.Error(), "changed") {
			t.Errorf("once replaced: got %v", err)
		}
	})

	t.Run("default chain", func(t *testing.T) {
		for key, value := range store.Secret {
			t.Setenv(key, value)
		}
		t.Setenv("AWS_ENDPOINT_URL", store.Endpoint)
		sourcetest.Holds(t, s3.New(s3.Location{URL: store.URL("sales/a.csv")}, nil), store.URL("sales/a.csv=a.csv"))
	})

	t.Run("refusals", func(t *testing.T) {
		id := store.Secret[source.KeyAccessKeyID]
		wrong := source.Secret{source.KeyAccessKeyID: id, source.KeySecretAccessKey: "hunter2"}
		sourcetest.Fails(t, s3.New(at("sales/a.csv"), wrong), fault.SourceRefused, "403 SignatureDoesNotMatch", id, "hunter2")
		sourcetest.Fails(t, s3.New(at("sales/a.csv"), nil), fault.SourceRefused, "no credentials were found")
		sourcetest.Fails(t, s3.New(at("sales/z.csv"), store.Secret), fault.SourceRefused, "no data file is found at s3://lake/sales/z.csv")
		sourcetest.RefusesTables(t, func(pattern string) source.Source { return s3.New(at(pattern), store.ReadOnly) })
		sourcetest.Fails(t, s3.New(at("sales/[a"), store.Secret), fault.InvalidSpec, "valid glob")
		sourcetest.Fails(t, s3.New(s3.Location{URL: "s3://pond/a", Endpoint: store.Endpoint}, store.Secret), fault.SourceRefused, "NoSuchBucket")
	})
}
