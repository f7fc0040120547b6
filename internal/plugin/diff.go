package plugin

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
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
	beforeIsHead, afterIsHead := before.IsHead(), after.IsHead()
	if beforeIsHead {
		cutAtEndOf(before.Result, after.Result)
	}
	if afterIsHead {
		cutAtEndOf(after.Result, before.Result)
	}
	if beforeIsHead || afterIsHead {
		p.terminal.Warn(fmt.Sprintf("only the first %d itemsets are compared: the rest is in spec.output's files alone",
			max(len(before.Result.Itemsets), len(after.Result.Itemsets))))
	}
	return p.terminal.Diff(ctx, format, report.NewDiff(before.Result, after.Result), append(notes, "from "+earlier.String(), "to   "+later.String())...)
}

// cutAtEndOf drops from r what lies past the last itemset of head, where it would pass for new or gone.
func cutAtEndOf(head, r *result.Result) {
	var last []result.Itemset
	for list := range result.Lists(head.Itemsets) {
		last = list
	}
	kept := 0
	for list := range result.Lists(r.Itemsets) {
		if last == nil {
			break
		}
		switch slices.Compare(listName(r, list), listName(head, last)) {
		case -1:
			kept += len(list)
		case 0:
			kept += min(len(list), len(last))
		}
	}
	r.Itemsets = r.Itemsets[:kept]
}

// listName returns the group's values and the item that a result's lists are ordered by.
func listName(r *result.Result, list []result.Itemset) []string {
	first := r.Describe(list[0])
	return slices.Concat(first.Group, []string{first.For})
}
