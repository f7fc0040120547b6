package plugin

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/miner/payload"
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
		ValidArgsFunction: p.completeNames(2),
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
	if first, cut := cutToShortestHead(before, after); cut {
		p.terminal.Warn(fmt.Sprintf("only the first %d itemsets of each result are compared: the rest is in spec.output's files alone", first))
	}
	return p.terminal.Diff(ctx, format, report.NewDiff(before.Result, after.Result), append(notes, "from "+earlier.String(), "to   "+later.String())...)
}

// cutToShortestHead shortens the results where one is only a head, since what the other has past
// its end would pass for new or gone.
func cutToShortestHead(results ...*payload.Payload) (length int, cut bool) {
	length = math.MaxInt
	for _, loaded := range results {
		if loaded.IsHead() {
			length, cut = min(length, len(loaded.Result.Itemsets)), true
		}
	}
	for _, loaded := range results {
		loaded.Result.Itemsets = loaded.Result.Itemsets[:min(length, len(loaded.Result.Itemsets))]
	}
	return length, cut
}
