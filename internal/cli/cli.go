// Package cli is the paydirt command. It hides how flags and manifests become a MiningJob's spec, and
// where on this machine that spec's sources are.
package cli

import (
	"github.com/spf13/cobra"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/version"
)

// NewCommand returns the root command.
func NewCommand(terminal *console.Console) *cobra.Command {
	root := &cobra.Command{
		Use:   "paydirt",
		Short: "Find the most valuable bundles in transaction data",
		Long: `Paydirt finds the most valuable bundles in transaction data, exactly: the top k
itemsets by utility, or the skyline of utility and support.`,
		Version: version.String(),
	}
	root.AddCommand(newMineCommand(terminal), newRunCommand(terminal), newScoreCommand(terminal), newDiffCommand(terminal))
	return root
}
