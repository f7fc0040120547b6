package pod

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner/fault"
)

func TestPartsOutliveOnlyAnEviction(t *testing.T) {
	t.Parallel()
	for ending, want := range map[string]int{"evicted": 1, "cancelled": 0, "failed": 0} {
		t.Run(ending, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			var r *run
			var requests atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
				switch {
				case requests.Add(1) == 1:
					_, _ = io.WriteString(w, paper)
					return
				case ending == "failed":
					w.WriteHeader(http.StatusNotFound)
					return
				case ending == "cancelled":
					r.must(env.Client.Delete(ctx, r.object(r.ShardResult(1))))
				}
				stop()
				<-request.Context().Done()
			}))
			defer server.Close()
			spec := job(6, v1alpha1.Source{HTTP: &v1alpha1.HTTPSource{URL: server.URL + "/a.txt"}})
			spec.Shards, spec.Output = 2, &v1alpha1.Output{Volume: &v1alpha1.VolumePath{ClaimName: "lake"}}
			r = newRun(t, spec)
			r.mount(protocol.ClaimDir("lake"), nil)
			r.succeeds(r.shard(0))
			err := r.shard(1).Run(ctx)
			if parts, _ := filepath.Glob(filepath.Join(r.root, protocol.ClaimDir("lake"), ".out.part*")); err == nil || len(parts) != want {
				t.Errorf("got %v, and the parts %q; want %d", err, parts, want)
			}
			if want == 0 {
				r.fails(r.merger(), fault.SourceChanged, "gone from the output", protocol.ExitFatal)
			}
		})
	}
}
