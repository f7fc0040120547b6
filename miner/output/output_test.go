package output_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/database"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/output"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/store"
)

// testDestination holds a destination to its contract. The function visible lists what a reader finds.
func testDestination(t *testing.T, to output.Destination, prefix string, visible func() []string) {
	t.Helper()
	ctx := t.Context()
	holds := func(name string, want []byte) {
		t.Helper()
		if got, err := to.Get(ctx, name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s has %d bytes and %v, want %d", name, len(got), err, len(want))
		}
	}
	if err := to.Check(ctx, "run.csv"); err != nil || len(visible()) > 0 {
		t.Fatalf("the check gives %v and leaves %q", err, visible())
	}

	// This is large enough to go to S3 in three parts.
	large := make([]byte, 17<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large)
	put := func(ctx context.Context, content []byte, then func() error) error {
		_, err := to.Put(ctx, "large", "application/octet-stream", func(w io.Writer) error {
			if _, err := w.Write(content); err != nil {
				return err
			}
			return then()
		})
		return err
	}
	if err := put(ctx, large, func() error {
		if files := visible(); len(files) > 0 {
			t.Errorf("%q can be seen before it is complete", files)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	holds("large", large)

	for _, content := range [][]byte{large[1:], large[:10]} {
		if err := put(ctx, content, func() error { return errors.New("broke") }); err == nil {
			t.Error("a failed write passes")
		}
		holds("large", large)
	}
	stopped, stop := context.WithCancel(ctx)
	stop()
	if err := put(stopped, large[1:], func() error { return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled write gives %v", err)
	}
	holds("large", large)
	if err := to.Remove(ctx, "large"); err != nil {
		t.Error(err)
	}
	if _, err := to.Get(ctx, "large"); fault.KindOf(err) != fault.OutputRefused || !errors.Is(err, fs.ErrNotExist) || to.Remove(ctx, "large") != nil {
		t.Errorf("a removed file gives %v", err)
	}

	r := resultOf("tea")
	target := output.Target{Files: to, Formats: []report.Format{report.CSV, report.JSON}}
	locations, err := target.Write(ctx, "run", r, report.Options{})
	want := []string{prefix + "run.csv", prefix + "run.json"}
	if err != nil || !slices.Equal(locations, want) || !slices.Equal(visible(), want) {
		t.Errorf("got %q and %v, and see %q; want %q", locations, err, visible(), want)
	}
	var text bytes.Buffer
	if err := report.Write(&text, report.JSON, r, report.Options{}); err != nil {
		t.Fatal(err)
	}
	holds("run.json", text.Bytes())

	if _, err := to.Put(ctx, ".part", "text/plain", func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if hidden, err := to.Hidden(ctx); err != nil || len(hidden) != 1 || time.Since(hidden[".part"]) > time.Hour || to.Remove(ctx, ".part") != nil {
		t.Errorf("the hidden files are %v, with %v", hidden, err)
	}
}

// resultOf has an itemset for each item. With none, its data set is empty.
func resultOf(items ...string) *result.Result {
	r := &result.Result{
		Query:   query.Query{Algorithm: query.TKO, K: max(1, len(items))},
		Dataset: database.Summary{Transactions: 2 * int64(len(items)), TotalUtility: "9"},
	}
	for i, item := range items {
		r.Items = append(r.Items, result.Item{Name: item, Support: 2})
		r.Itemsets = append(r.Itemsets, result.Itemset{Items: []int32{int32(i)}, Utility: 9, Support: 2})
	}
	return r
}

func day(number int) time.Time { return time.Date(2026, 1, number, 5, 0, 0, 0, time.UTC) }

// testLatest holds a destination to the rules of the latest files.
func testLatest(t *testing.T, to output.Destination) {
	t.Helper()
	target := output.Target{Files: to, Formats: []report.Format{report.CSV}, Latest: "bundles"}
	holds := func(want string) {
		t.Helper()
		if got, err := to.Get(t.Context(), "bundles.csv"); err != nil || !strings.Contains(string(got), want) {
			t.Errorf("got %q and %v, want %s", got, err, want)
		}
	}
	if err := target.Check(t.Context(), "run", report.Run{}); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		day   int
		items []string
		want  string
	}{
		{2, []string{"first"}, "first"}, {1, []string{"older"}, "first"}, {2, []string{"rerun"}, "rerun"},
		{4, nil, "rerun"}, {3, []string{"newer"}, "newer"},
	} {
		locations, err := target.Write(t.Context(), "run", resultOf(step.items...), report.Options{Run: report.Run{Slot: day(step.day)}})
		if err != nil || (len(locations) == 2) != slices.Contains(step.items, step.want) {
			t.Errorf("%+v: got %q and %v", step, locations, err)
		}
		holds(step.want)
	}

	// A later slot overtakes one that has looked at the file and is still writing.
	for _, name := range []string{"bundles.csv", "new.csv"} {
		overtake := sync.OnceValues(func() (string, error) {
			return to.Replace(t.Context(), name, "text/csv", day(6), func(w io.Writer) error {
				_, err := io.WriteString(w, "fast")
				return err
			})
		})
		location, err := to.Replace(t.Context(), name, "text/csv", day(5), func(w io.Writer) error {
			_, err := overtake()
			_, _ = io.WriteString(w, "slow")
			return err
		})
		if got, _ := to.Get(t.Context(), name); location != "" || err != nil || string(got) != "fast" {
			t.Errorf("%s holds %q; the slow run got %q and %v", name, got, location, err)
		}
	}
}

func TestLatestInAFolder(t *testing.T) { testLatest(t, output.Folder(t.TempDir(), "new")) }

func names(t *testing.T, s source.Source) (names []string) {
	files, _ := s.Files(t.Context(), source.Window{})
	for _, file := range files {
		names = append(names, file.Name)
	}
	return names
}

func TestFolder(t *testing.T) {
	root := t.TempDir()
	testDestination(t, output.Folder(root, "/new/folder/"), "new/folder/", func() []string { return names(t, source.Folder(root, "")) })
	if entries, _ := os.ReadDir(filepath.Join(root, "new/folder")); len(entries) != 2 {
		t.Errorf("drafts are left: %v", entries)
	}
}

func TestAFileBeingWrittenIsADraft(t *testing.T) {
	to := output.Folder(t.TempDir(), "")
	_, err := to.Put(t.Context(), "run.csv", "text/csv", func(io.Writer) error {
		hidden, err := to.Hidden(t.Context())
		if names := slices.Collect(maps.Keys(hidden)); len(names) != 1 || !output.IsDraft(names[0]) {
			t.Errorf("the hidden files are %q", names)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestFolderRefusals(t *testing.T) {
	outer := t.TempDir()
	root := filepath.Join(outer, "volume")
	if err := errors.Join(os.Mkdir(root, 0o755), os.Symlink("..", root+"/up"), os.WriteFile(root+"/file", nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string]fault.Kind{"../out": fault.InvalidSpec, "up/out": fault.OutputRefused, "file": fault.OutputRefused} {
		if err := output.Folder(root, dir).Check(t.Context(), "run.csv"); fault.KindOf(err) != want || !strings.Contains(err.Error(), dir) {
			t.Errorf("%s: got %v, want %s", dir, err, want)
		}
	}
	if entries, _ := os.ReadDir(outer); len(entries) != 1 {
		t.Errorf("something was written outside the volume: %v", entries)
	}
}

func TestCheckUploadsAPart(t *testing.T) {
	testserver.IsolateAWS(t)
	var aborted atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.Method {
		case http.MethodPost:
			_, _ = io.WriteString(w, "<InitiateMultipartUploadResult><UploadId>1</UploadId></InitiateMultipartUploadResult>")
		case http.MethodPut:
			http.Error(w, "<Error><Code>KMS.AccessDenied</Code></Error>", http.StatusForbidden)
		case http.MethodDelete:
			aborted.Store(true)
		}
	}))
	defer server.Close()
	err := output.Store(store.Location{URL: "s3://lake/bundles", Endpoint: server.URL}, nil).Check(t.Context(), "run.csv")
	if fault.KindOf(err) != fault.OutputRefused || !strings.Contains(err.Error(), "KMS.AccessDenied") || !aborted.Load() {
		t.Errorf("got %v; the upload was dropped: %v", err, aborted.Load())
	}
}
