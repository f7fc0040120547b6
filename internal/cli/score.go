package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/runner"
	"paydirt.dev/paydirt/miner"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/report"
)

type scoreCommand struct {
	search
	*specFlags
	// saved has the files of --itemsets.
	saved   []string
	include []string
	orders  bool
}

func newScoreCommand(terminal *console.Console) *cobra.Command {
	s := &scoreCommand{search: search{terminal: terminal}, specFlags: newSpecFlags()}
	command := &cobra.Command{
		Use:   "score FILE...",
		Short: "Give the figures of chosen itemsets",
		Long: `Score gives the utility, support and evidence of itemsets that you name, whatever
their rank. It shows losses and itemsets that never sold too. It reads data as mine does.`,
		Example: `  # How November's bundles sold in December
  paydirt score december.csv --itemsets november.json --transaction receipt --item sku --utility total

  # The orders behind one bundle
  paydirt score december.csv --include P17 --include P20 --orders --transaction receipt --item sku --utility total`,
		Args: console.Args(1, -1, "FILE (- for standard input)"),
		RunE: func(command *cobra.Command, files []string) error { return s.run(command.Context(), files) },
	}
	console.FlagGroup(command, "Itemsets", func() {
		flags := command.Flags()
		flags.StringArrayVar(&s.saved, "itemsets", nil, "score the itemsets of a result that was saved as JSON or CSV in this `FILE`; repeats")
		flags.StringArrayVar(&s.include, "include", nil, "score the one itemset that has the item with this `id`; repeats")
		flags.BoolVar(&s.orders, "orders", false, "print a row for each order and item behind each itemset")
		s.add(command, timeout)
		s.addSearchFlags(command)
	})
	s.names["track"] = "--itemsets or --include"
	s.addTo(command, dataSections...)
	s.addOutputFlags(command)
	return command
}

func (s *scoreCommand) run(ctx context.Context, files []string) error {
	s.terminal.Reword = s.nameFlags
	switch {
	case s.saved == nil && s.include == nil:
		return fault.InvalidSpec.Errorf("say what to score: --itemsets with a saved result, or --include for each item of one itemset")
	case s.orders && (s.format == report.HTML || s.format == report.SPMF):
		return fault.InvalidSpec.Errorf("--orders prints a table, json, csv or parquet")
	case slices.Contains(s.include, ""):
		return fault.InvalidSpec.Errorf("--include needs an item's id")
	case slices.Contains(s.saved, "-") && slices.Contains(files, "-"):
		return fault.InvalidSpec.Errorf("standard input can't hold both the order lines and --itemsets")
	}
	if err := s.complete(files); err != nil {
		return err
	}
	if err := s.trackItemsets(); err != nil {
		return err
	}
	found, err := s.do(ctx, &runner.Run{Spec: &s.spec, Open: s.opener(s.terminal.In), ScoreOnly: true, Options: miner.Options{Orders: s.orders}})
	if err != nil {
		return err
	}
	return s.terminal.Report(ctx, s.format, found.Result, report.Options{Title: titleOf(files), Orders: s.orders}, s.notes...)
}

// trackItemsets puts each itemset of --itemsets and --include in the spec, once.
func (s *scoreCommand) trackItemsets() error {
	var itemsets [][]string
	for _, file := range s.saved {
		saved, _, err := readSaved(s.terminal, file)
		if err != nil {
			return err
		}
		itemsets = append(itemsets, saved.Bundles()...)
	}
	if s.include != nil {
		itemsets = append(itemsets, distinct(s.include))
	}
	if itemsets == nil {
		return fault.InvalidData.Errorf("%q has no itemsets to score", s.saved[0])
	}
	seen := map[string]bool{}
	for _, items := range itemsets {
		if key := fmt.Sprintf("%q", items); !seen[key] {
			seen[key], s.spec.Track = true, append(s.spec.Track, items)
		}
	}
	return nil
}
