package pod

import (
	"maps"
	"runtime"
	"syscall"
	"time"

	"paydirt.dev/paydirt/api/v1alpha1"
	"paydirt.dev/paydirt/internal/version"
)

// A meter measures a task from its start. It is not safe for concurrent use.
type meter struct {
	cpuBefore time.Duration
	// stage began at entered, and milliseconds has the time spent before that.
	stage        string
	entered      time.Time
	milliseconds map[string]int64
}

func newMeter(stage string) meter {
	cpu, _ := processUsage()
	return meter{cpuBefore: cpu, stage: stage, entered: time.Now(), milliseconds: map[string]int64{}}
}

// enter notes the current stage. A stage that is entered again, as for each group, adds up.
func (m *meter) enter(stage string) {
	if stage != m.stage {
		m.milliseconds[m.stage] += time.Since(m.entered).Milliseconds()
		m.stage, m.entered = stage, time.Now()
	}
}

func (m *meter) read() *v1alpha1.PodUsage {
	cpu, peak := processUsage()
	stages := maps.Clone(m.milliseconds)
	stages[m.stage] += time.Since(m.entered).Milliseconds()
	return &v1alpha1.PodUsage{PeakBytes: peak, CPUMilliseconds: (cpu - m.cpuBefore).Milliseconds(), StageMilliseconds: stages, Version: version.String()}
}

func processUsage() (cpu time.Duration, peakBytes int64) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	if runtime.GOOS != "darwin" {
		usage.Maxrss <<= 10
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), usage.Maxrss
}
