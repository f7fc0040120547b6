package pod

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/internal/testserver"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/result"
)

// paper is the running example of the TKU and TKO paper, with A to G as 1 to 7.
const paper = `1 3 4:8:5 1 2
1 3 5 7:27:10 6 6 5
1 2 3 4 5 6:30:5 4 1 12 3 5
2 3 4 5:20:8 3 6 3
2 3 5 7:11:4 2 3 2
`

func paperTop6() []string {
	return []string{"2 3 4 5=40", "2 4 5=36", "2 3 4=34", "2 3 5=31", "1 3 5=31", "2 4=30", "1 2 3 4 5 6=30"}
}

func paperJob() v1alpha1.MiningJobSpec { return job(6, v1alpha1.Source{Inline: paper}) }

func holdsPaperTop6(t *testing.T, r *result.Result) {
	t.Helper()
	var got []string
	for _, set := range r.Itemsets {
		described := r.Describe(set)
		got = append(got, strings.Join(described.Items, " ")+"="+described.Utility)
	}
	if diff := cmp.Diff(paperTop6(), got); diff != "" {
		t.Errorf("itemsets (-want +got):\n%s", diff)
	}
}

func TestSmallJobTakesTwoRequests(t *testing.T) {
	t.Parallel()
	r := newRun(t, paperJob())
	r.succeeds(r.shard(0))
	holdsPaperTop6(t, r.payload(r.ShardResult(0)).Result)
	if got := r.requests(); !cmp.Equal(got, []string{"PATCH run-0", "PATCH run-0"}) {
		t.Errorf("requests: %q", got)
	}
}

func TestSources(t *testing.T) {
	t.Parallel()
	server := testserver.StartHTTPS(t, testserver.Loopback, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, paper)
	}))
	for _, from := range []v1alpha1.Source{
		{ConfigMap: &v1alpha1.ConfigMapKey{Name: "sales", Key: "_paper.txt"}},
		{Volume: &v1alpha1.VolumePath{ClaimName: "lake", Path: "*.txt"}},
		{HTTP: &v1alpha1.HTTPSource{URL: server.URL + "/paper.txt", SecretName: "feed"}},
	} {
		r := newRun(t, job(6, from))
		r.mount(protocol.ConfigMapDir("sales"), map[string]string{"_paper.txt": paper})
		r.mount(protocol.ClaimDir("lake"), map[string]string{"paper.txt": paper})
		r.mount(protocol.SecretDir("feed"), server.Secret)
		r.succeeds(r.shard(0))
		holdsPaperTop6(t, r.payload(r.ShardResult(0)).Result)
	}
}

func TestFailuresExplainThemselves(t *testing.T) {
	t.Parallel()
	blockedOutput := paperJob()
	blockedOutput.Output = &v1alpha1.Output{Volume: &v1alpha1.VolumePath{ClaimName: "lake", Path: "file"}}
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	t.Cleanup(down.Close)
	for _, c := range []struct {
		job    v1alpha1.MiningJobSpec
		reason fault.Kind
		text   string
		code   int
	}{
		{job(6, v1alpha1.Source{Inline: paper + "1 2:3:$(HOME) 1\n"}), fault.InvalidData, "$(HOME)", protocol.ExitFatal},
		{job(0, v1alpha1.Source{Inline: paper}), fault.InvalidSpec, "`k` is required", protocol.ExitFatal},
		{job(6, v1alpha1.Source{ConfigMap: &v1alpha1.ConfigMapKey{Name: "sales", Key: "b"}}), fault.SourceRefused, `no key "b"; its keys are ["a"]`, protocol.ExitFatal},
		{job(6, v1alpha1.Source{HTTP: &v1alpha1.HTTPSource{URL: down.URL + "/a.txt"}}), fault.SourceUnavailable, "502", protocol.ExitRetry},
		{blockedOutput, fault.OutputRefused, "file/out.csv", protocol.ExitFatal},
	} {
		r := newRun(t, c.job)
		r.mount(protocol.ConfigMapDir("sales"), map[string]string{"a": paper})
		r.mount(protocol.ClaimDir("lake"), map[string]string{"file": ""})
		r.fails(r.shard(0), c.reason, c.text, c.code)
	}
}

// gated serves the paper once the test lets it, and says when a pod has asked.
func gated(t *testing.T) (from v1alpha1.Source, asked <-chan struct{}, open func()) {
	requests, gate := make(chan struct{}, 8), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- struct{}{}
		select {
		case <-gate:
			_, _ = io.WriteString(w, paper)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	return v1alpha1.Source{HTTP: &v1alpha1.HTTPSource{URL: server.URL + "/a.txt"}}, requests, func() { close(gate) }
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	from, _, _ := gated(t)
	spec := job(6, from)
	spec.Timeout = &metav1.Duration{Duration: 200 * time.Millisecond}
	r := newRun(t, spec)
	r.fails(r.shard(0), protocol.Timeout, "200ms passed in the stage Reading: raise `timeout`", protocol.ExitFatal)
}

func TestStopWritesNoPayload(t *testing.T) {
	t.Parallel()
	from, asked, _ := gated(t)
	r := newRun(t, job(6, from))
	ctx, stop := context.WithCancel(t.Context())
	go func() { <-asked; stop() }()
	if err := r.shard(0).Run(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if status := r.status(r.ShardResult(0)); status.Payload != nil || status.Progress.Stage != v1alpha1.StageReading {
		t.Errorf("status: %+v", status)
	}
}

func TestWaitsForItsRoleAndForARemadeResult(t *testing.T) {
	t.Parallel()
	from, asked, open := gated(t)
	r := newUngrantedRun(t, job(6, from))
	done := r.start(r.shard(0))
	r.awaitAnswer(http.StatusForbidden)
	r.grant()
	<-asked
	deleted := r.object(r.ShardResult(0))
	r.must(env.Client.Delete(t.Context(), deleted))
	open()
	r.awaitAnswer(http.StatusNotFound)
	r.create(deleted.Name, deleted.Spec)
	r.must(<-done)
	holdsPaperTop6(t, r.payload(r.ShardResult(0)).Result)
}

func TestAnIndexThatRunsTwiceWritesOnce(t *testing.T) {
	const first = "\xfb\xff" // Its base64 has the characters in which the two alphabets differ.
	t.Parallel()
	from, asked, open := gated(t)
	r := newRun(t, job(6, from))
	done := r.start(r.shard(0))
	<-asked
	r.setStatus(r.ShardResult(0), v1alpha1.MiningResultStatus{Payload: []byte(first)})
	open()
	r.must(<-done)
	r.succeeds(r.shard(0))
	if got := r.status(r.ShardResult(0)).Payload; string(got) != first || len(asked) > 0 {
		t.Errorf("the payload is %q, and the data was read %d more times", got, len(asked))
	}
}

func TestShardsThatRunOneByOneLearnOnlyFromTheSameData(t *testing.T) {
	t.Parallel()
	from, _, open := gated(t)
	open()
	spec := job(6, from)
	spec.Shards = 3
	r := newRun(t, spec)
	// An earlier try of the last shard read other data, and its border would prune everything.
	r.setStatus(r.ShardResult(2), v1alpha1.MiningResultStatus{Digest: "other", Border: []v1alpha1.Step{{Count: 6, Utility: 1000}}})
	var parts []*result.Result
	for i := range 3 {
		r.succeeds(r.shard(i))
		parts = append(parts, r.payload(r.ShardResult(i)).Result)
		if status := r.status(r.ShardResult(i)); status.Digest != parts[i].Part.Digest || len(status.Border) > 0 && status.Border[0].Utility > 40 {
			t.Errorf("shard %d publishes %q and %v", i, status.Digest, status.Border)
		}
	}
	whole, err := result.Merge(parts)
	r.must(err)
	holdsPaperTop6(t, whole)
}

func TestOutputIsTheSameWithShards(t *testing.T) {
	t.Parallel()
	// Fifteen items in one order make more itemsets than a payload with an output keeps.
	spec := job(30_000, v1alpha1.Source{Inline: "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15:0:1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 16384\n"})
	spec.Output = &v1alpha1.Output{Formats: []string{"CSV", "JSON"}, Volume: &v1alpha1.VolumePath{ClaimName: "lake", Path: "bundles"}}
	var files [][]byte
	var heads []*result.Result
	for _, spec.Shards = range []int32{1, 3} {
		r := newRun(t, spec)
		r.mount(protocol.ClaimDir("lake"), nil)
		var last Pod
		for i := range int(spec.Shards) {
			last = r.shard(i)
			r.succeeds(last)
		}
		if spec.Shards > 1 {
			last = r.merger()
			r.succeeds(last)
		}
		found := r.payload(last.Result())
		if found.Count != 30_000 || len(found.Result.Itemsets) >= found.Count || !cmp.Equal(found.Locations, []string{"bundles/out.csv", "bundles/out.json"}) {
			t.Errorf("%d of %d itemsets, and %q", len(found.Result.Itemsets), found.Count, found.Locations)
		}
		dir := filepath.Join(r.root, protocol.ClaimDir("lake"), "bundles")
		if entries, _ := os.ReadDir(dir); len(entries) != 2 {
			t.Errorf("the output holds %v", entries)
		}
		file, err := os.ReadFile(filepath.Join(dir, "out.csv"))
		r.must(err)
		files, heads = append(files, bytes.ReplaceAll(file, []byte(r.Namespace), nil)), append(heads, found.Result)
	}
	if !bytes.Equal(files[0], files[1]) || bytes.Count(files[0], []byte("\n")) != 30_001 {
		t.Errorf("the files have %d and %d bytes", len(files[0]), len(files[1]))
	}
	if !cmp.Equal(heads[0].Itemsets[:2000], heads[1].Itemsets[:2000], cmpopts.EquateEmpty()) {
		t.Error("the payloads differ")
	}
}

func TestMergeRefusesAMixOfData(t *testing.T) {
	t.Parallel()
	spec := job(6, v1alpha1.Source{Volume: &v1alpha1.VolumePath{ClaimName: "lake", Path: "a.txt"}})
	spec.Shards, spec.Output = 2, &v1alpha1.Output{Volume: &v1alpha1.VolumePath{ClaimName: "lake", Path: "bundles"}}
	r := newRun(t, spec)
	for i, data := range []string{paper, paper + "1:1:1\n"} {
		r.mount(protocol.ClaimDir("lake"), map[string]string{"a.txt": data})
		r.succeeds(r.shard(i))
	}
	r.fails(r.merger(), fault.SourceChanged, "read different data", protocol.ExitFatal)
	if entries, _ := os.ReadDir(filepath.Join(r.root, protocol.ClaimDir("lake"), "bundles")); len(entries) > 0 {
		t.Errorf("the output holds %v", entries)
	}
}

func TestAShardTakesTheRoomThatOthersLeave(t *testing.T) {
	t.Parallel()
	// The one best itemset has labels that no compression brings down to an eighth of a run's room.
	var labels, items strings.Builder
	random, label := rand.NewChaCha8([32]byte{}), make([]byte, 3<<10)
	for item := range 200 {
		_, _ = random.Read(label)
		fmt.Fprintf(&labels, "@ITEM=%d=%x\n", item, label)
		fmt.Fprintf(&items, "%d ", item)
	}
	spec := job(1, v1alpha1.Source{Volume: &v1alpha1.VolumePath{ClaimName: "lake", Path: "a.txt"}})
	spec.Shards = 8
	begin := func() *run {
		r := newRun(t, spec)
		r.mount(protocol.ClaimDir("lake"), map[string]string{"a.txt": labels.String() + items.String() + ":200:" + strings.Repeat("1 ", 200)})
		return r
	}
	r, holder := begin(), -1
	for i := range 8 {
		if r.succeeds(r.shard(i)); len(r.status(r.ShardResult(i)).Payload) > protocol.MaxRunPayloads/8 {
			holder = i
			break
		}
	}
	if holder < 0 {
		t.Fatal("no shard has a large payload")
	}

	r = begin()
	for i := range 4 {
		r.setStatus(r.ShardResult((holder+1+i)%8), v1alpha1.MiningResultStatus{Payload: make([]byte, 900<<10)})
	}
	r.fails(r.shard(holder), fault.ResultTooLarge, "set `output`", protocol.ExitFatal)
}

func TestTheRoomForAPayloadIsThere(t *testing.T) {
	t.Parallel()
	for _, inline := range []string{paper, strings.Repeat("\"\n", 64<<10)} {
		r := newRun(t, job(6, v1alpha1.Source{Inline: inline}))
		results, err := newResultClient(r.config, r.Namespace)
		r.must(err)
		status := v1alpha1.MiningResultStatus{Progress: &v1alpha1.Progress{Stage: v1alpha1.StageReading}}
		_, room, err := results.announce(t.Context(), r.ShardResult(0), *status.Progress)
		r.must(err)
		if (room >= protocol.MaxPayload) != (inline == paper) {
			t.Errorf("beside %d bytes of data there is room for %d", len(inline), room)
		}
		r.must(results.deliver(t.Context(), r.ShardResult(0), status, make([]byte, min(room, protocol.MaxPayload))))
	}
}
