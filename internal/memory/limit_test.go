package memory_test

import (
	"runtime"
	"runtime/debug"
	"testing"

	"paydirt.dev/paydirt/internal/memory"
)

func TestGuardTellsOfAHeapThatDoesNotFit(t *testing.T) {
	before, exceeded := debug.SetMemoryLimit(-1), make(chan struct{})
	stop := memory.Guard(64<<20, func() { close(exceeded) })
	if limit := debug.SetMemoryLimit(-1); limit != 40<<20 {
		t.Errorf("the collector's limit is %d", limit)
	}
	large := make([]byte, 50<<20)
	runtime.GC()
	<-exceeded
	runtime.KeepAlive(large)
	if stop(); debug.SetMemoryLimit(-1) != before {
		t.Error("the collector's limit was not put back")
	}
}
