package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/resource"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/memory"
	"paydirt.dev/paydirt/internal/runner"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

// search is what mine, run and score share: the flags that do not change a result, and the run itself.
type search struct {
	terminal *console.Console
	format   report.Format
	threads  int
	memory   int64
	stats    bool
	// notes go beside the result.
	notes []string
}

func (s *search) addSearchFlags(command *cobra.Command) {
	command.Flags().Var(console.Count(&s.threads), "threads", "use `N` threads (default all cores)")
	command.Flags().Func("memory", "use at most this `size` of memory, such as 512Mi, and scratch disk beyond it (default all there is)", s.setMemory)
}

// leastMemory is what the program and a small data set take.
const leastMemory = 64 << 20

func (s *search) setMemory(text string) error {
	size, err := resource.ParseQuantity(text)
	// An exponent of many digits takes unbounded time to work out.
	if err != nil || len(text) > len("1000000000000") || strings.ContainsAny(text, "eE") || size.Value() < leastMemory {
		return errors.New("must be a size of 64Mi or more, such as 512Mi or 4Gi")
	}
	s.memory = size.Value()
	return nil
}

func (s *search) addOutputFlags(command *cobra.Command, more ...report.Format) {
	console.FlagGroup(command, "Output", func() {
		s.terminal.AddOutputFlags(command, &s.format, append(report.Formats(), more...)...)
		command.Flags().BoolVar(&s.stats, "stats", false, "add the time and the work of the search to the notes")
	})
}

// do carries out a run behind a progress bar.
func (s *search) do(ctx context.Context, run *runner.Run) (runner.Outcome, error) {
	run.Options.Threads, run.Memory = s.threads, min(cmp.Or(s.memory, math.MaxInt64), memory.Available())
	if s.threads == 0 {
		run.Options.Threads = memory.Threads(runtime.GOMAXPROCS(0), run.Memory)
	}
	run.Options.Evidence, run.Options.Shares = s.format != report.SPMF, s.format == report.HTML
	bar := s.terminal.Bar()
	defer bar.Clear()
	run.Options.Progress = func(p miner.Progress) {
		bar.Advise(p.Advice)
		bar.Show(string(p.Stage), p.Fraction, console.Work(p.Nodes, p.Border))
	}
	start := time.Now()
	found, err := run.Do(ctx)
	if err == nil && s.stats {
		s.notes = append(s.notes, statsOf(found.Result, time.Since(start))...)
	}
	return found, err
}

func statsOf(r *result.Result, elapsed time.Duration) []string {
	work := fmt.Sprintf("%.3f s, %d nodes, %d candidates", elapsed.Seconds(), r.Stats.Nodes, r.Stats.Candidates)
	if r.Query.Algorithm == query.TKU {
		work += fmt.Sprintf(", %d verified", r.Stats.Verified)
	}
	if len(r.Stats.Borders) == 0 {
		return []string{work}
	}
	borders := make([]string, len(r.Stats.Borders))
	for i, border := range r.Stats.Borders {
		borders[i] = border.Strategy + " " + money.Format(border.Utility, r.Places)
	}
	return []string{work, "border after " + strings.Join(borders, ", ")}
}
