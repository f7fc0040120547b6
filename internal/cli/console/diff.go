package console

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/miner/report"
)

// errDifferent ends a command with [ExitDifferent], and with no message.
var errDifferent = errors.New("the results differ")

// AddDiffFlags gives a command that compares results -o, -q and --exit-code.
func (c *Console) AddDiffFlags(command *cobra.Command, format *report.Format) {
	c.AddOutputFlags(command, format, report.Table, report.JSON)
	command.Flags().BoolVar(&c.exitCode, "exit-code", false, "exit with 1 if the results differ, and with 2 on any error")
}

// Diff prints a diff, with the notes and then its summary.
func (c *Console) Diff(ctx context.Context, format report.Format, diff *report.Diff, notes ...string) error {
	err := c.Print(ctx, append(notes, diff.Summary()), func(out io.Writer, width int) error {
		return diff.Write(out, format, report.Options{Width: width})
	})
	if err == nil && c.exitCode && diff.Changed() {
		return errDifferent
	}
	return err
}
