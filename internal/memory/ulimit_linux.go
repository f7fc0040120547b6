package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressSpace returns what "ulimit -v" and "ulimit -d" leave for a heap.
func addressSpace() uint64 {
	room := uint64(math.MaxUint64)
	// Each limit has its own count of the pages in use, among the fields of statm.
	for resource, field := range map[int]int{syscall.RLIMIT_AS: 0, syscall.RLIMIT_DATA: 5} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) != nil || limit.Cur == math.MaxUint64 {
			continue
		}
		var pages [6]uint64
		statm, _ := os.ReadFile("/proc/self/statm") // Without it, all of the limit counts as free.
		_, _ = fmt.Sscan(string(statm), &pages[0], &pages[1], &pages[2], &pages[3], &pages[4], &pages[5])
		// Go gives freed memory back but keeps its addresses, and dies at once where it gets no more.
		room = min(room, (limit.Cur-min(limit.Cur, pages[field]*uint64(os.Getpagesize())))/2)
	}
	return room
}
