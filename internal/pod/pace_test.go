package pod

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/pod/protocol"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
)

// These tests run on a simulated clock.

func TestRateOfWrites(t *testing.T) {
	progress := func(r *reporter, tick int64) { r.setProgress(miner.Progress{Stage: miner.Searching, Nodes: tick}) }
	border := func(r *reporter, tick int64) { r.setBorder("digest", query.Border{{Count: 1, Utility: tick}}) }
	for name, c := range map[string]struct {
		change      func(r *reporter, tick int64)
		span        time.Duration
		least, most int
	}{
		"nothing new":        {func(*reporter, int64) {}, time.Minute, 0, 0},
		"progress":           {progress, 11 * time.Second, 4, 5},
		"a moving border":    {border, 5 * time.Second, 8, 10},
		"an hour of borders": {border, time.Hour, 360, 400},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), c.span)
			defer cancel()
			r, writes := newReporter(v1alpha1.Progress{Stage: v1alpha1.StageReading}), 0
			go func() {
				for tick := int64(1); ctx.Err() == nil; tick++ {
					time.Sleep(70 * time.Millisecond)
					c.change(r, tick)
				}
			}()
			r.publish(ctx, slog.Default(), func(v1alpha1.MiningResultStatus) error { writes++; return nil })
			time.Sleep(time.Second) // The clock stops with the test, and the other goroutine must end first.
			if writes < c.least || writes > c.most {
				t.Errorf("%s: %d writes, want %d to %d", name, writes, c.least, c.most)
			}
		})
	}
}

func TestALongRunLogsItsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		r := newReporter(v1alpha1.Progress{Stage: v1alpha1.StageReading})
		time.Sleep(3 * time.Second)
		r.setProgress(miner.Progress{Stage: miner.Searching, Nodes: 7})
		var log strings.Builder
		r.logProgress(ctx, slog.New(slog.NewJSONHandler(&log, nil)))
		first, _, _ := strings.Cut(log.String(), "\n")
		if lines := strings.Count(log.String(), "\n"); lines < 30 || lines > 60 ||
			!strings.Contains(first, `"nodes":7`) || !strings.Contains(first, `{"Reading":3000,"Searching":10000}`) {
			t.Errorf("%d lines in an hour, starting with %s", lines, first)
		}
	})
}

func TestPeers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mutex sync.Mutex
		var names []string
		statuses, reads := map[string]v1alpha1.MiningResultStatus{}, map[string]int{}
		for i := range 63 {
			names = append(names, strconv.Itoa(i))
		}
		set := func(name, digest string, utility int64, payload string) {
			mutex.Lock()
			defer mutex.Unlock()
			statuses[name] = v1alpha1.MiningResultStatus{Digest: digest, Border: []v1alpha1.Step{{Count: 1, Utility: utility}}, Payload: []byte(payload)}
		}
		set("62", "same", 7, "done")
		set("1", "other", 1000, "")
		ctx, cancel := context.WithCancel(t.Context())
		p := newPeers(func(_ context.Context, name string) (*v1alpha1.MiningResult, error) {
			mutex.Lock()
			defer mutex.Unlock()
			if reads[name]++; name == "2" {
				return nil, errors.New("not found")
			}
			return &v1alpha1.MiningResult{Status: statuses[name]}, nil
		})
		go p.follow(ctx, names)

		time.Sleep(time.Hour)
		if diff := cmp.Diff([]query.Border{{{Count: 1, Utility: 7}}}, p.borders("same")); diff != "" {
			t.Errorf("at the start of the search (-want +got):\n%s", diff)
		}
		set("61", "same", 9, "")
		time.Sleep(3 * time.Second)
		if got := p.borders("same"); len(got) != 2 {
			t.Errorf("three seconds later: %v", got)
		}
		cancel()
		synctest.Wait()
		if reads["62"] != 1 || reads["2"] < 2 || reads["0"] > 3 {
			t.Errorf("reads: %v", reads)
		}
	})
}

func TestBlockedPathIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tries := 0
		err := retry(t.Context(), "run-0", startPatience, func() error { tries++; return errors.New("i/o timeout") })
		if fault.KindOf(err) != protocol.ResultUnreachable || !strings.Contains(err.Error(), "network policies") || tries > 100 {
			t.Errorf("got %v after %d tries", err, tries)
		}
	})
}

func TestThreadsFitTheResources(t *testing.T) {
	for _, a := range []protocol.Assignment{{Cores: 1, MemoryBytes: 1 << 40}, {Cores: 96, MemoryBytes: 100 << 20}, {Cores: 2, MemoryBytes: 1 << 20}} {
		if got := (Pod{Assignment: a}).threads(); got != 1 {
			t.Errorf("%d cores and %d bytes give %d threads", a.Cores, a.MemoryBytes, got)
		}
	}
}
