package locate_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/source/internal/sourcetest"
	"paydirt.dev/paydirt/miner/source/locate"
)

func TestArgumentsMakeOneDataSet(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/lake") {
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader("object"))
			return
		}
		_, _ = io.WriteString(w, r.Header.Get("Authorization"))
	}))
	defer server.Close()
	testserver.IsolateAWS(t)
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("PAYDIRT_HTTP_TOKEN", "token")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.csv", []byte("file"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := locate.New(strings.NewReader("piped")).Source([]string{"a.csv", "-", server.URL, "s3://lake/b", "*.csv", "-", server.URL}, "")
	if err != nil {
		t.Fatal(err)
	}
	sourcetest.Holds(t, s, "a.csv=file", "standard input=piped", server.URL+"=Bearer token", "s3://lake/b=object")
}

func TestRefusedArguments(t *testing.T) {
	for _, c := range [][3]string{{"ftp://a:hunter2@host.invalid/a", "", `"ftp" is not one of`}, {"a.csv", "select 1", "needs a postgres://"}} {
		_, err := locate.New(nil).Source([]string{c[0]}, c[1])
		if fault.KindOf(err) != fault.InvalidSpec || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", c[0], err)
		}
	}
	s, err := locate.New(nil).Source([]string{"postgresql://a:hunter2@host.invalid/shop"}, "")
	if err != nil {
		t.Fatal(err)
	}
	sourcetest.Fails(t, s, fault.InvalidSpec, "needs a query", "hunter2")
}
