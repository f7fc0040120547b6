package cli

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/runner"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/query"
	"paydirt.dev/paydirt/miner/report"
)

type mineCommand struct {
	search
	*specFlags
	dryRun bool
}

func newMineCommand(terminal *console.Console) *cobra.Command {
	m := &mineCommand{search: search{terminal: terminal}, specFlags: newSpecFlags()}
	command := &cobra.Command{
		Use:   "mine FILE...",
		Short: "Mine files, URLs or a query",
		Long: `Mine finds the itemsets of highest utility in order lines (CSV, XLSX, JSON or
Parquet), baskets or SPMF transactions, plain or compressed.

Each FILE is a file, a folder, a glob, - for standard input, or a URL that starts
with http://, https://, s3://, gs://, az:// or postgres://. Together they are one
data set.`,
		Example: `  # Show the columns, and suggest the flags
  paydirt mine sales.csv

  # Ten different bundles that really sell together
  paydirt mine sales.csv -k 10 --min-affinity 2 --disjoint --transaction receipt \
    --item sku --label product --quantity quantity --unit-profit margin

  # The skyline of an SPMF file, as a page to share
  paydirt mine retail.txt.gz --algorithm SFU -o html > report.html`,
		Args: console.Args(1, -1, "FILE (- for standard input)"),
		RunE: func(command *cobra.Command, files []string) error { return m.runOrGuide(command.Context(), files) },
	}
	m.addTo(command, searchSections[0])
	console.FlagGroup(command, searchSections[0].title, func() {
		m.addSearchFlags(command)
		command.Flags().BoolVar(&m.dryRun, "dry-run", false, "print the MiningJob that the flags stand for, and read no file")
	})
	m.addTo(command, slices.Concat(searchSections[1:], dataSections)...)
	m.addOutputFlags(command)
	return command
}

// runOrGuide shows the way where order lines come with no column flags. It looks at the columns only
// after a failure, so that SPMF, which needs no such flags, is not opened twice.
func (m *mineCommand) runOrGuide(ctx context.Context, files []string) error {
	m.terminal.Reword = m.nameFlags
	if err := m.complete(files); err != nil {
		return err
	}
	if data := m.spec.Dataset; data.Columns != nil || data.Format == "SPMF" || data.Format == "Baskets" {
		return m.run(ctx, files)
	}
	stdin := &replay{Reader: m.terminal.In}
	m.terminal.In = stdin
	err := m.run(ctx, files)
	if kind := fault.KindOf(err); kind != fault.InvalidSpec && kind != fault.InvalidData {
		return err
	}
	switch sample, unreadable := m.preview(ctx, stdin.again()); {
	case unreadable != nil && m.lacksK():
		return unreadable // The run has not tried the file, and this is the first thing to mend.
	case unreadable != nil || len(sample.Columns) < 2:
		return err
	default:
		m.terminal.Reword = nil // Backticks in the guide are the data's own.
		return fault.InvalidSpec.Errorf("%s", m.guide(sample))
	}
}

func (m *mineCommand) lacksK() bool { return m.spec.K == 0 && m.spec.Algorithm != string(query.SFU) }

func (m *mineCommand) run(ctx context.Context, files []string) error {
	if m.lacksK() {
		return fault.InvalidSpec.Errorf("set `k` to the number of itemsets to find, from 1 to %d, or `algorithm` to SFU for the skyline", query.MaxK)
	}
	if m.dryRun {
		if m.memory > 0 {
			m.spec.Pod.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: *resource.NewQuantity(m.memory, resource.BinarySI)}
		}
		return m.printJob(ctx, m.terminal)
	}
	found, err := m.do(ctx, &runner.Run{Spec: &m.spec, Open: m.opener(m.terminal.In)})
	if err != nil {
		return err
	}
	return m.terminal.Report(ctx, m.format, found.Result, report.Options{Title: titleOf(files)}, m.notes...)
}

// titleOf names a report after its one file. It never uses a URL, which may hold a credential.
func titleOf(files []string) string {
	if len(files) > 1 || isRemote(files[0]) {
		return ""
	}
	return filepath.Base(files[0])
}
