package memory

import (
	"math"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Available returns the most bytes that this process can use: the least of the machine's memory,
// its container's limit, and what ulimit leaves.
func Available() int64 {
	least := addressSpace()
	for _, find := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := find(); err == nil {
			least = min(least, limit)
		}
	}
	return int64(min(least, math.MaxInt64))
}

// Heap returns how much of a process's memory its heap may take. The rest is for the program's code,
// its stacks and the kernel's buffers.
func Heap(limit int64) int64 {
	const program = 24 << 20
	return max(limit-max(limit/10, program), limit/2)
}

// Threads returns how many of so many cores to use, so that a large machine's threads do not spend a small memory.
func Threads(cores int, limit int64) int {
	const perThread = 64 << 20
	return int(max(1, min(int64(cores), limit/perThread)))
}

// Guard has the garbage collector keep the process within limit bytes, until stop is called. It calls
// exceeded once the heap that is in use is too large for that.
func Guard(limit int64, exceeded func()) (stop func()) {
	before := debug.SetMemoryLimit(min(Heap(limit), debug.SetMemoryLimit(-1)))
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(10 * time.Millisecond); liveHeap() <= uint64(Heap(limit)); {
			select {
			case <-done:
				return
			case <-ticks:
			}
		}
		exceeded()
	}()
	return func() {
		close(done)
		debug.SetMemoryLimit(before)
	}
}

// liveHeap returns the bytes that the latest collection found in use.
func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
