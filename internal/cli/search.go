package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/runner"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/money"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

// search is what mine and run share: the flags that do not change a result, and the run itself.
type search struct {
	terminal *console.Console
	format   report.Format
	threads  int
	stats    bool
	// notes go beside the result.
	notes []string
}

func (s *search) addSearchFlags(command *cobra.Command) {
	command.Flags().Var(console.Count(&s.threads), "threads", "use `N` threads (default all cores)")
}

func (s *search) addOutputFlags(command *cobra.Command, more ...report.Format) {
	console.FlagGroup(command, "Output", func() {
		s.terminal.AddOutputFlags(command, &s.format, append(report.Formats(), more...)...)
		command.Flags().BoolVar(&s.stats, "stats", false, "add the time and the work of the search to the notes")
	})
}

// do carries out a run behind a progress bar.
func (s *search) do(ctx context.Context, run *runner.Run) (runner.Outcome, error) {
	run.Options.Threads = s.threads
	run.Options.Evidence, run.Options.Shares = s.format != report.SPMF, s.format == report.HTML
	bar := s.terminal.Bar()
	defer bar.Clear()
	if bar.Visible() {
		run.Options.Progress = func(p miner.Progress) { bar.Show(string(p.Stage), p.Fraction, console.Work(p.Nodes, p.Border)) }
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
