package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/miner/fault"
	"paydirt.dev/paydirt/miner/report"
	"paydirt.dev/paydirt/miner/result"
)

func newDiffCommand(terminal *console.Console) *cobra.Command {
	var format report.Format
	command := &cobra.Command{
		Use:   "diff BEFORE AFTER",
		Short: "Compare two saved results",
		Long: `Diff lists the itemsets that are new, gone, moved or changed from one result to
another. Each was saved with -o json or -o csv, or is - for standard input.

Gone means only that an itemset left the list. To see how it sells now, use score.`,
		Example: `  paydirt diff november.json december.json
  paydirt run -f job.yaml -o json | paydirt diff yesterday.json - --exit-code`,
		Args: console.Args(2, 2, "BEFORE and AFTER, two saved results"),
		RunE: func(command *cobra.Command, files []string) error {
			if files[0] == "-" && files[1] == "-" {
				return fault.InvalidSpec.Errorf("standard input can hold only one result")
			}
			before, beforeIsHead, err := readSaved(terminal, files[0])
			if err != nil {
				return err
			}
			after, afterIsHead, err := readSaved(terminal, files[1])
			if err != nil {
				return err
			}
			diff := report.NewDiff(before, after)
			if beforeIsHead {
				diff.StopAtEndOf(before)
			}
			if afterIsHead {
				diff.StopAtEndOf(after)
			}
			return terminal.Diff(command.Context(), format, diff)
		},
	}
	terminal.AddDiffFlags(command, &format)
	return command
}

// readSaved reads a result from a file, and passes on its warnings.
func readSaved(terminal *console.Console, file string) (saved *result.Result, isHead bool, err error) {
	err = withFile(file, terminal.In, func(name string, in io.Reader) (err error) {
		if saved, isHead, err = report.Read(in); err != nil {
			return fmt.Errorf("%q: %w", name, err)
		}
		for _, warning := range saved.Warnings {
			terminal.Warn(fmt.Sprintf("%q: %s", name, warning))
		}
		return nil
	})
	return saved, isHead, err
}

// withFile hands read the named file or, for "-", standard input.
func withFile(name string, stdin io.Reader, read func(name string, in io.Reader) error) error {
	if name == "-" {
		return read("standard input", stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return read(name, file)
}
