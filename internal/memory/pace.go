// Package memory hides how much memory a process that mines may use, and how the garbage collector is
// set for that.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// headroom is the garbage that may gather however small the heap is. Most runs end first.
	headroom = 32 << 20
	// leanPercent is the garbage that may gather on a large heap, as a share of what is live.
	leanPercent = 20
	// runtimeFloor is the heap at which Go first collects with GOGC=100. It scales with GOGC.
	runtimeFloor = 4 << 20
)

// Pace fits the garbage collector to a batch run, unless GOGC is set. Go's default
// collects a small heap many times over and lets a large one double. This heap holds few pointers,
// so a collection costs about the same at any size, and the opposite is better.
func Pace() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// pace sets the next collection for a heap with so many live bytes, and runs again after it.
func pace(live uint64) {
	debug.SetGCPercent(int(max(leanPercent, 100*headroom/max(live, runtimeFloor))))
	runtime.AddCleanup(new(*byte), func(struct{}) { pace(liveHeap()) }, struct{}{})
}
