// Command kubectl-paydirt is the kubectl plugin that reads, compares and reruns MiningJobs.
package main

import (
	"os"
	// A backfill reads times in the schedule's zone, and not every machine has the zones.
	_ "time/tzdata"

	"paydirt.dev/paydirt/internal/cli/console"
	"paydirt.dev/paydirt/internal/plugin"
)

func main() {
	terminal := console.Standard()
	terminal.Main(plugin.NewCommand(terminal), plugin.Args(os.Args))
}
