package plugin

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/miner/report"
)

const timeoutUsage = "with --wait, give up after this `duration`, such as 90s or 1h"

// showFlags say when and how to print a result.
type showFlags struct {
	format  report.Format
	wait    bool
	timeout time.Duration
}

func (p *plugin) addShowFlags(command *cobra.Command, waitUsage string) *showFlags {
	show := &showFlags{}
	p.terminal.AddOutputFlags(command, &show.format, report.Formats()...)
	command.Flags().BoolVarP(&show.wait, "wait", "w", false, waitUsage)
	command.Flags().DurationVar(&show.timeout, "timeout", 0, timeoutUsage)
	return show
}

func (p *plugin) resultsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "results NAME",
		Short: "Print the result of a job, or of a schedule's last success",
		Long: `Results prints the latest successful result of a MiningJob or a MiningSchedule.
It is whole even where the job's status is truncated.`,
		Example: `  kubectl paydirt results best-bundles --wait
  kubectl paydirt results miningschedule/weekly -o html > report.html`,
		Args:              console.Args(1, 1, "NAME or KIND/NAME"),
		ValidArgsFunction: p.completeNames(1, bothKinds...),
	}
	show := p.addShowFlags(command, "wait for the current run to end")
	command.RunE = func(command *cobra.Command, args []string) error {
		c, target, err := p.open(command.Context(), args[0])
		if err != nil {
			return err
		}
		return p.show(command.Context(), c, target, show)
	}
	return command
}

func (p *plugin) show(ctx context.Context, c *cluster, target client.Object, flags *showFlags) (err error) {
	if flags.wait {
		if target, err = p.awaitJob(ctx, c, target, flags.timeout); err != nil {
			return err
		}
	}
	latest, notes, err := c.latest(ctx, target)
	if err != nil {
		return err
	}
	loaded, err := c.load(ctx, latest)
	if err != nil {
		return err
	}
	job := latest.job
	options := report.Options{
		Title: job.Name, Count: loaded.Count, Made: latest.success.CompletionTime.Time,
		Run: report.Run{Namespace: job.Namespace, Job: job.Name, Schedule: job.Schedule(), Slot: job.Slot()},
	}
	if err := p.terminal.Report(ctx, flags.format, loaded.Result, options, notes...); err != nil {
		return err
	}
	if loaded.IsHead() {
		p.terminal.Warn(fmt.Sprintf("the cluster holds only the first %d of %d itemsets; all are in %s",
			len(loaded.Result.Itemsets), loaded.Count, strings.Join(loaded.Locations, " and ")))
	}
	return nil
}
