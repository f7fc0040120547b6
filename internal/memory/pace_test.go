package memory_test

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"paydirt.dev/paydirt/internal/memory"
)

func TestPaceTightensAsTheHeapGrows(t *testing.T) {
	t.Setenv("GOGC", "")
	memory.Pace()
	awaitPercent := func(good func(percent uint64) bool) {
		t.Helper()
		sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 1000 {
			runtime.GC()
			if metrics.Read(sample); good(sample[0].Value.Uint64()) {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("GOGC stays at %d", sample[0].Value.Uint64())
	}
	large := make([]byte, 200<<20)
	awaitPercent(func(percent uint64) bool { return percent == 20 })
	runtime.KeepAlive(large)
	awaitPercent(func(percent uint64) bool { return percent > 100 })
}
