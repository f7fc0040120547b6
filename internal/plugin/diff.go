package plugin

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/miner/report"
)

func (p *plugin) diffCommand() *cobra.Command {
	var format report.Format
	command := &cobra.Command{
		Use:   "diff NAME [BASE]",
		Short: "Compare a result with the one before it, or with another job's",
		Long: `Diff lists the itemsets of NAME's latest result that are new, gone or moved since
its previous successful run or, where BASE is given, compared with BASE's latest result.`,
		Example: `  kubectl paydirt diff weekly
  kubectl paydirt diff december november -o json`,
		Args:              console.Args(1, 2, "NAME and an optional BASE"),
		ValidArgsFunction: p.completeNames(2, bothKinds...),
		RunE:              func(command *cobra.Command, args []string) error { return p.diff(command.Context(), args, format) },
	}
	p.terminal.AddDiffFlags(command, &format)
	return command
}

func (p *plugin) diff(ctx context.Context, args []string, format report.Format) error {
	c, target, err := p.open(ctx, args[0])
	if err != nil {
		return err
	}
	later, notes, err := c.latest(ctx, target)
	if err != nil {
		return err
	}
	var earlier run
	if len(args) == 1 {
		earlier, err = c.previous(ctx, target)
	} else if target, err = c.find(ctx, args[1]); err == nil {
		var more []string
		earlier, more, err = c.latest(ctx, target)
		notes = append(notes, more...)
	}
	if err != nil {
		return err
	}
	before, err := c.load(ctx, earlier)
	if err != nil {
		return err
	}
	after, err := c.load(ctx, later)
	if err != nil {
		return err
	}
	diff := report.NewDiff(before.Result, after.Result)
	compared := math.MaxInt
	if before.IsHead() {
		diff.StopAtEndOf(before.Result)
		compared = len(before.Result.Itemsets)
	}
	if after.IsHead() {
		diff.StopAtEndOf(after.Result)
		compared = min(compared, len(after.Result.Itemsets))
	}
	if compared < math.MaxInt {
		p.terminal.Warn(fmt.Sprintf("only the first %d itemsets are compared: the rest is in spec.output's files alone", compared))
	}
	return p.terminal.Diff(ctx, format, diff, append(notes, "from "+earlier.String(), "to   "+later.String())...)
}
