package store_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/dataset"
	"paydirt.dev/paydirt/miner/source"
	"paydirt.dev/paydirt/miner/source/store"
)

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return content
}

type randomReader interface {
	io.Reader
	io.ReaderAt
}

func open(t *testing.T, s source.Source) randomReader {
	t.Helper()
	files, err := s.Files(t.Context(), source.Window{})
	if err != nil {
		t.Fatal(err)
	}
	stream, err := files[0].Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { stream.Close() })
	return stream.(randomReader)
}

// A meter is a store of one object that counts the downloads asked of it.
type meter struct{ requests, bytes atomic.Int64 }

type meteredWriter struct {
	http.ResponseWriter
	*meter
}

func (w meteredWriter) Write(p []byte) (int, error) {
	w.bytes.Add(int64(len(p)))
	return w.ResponseWriter.Write(p)
}

func (m *meter) serve(t *testing.T, content []byte) source.Source {
	testserver.IsolateAWS(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("list-type") {
			return
		} else if r.Method == http.MethodGet {
			m.requests.Add(1)
		}
		http.ServeContent(meteredWriter{w, m}, r, "", time.Time{}, bytes.NewReader(content))
	}))
	t.Cleanup(server.Close)
	return store.New(store.Location{URL: "s3://lake/a", Endpoint: server.URL}, keys())
}

func TestCostOfReading(t *testing.T) {
	content := noise(16 << 20)
	inPieces := func(t *testing.T, r io.Reader, piece int, want []byte) {
		var got bytes.Buffer
		if _, err := io.CopyBuffer(struct{ io.Writer }{&got}, r, make([]byte, piece)); err != nil || !bytes.Equal(got.Bytes(), want) {
			t.Errorf("read %d bytes and %v", got.Len(), err)
		}
	}
	for name, c := range map[string]struct {
		read            func(*testing.T, randomReader)
		requests, bytes int64
	}{
		"in order": {func(t *testing.T, r randomReader) { inPieces(t, r, 4096, content) }, 3, 16 << 20},
		"as a zip file": {func(t *testing.T, r randomReader) {
			inPieces(t, io.NewSectionReader(r, 100, 16<<20), 4096, content[100:])
		}, 3, 16 << 20},
		"as three columns": {func(t *testing.T, r randomReader) {
			inPieces(t, io.LimitReader(r, 4), 4, content[:4])
			var group sync.WaitGroup
			for _, at := range []int64{1 << 20, 5 << 20, 9 << 20} {
				group.Go(func() { inPieces(t, io.NewSectionReader(r, at, 1<<20), 512<<10, content[at:at+1<<20]) })
			}
			group.Wait()
		}, 7, 3<<20 + 64<<10},
	} {
		t.Run(name, func(t *testing.T) {
			var m meter
			c.read(t, open(t, m.serve(t, content)))
			if m.requests.Load() > c.requests || m.bytes.Load() > c.bytes {
				t.Errorf("%d requests for %d bytes, want at most %d for %d", m.requests.Load(), m.bytes.Load(), c.requests, c.bytes)
			}
		})
	}
}

func TestParquetCostsOnlyItsColumnsInUse(t *testing.T) {
	type line struct {
		Order  int64  `parquet:"order"`
		Photo  []byte `parquet:"photo"`
		Item   int32  `parquet:"item"`
		Profit int32  `parquet:"profit"`
	}
	lines, photos := make([]line, 1<<15), noise(32<<20)
	for i := range lines {
		lines[i] = line{Order: int64(i / 4), Photo: photos[i<<10:][:1<<10], Item: int32(i % 50), Profit: 1}
	}
	var file bytes.Buffer
	if err := parquet.Write(&file, lines, parquet.MaxRowsPerRowGroup(1<<13)); err != nil {
		t.Fatal(err)
	}
	var m meter
	db, err := dataset.Load(t.Context(), dataset.Spec{
		Table:   dataset.Table{Source: m.serve(t, file.Bytes())},
		Columns: dataset.Columns{Transaction: []string{"order"}, Item: "item", Utility: "profit"},
	})
	if err != nil {
		t.Fatal(err)
	}
	if db.Summary.TotalUtility != "32768" || m.requests.Load() > 20 || m.bytes.Load() > 8<<20 {
		t.Errorf("%d requests for %d of %d bytes give %+v", m.requests.Load(), m.bytes.Load(), file.Len(), db.Summary)
	}
}

func TestRangesReadAsFromMemory(t *testing.T) {
	content, random := noise(3<<20), rand.New(rand.NewPCG(1, 2))
	r := open(t, new(meter).serve(t, content))
	var offset int64
	for range 300 {
		if random.IntN(3) == 0 {
			offset = random.Int64N(int64(len(content)) + 1000)
		}
		size := 1 + random.IntN(1<<random.IntN(20))
		got, want := make([]byte, size), make([]byte, size)
		n, err := r.ReadAt(got, offset)
		wantN, wantErr := bytes.NewReader(content).ReadAt(want, offset)
		if n != wantN || err != wantErr || !bytes.Equal(got, want) { //nolint:errorlint // The contract is io.EOF itself.
			t.Fatalf("%d bytes at %d: got %d, %v; want %d, %v", size, offset, n, err, wantN, wantErr)
		}
		offset += int64(n)
	}
}
